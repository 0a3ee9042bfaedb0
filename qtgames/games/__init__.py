"""The registry of games. A game's parts are imported only when asked for, so commands never load Qt."""

from importlib import import_module
from typing import Any

from qtgames.engine.about import About
from qtgames.engine.game import AnyGame

NAMES = ("quads", "quadrants", "molerats", "hq")


def part(game: str, module: str) -> Any:
    """One of the modules that every game has. docs/architecture.md lists them, with what each must define."""
    return import_module(f"{__name__}.{game}.{module}")


def about(game: str) -> About:
    found: About = import_module(f"{__name__}.{game}").ABOUT
    return found


def rules(game: str) -> AnyGame:
    found: AnyGame = part(game, "rules").GAME
    return found
