"""Pacing decides when a step that could be played is played: Continue, Make Move, and the pause before a reply."""

import time
from collections.abc import Sequence

from qtgames.records.history import Frame

DEFAULT_PACE = 4.0


class Pacing:
    reply_seconds = 0.4
    """A program's reply waits this long, so that the eye can tell the two moves apart."""

    def __init__(self, people: Sequence[int]) -> None:
        self.pace = DEFAULT_PACE
        """So many steps a second are played while the game runs."""
        self.stops_for_alerts = True
        self.is_running = False
        self._people = set(people)
        self._continuing: set[int] = set()
        self._is_step_wanted = False
        self._stepped_at = 0.0

    @property
    def is_turn_due(self) -> bool:
        return self.is_running and self._has_waited(1 / self.pace)

    def want_step(self) -> None:
        self._is_step_wanted = True

    def want_to_continue(self, seat: int | None) -> None:
        """The game runs once every person has asked for that in the same turn. An onlooker's seat is None."""
        self._continuing |= self._people & {seat}
        self.is_running = self._continuing == self._people

    def stop(self) -> None:
        self.is_running = self._is_step_wanted = False
        self._continuing.clear()

    def may_play(self, actors: Sequence[int]) -> bool:
        if not self._people:
            return self._is_step_wanted or self.is_turn_due
        return bool(self._people & set(actors)) or self._has_waited(self.reply_seconds)

    def note_step(self, frame: Frame) -> None:
        self._stepped_at, self._is_step_wanted = time.monotonic(), False
        alerts = (event for event in frame.events if event.alert and self._people & set(event.seen_by))
        if not self.is_running or (self.stops_for_alerts and any(alerts)):
            self.stop()

    def _has_waited(self, seconds: float) -> bool:
        return time.monotonic() - self._stepped_at >= seconds
