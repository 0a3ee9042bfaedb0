"""The one struct that every kernel works on: the tile set, a position, the weights and room to think."""

from typing import Any

import numpy as np

from qtgames.games.molerats.content.reader import MAX_TILES
from qtgames.games.molerats.content.tiles import DOORS, OPPOSITE, OUTWARD, Square
from qtgames.games.molerats.rules.warren import BOARD_SIZE
from qtgames.search import search_limit

# A square is one number, on a grid with a rim all round the board.
STRIDE = 128
NOWHERE = 0
"""Where a discarded tile goes."""
EMPTY, RIM = 0, -1
"""In `tile_at`, which otherwise holds a tile's number plus 1."""
STEP = np.array([across * STRIDE + down for across, down in OUTWARD for _ in range(2)])
"""From a square to the one beyond each door."""
FACING = np.array(OPPOSITE)

# A set of doors is a byte. A face is eight of those in one number: for each door, the doors of its room.
ALL_DOORS = 255
BYTES_OF = np.array([[-(doors >> door & 1) for door in DOORS] for doors in range(256)], np.int8).view("<i8").ravel()
"""For a set of doors, the mask that picks their rooms from a face."""
WAYS = 8
"""To lay a tile: four turns of face a, and then of face b."""

# What a face or a network holds. A network's queens are the bit `1 << seat`, and a face's queen is both bits.
QUEENS, TURNIP = 3, 4
NO_NETWORK = 0
TILE_WORDS = (MAX_TILES + 63) // 64

# A score runs from 0 to 1, so these are no scores.
UNDECIDED, ILLEGAL = -1.0, -2.0

NETWORK_FEATURES, STACK_FEATURES, WIDTH = 56, 24, 32
CAMPS = 3
"""The networks of the player who has just moved, of the other player, and of nobody."""
LEAK_TRAITS = 8
MEMO_SIZE = 1024
OPTIONS_AT_ONCE = 16 * WAYS

_PLIES = MAX_TILES + 1
_SQUARES = (BOARD_SIZE + 2) * STRIDE
_MOST_EDGES = 2 * MAX_TILES + 2
"""Between laid tiles and empty squares."""
_INT, _FLOAT = np.int64, np.float32


def square_number(square: Square) -> int:
    return (square[0] + 1) * STRIDE + square[1] + 1


def _record(integers: str, *others: Any) -> np.dtype[Any]:
    """It has no padding, since numpy would spell out every byte of that at each call of a kernel."""
    return np.dtype([*((name, _INT) for name in integers.split()), *others])


_TILE = _record(
    "is_drawn offers",  # `offers` is what its two faces hold.
    ("rooms", _INT, WAYS),
    ("holds", _INT, WAYS),
    ("is_repeat", _INT, WAYS),  # It looks like an earlier way.
)
_OPENING = _record("square doors is_leak")
"""An empty square that a network opens onto, and the doors by which a tile there would join it."""
_NETWORK = _record(
    "holds size leaks is_absorbed first_opening end_opening left right top bottom",
    ("tiles", _INT, TILE_WORDS),
    ("features", _FLOAT, NETWORK_FEATURES),
    ("summary", _FLOAT, WIDTH),
)
_PLY = _record(
    "move network_count opening_count notable_count telling_square",
    ("notable", _INT, MAX_TILES),  # The networks with a queen or a turnip that may still matter.
    ("frontier", _INT, _MOST_EDGES),
)
"""The position after so many moves, and the move that is made from it."""
_ODDS = _record("edition", ("part", np.float64), ("join", np.float64), ("fork", np.float64))
_MEMO = _record("rooms tag move", ("value", np.float64))

LAYOUT = _record(
    "tile_count tiebreak ply queens_left turnips_left stamp last_change edition pool_size",
    *search_limit.FIELDS,
    ("tiles", _TILE, MAX_TILES),
    ("plies", _PLY, _PLIES),
    ("networks", _NETWORK, len(DOORS) * _PLIES),
    ("openings", _OPENING, 2 * _MOST_EDGES * _PLIES),
    ("tile_at", _INT, _SQUARES),
    ("network_at", _INT, (_SQUARES, len(DOORS))),
    ("opening_at", _INT, _SQUARES),
    ("changed_at", _INT, _SQUARES),  # The stamp of the last tile that changed a network which opens onto it.
    ("seen_at", _INT, _SQUARES),  # A square is marked while this equals `stamp`, so a new stamp clears every mark.
    ("pending", _INT, _SQUARES),
    # The evaluation.
    ("pool", _INT, MAX_TILES),
    ("odds", _ODDS, (256, 256)),
    ("network_weights", _FLOAT, (NETWORK_FEATURES, WIDTH)),
    ("position_weights", _FLOAT, (CAMPS * WIDTH + STACK_FEATURES, WIDTH)),
    ("value_weights", _FLOAT, WIDTH),
    ("summary", _FLOAT, WIDTH),
    ("position", _FLOAT, CAMPS * WIDTH + STACK_FEATURES),
    ("hidden", _FLOAT, WIDTH),
    # What Python asks about, and the answers.
    ("path", _INT, _PLIES),
    ("option_moves", _INT, OPTIONS_AT_ONCE),
    ("option_values", np.float64, OPTIONS_AT_ONCE),
    ("memo", _MEMO, MEMO_SIZE),
    ("reply_moves", _INT, MAX_TILES),
    ("reply_values", np.float64, MAX_TILES),
)
