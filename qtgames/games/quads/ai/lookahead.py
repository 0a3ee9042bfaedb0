"""The look-ahead is alpha-beta over the likeliest moves, for positions too open to solve. It proves nothing."""

import numpy as np

from qtgames.games.quads.ai.board import (
    MOST_MOVES,
    MOVE_BITS,
    complete_position,
    list_moves,
    make_move,
    take_next,
    unmake_move,
)
from qtgames.games.quads.ai.evaluation import WIN, counted_outcome, evaluate
from qtgames.search.kernels import Struct, as_int64, inner, kernel

_INFINITY = 2 * WIN
_WIDTH = 8

_ROOT_MOVE = np.dtype([(name, np.int64) for name in ("move", "noise", "score", "outcome")])
"""The noise is added to the score when a move is chosen. The outcome is the solver's, and 0 until it is known."""
FIELDS = [("root", _ROOT_MOVE, MOST_MOVES + 1), ("root_count", np.int64), ("is_cut_short", np.int64)]


@inner
def score_move(search: Struct, ply: int, move: int, depth: int, alpha: int, beta: int) -> int:
    """Returns the score of the side that plays the move, looking `depth` more moves ahead."""
    make_move(search, ply, move)
    search.nodes += 1
    here = ply + 1
    score = -counted_outcome(search, here)
    if not score and depth == 0:
        score = -evaluate(search, here)
    elif not score and search.nodes >= search.node_limit:
        search.is_cut_short = True
    elif not score:
        score, count = _INFINITY, list_moves(search, here, False)
        for place in range(count):
            reply = search.moves[here, place]
            rank = score_move(search, here, reply, as_int64(0), alpha, beta)
            search.moves[here, place] = rank << MOVE_BITS | reply
            if depth == 1 or rank == WIN:
                score = min(score, -rank)
                if score <= alpha:
                    break
        for tried in range(min(count, _WIDTH) if score == _INFINITY else 0):
            reply = take_next(search, here, tried, count)
            score = min(score, -score_move(search, here, reply, depth - 1, -min(beta, score), -alpha))
            if score <= alpha or search.is_cut_short:
                break
    unmake_move(search, ply, move)
    return score


@kernel
def list_root(search: Struct) -> None:
    root = as_int64(0)
    complete_position(search, root)
    search.root_count = list_moves(search, root, False)
    for place in range(search.root_count):
        search.root[place].move, search.root[place].outcome = search.moves[0, place], 0


@kernel
def score_root(search: Struct, depth: int, count: int, asked: int) -> int:
    """Scores the first `count` of the root's moves, and returns how many were done in time.

    The score is exact for the best of them and for the move `asked`. For the others it is an upper bound.
    """
    search.is_cut_short, best = False, -_INFINITY
    for place in range(count):
        root = search.root[place]
        floor = -_INFINITY if root.move == asked else best - root.noise
        score = score_move(search, as_int64(0), root.move, depth, floor, as_int64(_INFINITY))
        if search.is_cut_short:
            return place
        root.score = score if score > floor else min(score, floor - 1)
        best = max(best, score + root.noise)
    return count
