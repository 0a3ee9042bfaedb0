"""What a bot's function is given each time that it must move."""

import time
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any

from qtgames import games
from qtgames.bot.position import Position
from qtgames.engine.game import Json, Setup
from qtgames.records.content import compile_content

Place = str | Sequence[float]


class Seat:
    """What stays the same for a whole game. Making it takes a moment, so that is done before the bot is ready."""

    def __init__(self, start: Json) -> None:
        self.start, self.rules = start, games.rules(start["game"])
        content = compile_content(start["game"], start["content"]) if start["content"] else None
        self.setup = Setup(start["options"], content)
        self.map = self.rules.geometry(self.setup, start["seat"])
        self.memory: dict[Any, Any] = {}


class Turn:
    def __init__(self, seat: Seat, asked: Json) -> None:
        self._seat, self._began = seat, time.perf_counter()
        self.game: str = seat.start["game"]
        self.seat: int = seat.start["seat"]
        self.options: Json = seat.start["options"]
        self.content: Json | None = seat.start["content"]
        self.map: Any = seat.map
        """HQ's geometry. None in the other games."""
        self.memory = seat.memory
        """Yours to fill. It lasts for the game."""
        self.frame: int = asked["frame"]
        self.moves: list[str] | None = asked["moves"]
        self.view: Json = asked["view"]
        self.legal: list[str] | None = asked["legal"]
        self.seconds: float = asked["seconds"]
        self.rng = Random(f"{seat.start['seed']} {self.frame}")
        """Seeded by the game and the frame, so that `qtgames ask` gets the same answer again."""
        self.marks: list[Json] = []

    @property
    def seconds_left(self) -> float:
        return self.seconds - (time.perf_counter() - self._began)

    @cached_property
    def position(self) -> Position:
        return self.guess()

    def guess(self) -> Position:
        """The position with a new guess at what is hidden, such as another order of the undrawn tiles."""
        rules = self._seat.rules
        return Position(rules, rules.imagine(self._known, self._seat.setup, self.rng), self.seat)

    def mark_point(self, place: Place, colour: str | None = None) -> None:
        self._mark({"point": _plain(place)}, colour)

    def mark_line(self, start: Place, end: Place, colour: str | None = None) -> None:
        self._mark({"line": [_plain(start), _plain(end)]}, colour)

    def mark_label(self, place: Place, text: object, colour: str | None = None) -> None:
        self._mark({"label": str(text), "at": _plain(place)}, colour)

    @cached_property
    def _known(self) -> Any:
        return self._seat.rules.view_from_json(self.view, self._seat.setup)

    def _mark(self, mark: Json, colour: str | None) -> None:
        self.marks.append(mark | {"colour": colour} if colour else mark)


def _plain(place: Place | Json) -> str | list[float]:
    """A piece of HQ stands for its place."""
    if isinstance(place, str):
        return place
    return [float(number) for number in ((place["x"], place["y"]) if isinstance(place, dict) else place)]
