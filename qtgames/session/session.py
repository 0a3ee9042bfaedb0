"""A session is a game in progress. It takes each seat's actions, and publishes a seat state for each seat."""

from collections.abc import Callable
from dataclasses import replace
from random import SystemRandom
from typing import Any

from qtgames.engine.game import PASS, SEATS
from qtgames.engine.snapshot import Snapshot
from qtgames.players.dispatcher import Dispatcher
from qtgames.players.seating import Seating
from qtgames.records.record import Record
from qtgames.session import status_text
from qtgames.session.hints import Hints
from qtgames.session.pacing import Pacing
from qtgames.session.seat_state import Action, GameInfo, SeatState
from qtgames.session.undo import UndoStack

LOG_LETTERS = 8000


class NotAllowed(Exception):
    """The seat may not do that now. The text is the cause."""


class Session:
    """The session has no thread or timer of its own. Its owner calls `advance` often, for as long as it `is_busy`."""

    def __init__(self, record: Record, seating: Seating) -> None:
        self.record, self.history, self.seating = record, record.history, seating
        self.info, self.people = GameInfo.of(record)._replace(names=seating.names), seating.people
        self.pacing = Pacing(self.people)
        self.draw_offered_by: int | None = None
        self.on_progress: list[Callable[[], object]] = []
        """These are called when the history has other moves or another result, and before `on_change`."""
        self.on_change: list[Callable[[], object]] = []
        """These are called when any seat's state may be different, but not for each line that a program logs."""

        seeds = record.seeds or [SystemRandom().getrandbits(48) for _ in SEATS]
        record.seeds = seeds if seating.bots else record.seeds
        players = [seating.new_player(seat) for seat in SEATS]
        self._dispatcher = Dispatcher(self.history, players, seeds, notebook=record.notebook)
        self._dispatcher.notes_every_move |= not self.people
        self._dispatcher.on_draw_declined = self._decline_draw
        self._referee = self._dispatcher.referee
        self._undo_stack = UndoStack(record, self._referee, self.people)
        self._hints = Hints(self.history)
        self._notices: dict[int | None, str] = {}
        self._snapshots: dict[int | None, Snapshot[Any]] = {}
        self._position: object = (self.history.last.number, self.history.result)
        self._status: object = None

    @property
    def is_open_to_all(self) -> bool:
        """Tells whether nobody has anything to hide, since the game is over or no person plays."""
        return not self.people or self.history.result is not None

    @property
    def awaited(self) -> list[int]:
        """Returns the people whose moves are wanted for the next step."""
        return [seat for seat in self._referee.waiting_for() if seat in self.people]

    @property
    def is_busy(self) -> bool:
        if self.history.result or self._dispatcher.cannot_start:
            return False
        programs_think = any(request.seat not in self.people for request in self._referee.unanswered())
        is_step_due = self._referee.can_play and bool(self.people)
        awaits_program = self.draw_offered_by is not None and len(self.people) == 1
        waits = (self._dispatcher.is_starting, self.pacing.is_running, self._hints.is_searching)
        return programs_think or is_step_due or awaits_program or any(waits)

    def state(self, viewer: int | None) -> SeatState:
        """Until the game is open to all, the viewer must be a person's seat. Raises NotAllowed."""
        if not (self.is_open_to_all or viewer in self.people):
            raise NotAllowed("only a player may look while the game goes on")
        snapshot, is_running = self._snapshot(viewer), self.pacing.is_running
        return SeatState(
            snapshot,
            self.history.known_moves(viewer),
            self.record.comments_for(viewer),
            self._actions(viewer),
            is_onlooker=self.is_open_to_all,
            headline=status_text.headline(self.info, snapshot, self.history.actors, len(self.people) == 1),
            news=self._news(snapshot),
            activity=self._activity(viewer),
            lit_seats=self._lit_seats(viewer),
            pace=self.pacing.pace if is_running else None,
            hint=None if snapshot.actor is None else self._hints.by_seat.get(snapshot.actor),
            notes=self.info.known_notes(self.record.notebook.notes, viewer),
            logs=tuple(self._log(seat) if self.info.may_read(viewer, seat) else None for seat in SEATS),
        )

    def submit(self, seat: int, frame: int, move: str, then_continue: bool = False) -> None:
        """Takes a person's move at a frame. Raises NotAllowed or IllegalMove, and then nothing has changed."""
        if frame != self.history.last.number:
            raise NotAllowed(f"the game is at frame {self.history.last.number}, not {frame}")
        if not self._may_move(seat):
            raise NotAllowed("it is not your move")
        self._dispatcher.enter(seat, move)
        self._notices.pop(seat, None)
        if self.draw_offered_by == 1 - seat:  # A move declines the offer.
            self.draw_offered_by = None
        if then_continue:
            self.pacing.want_to_continue(seat)
        self.advance()

    def play_step(self) -> None:
        """Has two programs play one step."""
        self.pacing.want_step()
        self.advance()

    def play_on(self) -> None:
        """Has two programs play until they are stopped."""
        self.pacing.want_to_continue(None)
        self.advance()

    def stop(self) -> None:
        self.pacing.stop()
        self.advance()

    def resign(self, seat: int) -> None:
        self._referee.resign(seat)
        self.advance()

    def offer_draw(self, seat: int) -> None:
        if Action.OFFER_DRAW in self._actions(seat):
            self.draw_offered_by = seat
            self._notices.pop(seat, None)
            if 1 - seat not in self.people:
                self._dispatcher.offer_draw_to(1 - seat)
            self.advance()

    def answer_draw(self, seat: int, accepts: bool) -> None:
        if Action.ANSWER_DRAW in self._actions(seat):
            if accepts:
                self._referee.agree_draw()
            else:
                self._decline_draw(seat)
            self.advance()

    def ask_for_hint(self, seat: int) -> None:
        if Action.HINT in self._actions(seat):
            self._hints.ask(seat)
            self.advance()

    def undo(self) -> None:
        self._retrace(self._undo_stack.undo)

    def redo(self) -> None:
        self._retrace(self._undo_stack.redo)

    def advance(self) -> None:
        """Hears from the programs, plays a step if one is due, and tells the listeners of what has changed."""
        self._dispatcher.pump()
        self._hints.poll()
        if self.pacing.is_turn_due:
            for seat in self.awaited:
                self._dispatcher.enter(seat, PASS)
        if self._referee.can_play and self.pacing.may_play(self.history.actors):
            self.pacing.note_step(self._referee.play())
            self._undo_stack.forget()
            self._dispatcher.pump()
        if self.history.result or self._dispatcher.cannot_start:
            self.pacing.stop()
            self.draw_offered_by = None
        if self.history.result:
            self.record.reveal_comments()
        self._publish()

    def close(self) -> None:
        self._dispatcher.close(waits=False)
        self._hints.close()

    def _retrace(self, step: Callable[[], None]) -> None:
        self.pacing.stop()
        step()
        self.draw_offered_by = None
        self._notices.clear()
        self._snapshots.clear()
        self.advance()

    def _decline_draw(self, seat: int) -> None:
        self.draw_offered_by = None
        self._notices[1 - seat] = f"{self.seating.names[seat]} declines the draw."

    def _publish(self) -> None:
        position = (self.history.last.number, self.history.result)
        if position != self._position:
            self._position = position
            self._hints.forget()
            for listener in self.on_progress:
                listener()
        programs = (self._dispatcher.is_starting, self._dispatcher.cannot_start, len(self.record.notebook.notes))
        requests = (self.draw_offered_by, dict(self._notices), dict(self._hints.by_seat), self.pacing.is_running)
        if (status := (position, self._referee.waiting_for(), programs, requests)) != self._status:
            self._status = status
            for listener in self.on_change:
                listener()

    def _may_move(self, seat: int | None) -> bool:
        return seat in self.awaited and not self.pacing.is_running

    def _snapshot(self, viewer: int | None) -> Snapshot[Any]:
        last, snapshot = self.history.last, self._snapshots.get(viewer)
        if snapshot is None or (snapshot.frame, snapshot.result) != (last.number, last.result):
            snapshot = self._snapshots[viewer] = self.history.snapshot(-1, viewer, snapshot)
        return replace(snapshot, actor=viewer if self._may_move(viewer) else None)

    def _actions(self, viewer: int | None) -> tuple[Action, ...]:
        is_playing, is_running = not self.is_open_to_all, self.pacing.is_running
        may_step = self._may_move(viewer) if self.people else not (self.history.result or is_running)
        allowed = {
            Action.MOVE: may_step,
            Action.CONTINUE: may_step and (self.info.about.continuous or not self.people),
            Action.STOP: is_running,
            Action.HINT: self._may_move(viewer) and viewer not in self._hints.by_seat,
            Action.UNDO: self._undo_stack.can_undo,
            Action.REDO: self._undo_stack.can_redo,
            Action.OFFER_DRAW: is_playing and self.draw_offered_by is None,
            Action.ANSWER_DRAW: is_playing and self.draw_offered_by not in (None, viewer),
            Action.RESIGN: is_playing,
        }
        return tuple(action for action, is_allowed in allowed.items() if is_allowed)

    def _news(self, snapshot: Snapshot[Any]) -> str:
        if self._dispatcher.cannot_start:
            return f"{self._dispatcher.cannot_start} It can be mended in the arena."
        if self.is_open_to_all:
            return ""
        return " ".join([self._notices.get(snapshot.viewer, ""), *status_text.turn_news(self.info, snapshot)]).strip()

    def _activity(self, viewer: int | None) -> str:
        if self.history.result or self._dispatcher.cannot_start or self._may_move(viewer):
            return ""
        if self.draw_offered_by not in (None, viewer):
            return "A draw is offered."
        is_starting, is_running = self._dispatcher.is_starting, self.pacing.is_running
        return status_text.activity(self.info, self.seating, viewer, is_starting, is_running)

    def _lit_seats(self, viewer: int | None) -> tuple[int, ...]:
        if result := self.history.result:
            return () if result.winner is None else (result.winner,)
        if self.info.about.simultaneous:
            return () if viewer is None or not self.people else (viewer,)
        return self.history.actors

    def _log(self, seat: int) -> str:
        player = self._dispatcher.players[seat]
        return player.log.tail(LOG_LETTERS) if player and player.log else ""
