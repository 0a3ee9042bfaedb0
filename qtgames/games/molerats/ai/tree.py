"""Master's search takes the mean over every tile that could be drawn, and goes deepest along the likeliest lines."""

import math
import time
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from qtgames.engine.level import Budget
from qtgames.games.molerats.ai.board import Board, Line, Option
from qtgames.games.molerats.ai.layout import UNDECIDED
from qtgames.search import search_limit


class _Round(NamedTuple):
    effort: int
    """Each move gets this much effort. Looking past a move takes at least 1, and replies share it by their odds."""
    most_moves: int
    margin: float
    """A move that is more than this behind the best is dropped."""


_ROUNDS = (
    _Round(1, 16, 0.2),
    _Round(6, 7, 0.08),
    _Round(18, 4, 0.05),
    _Round(54, 4, 0.04),
    _Round(160, 3, 0.03),
    _Round(480, 3, 0.02),
    _Round(1500, 2, 0.02),
    _Round(4500, 2, 0.01),
    _Round(13500, 2, 0.01),
)
_DISCOUNT = 0.999
"""A result counts for a little less with each move, so the search wins soon and loses late."""
_MOST_REPLIES_KEPT = 500_000


class _OutOfBudget(Exception):
    pass


class Tree:
    """A tree ranks the options from the position that the board has set up. The move `played` is never dropped."""

    def __init__(self, board: Board, options: list[Option], played: int | None) -> None:
        self._board, self._played = board, played
        self._replies: dict[Line, tuple[tuple[Option, float], ...]] = {}
        self._replies_left, self._deadline = _MOST_REPLIES_KEPT, math.inf
        if played is not None:
            options = [*options, (board.values([played])[0], played)]
        self._estimates = {move: value for value, move in options}
        # Moves that look exactly as good nearly always do the same, so the last stands for the rest.
        self.ranked = sorted(dict(options).items(), reverse=True)

    @property
    def played_value(self) -> float | None:
        return next((value for value, move in self.ranked if move == self._played), None)

    def grow(self, budget: Budget, needs_value: bool) -> None:
        """Searches until the budget is spent. Without `needs_value`, it also stops when one move is left."""
        if budget.nodes is None:  # `run_within` can stop the search a few milliseconds late on a busy machine.
            self._deadline = time.perf_counter() + budget.seconds
        search_limit.run_within(budget, self._board.struct, lambda: self._run_rounds(needs_value))

    def _run_rounds(self, needs_value: bool) -> None:
        with suppress(_OutOfBudget):
            for effort, most_moves, margin in _ROUNDS:
                best = self.ranked[0][0]
                moves = [move for value, move in self.ranked[:most_moves] if value >= best - margin]
                if not needs_value and (len(moves) == 1 or best == 1):
                    return
                # Values of different rounds are never compared, and part of a round will do once these are judged.
                judged = [self._judge(move, effort) for move in (moves[0], self._played) if move is not None]
                self.ranked = sorted(set(judged), reverse=True)
                for move in moves[1:]:
                    self.ranked = sorted({*self.ranked, self._judge(move, effort)}, reverse=True)

    def _judge(self, move: int, effort: float) -> Option:
        return self._value((move,), self._estimates[move], effort), move

    def _value(self, line: Line, estimate: float, effort: float) -> float:
        """Returns the score of whoever made the line's last move."""
        replies = self._replies_to(line) if effort >= 1 else ()
        if not replies:
            return estimate
        theirs = sum(share * self._value((*line, move), value, effort * share) for (value, move), share in replies)
        return 0.5 + _DISCOUNT * (0.5 - theirs)

    def _replies_to(self, line: Line) -> tuple[tuple[Option, float], ...]:
        """Returns each best reply, with the share of the draws that it is best for. A finished game has none."""
        if line not in self._replies:
            replies = self._board.replies() if self._board.follow(line) == UNDECIDED else []
            if replies is None or self._replies_left <= 0 or time.perf_counter() > self._deadline:
                raise _OutOfBudget
            self._replies[line] = tuple((reply, count / len(replies)) for reply, count in Counter(replies).items())
            self._replies_left -= len(self._replies[line])
        return self._replies[line]
