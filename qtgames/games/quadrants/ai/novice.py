"""Quadrants' novice is plain Python, so a first game never waits for a compile."""

import math
from random import Random

from qtgames.engine.level import Budget, Level
from qtgames.games.quadrants.content import GOALS, SIZE
from qtgames.games.quadrants.rules import State, moves, play, squares

_CHIP = 10.0
_CORNER = 25.0
_WIN = 1000.0
_NOISE = 2.0
_CHANCE_OF_OVERSIGHT = 0.25


def _worth(state: State, seat: int) -> float:
    """Scores a seat's chips, its corners, and how near its nearest chip is to each corner still to take."""
    free = [divmod(square, SIZE) for square in squares(state.chips[seat] & ~GOALS[seat])]
    worth = _CHIP * state.chips[seat].bit_count() + _CORNER * state.locked(seat).bit_count()
    for goal in squares(GOALS[seat] & ~state.chips[seat]):
        goal_row, goal_column = divmod(goal, SIZE)
        worth -= 2 * min((max(abs(row - goal_row), abs(column - goal_column)) for row, column in free), default=SIZE)
    return worth


def _lead(state: State, seat: int) -> float:
    if state.result:
        return 0 if state.result.winner is None else _WIN if state.result.winner == seat else -_WIN
    return _worth(state, seat) - _worth(state, 1 - seat)


class Novice(Level[State]):
    """The novice heads for the corners and takes what is offered. It usually notices a capture in reply."""

    def choose(self, view: State, rng: Random, budget: Budget) -> str:
        careful = rng.random() > _CHANCE_OF_OVERSIGHT

        def rating(after: State) -> float:
            replies = [play(after, reply) for reply in moves(after) if reply.captures] if careful else []
            return min(_lead(state, self.seat) for state in [after, *replies]) + rng.uniform(0, _NOISE)

        legal = list(moves(view))
        return str(max(budget.allows(rng.sample(legal, len(legal))), key=lambda move: rating(play(view, move))))

    def outlook(self, view: State) -> float:
        return 0.5 + math.tanh(_lead(view, self.seat) / (4 * _CHIP)) / 2
