"""Mole Rats' novice. It is plain Python, so a first game never waits for a compile."""

import math
from random import Random

from qtgames.engine.level import Budget, Level
from qtgames.games.molerats.rules import DISCARD, Move, State, closed_result, placements
from qtgames.games.molerats.warren import BURROW_TILES, Network, Warren

_WIN = 1000.0
_QUEEN = 14.0
_TURNIP = 12.0
_TILE = 1.5
_WHIM = 0.8
_OTHER_HOMES_SHARE = 0.1


def _promise(home: Network) -> float:
    """How near a queen's network is to winning. One that is not yet a burrow needs a few leaks to grow by."""
    if home.is_sealed:
        return 0
    leaks = len(home.leaks)
    worth = _QUEEN + _TURNIP * home.has_turnip + _TILE * min(len(home.tiles), BURROW_TILES)
    if home.is_burrow:
        return worth + 12 / (1 + leaks) - leaks
    return worth - abs(leaks - 4) * (3 if leaks < 4 else 0.7)


def _worth(warren: Warren, seat: int) -> float:
    promises = [_promise(home) for home in warren.homes if home.owner == seat]
    return max(promises, default=0) + _OTHER_HOMES_SHARE * sum(promises)


class Novice(Level[State]):
    """Builds its own burrow one tile at a time, and gives less thought to the opponent's."""

    def choose(self, view: State, rng: Random, budget: Budget) -> str:
        def appeal(move: Move) -> float:
            warren = view.warren.with_tile(move.square, move.face(view.tile), self.seat)
            if result := closed_result(warren, self.seat):
                return _WIN if result.winner == self.seat else -_WIN
            return _worth(warren, self.seat) - _worth(warren, 1 - self.seat) / 2 + rng.uniform(0, _WHIM)

        distinct = {(move.square, move.face(view.tile)): move for move in placements(view)}
        return str(max(distinct.values(), key=appeal, default=DISCARD))

    def outlook(self, view: State) -> float:
        return 0.5 + math.tanh((_worth(view.warren, self.seat) - _worth(view.warren, 1 - self.seat)) / 40) / 2
