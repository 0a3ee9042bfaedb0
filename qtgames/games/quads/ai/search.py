"""Quads' search: `board` has the rules, `judging` the evaluation, `lookahead` the opening and `solver` the rest."""

from random import Random

from qtgames.engine.level import Budget
from qtgames.games.quads.ai.counting import count_sequences
from qtgames.games.quads.ai.levels import Casual, Master, Strong
from qtgames.games.quads.content.tiles import TileSet
from qtgames.games.quads.rules import GAME

__all__ = ["LEVELS", "count_sequences", "warm_up"]

LEVELS = {"casual": Casual, "strong": Strong, "master": Master}


def warm_up() -> None:
    tiles = TileSet("Smallest", {}, 3, ("PPPP", "XXXX"), (("PPPP",), ("XXXX",)))
    setup = GAME.deal({}, tiles, Random(0))
    Master(GAME, setup, 0).choose(GAME.start(setup), Random(0), Budget(0, 1))
