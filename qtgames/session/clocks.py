"""The clocks keep each person's time. Those of the seats that must move run, and they may be both."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from qtgames.engine.game import SEATS, Json
from qtgames.players.seating import TimeControl


class ClockReading(NamedTuple):
    left: tuple[float | None, ...]
    """Each seat had so many seconds when this was read. A program has None."""
    running: tuple[int, ...]


class Clocks:
    def __init__(self, control: TimeControl, people: Iterable[int], now: Callable[[], float]) -> None:
        self._increment, self._people, self._now = control.increment, set(people), now
        self.left = [control.seconds for _ in SEATS]
        """This is what each seat had when the running ones were last charged."""
        self.running: tuple[int, ...] = ()
        self._charged_at = now()
        self._turn_began_with = self.reading().left

    def run(self, seats: Iterable[int]) -> None:
        """Charges the clocks that were running, and runs these from now."""
        now = self._now()
        for seat in self.running:
            self.left[seat] -= now - self._charged_at
        self.running, self._charged_at = tuple(seats), now

    def begin_turn(self) -> None:
        self._turn_began_with = self.reading().left

    def add_increment(self, seat: int) -> None:
        self.left[seat] += self._increment if seat in self.running else 0

    def first_to_run_out(self) -> list[int]:
        """Returns the seats, if any has run out. Their clocks stop at that moment."""
        overdue = -self.seconds_to_run_out()
        if overdue < 0:
            return []
        least = min(self.left[seat] for seat in self.running)
        for seat in self.running:
            self.left[seat] -= least
        seats, self.running = [seat for seat in self.running if not self.left[seat]], ()
        return seats

    def seconds_to_run_out(self) -> float:
        return min((self.left[seat] for seat in self.running), default=float("inf")) - (self._now() - self._charged_at)

    def reading(self) -> ClockReading:
        spent = self._now() - self._charged_at
        left = (round(max(self.left[seat] - spent * (seat in self.running), 0), 2) for seat in SEATS)
        return ClockReading(tuple(it if seat in self._people else None for seat, it in enumerate(left)), self.running)

    def reading_of_only(self, viewer: int | None) -> ClockReading:
        """Shows any other clock as the turn began, since one that stopped would tell that an order has been given."""
        left = (now if seat == viewer else self._turn_began_with[seat] for seat, now in enumerate(self.reading().left))
        return ClockReading(tuple(left), tuple(seat for seat in self.running if seat == viewer))

    def to_json(self) -> Json:
        charged = {"left": list(self.left), "running": self.running, "charged_at": self._charged_at}
        return charged | {"turn_began_with": self._turn_began_with}

    def restore(self, stored: Json) -> None:
        """`now` must have gone on counting from where it was when they were stored."""
        self.left, self.running, self._charged_at = stored["left"], tuple(stored["running"]), stored["charged_at"]
        self._turn_began_with = tuple(stored["turn_began_with"])


def clock_text(seconds: float) -> str:
    """Returns a time such as `1:05:00`, `4:07` or `0:09.5`."""
    minutes, rest = divmod(max(seconds, 0), 60)
    if seconds < 10:
        return f"0:{int(rest * 10) / 10:04.1f}"
    hours, minutes = divmod(int(minutes), 60)
    return f"{hours}:{minutes:02}:{int(rest):02}" if hours else f"{minutes}:{int(rest):02}"
