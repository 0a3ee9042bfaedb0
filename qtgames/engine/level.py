"""What a built-in computer player is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random
from typing import Any, Generic

from qtgames.engine.game import Game, Setup, V


@dataclass(frozen=True)
class Budget:
    """The most that a level may spend on a move: `nodes` of search if that is set, or else `seconds`."""

    seconds: float
    nodes: int | None = None


class Level(ABC, Generic[V]):
    """Plays one seat of one game. It gets that seat's views and a set-up with no stack, so it cannot peek."""

    def __init__(self, game: Game[Any, V], setup: Setup, seat: int) -> None:
        self.game = game
        self.setup = setup
        self.seat = seat

    @abstractmethod
    def choose(self, view: V, rng: Random, budget: Budget) -> str: ...

    @abstractmethod
    def outlook(self, view: V) -> float:
        """The score that this seat expects, from 0 to 1."""
