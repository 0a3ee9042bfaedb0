"""The one interface behind all games, whether seats take turns or move together."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar, cast

from qtgames.engine.about import About, Options
from qtgames.engine.result import Result

SEATS = (0, 1)
PASS = "pass"
"""The move that does nothing, in a simultaneous game."""

Json = dict[str, Any]


class IllegalMove(ValueError):
    """Its text is the cause, in words fit for a player."""


@dataclass(frozen=True, eq=False)
class Content:
    """A playable tile set or map. Each game adds the compiled form that its rules use."""

    name: str
    document: Mapping[str, Any] = field(repr=False)
    """The file's JSON, with what was left out filled in and unknown fields kept."""

    @property
    def summary(self) -> str:
        """What it holds, in a few words."""
        raise NotImplementedError


@dataclass(frozen=True)
class Setup:
    """All that decides a game besides its moves. The rules draw no random numbers."""

    options: Options
    content: Content | None = None
    stack: tuple[int, ...] = ()
    """The secret order in which tiles are drawn, in a game that has a stack."""

    def without_stack(self) -> "Setup":
        """What a player is told."""
        return Setup(self.options, self.content)


@dataclass(frozen=True, kw_only=True)
class Event:
    """Something that happened in a step. It holds nothing that a seat in `seen_by` may not know."""

    seen_by: tuple[int, ...] = SEATS

    @property
    def alert(self) -> str:
        """Why someone who is passing turn after turn would want to stop and look, if they would."""
        return ""


class Highlight(NamedTuple):
    """An event that mattered, as a replay's timeline tells of it."""

    text: str
    seat: int
    """Whose doing it was."""
    is_major: bool = False
    is_once: bool = False
    """Only the first with this text is marked."""


class State(Protocol):
    @property
    def result(self) -> Result | None: ...


S = TypeVar("S", bound=State)
V = TypeVar("V")


class Step(NamedTuple, Generic[S]):
    state: S
    events: tuple[Event, ...]


class Game(ABC, Generic[S, V]):
    """Rules over immutable states `S`, of which each seat gets a view `V`."""

    about: ClassVar[About]
    edition: ClassVar[int] = 1
    """The edition of the rules, which every record names."""

    @abstractmethod
    def start(self, setup: Setup) -> S: ...

    @abstractmethod
    def actors(self, state: S) -> tuple[int, ...]:
        """The seats that must move now: none when the game is over."""

    @abstractmethod
    def read_move(self, state: S, seat: int, text: str) -> str:
        """The move as a record spells it. Raises IllegalMove. `seat` must be an actor."""

    @abstractmethod
    def step(self, state: S, moves: Sequence[str]) -> Step[S]:
        """Play one move for each actor, in seat order. Raises IllegalMove."""

    @abstractmethod
    def view(self, state: S, seat: int | None) -> V:
        """What `seat` may know, or everything for None."""

    @abstractmethod
    def legal(self, view: V) -> Sequence[str] | None:
        """The moves of the seat to move, or None in a game where they cannot be listed."""

    @abstractmethod
    def view_to_json(self, view: V) -> Json: ...

    @abstractmethod
    def view_from_json(self, position: Json, setup: Setup) -> V:
        """Rebuild a seat's view of a game in progress. It needs no stack."""

    def random_move(self, view: V, rng: Random) -> str:
        return rng.choice(self.legal(view) or ())

    def narrate(self, move: str, seat: int, setup: Setup) -> str:
        """A legal move as the rest of a sentence that starts with the seat's name."""
        return f"plays {move}"

    def highlight(self, event: Event, setup: Setup) -> Highlight | None:
        return None

    def redeal(self, setup: Setup, state: S, rng: Random) -> Setup:
        """A set-up that leads to the same view, with what is still to be drawn shuffled again."""
        return setup

    def imagine(self, view: V, setup: Setup, rng: Random) -> S:
        """A state that a seat's view could be of, for a bot to try moves on. Here a view hides nothing."""
        return cast(S, view)

    def geometry(self, setup: Setup, seat: int) -> object:
        """What a bot is given to measure the board with, where moves are not enough."""
        return None

    def stack_size(self, content: Content | None) -> int:
        return 0

    def needs_privacy(self, options: Options) -> bool:
        """Whether two people at one screen must look away for each other."""
        return self.about.secret_moves

    def deal(self, options: Options, content: Content | None, rng: Random) -> Setup:
        """A set-up with a shuffled stack, and defaults for the options not given."""
        size = self.stack_size(content)
        return Setup({**self.about.default_options(), **options}, content, tuple(rng.sample(range(size), size)))


AnyGame = Game[Any, Any]
