"""Presence is what a screen is told about the people at a table, beside its seat state."""

from dataclasses import replace
from typing import NamedTuple

from qtgames import games
from qtgames.engine.game import SEATS, Json
from qtgames.session.seat_state import SeatState
from qtgames.session.status_text import thinking


class Attendee(NamedTuple):
    player: str
    name: str
    has_joined: bool
    is_connected: bool
    wants_rematch: bool

    @property
    def whereabouts(self) -> str:
        """Says why the player is not here, if they are not."""
        return "" if self.is_connected else "offline" if self.has_joined else "not joined yet"


class Presence(NamedTuple):
    seat: int
    """The screen is for this seat, or for an ONLOOKER."""
    attendees: tuple[Attendee, ...]
    rematch_id: str | None
    host: int | None = None
    """The server runs in this seat's window, and stops when they leave the game."""
    other_game: str | None = None
    """The rematch is at this game, if it is not at the table's own."""

    @classmethod
    def from_json(cls, document: Json) -> "Presence":
        attendees = tuple(Attendee(**attendee) for attendee in document["attendees"])
        return cls(
            document["seat"], attendees, document["rematch_id"], document.get("host"), document.get("other_game")
        )

    def to_json(self) -> Json:
        return self._asdict() | {"attendees": [attendee._asdict() for attendee in self.attendees]}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(attendee.name for attendee in self.attendees)

    @property
    def is_joined(self) -> bool:
        return all(attendee.has_joined for attendee in self.attendees)

    @property
    def is_all_here(self) -> bool:
        return all(attendee.is_connected for seat, attendee in enumerate(self.attendees) if seat != self.seat)

    def whereabouts(self, sides: tuple[str, str]) -> str:
        """Says whether each other player is connected. It names sides, since a name may be long."""
        others = ((sides[seat], it.whereabouts) for seat, it in enumerate(self.attendees) if seat != self.seat)
        verbs = {"": "is connected", "offline": "is offline"}
        return " ".join(f"{side} {verbs.get(where, 'has not joined yet')}." for side, where in others)

    def with_absence(self, state: SeatState) -> SeatState:
        """The game does not know who is connected, and would say that an absent friend is thinking."""
        if self.seat not in SEATS or (friend := self.attendees[1 - self.seat]).is_connected:
            return state
        awaited = f"{friend.name} to come back" if friend.has_joined else "your friend to join"
        return replace(state, activity=state.activity.replace(thinking(friend.name), f"Waiting for {awaited}…"))

    def departure(self, is_over: bool) -> str:
        """Says why the server has gone, if the host left just before it did."""
        if self.host in (None, self.seat) or (host := self.attendees[self.host or 0]).is_connected:
            return ""
        return f"{host.name} has left." + ("" if is_over else " The game is kept, and goes on here when they return.")

    @property
    def has_asked_for_rematch(self) -> bool:
        return any(attendee.wants_rematch for seat, attendee in enumerate(self.attendees) if seat == self.seat)

    @property
    def rematch_news(self) -> str:
        asking = [number for number, attendee in enumerate(self.attendees) if attendee.wants_rematch]
        if len(asking) != 1:
            return ""
        who = "You have offered" if asking[0] == self.seat else f"{self.attendees[asking[0]].name} offers"
        return f"{who} a game of {self.other_title}." if self.other_game else f"{who} a rematch."

    @property
    def other_title(self) -> str:
        """A newer server may have a game that this release does not know."""
        name = self.other_game or ""
        return games.about(name).title if name in games.NAMES else name
