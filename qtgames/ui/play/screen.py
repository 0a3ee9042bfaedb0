"""The screen on which a game is played."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QStackedLayout

from qtgames.board.scene import Suggestion
from qtgames.board.theme import Theme
from qtgames.engine.game import SEATS
from qtgames.players.seating import Seating
from qtgames.records.game_store import GameStore
from qtgames.records.record import Record
from qtgames.session import status_text
from qtgames.session.hints import Hints
from qtgames.ui.board.program_strip import LETTERS_SHOWN
from qtgames.ui.board.screen import BoardScreen
from qtgames.ui.common import dialogs, scorecards
from qtgames.ui.common.actions import SEPARATOR, Menus, action
from qtgames.ui.common.widgets import column, control, row, set_role
from qtgames.ui.play.autosaver import GameAutosaver
from qtgames.ui.play.handover_screen import HandoverScreen
from qtgames.ui.play.live_game import Controller
from qtgames.ui.play.turn_controls import TurnControls

_LOG_MILLISECONDS = 300


class PlayScreen(BoardScreen):
    rematch_wanted = Signal(object)
    """With the new seating."""
    rules_wanted = Signal(str)
    review_wanted = Signal(int)

    def __init__(self, record: Record, seating: Seating, keeper: GameStore, theme: Theme, way_back: str) -> None:
        self.record, self.keeper, history = record, keeper, record.history
        self.controller = controller = Controller(record, seating)
        people = seating.people
        super().__init__(history, seating.names, controller.snapshot, theme, min(people, default=0), bool(people))
        controller.setParent(self)
        self.title = self.about.title
        self._is_to_count = seating.counts and not history.result
        self._standing = self._suggested = ""
        self._has_transport = self.about.simultaneous or not controller.people

        self.resign = action(self, "&Resign", self._ask_to_resign)
        self.offer_draw = action(self, "Offer &draw", self._offer_draw)
        self.rematch = action(self, "Play &again", lambda: self.rematch_wanted.emit(seating.swapped()))
        self.rematch.setToolTip("The same game, with the seats swapped")
        self.next_level = action(self, "", lambda: self.rematch_wanted.emit(seating.swapped().against(self._suggested)))
        self.next_level.setToolTip("The level that your results suggest")
        self.hints = Hints(history, self)
        self.hint = action(self, "&Hint", self._ask_for_hint, "H")
        self.undo = action(self, "&Undo", controller.undo, QKeySequence.StandardKey.Undo)
        self.redo = action(self, "R&edo", controller.redo, QKeySequence.StandardKey.Redo, "Ctrl+Y")
        self.review = action(self, "Re&view", lambda: self._review(history.last.number), "Ctrl+R")
        self.review.setToolTip("Look back through the game")
        self.custodian = GameAutosaver(record, keeper, self)
        self._rules = action(self, "Rules", lambda: self.rules_wanted.emit(self.about.name))
        self._home = action(self, way_back, self.back_wanted.emit)
        self.turn_controls = TurnControls(controller, self.scene.drafted_move)
        self.cover = HandoverScreen(self.about)
        self.add_strip(seating.names, seating.bots if people else SEATS, seating.bots)
        self._log_timer = QTimer(self, interval=_LOG_MILLISECONDS)
        self._log_timer.timeout.connect(self._show_logs)
        if seating.bots:
            self._log_timer.start()
        self._build()

        self.scene.move_made.connect(controller.enter_move)
        self.scene.refreshed.connect(self._refresh_advice)
        self.viewer_chosen.connect(controller.watch_as)
        self.cover.lifted.connect(controller.uncover)
        self.cover.stopped.connect(controller.stop)
        self.hints.found.connect(lambda found: self.scene.suggest(Suggestion(found.seat, found.best)))
        self.hints.changed.connect(self._refresh)
        controller.shown.connect(self.hints.forget)
        controller.shown.connect(self.show_snapshot)
        controller.progressed.connect(self._count_result)
        controller.changed.connect(self._refresh)
        controller.progressed.connect(self.custodian.keep)
        self.move_list.frame_chosen.connect(self._review)
        self.describe_snapshot()
        self._refresh()

    def menus(self) -> Menus:
        if self.controller.is_covered:
            return {}
        turn_controls = [*self.turn_controls.entries, SEPARATOR] if self._has_transport else []
        history = [self.hint, self.undo, self.redo, self.review, SEPARATOR]
        game = [*turn_controls, *history, self.offer_draw, self.resign, self.rematch, self.next_level]
        return {**super().menus(), "&File": [self.save_as], "&Game": game}

    @property
    def has_unsaved_work(self) -> bool:
        return self.custodian.is_behind and bool(self.history.moves)

    def ask_to_save(self, then: Callable[[], None]) -> None:
        self.custodian.catch_up_or_ask(then)

    def keep_safe(self) -> None:
        self.custodian.keep_fully()

    def enter(self) -> None:
        (self.cover if self.controller.is_covered else self.area).setFocus()

    def leave(self) -> None:
        if self.controller.people:
            self.controller.stop()

    def finish(self) -> None:
        self._log_timer.stop()
        self.controller.close()
        self.hints.close()
        self.custodian.close()

    def _count_result(self) -> None:
        """Only a game's first ending goes on the scorecard."""
        seating, result = self.controller.seating, self.history.result
        if result and self._is_to_count:
            scorecards.count_game(self.about.name, seating, result)
            self._is_to_count, self.keeper.seats = False, seating._replace(counts=False).to_json()
        if result and seating.opponent:
            self._suggested = scorecards.recall(self.about.name).suggestion
            self._standing = scorecards.in_words(self.about.name, seating.opponent) if seating.counts else ""
            self.next_level.setText(f"Try {self._suggested}")

    def _ask_for_hint(self) -> None:
        if self.controller.actor is not None:
            self.hints.ask(self.controller.actor)

    def _review(self, frame: int) -> None:
        if not self.controller.is_covered:
            self.review_wanted.emit(frame)

    def _build(self) -> None:
        aids = (self.hint, self.undo, self.redo, self.review, self._rules)
        history = row(*(control(each, "quiet") for each in aids), spacing=0)
        leaving = (control(each, "quiet") for each in (self.offer_draw, self.resign, self._home))
        buttons = column(
            history, row(control(self.rematch, "primary"), control(self.next_level), *leaving, spacing=3), spacing=0
        )
        panel = column(
            self.seats,
            self.words,
            self.game_panel,
            self.turn_controls,
            self.view_chooser,
            self.move_list,
            buttons,
            spacing=6,
            margin=10,
        )
        panel.setStretchFactor(self.move_list, 1)
        self._board_page = self.beside(self.over_strip(self.area), panel)
        self._board_page.setFocusProxy(self.area)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._board_page)
        self._pages.addWidget(self.cover)

    def _refresh(self) -> None:
        """The one place that decides what can be pressed."""
        controller, result, focused = self.controller, self.history.result, self.focusWidget()
        for each in (self.resign, self.offer_draw):
            each.setVisible(bool(controller.people) and not result)
        self.hint.setVisible(bool(controller.people) and not result)
        self.hint.setEnabled(controller.actor is not None and not self.hints.words)
        self.rematch.setVisible(result is not None)
        self.next_level.setVisible(result is not None and self._suggested not in ("", controller.seating.opponent))
        self.turn_controls.setVisible(self._has_transport and not result)
        self.turn_controls.refresh()
        self.offer_views(controller.is_onlooking and self.history.game.needs_privacy(self.history.setup.options))
        self.undo.setEnabled(controller.undo_stack.can_undo)
        self.redo.setEnabled(controller.undo_stack.can_redo)
        self.set_pace(controller.pace if controller.is_running else None)
        self.light_seats(status_text.seats_to_light(controller))
        self.headline.setText(status_text.headline(controller))
        self._refresh_advice()
        if focused and self.isVisible() and not (focused.isEnabled() and focused.isVisible()):
            self.area.setFocus()  # Qt would pass it to the next button, which may be Undo.
        if self.strip:
            self.strip.show_times(self.record.notebook.notes)
            self.show_marks(self.record.notebook.notes[-2 * len(SEATS) :] if controller.is_onlooking else ())
            self._show_logs()

        if controller.is_covered and controller.is_running:
            self.cover.show_running(self.history.last.number)
        elif controller.is_covered and controller.awaited is not None:
            self.cover.wait_for(controller.awaited, controller.seating.names[controller.awaited])
        page = self.cover if controller.is_covered else self._board_page
        if page is not self._pages.currentWidget():
            self._pages.setCurrentWidget(page)
            page.setFocus()
            if controller.is_covered:
                self.area.view.fit()  # Where one side was looking would tell the other too much.
            self.menus_changed.emit()

    def _show_logs(self) -> None:
        for seat, desk in self.strip.desks.items() if self.strip else ():
            desk.show_log(self.controller.log_of(seat, LETTERS_SHOWN) if seat in self.known_seats else None)

    def _refresh_advice(self) -> None:
        controller, result = self.controller, self.history.result
        news = "" if result else status_text.news(controller)
        if result:
            advice = [result.explanation(self.about), self._standing]
        elif controller.actor is not None:
            advice = [news, self.hints.words, self.scene.prompt()]
        else:
            advice = [news, status_text.activity(controller)]
        self.message.setText(self.scene.complaint or " ".join(filter(None, advice)))
        set_role(self.message, "warning" if self.scene.complaint or news else "")

    def _person_at_screen(self) -> int:
        return self.controller.viewer or 0

    def _ask_to_resign(self) -> None:
        seat = self._person_at_screen()
        self.controller.stop()
        question = f"Resign as {self.about.seats[seat]}? {self.about.seats[1 - seat]} will win the game."
        dialogs.ask(self, "Resign", question, "Resign", lambda: self.controller.resign(seat))

    def _offer_draw(self) -> None:
        seat = self._person_at_screen()
        if 1 - seat in self.controller.people:
            question = f"{self.about.seats[seat]} offers a draw. Does {self.about.seats[1 - seat]} accept?"
            dialogs.ask(self, "Offer draw", question, "Accept", self.controller.agree_draw, no="Decline")
        else:
            self.controller.offer_draw_to_program(1 - seat)
