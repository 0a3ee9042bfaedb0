"""Mole Rats positions, drawn as a row of faces and squares."""

from tests.support.documents import molerats_set
from tests.support.playing import new_game, play

CORAL, TEAL = 0, 1
FACES = {
    "Q": "queen",
    "T": "turnip",
    ".": [],
    "-": [[2, 7]],
    "+": [[2, 7], [0, 5]],
    "<": [[2, 7], [3, 6]],
    "]": [[6, 7]],
}
SPARES = [["queen", []], ["turnip", []], *[[[], []]] * 8]

# Coral's queen and a turnip, capped on every side but the east, and then a tunnel that leaks at 62,59.
ONE_SHORT = "Q@59,59 T@60,59 .@59,58 .@60,58 .@59,60 .@60,60 .@58,59 -@61,59"
# A queen each, facing across the empty 60,59, with all else capped but a tunnel going west and one going east.
RIVALS = "Q@59,59 .@59,58 .@60,58 .@61,58 .@62,58 Q@61,59 T@58,59 T@62,59 .@58,58 .@58,60 .@59,60 .@61,60 .@62,60"


def game(tiles, moves="", **options):
    """The tiles are drawn in the order given."""
    return play(new_game("molerats", molerats_set(tiles), stack=range(len(tiles)), **options), moves)


def dig(layout, then=SPARES, **options):
    """Lay `FACE@square`, unturned, for each seat in turn. `then` is what is left in the stack."""
    laid = [entry.split("@") for entry in layout.split()]
    tiles = [[FACES[face], []] for face, _ in laid]
    return game(tiles + then, " ".join(f"a0@{square}" for _, square in laid), **options)
