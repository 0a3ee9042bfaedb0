"""These functions evaluate a Quads position without trying moves. It must be the last that `complete_position` saw."""

import numpy as np

from qtgames.games.quads.ai.board import NEUTRAL, SQUARES
from qtgames.search import neural_net
from qtgames.search.kernels import Struct, as_int64, bit_count, inner, lowest_bit
from qtgames.search.neural_net import net_score

WIN = 30_000
UNITS = 32
_LARGEST_SCORE = 40 * neural_net.SCALE
_BUCKET_OF = np.array([0, 1, 2, 3, 3, 4, 4, 4] + [5] * 32, np.uint8)
"""This table sorts the number of tiles that fit a square into six buckets."""
_KINDS_OF_SQUARE = 6 * 6 * 2 * 4 * 4
_MOST_COUNTED = 31
_COUNTS = 5
FEATURES = _KINDS_OF_SQUARE + _COUNTS * (_MOST_COUNTED + 1)
FIELDS = neural_net.fields(FEATURES, UNITS, SQUARES + _COUNTS)

_NOT_FIRST_COLUMN, _NOT_LAST_COLUMN, _NOT_TOP_ROW = ~0x0101010101010101, 0x7F7F7F7F7F7F7F7F, (1 << 56) - 1


@inner
def _with_neighbours(squares: int) -> int:
    sideways = squares << 1 & _NOT_FIRST_COLUMN | squares >> 1 & _NOT_LAST_COLUMN
    return squares | sideways | squares << 8 | squares >> 8 & _NOT_TOP_ROW


@inner
def _is_enough(safe: int, exposed: int, shared: int, rival_squares: int, rival_tiles: int, lead: int) -> bool:
    """Returns whether a side's squares give it more moves than its rival can have.

    Of the squares that the rival can spoil or take, the side gets every other one, and the first if it is to move.
    """
    return safe + (exposed + shared + lead >> 1) - lead >= min(rival_squares - (shared + lead >> 1), rival_tiles)


@inner
def _outlasts(board: Struct, seat: int, hand: int, squares: int, rival_hand: int, rivals: int, lead: int) -> bool:
    """Returns whether a side is sure of more moves than its rival can have. `lead` is 1 if the side is to move.

    The proof reserves a tile for each of some squares, so far apart that no move of either side can spoil two of them.
    """
    within_reach, rival_squares, rival_tiles = _with_neighbours(rivals), bit_count(rivals), bit_count(rival_hand)
    safe, exposed, shared = squares & ~within_reach, squares & within_reach & ~rivals, squares & rivals
    if not _is_enough(bit_count(safe), bit_count(exposed), bit_count(shared), rival_squares, rival_tiles, lead):
        return False
    chosen = 0
    for candidates in (safe, shared, exposed):
        candidates &= squares
        while candidates:
            square = lowest_bit(candidates)
            fitting = board.fits[seat & 1, board.demands[square]] & hand
            squares &= ~(1 << square)
            if fitting:
                hand, chosen, around = hand ^ fitting & -fitting, chosen | 1 << square, board.near[square] | 1 << square
                squares &= ~(around | _with_neighbours(around & rivals))
            candidates &= squares
    return _is_enough(
        bit_count(chosen & safe),
        bit_count(chosen & exposed),
        bit_count(chosen & shared),
        rival_squares,
        rival_tiles,
        lead,
    )


@inner
def counted_outcome(board: Struct, ply: int) -> int:
    """Returns `WIN` or `-WIN` for the mover where counting proves it, and otherwise 0."""
    at = board.line[ply]
    if at.own & NEUTRAL:
        return 0 if at.own_squares & ~at.touched else -WIN
    ours, theirs, leading = at.own_squares & at.touched, at.enemy_squares & at.touched, as_int64(1)
    if not ours or _outlasts(board, at.seat ^ 1, at.enemy, theirs, at.own, at.own_squares, leading - 1):
        return -WIN
    return WIN if _outlasts(board, at.seat, at.own, ours, at.enemy, at.enemy_squares, leading) else 0


@inner
def list_features(board: Struct, ply: int) -> int:
    """Fills in the net's `features`, and returns their number.

    Each open square has one, for how many tiles each side could lay there and how many of its neighbours each can use.
    Five more count the tiles and squares that are left.
    """
    at, count = board.line[ply], 0
    squares = at.open
    while squares:
        square = lowest_bit(squares)
        squares &= squares - 1
        kind = (_BUCKET_OF[board.choices[square, 0]] * 6 + _BUCKET_OF[board.choices[square, 1]]) * 2 + (
            at.touched >> square & 1
        )
        near = board.near[square]
        kind = kind * 4 + min(bit_count(near & at.own_squares), 3)
        board.features[count] = kind * 4 + min(bit_count(near & at.enemy_squares), 3)
        count += 1
    masks = (at.own, at.enemy, at.own_squares, at.enemy_squares, at.own_squares & at.enemy_squares)
    for place in range(_COUNTS):
        counted = min(bit_count(masks[place]), _MOST_COUNTED)
        board.features[count + place] = _KINDS_OF_SQUARE + place * (_MOST_COUNTED + 1) + counted
    return count + _COUNTS


@inner
def evaluate(board: Struct, ply: int) -> int:
    """Returns the mover's score by the neural net."""
    score: int = net_score(board, list_features(board, ply))
    return min(max(score, -_LARGEST_SCORE), _LARGEST_SCORE)
