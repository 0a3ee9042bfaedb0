"""Mole Rats' baseline is a greedy player that looks one move ahead, on the plain rules."""

from random import Random

from qtgames.engine.level import Budget, Level
from qtgames.games.molerats.ai.novice import lead, worth
from qtgames.games.molerats.rules import DISCARD, Move, State, closed_result, placements

_WIN = 1000.0


class Greedy(Level[State]):
    """The greedy player takes a win, never hands one over, and otherwise widens its lead the most."""

    def choose(self, view: State, rng: Random, budget: Budget) -> str:
        def rating(move: Move) -> tuple[float, float]:
            warren = view.warren.with_tile(move.square, move.face(view.tile), self.seat)
            if result := closed_result(warren, self.seat):
                return _WIN if result.winner == self.seat else -_WIN, 0
            return worth(warren, self.seat) - worth(warren, 1 - self.seat), rng.random()

        distinct = {(move.square, move.face(view.tile)): move for move in placements(view)}
        return str(max(distinct.values(), key=rating, default=DISCARD))

    def outlook(self, view: State) -> float:
        return lead(view.warren, self.seat)
