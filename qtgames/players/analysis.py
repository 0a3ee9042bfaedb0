"""Analysis finds each frame's best move and winning chances, and whether the move played was a mistake."""

import time
from random import Random
from typing import Any, NamedTuple

from qtgames.engine.game import Json
from qtgames.engine.level import Analyst, Budget
from qtgames.players.levels import MASTER, new_level
from qtgames.records.history import Frame, History

MISTAKE = 0.15
"""A move that lowers the mover's expected score by this much is a mistake."""


class Assessment(NamedTuple):
    frame: int
    value: float
    """The value is seat 0's expected score, from 0 to 1."""
    proven: bool
    seat: int | None = None
    """The frame is judged from this seat's view. The seat is None when the game is over."""
    best: str | None = None
    played: str | None = None
    loss: float = 0
    """The loss is the expected score that the mover gave up by not playing the best move."""
    seconds: float = 0

    @classmethod
    def of_ending(cls, frame: Frame) -> "Assessment":
        """Assesses a finished game. A resignation, a forfeit or an agreed draw does not count as proven."""
        assert frame.result is not None
        winner = frame.result.winner
        return cls(frame.number, 0.5 if winner is None else 1.0 - winner, not frame.result.can_be_declared)

    @property
    def is_mistake(self) -> bool:
        return self.loss >= MISTAKE

    def value_for(self, seat: int) -> float:
        return 1 - self.value if seat else self.value

    def to_json(self) -> Json:
        verdict = {"best": self.best, "value": self.value, "proven": self.proven, "seconds": round(self.seconds, 3)}
        move = {"seat": self.seat, "played": self.played, "loss": self.loss, "mistake": self.is_mistake}
        return {"frame": self.frame, **verdict, **move}


class Analysis:
    """An analysis holds the whole history, but the level that judges a move is shown only the mover's views."""

    def __init__(self, history: History, seat: int = 0) -> None:
        """A simultaneous game is judged for `seat` alone."""
        self._history, self._seat = history, seat
        self._observing_analyst: Analyst[Any] | None = None
        self._observed_to = 0

    def assess(self, number: int, seconds: float | None = None) -> Assessment:
        """With no time given it searches a fixed amount, so that a frame is judged the same each time."""
        history, game = self._history, self._history.game
        frame = history.frame(number)
        if frame.result:
            return Assessment.of_ending(frame)
        actors = game.actors(frame.state)
        seat = self._seat if game.about.simultaneous else actors[0]
        analyst = self._analyst_at(frame.number) if game.about.simultaneous else self._new_analyst(seat)
        played = history.moves[frame.number][actors.index(seat)] if frame.number < len(history.moves) else None
        budget, began = Budget(seconds) if seconds else Budget(0, analyst.usual_nodes), time.perf_counter()
        verdict = analyst.analyse(game.view(frame.state, seat), Random(frame.number), budget, played)
        is_best = verdict.played_value is None or played == verdict.best
        loss = 0 if is_best else max(verdict.value - (verdict.played_value or 0), 0)
        value, seconds = 1 - verdict.value if seat else verdict.value, time.perf_counter() - began
        return Assessment(
            frame.number,
            round(float(value), 4),
            verdict.proven,
            seat,
            verdict.best,
            played,
            round(float(loss), 4),
            seconds,
        )

    def _new_analyst(self, seat: int) -> Analyst[Any]:
        analyst = new_level(MASTER, self._history.game, self._history.setup.without_stack(), seat)
        assert isinstance(analyst, Analyst)
        return analyst

    def _analyst_at(self, number: int) -> Analyst[Any]:
        """Returns an analyst that has seen the seat's views before this frame, and none after."""
        if self._observing_analyst is None or number < self._observed_to:
            self._observing_analyst, self._observed_to = self._new_analyst(self._seat), 0
        for earlier in range(self._observed_to, number):
            self._observing_analyst.observe(self._history.view(earlier, self._seat))
        self._observed_to = number
        return self._observing_analyst
