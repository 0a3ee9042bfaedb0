"""Mole Rats' novice is plain Python, so a first game never waits for a compile."""

import math
from collections.abc import Iterator
from itertools import islice
from random import Random

from qtgames.engine.level import Budget, Level
from qtgames.games.molerats.content.tiles import BURROW_TILES, Square, turned
from qtgames.games.molerats.rules import DISCARD, Move, State, closed_result, objection, tightest_burrow
from qtgames.games.molerats.rules.warren import Network, Warren

_WIN = 1000.0
_QUEEN = 14.0
_TURNIP = 12.0
_TILE = 1.5
_NOISE = 0.8
_OTHER_HOMES_SHARE = 0.1
_MOVES_TRIED = 24
_IDLE_BIAS = 0.1
"""The novice hardly favours its own networks, unless its tile has a queen or a turnip, or its burrow has one leak."""


def _home_worth(home: Network) -> float:
    """Scores how near a queen's network is to winning. One that is not yet a burrow needs a few leaks to grow by."""
    if home.is_sealed:
        return 0
    leaks = len(home.leaks)
    worth = _QUEEN + _TURNIP * home.has_turnip + _TILE * min(len(home.tiles), BURROW_TILES)
    if home.is_burrow:
        return worth + 12 / (1 + leaks) - leaks
    return worth - abs(leaks - 4) * (3 if leaks < 4 else 0.7)


def worth(warren: Warren, seat: int) -> float:
    worths = [_home_worth(home) for home in warren.homes if home.owner == seat]
    return max(worths, default=0) + _OTHER_HOMES_SHARE * sum(worths)


def lead(warren: Warren, seat: int) -> float:
    """Returns a rough guess at the seat's score."""
    return 0.5 + math.tanh((worth(warren, seat) - worth(warren, 1 - seat)) / 40) / 2


def squares_by_interest(view: State, rng: Random, own_bias: float, rival_bias: float) -> list[Square]:
    """Returns the frontier, shuffled. A bias from 0 to 1 brings forward the squares that a side's queens open onto."""
    biases: dict[Square, float] = {}
    for home in view.warren.homes:
        for square, _ in home.doorways:
            biases[square] = max(biases.get(square, 0), own_bias if home.owner == view.to_move else rival_bias)
    return sorted(view.warren.frontier, key=lambda square: rng.random() - biases.get(square, 0))


def _moves_by_interest(view: State, rng: Random) -> Iterator[Move]:
    """Yields the distinct legal moves, in the order in which the novice tries them."""
    burrow = tightest_burrow(view.warren, view.to_move)
    is_alert = any(face.kind != "tunnel" for face in view.tile) or (burrow and len(burrow.leaks) == 1)
    bias = 1 if is_alert else _IDLE_BIAS
    ways = {turned(view.tile[side], quarters): (side, quarters) for side in (0, 1) for quarters in range(4)}
    for square in squares_by_interest(view, rng, own_bias=bias, rival_bias=0):
        moves = (Move(side, quarters, square) for side, quarters in ways.values())
        yield from (move for move in moves if objection(view, move) is None)


class Novice(Level[State]):
    """The novice tries a few placements, and builds its own burrow with no thought of spoiling the opponent's."""

    def choose(self, view: State, rng: Random, budget: Budget) -> str:
        tried = budget.allows(islice(_moves_by_interest(view, rng), _MOVES_TRIED))
        return str(max(tried, key=lambda move: self._rating(view, move) + rng.uniform(0, _NOISE), default=DISCARD))

    def outlook(self, view: State) -> float:
        return lead(view.warren, self.seat)

    def _rating(self, view: State, move: Move) -> float:
        warren = view.warren.with_tile(move.square, move.face(view.tile), self.seat)
        if result := closed_result(warren, self.seat):
            return _WIN if result.winner == self.seat else -_WIN
        return worth(warren, self.seat)
