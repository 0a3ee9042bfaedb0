"""The generator makes a set of Mole Rats tiles from a seed."""

from random import Random

from qtgames.engine.game import Json
from qtgames.games.molerats import ABOUT
from qtgames_designer.draft import new_header

_QUEENS, _TURNIPS = 4, 6
FEWEST_TILES = 2 * (_QUEENS + _TURNIPS)

# Each shape of room has two weights: how common it is in a closed set, and in an open one.
_SHAPES = {
    (0, 1): (46, 4),  # U-turn
    (1, 2): (22, 14),  # tight bend
    (0, 3): (3, 10),  # wide bend
    (0, 2): (2, 6),
    (1, 3): (2, 6),
    (0, 5): (5, 16),  # straight
    (1, 4): (5, 16),
    (0, 4): (1, 6),  # diagonal
    (1, 5): (1, 6),
    (0, 1, 2): (4, 3),  # forks
    (1, 2, 3): (4, 3),
    (0, 2, 5): (2, 30),  # junctions, which let the opponent turn one leak into two
    (0, 3, 5): (2, 30),
    (1, 2, 4): (2, 30),
    (1, 3, 4): (2, 30),
    (0, 1, 2, 3): (3, 2),  # chambers
    (0, 1, 4, 5): (1, 3),
}


def generate(name: str, seed: int, openness: float, size: int = 60) -> Json:
    """Returns a tile set. At `openness` 0 most doors are dead ends and U-turns, and at 1 most tunnels run through."""
    rng = Random(seed)
    special = ["queen"] * _QUEENS + ["turnip"] * _TURNIPS
    fronts = [*special, *(_face(rng, openness) for _ in range(size - len(special)))]
    tiles = [[front, _face(rng, openness)] for front in fronts]
    return new_header(ABOUT.name) | {"name": name, "tiles": tiles}


def _face(rng: Random, openness: float) -> list[list[int]]:
    joins = max(1, min(4, round(rng.gauss(1.4 + 2.2 * openness, 0.6))))
    weights = [closed + (opened - closed) * openness for closed, opened in _SHAPES.values()]
    rooms: list[list[int]] = []
    while (left := joins - sum(len(room) - 1 for room in rooms)) > 0:
        free = set(range(8)).difference(*rooms)
        fitting = [
            (room, weight)
            for shape, weight in zip(_SHAPES, weights, strict=True)
            for quarters in range(4)
            if free.issuperset(room := sorted((door + 2 * quarters) % 8 for door in shape)) and len(room) - 1 <= left
        ]
        if not fitting:
            break
        rooms += rng.choices([room for room, _ in fitting], [weight for _, weight in fitting])
    return sorted(rooms)
