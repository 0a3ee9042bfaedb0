"""A shared screen decides whose seat state one screen shows, when it serves everyone who plays or watches."""

from typing import NamedTuple

from qtgames.session.seat_state import SeatState
from qtgames.session.session import Session


class Handover(NamedTuple):
    """While two people change places, the screen is told only this."""

    seat: int | None
    """The screen is wanted by this seat. It is None while both have chosen Continue, and the turns run by."""
    turn: int
    is_for_draw: bool = False


class SharedScreen:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.keeps_secrets = len(session.people) == 2 and session.info.has_secrets
        self.watched_as: int | None = None
        """Once the game is open to all, the onlooker has this seat's view."""
        self._set_at_screen(None)
        session.on_change.append(self._forget_who_left)

    @property
    def viewer(self) -> int | None:
        """Returns the seat that the screen serves next, whether or not its person has taken the screen yet."""
        session = self._session
        if session.is_open_to_all:
            return self.watched_as
        if len(session.people) == 2 and session.offer:
            return 1 - session.offer.by
        return (session.awaited or session.people)[0]

    def take(self) -> None:
        """The person who was asked for says that they have the screen."""
        self._set_at_screen(self.viewer)

    def shown(self) -> SeatState | Handover:
        session = self._session
        if self.keeps_secrets and not session.history.result:
            if session.pacing.is_running:
                return Handover(None, session.history.last.number)
            if self.viewer != self._at_screen:
                return Handover(self.viewer, session.history.last.number, session.offer is not None)
        return session.state(self.viewer)

    def _forget_who_left(self) -> None:
        """Once the cover has been up or the game has been open to all, anyone may be at the screen."""
        session = self._session
        if session.pacing.is_running or session.is_open_to_all or self.viewer != self._at_screen:
            self._set_at_screen(None)

    def _set_at_screen(self, seat: int | None) -> None:
        self._at_screen = seat
        if self.keeps_secrets:  # Nobody's clock runs while the cover is up.
            self._session.present = set() if seat is None else {seat}
            self._session.run_clocks()
