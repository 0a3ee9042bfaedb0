"""Players as they are named on a command line."""

import math
from typing import NamedTuple

from qtgames.engine.problems import quote
from qtgames.players.levels import LEVELS, LevelChoice, LevelPlayer
from qtgames.players.player import Player


class Entrant(NamedTuple):
    name: str
    choice: LevelChoice

    def new_player(self) -> Player:
        return LevelPlayer(self.choice)


def read_entrant(text: str, seconds: float | None = None, nodes: int | None = None) -> Entrant:
    """`novice`, or `novice@0.1` with its own time. Raises ValueError."""
    name, at, own_time = (part.strip().lower() for part in text.partition("@"))
    if name not in LEVELS:
        raise ValueError(f"{quote(text)} is not a player; the levels are {', '.join(LEVELS)}")
    if at:
        try:
            seconds = float(own_time)
        except ValueError:
            seconds = math.nan
        if not 0 < seconds < math.inf:
            raise ValueError(f"in {quote(text)}, the time after @ must be a number of seconds above 0")
    return Entrant(text, LevelChoice(name, seconds or None, nodes))
