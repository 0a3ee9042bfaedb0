"""A game is played on this screen. It is sent seat states, and tells by signals what the person wants."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QStackedLayout, QWidget

from qtgames.board.board import Suggestion
from qtgames.board.theme import Theme
from qtgames.engine.game import SEATS
from qtgames.players.seating import Seating
from qtgames.session import status_text
from qtgames.session.seat_state import Action, GameInfo, SeatState
from qtgames.session.shared_screen import Handover
from qtgames.session.sounds import sound_between
from qtgames.ui.board.screen import BoardScreen
from qtgames.ui.common import dialogs, speaker
from qtgames.ui.common.actions import SEPARATOR, Menus, action
from qtgames.ui.common.widgets import column, control, row, set_role
from qtgames.ui.play.handover_screen import HandoverScreen
from qtgames.ui.play.turn_controls import TurnControls


class PlayScreen(BoardScreen):
    move_made = Signal(str)
    continue_wanted = Signal(str)
    """This gives the move with which to begin."""
    instructed = Signal(object)
    """This gives new instructions for the seat's standing orders."""
    stop_wanted = Signal()
    hint_wanted = Signal()
    undo_wanted = Signal()
    redo_wanted = Signal()
    resigned = Signal()
    draw_offered = Signal()
    draw_answered = Signal(bool)
    rematch_wanted = Signal(object)
    """This gives the new seating."""
    rules_wanted = Signal(str)
    review_wanted = Signal(int)

    def __init__(
        self,
        info: GameInfo,
        seating: Seating,
        state: SeatState,
        theme: Theme,
        way_back: str,
        remote_seats: Sequence[int] | None = None,
    ) -> None:
        """For a game on a server, `remote_seats` has the seat that this screen plays, or none if it only watches."""
        people = self._own_seats = seating.people if remote_seats is None else remote_seats
        super().__init__(info, state.snapshot, theme, min(people, default=0), bool(people))
        self.title, self.seating, self._state = self.about.title, seating, state
        self._standing = self._suggested = ""
        self._has_turn_controls = self.about.continuous if people else remote_seats is None
        self.turn_controls = TurnControls(bool(people))
        self.handover = HandoverScreen(info)
        if remote_seats is None:
            self.add_strip(seating.bots if people else SEATS, seating.bots)
        self._make_actions(way_back)
        self._build()

        self.scene.move_made.connect(self.move_made)
        self.scene.instructed.connect(self.instructed)
        self.scene.refreshed.connect(self._show_message)
        self.turn_controls.move_wanted.connect(lambda: self.move_made.emit(self.board.drafted_move()))
        self.turn_controls.continue_wanted.connect(lambda: self.continue_wanted.emit(self.board.drafted_move()))
        self.turn_controls.stop_wanted.connect(self.stop_wanted)
        self.handover.stopped.connect(self.stop_wanted)
        self.move_list.frame_chosen.connect(self.review_wanted)

    def show_state(self, state: SeatState) -> None:
        before, self._state = self._state, state
        if sound := sound_between(before, state):
            speaker.play(sound)
        if not state.snapshot.replaces(before.snapshot) and state.moves != before.moves:
            self.scene.show_snapshot(state.snapshot)  # A move was taken back and another made, with no state between.
        self.show_position(state.snapshot, state.moves, state.events_so_far)
        self.show_clocks(state.clocks)
        actor, hinted = state.snapshot.actor, state.hint and state.hint.move
        self.scene.suggest(Suggestion(actor, hinted) if hinted and actor is not None else None)
        self._enable_actions()
        self.set_pace(state.pace)
        self.light_seats(state.lit_seats)
        self.headline.setText(state.headline)
        self._show_message()
        if self.strip:
            self.strip.show_times(state.notes)
            self.show_marks(state.notes[-2 * len(SEATS) :] if state.is_onlooker else ())
            for seat, box in self.strip.boxes.items():
                box.show_log(state.logs[seat])
        self._turn_to(self._page_for_play())
        if Action.ANSWER_DRAW in state.actions and Action.ANSWER_DRAW not in before.actions:
            self._put_offer()

    def show_handover(self, handover: Handover) -> None:
        self.handover.show_handover(handover)
        if not self._is_covered:
            self._turn_to(self.handover)
            self.area.view.fit()  # Where one side was looking would tell the other too much.

    def show_standing(self, standing: str, suggested_level: str) -> None:
        self._standing, self._suggested = standing, suggested_level
        self.next_level.setText(f"Try {suggested_level}")

    def menus(self) -> Menus:
        if self._is_covered:
            return {}
        turns = [*self.turn_controls.entries, SEPARATOR] if self._has_turn_controls else []
        aids = [self.hint, self.undo, self.redo, self.review, SEPARATOR]
        game = [*turns, *aids, self.offer_draw, self.resign, self.rematch, self.next_level]
        return {**super().menus(), "&File": [self.save_as], "&Game": game}

    def enter(self) -> None:
        (self._pages.currentWidget() or self.area).setFocus()

    def leave(self) -> None:
        if self._own_seats:
            self.stop_wanted.emit()

    @property
    def _is_covered(self) -> bool:
        return self._pages.currentWidget() is not self._board_page

    def _make_actions(self, way_back: str) -> None:
        swapped = self.seating.swapped()
        self.resign = action(self, "&Resign", self._ask_to_resign)
        self.offer_draw = action(self, "Offer &draw", self.draw_offered.emit)
        self.rematch = action(self, "Play &again", partial(self.rematch_wanted.emit, swapped))
        self.rematch.setToolTip("The same game, with the seats swapped")
        self.next_level = action(self, "", lambda: self.rematch_wanted.emit(swapped.against(self._suggested)))
        self.next_level.setToolTip("The level that your results suggest")
        self.hint = action(self, "&Hint", self.hint_wanted.emit, "H")
        self.undo = action(self, "&Undo", self.undo_wanted.emit, QKeySequence.StandardKey.Undo)
        self.redo = action(self, "R&edo", self.redo_wanted.emit, QKeySequence.StandardKey.Redo, "Ctrl+Y")
        self.review = action(self, "Re&view", lambda: self.review_wanted.emit(self.board.snapshot.frame), "Ctrl+R")
        self.review.setToolTip("Look back through the game")
        self._rules = action(self, "Rules", partial(self.rules_wanted.emit, self.about.name))
        self._home = action(self, way_back, self.back_wanted.emit)

    def _aids(self) -> list[QAction]:
        return [self.hint, self.undo, self.redo, self.review]

    def _page_for_play(self) -> QWidget:
        return self._board_page

    def _build(self) -> None:
        aids = (control(each, "quiet") for each in (*self._aids(), self._rules))
        leaving = (control(each, "quiet") for each in (self.offer_draw, self.resign, self._home))
        endings = row(control(self.rematch, "primary"), control(self.next_level), *leaving, spacing=3)
        self._panel = panel = column(
            self.seats,
            self.turn_controls,  # Nothing above these changes its height, so Stop is always under the pointer.
            self.words,
            self.game_panel,
            self.view_chooser,
            self.lists,
        )
        panel.setContentsMargins(10, 10, 10, 0)
        foot = column(row(*aids, spacing=0), endings, spacing=0)
        foot.setContentsMargins(10, 4, 10, 6)
        panel.setStretchFactor(self.lists, 1)
        self._board_page = self.beside(self.over_strip(self.area_and_tray()), panel, foot)
        self._board_page.setFocusProxy(self.area)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._board_page)
        self._pages.addWidget(self.handover)

    def _turn_to(self, page: QWidget) -> None:
        if page is not self._pages.currentWidget():
            self._pages.setCurrentWidget(page)
            page.setFocus()
            self.menus_changed.emit()

    def _enable_actions(self) -> None:
        """This is the one place that decides what can be pressed."""
        state, focused, is_over = self._state, self.focusWidget(), self._state.snapshot.result is not None
        for each in (self.resign, self.offer_draw, self.hint):
            each.setVisible(bool(self._own_seats) and not state.is_onlooker)
        needs = {self.hint: Action.HINT, self.undo: Action.UNDO, self.redo: Action.REDO}
        for each, needed in (needs | {self.offer_draw: Action.OFFER_DRAW}).items():
            each.setEnabled(needed in state.actions)
        self.rematch.setVisible(is_over)
        self.next_level.setVisible(is_over and self._suggested not in ("", self.seating.opponent))
        self.turn_controls.setVisible(self._has_turn_controls and not is_over)
        self.turn_controls.show_state(state)
        self.offer_views(state.is_onlooker and self.info.has_secrets)
        if focused and self.isVisible() and not (focused.isEnabled() and focused.isVisible()):
            self.area.setFocus()  # Qt would pass it to the next button, which may be Undo.

    def _show_message(self) -> None:
        state, complaint = self._state, self.board.complaint
        parts = [self._status(state), self._standing if state.snapshot.result else ""]
        self.message.setText(complaint or " ".join(filter(None, parts)))
        set_role(self.message, "warning" if complaint or (state.news and not self.about.continuous) else "")
        self.area.show_news(state.news if self.about.continuous else "")

    def _status(self, state: SeatState) -> str:
        return status_text.message(state, self.about, self.board.prompt)

    @property
    def _sides(self) -> tuple[str, str]:
        """Returns the name of the viewer's side, and then the other's."""
        seat = self._state.snapshot.viewer or 0
        return self.about.seats[seat], self.about.seats[1 - seat]

    def _ask_to_resign(self) -> None:
        question = "Resign as {}? {} will win the game.".format(*self._sides)
        self.stop_wanted.emit()
        dialogs.ask(self, "Resign", question, "Resign", self.resigned.emit)

    def _put_offer(self) -> None:
        offer = self.about.clause(1 - (self._state.snapshot.viewer or 0), "offers a draw")
        question = f"{offer}. Will {self._sides[0]} accept?"
        accept, decline = partial(self.draw_answered.emit, True), partial(self.draw_answered.emit, False)
        dialogs.offer(self, "Offer draw", question, {"Accept": accept}, "Decline", decline)
