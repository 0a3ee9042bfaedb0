"""The solver proves who wins by depth-first search, trying first the moves that are likely to win soonest.

Most of a proof is refuting all of the loser's moves. Many are refuted at once, by granting the loser an imaginary move
that is better than any of them: the same edges on the same square with no tile spent, or a `BLOCKER`. If the granted
move loses, so do the real ones. If not, they are tried one by one.

The scores below only steer the search. They were tuned for the fewest nodes on random positions.
"""

import numpy as np

from qtgames.games.quads.ai.board import (
    BLOCKER,
    MOST_PLIES,
    MOVE_BITS,
    NEUTRAL,
    NO_SLOT,
    SLOT_MASK,
    list_moves,
    make_move,
    open_edges,
    take_next,
    unmake_move,
)
from qtgames.games.quads.ai.evaluation import WIN, counted_outcome, evaluate
from qtgames.games.quads.ai.lookahead import score_move
from qtgames.games.quads.ai.proofs import look_up_proof, store_proof
from qtgames.search.kernels import Struct, as_int64, bit_count, inner, kernel, lowest_bit

FIELDS = [("killers", np.int64, (MOST_PLIES, 2))]

_DENIED_SQUARE, _LOST_SQUARE = 150, -180
_TRY_AT_ONCE, _TRY_KILLER_AT_ONCE = 1300, 800
"""A move that ranks above this is tried before the rest are ranked. The second threshold is for killer moves."""
_LOSING_POSITION, _LOSING_BLOCKER, _LOSING_MOVE = -500, 50, 200
_HOPELESS, _TRIES = -600, 2
"""A search that only looks for a win tries no move that ranks below `_HOPELESS`, and at most `_TRIES` moves."""
_MANY_SQUARES, _MOVES_RANKED_AGAIN, _LARGEST_RANK = 16, 6, 3000


@inner
def _rank(search: Struct, ply: int, move: int) -> int:
    """Returns how promising a move is, or `WIN` or `-WIN` if its outcome is known.

    Denying the opponent squares ranks high, since it makes a proof short.
    """
    make_move(search, ply, move)
    search.nodes += 1
    before, after = search.line[ply], search.line[ply + 1]
    rank = -counted_outcome(search, ply + 1)
    if not rank:
        rank = _DENIED_SQUARE * bit_count(before.enemy_squares ^ after.own_squares) - evaluate(search, ply + 1)
        rank += _LOST_SQUARE * bit_count(before.own_squares ^ after.enemy_squares)
        if rank > 0:  # A look in the table misses the processor's cache, so only the likely moves get one.
            rank = -look_up_proof(search, ply + 1) or rank
    unmake_move(search, ply, move)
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
    """Ranks the likeliest moves again by a search of two plies, since a wrong first choice would be costly."""
    limit = as_int64(_LARGEST_RANK)
    for place in range(min(count, _MOVES_RANKED_AGAIN)):
        move = take_next(search, ply, place, count)
        rank = search.moves[ply, place] >> MOVE_BITS
        if rank < 2 * _HOPELESS:
            return
        change = min(max(score_move(search, ply, move, as_int64(2), -limit, limit), -limit), limit)
        change -= score_move(search, ply, move, as_int64(0), -limit, limit)
        search.moves[ply, place] = rank + change * 3 // 4 << MOVE_BITS | move


@inner
def _set_aside_alike(search: Struct, ply: int, move: int, first: int, count: int) -> int:
    """Puts last the moves that show the same edges on the same square as `move`, and returns where they begin."""
    relevant, unlike = open_edges(search, ply, move & 63) | 63, first
    for place in range(first, count):
        other = search.moves[ply, place]
        if (other ^ move) & relevant:
            search.moves[ply, place], search.moves[ply, unlike] = search.moves[ply, unlike], other
            unlike += 1
    return unlike


@inner
def _prove(search: Struct, ply: int, move: int, hoped: int) -> int:
    """Returns `WIN` or `-WIN` for the side that plays the move, or 0 if that was not found out.

    If `hoped` is one of those, it is the only outcome of any use, and the search gives up where that looks unlikely.
    """
    make_move(search, ply, move)
    search.nodes += 1
    here, began, at, wanted, winning = ply + 1, search.nodes, search.line[ply + 1], -hoped, as_int64(WIN)
    outcome = counted_outcome(search, here) or look_up_proof(search, here)
    if outcome or search.nodes >= search.node_limit:
        unmake_move(search, ply, move)
        return -outcome

    # Rule out whole squares.
    lost_squares = 0
    is_losing = wanted <= 0 and not at.own & NEUTRAL and evaluate(search, here) < _LOSING_POSITION
    squares = at.own_squares & at.touched if is_losing else 0
    while squares:
        square = lowest_bit(squares)
        squares &= squares - 1
        rank = _rank(search, here, BLOCKER << 6 | square)
        if -WIN < rank < _LOSING_BLOCKER:
            rank = _prove(search, here, BLOCKER << 6 | square, -winning)
        lost_squares |= (rank == -WIN) << square

    # Rank the other moves, and keep those whose outcome is still open.
    outcome, count, reply = -WIN, 0, 0
    for place in range(_list_killers_first(search, here)):
        reply = search.moves[here, place]
        rank = -WIN if lost_squares >> (reply & 63) & 1 else _rank(search, here, reply)
        if wanted >= 0 and (_TRY_KILLER_AT_ONCE if place < 2 else _TRY_AT_ONCE) < rank < WIN:
            rank = _prove(search, here, reply, winning) or rank
        if rank == WIN:
            outcome, count = WIN, 0
            break
        if rank > -WIN:
            search.moves[here, count] = rank << MOVE_BITS | reply
            count += 1
    if count > 1 and wanted >= 0 and bit_count(at.open) >= _MANY_SQUARES:
        _rank_again(search, here, count)

    # Try them, best first.
    tried = 0
    while tried < count:
        reply = take_next(search, here, tried, count)
        rank, tried = search.moves[here, tried] >> MOVE_BITS, tried + 1
        if wanted > 0 and (rank < _HOPELESS or tried > _TRIES):
            outcome = 0
            break
        if wanted <= 0 and rank < _LOSING_MOVE and not at.own & NEUTRAL:
            unlike = _set_aside_alike(search, here, reply, tried, count)
            if unlike < count and _prove(search, here, reply & ~SLOT_MASK | NO_SLOT << 6, -winning) < 0:
                count = unlike
                continue
        outcome = max(outcome, _prove(search, here, reply, wanted))
        if outcome > 0 or (outcome == 0 and wanted <= 0):
            break

    if outcome > 0 and reply != search.killers[here, 0]:
        search.killers[here, 1], search.killers[here, 0] = search.killers[here, 0], reply
    if outcome:
        store_proof(search, here, outcome, search.nodes - began)
    unmake_move(search, ply, move)
    return -outcome


@kernel
def solve_root(search: Struct, first: int, end: int) -> None:
    """Solves the root's moves from `first` up to `end`, until one wins or the search is stopped."""
    for place in range(first, end):
        root = search.root[place]
        root.outcome = root.outcome or _prove(search, as_int64(0), root.move, as_int64(0))
        if root.outcome >= 0:
            return
