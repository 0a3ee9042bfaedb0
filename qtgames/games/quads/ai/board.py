"""This module repeats the rules of Quads for kernels.

A set of squares is a mask, with eight bits to a row. A hand is a mask of slots, and the neutral tile has the highest. A
square's demand says which edges a tile needs there. It is a number in base 5, with a digit for each side: 0 for any
edge, or else 1 + the letter. A move holds a square, a slot and the tile's four edges as it lies, two bits each.
"""

import numpy as np

from qtgames.search.kernels import Struct, as_int64, bit_count, inner, lowest_bit

SQUARES, DEMANDS = 64, 5**4
NEUTRAL_SLOT, NO_SLOT, BLOCKER = 32, 33, 34
"""The last two slots are for the solver's imaginary moves, which spend no tile.

A `NO_SLOT` move has a real tile's edges. A `BLOCKER` has no edges, and denies the opponent the squares around it.
"""
NEUTRAL = 1 << NEUTRAL_SLOT
MOST_PLIES = SQUARES + 2
MOST_MOVES = SQUARES * 32 * 4
MOVE_BITS = 20
MOVE_MASK = (1 << MOVE_BITS) - 1
SLOT_MASK = 63 << 6

_STEPS = (8, 1, -8, -1)
_FACING_DIGIT = (25, 125, 1, 5)

_POSITION = np.dtype(
    [
        (name, np.int64)
        for name in (
            "seat",
            "open",  # The empty squares that some tile still fits. The others can never matter again.
            "touched",  # The squares beside a laid tile.
            "own",  # The mover's tiles that still fit somewhere,
            "own_squares",  # and where.
            "enemy",
            "enemy_squares",
            "key",  # A hash of the open squares and their demands.
        )
    ]
)
FIELDS = [
    ("line", _POSITION, MOST_PLIES),  # The position at each ply of the search.
    ("demands", np.uint16, SQUARES),
    ("choices", np.uint8, (SQUARES, 2)),  # How many tiles the mover and the enemy could lay on each square.
    ("near", np.int64, SQUARES),
    ("hash_keys", np.int64, SQUARES + 1),
    ("repeats", np.int64, 2),  # The slots that hold the same tile as the slot below.
    ("fits", np.int64, (2, DEMANDS)),
    ("fitting_turns", np.uint8, (2, DEMANDS, NO_SLOT)),
    ("edges", np.uint8, (2, NO_SLOT, 4)),
    ("moves", np.int64, (MOST_PLIES, MOST_MOVES)),
]


@inner
def complete_position(board: Struct, ply: int) -> None:
    """Works out the rest of a position from its seat and hands. A square that a side has lost never comes back."""
    at = board.line[ply]
    seat, squares = at.seat & 1, at.open
    own = enemy = own_squares = enemy_squares = 0
    key = board.hash_keys[SQUARES] * (seat + (at.own & NEUTRAL))
    while squares:
        square = lowest_bit(squares)
        squares &= squares - 1
        demand = board.demands[square]
        ours, theirs = board.fits[seat, demand] & at.own, board.fits[seat ^ 1, demand] & at.enemy
        ours, theirs = ours & -(at.own_squares >> square & 1), theirs & -(at.enemy_squares >> square & 1)
        board.choices[square, 0], board.choices[square, 1] = bit_count(ours), bit_count(theirs)
        own, enemy = own | ours, enemy | theirs
        own_squares |= (ours != 0) << square
        enemy_squares |= (theirs != 0) << square
        state = 8 * demand + 4 * (at.touched >> square & 1) + 2 * (ours != 0) + (theirs != 0)
        key += board.hash_keys[square] * state * (ours | theirs != 0)
    at.own, at.enemy = own | at.own & NEUTRAL, enemy | at.enemy & NEUTRAL
    at.own_squares, at.enemy_squares, at.open, at.key = own_squares, enemy_squares, own_squares | enemy_squares, key


@inner
def _update_demands(board: Struct, ply: int, move: int, sign: int) -> None:
    square = move & 63
    beside = 0 if move >> 6 == BLOCKER else board.near[square] & board.line[ply].open
    for side in range(4):
        neighbour = square + _STEPS[side] & 63
        letter = (move >> 12 + 2 * side & 3) + 1
        board.demands[neighbour] += sign * (beside >> neighbour & 1) * letter * _FACING_DIGIT[side]


@inner
def make_move(board: Struct, ply: int, move: int) -> None:
    """Makes the position at the next ply. `unmake_move` must follow."""
    at, after = board.line[ply], board.line[ply + 1]
    _update_demands(board, ply, move, 1)
    after.seat, after.own, after.enemy = at.seat ^ 1, at.enemy, at.own & ~(1 << (move >> 6 & 63))
    after.open, after.touched = at.open & ~(1 << (move & 63)), at.touched | board.near[move & 63]
    after.own_squares, after.enemy_squares = at.enemy_squares, at.own_squares
    if move >> 6 == BLOCKER:
        after.own_squares &= ~board.near[move & 63]
    complete_position(board, ply + 1)


@inner
def unmake_move(board: Struct, ply: int, move: int) -> None:
    _update_demands(board, ply, move, -1)


@inner
def open_edges(board: Struct, ply: int, square: int) -> int:
    """Returns a mask for the edges of a move that face an open square. Its other edges make no difference."""
    beside, mask = board.near[square] & board.line[ply].open, 0
    for side in range(4):
        mask |= (beside >> (square + _STEPS[side] & 63) & 1) * 3 << 12 + 2 * side
    return mask


@inner
def list_moves(board: Struct, ply: int, every_turn: bool) -> int:
    """Fills in `moves[ply]`, and returns their number.

    Turns of a tile that leave the same position count as one move, unless `every_turn` is set.
    """
    at, count = board.line[ply], 0
    seat = at.seat & 1
    hand = at.own & NEUTRAL or at.own & ~(at.own << 1 & board.repeats[seat])
    squares = at.own_squares & (~at.touched if at.own & NEUTRAL else at.touched)
    while squares:
        square = lowest_bit(squares)
        squares &= squares - 1
        demand, relevant = board.demands[square], -1 if every_turn else open_edges(board, ply, square)
        slots = board.fits[seat, demand] & hand
        while slots:
            slot = lowest_bit(slots)
            slots &= slots - 1
            turns, first = as_int64(board.fitting_turns[seat, demand, slot]), count
            while turns:
                move = as_int64(board.edges[seat, slot, lowest_bit(turns)]) << 12 | slot << 6 | square
                turns &= turns - 1
                is_new = True
                for earlier in range(first, count):
                    is_new &= (board.moves[ply, earlier] ^ move) & relevant != 0
                board.moves[ply, count] = move
                count += is_new
    return count


@inner
def take_next(board: Struct, ply: int, tried: int, count: int) -> int:
    """Swaps the best untried move to index `tried`, and returns it. A move's rank is in the bits above it."""
    best = board.moves[ply, tried]
    for other in range(tried + 1, count):
        rival = board.moves[ply, other]
        board.moves[ply, other], best = min(rival, best), max(rival, best)
    board.moves[ply, tried] = best
    return int(best & MOVE_MASK)
