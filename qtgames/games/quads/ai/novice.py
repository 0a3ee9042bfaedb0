"""Quads' novice is plain Python, so a first game never waits for a compile."""

import math
from random import Random

from qtgames.engine.level import Budget, Level
from qtgames.games.quads.rules import State, moves, placements, play

_MOVES_CONSIDERED = 12


def _lead(state: State, seat: int) -> float:
    """Counts the squares that only `seat` can use, less those that only the opponent can. More moves break a tie."""
    if state.result:
        return math.inf if state.result.winner == seat else -math.inf
    own, theirs = (list(placements(state, state.hands[side])) for side in (seat, 1 - seat))
    squares = len({move.square for move in own}) - len({move.square for move in theirs})
    return squares + (len(own) - len(theirs)) / (len(own) + len(theirs) + 1)


class Novice(Level[State]):
    """The novice tries a dozen random moves, and plays the one that leaves it the best lead in squares."""

    def choose(self, view: State, rng: Random, budget: Budget) -> str:
        legal = list(moves(view))
        considered = rng.sample(legal, min(len(legal), _MOVES_CONSIDERED))
        return max(budget.allows(considered), key=lambda move: _lead(play(view, move), self.seat)).text(view.size)

    def outlook(self, view: State) -> float:
        return 0.5 + math.tanh(_lead(view, self.seat) / 6) / 2
