"""Alpha-beta over the likeliest moves, for positions that are too open to solve. It proves nothing."""

import numpy as np

from qtgames.games.quads.ai.board import MOST_MOVES, MOVE_BITS, lay, lift, list_moves, survey, take_next
from qtgames.games.quads.ai.evaluation import WIN, certainty, evaluate
from qtgames.search.kernels import Struct, as_variable, inner, kernel

_BEYOND = 2 * WIN
_WIDTH = 8

_ROOT_MOVE = np.dtype([(name, np.int64) for name in ("move", "whim", "score", "outcome")])
"""The whim is added to the score in choosing. The outcome is the solver's, and 0 until it is known."""
FIELDS = [("root", _ROOT_MOVE, MOST_MOVES + 1), ("root_count", np.int64), ("is_cut_short", np.int64)]


@inner
def score_move(search: Struct, ply: int, move: int, depth: int, alpha: int, beta: int) -> int:
    """The score of the side that plays the move, with `depth` more moves looked at."""
    lay(search, ply, move)
    search.nodes += 1
    here = ply + 1
    score = -certainty(search, here)
    if not score and depth == 0:
        score = -evaluate(search, here)
    elif not score and search.nodes >= search.node_limit:
        search.is_cut_short = True
    elif not score:
        score, count = _BEYOND, list_moves(search, here, False)
        for place in range(count):
            reply = search.moves[here, place]
            rank = score_move(search, here, reply, as_variable(0), alpha, beta)
            search.moves[here, place] = rank << MOVE_BITS | reply
            if depth == 1 or rank == WIN:
                score = min(score, -rank)
                if score <= alpha:
                    break
        for tried in range(min(count, _WIDTH) if score == _BEYOND else 0):
            reply = take_next(search, here, tried, count)
            score = min(score, -score_move(search, here, reply, depth - 1, -min(beta, score), -alpha))
            if score <= alpha or search.is_cut_short:
                break
    lift(search, ply, move)
    return score


@kernel
def list_root(search: Struct) -> None:
    root = as_variable(0)
    survey(search, root)
    search.root_count = list_moves(search, root, False)
    for place in range(search.root_count):
        search.root[place].move, search.root[place].outcome = search.moves[0, place], 0


@kernel
def score_root(search: Struct, depth: int, count: int, judged: int) -> int:
    """Score the first `count` of the root's moves, and say how many were done in time.

    The score is exact for the best of them and for the move `judged`. For the others it is an upper bound.
    """
    search.is_cut_short, best = False, -_BEYOND
    for place in range(count):
        root = search.root[place]
        floor = -_BEYOND if root.move == judged else best - root.whim
        score = score_move(search, as_variable(0), root.move, depth, floor, as_variable(_BEYOND))
        if search.is_cut_short:
            return place
        root.score = score if score > floor else min(score, floor - 1)
        best = max(best, score + root.whim)
    return count
