"""Quadrants' search: `bitboards` has the rules, `judging` the evaluation, and `alphabeta` the search itself."""

from random import Random

from qtgames.engine.level import Budget
from qtgames.games.quadrants.rules import GAME
from qtgames.games.quadrants.search.counting import count_sequences
from qtgames.games.quadrants.search.levels import Casual, Master, Strong

__all__ = ["LEVELS", "count_sequences", "warm_up"]

LEVELS = {"casual": Casual, "strong": Strong, "master": Master}


def warm_up() -> None:
    setup = GAME.deal({}, None, Random(0))
    Master(GAME, setup, 0).choose(GAME.start(setup), Random(0), Budget(0, 1))
