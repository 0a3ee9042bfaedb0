"""What the table says to a program, and what it hears back."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from qtgames.engine.game import AnyGame, Setup


class Briefing(NamedTuple):
    """What a player is told before the game. The set-up has no stack."""

    game: AnyGame
    setup: Setup
    seat: int
    seed: int


class Question(NamedTuple):
    request_id: int
    frame: int
    view: Any
    missed: Sequence[Any] = ()
    """In a simultaneous game, its seat's views of the turns before that it has not been shown, in order."""


class Ready(NamedTuple):
    pass


class Answer(NamedTuple):
    request_id: int
    move: str
    seconds: float


class DrawAnswer(NamedTuple):
    frame: int
    accepts: bool


class Failure(NamedTuple):
    cause: str


Reply = Ready | Answer | DrawAnswer | Failure
Listener = Callable[[Reply], None]


class Player(ABC):
    """A program that plays one seat of one game. It may call its listener at once, or later from any thread."""

    time_per_move: float | None = None
    """The time that the referee holds it to."""

    @abstractmethod
    def start(self, briefing: Briefing, listener: Listener) -> None:
        """Reply with `Ready`. The time until then is not charged."""

    @abstractmethod
    def ask(self, question: Question) -> None: ...

    @abstractmethod
    def offer_draw(self, frame: int, view: Any) -> None: ...

    @abstractmethod
    def close(self) -> None: ...


def derive_seed(*parts: object) -> int:
    """A seed from which its parts cannot be worked out. It is exact in any language's JSON."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:6])
