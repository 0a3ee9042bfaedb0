"""What the table says to a program, and what it hears back."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from qtgames.board.bot_marks import Mark
from qtgames.engine.game import AnyGame, Setup
from qtgames.engine.result import Result
from qtgames.players.bots.log import Log
from qtgames.records.history import History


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
    moves: Sequence[str] | None = None
    """All so far, in a game in which they are no secret."""

    @classmethod
    def at(cls, history: History, frame: int, seat: int, first_unseen: int, request_id: int = 0) -> "Question":
        game = history.game
        *missed, view = (game.view(history.frame(number).state, seat) for number in range(first_unseen, frame + 1))
        moves = None if game.about.secret_moves else [step[0] for step in history.moves[:frame]]
        return cls(request_id, frame, view, missed, moves)


class Ready(NamedTuple):
    pass


class Answer(NamedTuple):
    request_id: int
    move: str | None
    """None resigns."""
    seconds: float
    marks: Sequence[Mark] = ()


class DrawAnswer(NamedTuple):
    frame: int
    accepts: bool


class Failure(NamedTuple):
    cause: str


class NotStarted(NamedTuple):
    """Its command does not work at all, which is no fault in play."""

    cause: str


Reply = Ready | Answer | DrawAnswer | Failure | NotStarted
Listener = Callable[[Reply], None]


class Player(ABC):
    """A program that plays one seat of one game. It may call its listener at once, or later from any thread."""

    time_per_move: float | None = None
    """The time that the referee holds it to."""
    ready_within: float | None = None
    is_bot = False
    log: Log | None = None

    @abstractmethod
    def start(self, briefing: Briefing, listener: Listener) -> None:
        """Reply with `Ready`. The time until then is not charged."""

    @abstractmethod
    def ask(self, question: Question) -> None: ...

    @abstractmethod
    def offer_draw(self, frame: int, view: Any) -> None: ...

    @abstractmethod
    def close(self) -> None:
        """It returns at once."""

    def wait(self) -> None:
        """Until a closed player has left nothing running."""
        return

    def conclude(self, result: Result) -> None:
        """The game is over, though an undo may yet reopen it."""
        return

    def explain_silence(self) -> str:
        """What may be keeping its reply, as a sentence."""
        return ""


def derive_seed(*parts: object) -> int:
    """A seed from which its parts cannot be worked out. It is exact in any language's JSON."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:6])
