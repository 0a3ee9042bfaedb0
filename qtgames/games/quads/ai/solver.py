"""The exact solver: a depth-first proof, with the moves in the order of how soon they are likely to win.

Most of a proof is refuting all of the loser's moves, so many are refuted at once by granting the loser a better move
than any of them. One is to show the same edges on the same square, with no tile spent. Another is a `BLANKET`. If the
granted move loses, so do the real ones. If not, they are tried one by one.

The scores below only steer the search. They were tuned for the fewest nodes on random positions.
"""

import numpy as np

from qtgames.games.quads.ai.board import (
    BLANKET,
    MOST_PLIES,
    MOVE_BITS,
    NEUTRAL,
    NO_SLOT,
    SLOT_MASK,
    lay,
    lift,
    list_moves,
    open_edges,
    take_next,
)
from qtgames.games.quads.ai.evaluation import WIN, certainty, evaluate
from qtgames.games.quads.ai.lookahead import score_move
from qtgames.games.quads.ai.proofs import recall, remember
from qtgames.search.kernels import Struct, as_variable, bit_count, inner, kernel, lowest_bit

FIELDS = [("killers", np.int64, (MOST_PLIES, 2))]

_DENIED_SQUARE, _LOST_SQUARE = 150, -180
_CRUSHING, _CRUSHING_AGAIN = 1300, 800
"""A move that ranks above this is tried before the rest are ranked. The second is for one that has won nearby."""
_LOSING_POSITION, _LOSING_BLANKET, _LOSING_MOVE = -500, 50, 200
_HOPELESS, _TRIES = -600, 2
"""A search that only hopes for a win tries no move that ranks lower, and no more moves."""
_WIDE_OPEN, _LOOKED_INTO, _LARGEST_RANK = 16, 6, 3000


@inner
def _rank(search: Struct, ply: int, move: int) -> int:
    """`WIN` or `-WIN` if the move's outcome is known. A proof is short if the opponent has few squares left."""
    lay(search, ply, move)
    search.nodes += 1
    before, after = search.line[ply], search.line[ply + 1]
    rank = -certainty(search, ply + 1)
    if not rank:
        rank = _DENIED_SQUARE * bit_count(before.enemy_squares ^ after.own_squares) - evaluate(search, ply + 1)
        rank += _LOST_SQUARE * bit_count(before.own_squares ^ after.enemy_squares)
        if rank > 0:  # A look in the table misses the processor's cache, so it is spared for the likely moves.
            rank = -recall(search, ply + 1) or rank
    lift(search, ply, move)
    return rank


@inner
def _list_killers_first(search: Struct, ply: int) -> int:
    count, front = list_moves(search, ply, False), 0
    for place in range(count):
        move = search.moves[ply, place]
        if move == search.killers[ply, 0] or move == search.killers[ply, 1]:
            search.moves[ply, place], search.moves[ply, front] = search.moves[ply, front], move
            front += 1
    return count


@inner
def _rank_again(search: Struct, ply: int, count: int) -> None:
    """Look two plies into the likeliest moves, where a wrong first choice would be costly."""
    limit = as_variable(_LARGEST_RANK)
    for place in range(min(count, _LOOKED_INTO)):
        move = take_next(search, ply, place, count)
        rank = search.moves[ply, place] >> MOVE_BITS
        if rank < 2 * _HOPELESS:
            return
        change = min(max(score_move(search, ply, move, as_variable(2), -limit, limit), -limit), limit)
        change -= score_move(search, ply, move, as_variable(0), -limit, limit)
        search.moves[ply, place] = rank + change * 3 // 4 << MOVE_BITS | move


@inner
def _set_aside_alike(search: Struct, ply: int, move: int, first: int, count: int) -> int:
    """Put last the moves that show the same edges on the same square, and say where they begin."""
    telling, unlike = open_edges(search, ply, move & 63) | 63, first
    for place in range(first, count):
        other = search.moves[ply, place]
        if (other ^ move) & telling:
            search.moves[ply, place], search.moves[ply, unlike] = search.moves[ply, unlike], other
            unlike += 1
    return unlike


@inner
def _prove(search: Struct, ply: int, move: int, hoped: int) -> int:
    """`WIN` or `-WIN` for the side that plays the move, or 0 if that was not found out.

    If `hoped` is one of those, it is the only outcome of any use, and the search gives up where that looks unlikely.
    """
    lay(search, ply, move)
    search.nodes += 1
    here, began, at, wish, winning = ply + 1, search.nodes, search.line[ply + 1], -hoped, as_variable(WIN)
    outcome = certainty(search, here) or recall(search, here)
    if outcome or search.nodes >= search.node_limit:
        lift(search, ply, move)
        return -outcome

    # Rule out whole squares.
    lost_squares = 0
    is_losing = wish <= 0 and not at.own & NEUTRAL and evaluate(search, here) < _LOSING_POSITION
    squares = at.own_squares & at.touched if is_losing else 0
    while squares:
        square = lowest_bit(squares)
        squares &= squares - 1
        rank = _rank(search, here, BLANKET << 6 | square)
        if -WIN < rank < _LOSING_BLANKET:
            rank = _prove(search, here, BLANKET << 6 | square, -winning)
        lost_squares |= (rank == -WIN) << square

    # Rank the other moves, and keep those whose outcome is still open.
    outcome, count, reply = -WIN, 0, 0
    for place in range(_list_killers_first(search, here)):
        reply = search.moves[here, place]
        rank = -WIN if lost_squares >> (reply & 63) & 1 else _rank(search, here, reply)
        if wish >= 0 and (_CRUSHING_AGAIN if place < 2 else _CRUSHING) < rank < WIN:
            rank = _prove(search, here, reply, winning) or rank
        if rank == WIN:
            outcome, count = WIN, 0
            break
        if rank > -WIN:
            search.moves[here, count] = rank << MOVE_BITS | reply
            count += 1
    if count > 1 and wish >= 0 and bit_count(at.open) >= _WIDE_OPEN:
        _rank_again(search, here, count)

    # Try them, best first.
    tried = 0
    while tried < count:
        reply = take_next(search, here, tried, count)
        rank, tried = search.moves[here, tried] >> MOVE_BITS, tried + 1
        if wish > 0 and (rank < _HOPELESS or tried > _TRIES):
            outcome = 0
            break
        if wish <= 0 and rank < _LOSING_MOVE and not at.own & NEUTRAL:
            unlike = _set_aside_alike(search, here, reply, tried, count)
            if unlike < count and _prove(search, here, reply & ~SLOT_MASK | NO_SLOT << 6, -winning) < 0:
                count = unlike
                continue
        outcome = max(outcome, _prove(search, here, reply, wish))
        if outcome > 0 or (outcome == 0 and wish <= 0):
            break

    if outcome > 0 and reply != search.killers[here, 0]:
        search.killers[here, 1], search.killers[here, 0] = search.killers[here, 0], reply
    if outcome:
        remember(search, here, outcome, search.nodes - began)
    lift(search, ply, move)
    return -outcome


@kernel
def solve_root(search: Struct, first: int, end: int) -> None:
    """Settle the root's moves in this range, until one wins or the search is stopped."""
    for place in range(first, end):
        root = search.root[place]
        root.outcome = root.outcome or _prove(search, as_variable(0), root.move, as_variable(0))
        if root.outcome >= 0:
            return
