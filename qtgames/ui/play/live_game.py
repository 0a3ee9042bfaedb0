"""Joins a game in progress to the screen: moves come in through its slots, and snapshots go out through its signals."""

import time
from collections.abc import Callable
from dataclasses import replace
from random import SystemRandom
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from qtgames.engine.game import PASS, SEATS
from qtgames.engine.snapshot import Snapshot
from qtgames.players.dispatcher import Dispatcher
from qtgames.players.seating import Seating
from qtgames.records.record import Record
from qtgames.session.undo import UndoStack

DEFAULT_PACE = 4.0
_POLL_MILLISECONDS = 8


class Controller(QObject):
    shown = Signal(object)
    """A new snapshot for the board."""
    progressed = Signal()
    """The history has other moves, or another result."""
    changed = Signal()
    """Anything that the panel tells of may be different."""

    reply_seconds = 0.4
    """A program's reply waits this long, so that the eye can tell the two moves apart."""

    def __init__(self, record: Record, seating: Seating, parent: QObject | None = None) -> None:
        super().__init__(parent)
        history = record.history
        self.history, self.seating, self.notebook = history, seating, record.notebook
        self.people = seating.people
        self.is_private = len(self.people) == 2 and history.game.needs_privacy(history.setup.options)
        self.pace = DEFAULT_PACE
        """Steps a second, while it runs."""
        self.stops_for_alerts = True
        self.is_running = False
        self.notice = ""
        self._onlooker_view: int | None = None
        self._at_screen: int | None = None
        self._continuing: set[int] = set()
        self._step_wanted = self._awaits_draw_answer = False
        self._stepped_at = 0.0
        self._published = (history.last.number, history.result)

        seeds = record.seeds or [SystemRandom().getrandbits(48) for _ in SEATS]
        record.seeds = seeds if seating.bots else record.seeds
        self._table = Dispatcher(history, [seating.new_player(seat) for seat in SEATS], seeds, notebook=record.notebook)
        self._table.notes_every_move |= not self.people
        self._table.on_draw_declined = self._hear_draw_declined
        self._referee = self._table.referee
        self.undo_stack = UndoStack(self._referee, self.people)
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        self._timer.start()
        self.snapshot = self._take_snapshot()
        self._status: object = None

    @property
    def waiting_for(self) -> list[int]:
        return self._referee.waiting_for()

    @property
    def is_starting(self) -> bool:
        return self._table.is_starting

    @property
    def cannot_start(self) -> str:
        return self._table.cannot_start

    def log_of(self, seat: int, letters: int) -> str:
        player = self._table.players[seat]
        return player.log.tail(letters) if player and player.log else ""

    @property
    def awaited(self) -> int | None:
        """The person whose move is wanted next."""
        return next((seat for seat in self.waiting_for if seat in self.people), None)

    @property
    def is_covered(self) -> bool:
        """Two people share the screen, and the one whose turn it is has not taken it yet."""
        return self.is_private and not self.history.result and (self.is_running or self.awaited != self._at_screen)

    @property
    def is_onlooking(self) -> bool:
        """Nobody at the screen has anything left to hide."""
        return not self.people or self.history.result is not None

    @property
    def viewer(self) -> int | None:
        if self.is_onlooking:
            return self._onlooker_view
        if self.is_private:
            return self.people[0] if self._at_screen is None else self._at_screen
        return self.people[0] if self.awaited is None else self.awaited

    @property
    def actor(self) -> int | None:
        return None if self.is_covered or self.is_running else self.awaited

    def enter_move(self, move: str) -> None:
        """The actor's move, which the scene has checked."""
        if self.actor is not None:
            self._table.enter(self.actor, move)
            self.notice = ""
            self._advance()

    def make_move(self, move: str) -> None:
        """Enter the actor's move or, between two programs, play one step."""
        if self.people:
            self.enter_move(move)
        else:
            self._step_wanted = True
            self._advance()

    def run(self, first_move: str) -> None:
        """Continue. Of two people, both must ask for it in the same turn."""
        actor = self.actor
        if actor is not None:
            self._continuing.add(actor)
            self._table.enter(actor, first_move)
        self.is_running = self._continuing == set(self.people) and not self.history.result
        self.notice = ""
        self._advance()

    def stop(self) -> None:
        self._halt()
        self._publish()

    def uncover(self) -> None:
        self._at_screen = self.awaited
        self._publish()

    def watch_as(self, seat: int | None) -> None:
        self._onlooker_view = seat
        self._publish()

    def resign(self, seat: int) -> None:
        self._referee.resign(seat)
        self._advance()

    def agree_draw(self) -> None:
        self._referee.agree_draw()
        self._advance()

    def offer_draw_to_program(self, seat: int) -> None:
        self._awaits_draw_answer = True
        self._table.offer_draw_to(seat)
        self._advance()

    def undo(self) -> None:
        self._retrace(self.undo_stack.undo)

    def redo(self) -> None:
        self._retrace(self.undo_stack.redo)

    def close(self) -> None:
        self._timer.stop()
        self._table.close(waits=False)

    def _retrace(self, step: Callable[[], None]) -> None:
        was_over = self.history.result is not None
        self._halt()
        step()
        self.notice, self._step_wanted, self._awaits_draw_answer = "", False, False
        if was_over:
            self._at_screen = None
        self._advance()

    def _advance(self) -> None:
        self._table.pump()
        if self.is_running and self._has_waited(1 / self.pace):
            while self.awaited is not None:
                self._table.enter(self.awaited, PASS)
        if self._referee.can_play and self._may_play():
            self._play()
            self._table.pump()
        if self.history.result or self.cannot_start:
            self._halt()
        self._publish()
        programs_think = any(request.seat not in self.people for request in self._referee.unanswered())
        step_is_due = self._referee.can_play and bool(self.people)
        busy = programs_think or step_is_due or self.is_running or self._awaits_draw_answer
        if self.history.result or self.cannot_start or not (busy or self.is_starting):
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()

    def _may_play(self) -> bool:
        if not self.people:
            return self._step_wanted or (self.is_running and self._has_waited(1 / self.pace))
        return any(seat in self.people for seat in self.history.actors) or self._has_waited(self.reply_seconds)

    def _has_waited(self, seconds: float) -> bool:
        return time.monotonic() - self._stepped_at >= seconds

    def _play(self) -> None:
        frame = self._referee.play()
        self.undo_stack.forget()
        self._stepped_at, self._step_wanted = time.monotonic(), False
        alerts = (event for event in frame.events if event.alert and set(event.seen_by) & set(self.people))
        if not self.is_running or (self.stops_for_alerts and any(alerts)):
            self._halt()

    def _halt(self) -> None:
        if self.is_running:
            self._at_screen = None
        self.is_running = False
        self._continuing.clear()

    def _hear_draw_declined(self, seat: int) -> None:
        self._awaits_draw_answer = False
        self.notice = f"{self.seating.names[seat]} declines the draw."

    def _take_snapshot(self) -> Snapshot[Any]:
        return replace(self.history.snapshot(-1, self.viewer), actor=self.actor)

    def _publish(self) -> None:
        """Signal whatever differs from when it was last signalled."""
        position, old = (self.history.last.number, self.history.result), self.snapshot
        has_progressed, self._published = position != self._published, position
        if has_progressed:
            self.progressed.emit()
        if not self.is_covered and (*position, self.viewer, self.actor) != (
            old.frame,
            old.result,
            old.viewer,
            old.actor,
        ):
            self.snapshot = self._take_snapshot()
            self.shown.emit(self.snapshot)
        status = (
            position,
            self.viewer,
            self.waiting_for,
            self.is_covered,
            self.is_running,
            self.is_starting,
            self.notice,
            self.cannot_start,
            len(self.notebook.notes),
        )
        if status != self._status:
            self._status = status
            self.changed.emit()
