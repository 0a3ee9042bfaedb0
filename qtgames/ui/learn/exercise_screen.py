"""An exercise is played on this screen, which has a task and an answer in place of the players and the moves."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStackedLayout

from qtgames.board.theme import Theme
from qtgames.players.seating import Seating
from qtgames.session.seat_state import GameInfo, SeatState
from qtgames.ui.common.actions import SEPARATOR, Menus, on_enter
from qtgames.ui.common.widgets import STRETCH, column, control, holder, label, row, set_role
from qtgames.ui.play.screen import PlayScreen


class ExerciseScreen(PlayScreen):
    """A subclass makes its own actions in `_make_actions`, and lists them in `_ways_on`."""

    def __init__(self, info: GameInfo, seating: Seating, state: SeatState, theme: Theme) -> None:
        super().__init__(info, seating, state, theme, "‹ Back", seating.people)

    def show_task(self, place: str, title: str, task: str) -> None:
        """`place` is such as `Lesson 2 of 8`."""
        self._place.setText(place)
        self._title.setText(title)
        self._task.setText(task)

    def show_answer(self, words: str, is_right: bool) -> None:
        self.answer.setText(words)
        self.answer.setVisible(bool(words))
        set_role(self.answer, "right" if is_right else "wrong")
        self._show_message()

    def menus(self) -> Menus:
        turns = [*self.turn_controls.entries, SEPARATOR] if self._has_turn_controls else []
        return {
            "&Game": [*turns, *self._ways_on()],
            "&Board": [*self.scene.actions.values()],
            "&View": [*self.area.zoom_actions],
        }

    def _ways_on(self) -> Sequence[QAction]:
        """The last of these is the chief one. None is ever hidden, so that no button moves under the pointer."""
        raise NotImplementedError

    def _build(self) -> None:
        self._place, self._title = label(role="small"), label(role="heading", wrap=True)
        self._task, self.answer = label(role="prose", wrap=True), label(wrap=True)
        self.answer.hide()
        self.words.removeWidget(self.message)  # Qt tells only a label's first layout that its height has changed.
        self.message.setMinimumHeight(0)
        *others, chief = self._ways_on()
        on_enter(chief, self.area)
        self._turn = label(role="small")
        top = row(
            self._place, self._turn, STRETCH, control(self._rules, "quiet"), control(self._home, "quiet"), spacing=0
        )
        words = column(top, self._title, self._task, self.answer, self.message, self.game_panel, STRETCH, margin=10)
        buttons = column(
            self.turn_controls, row(*(control(it, "narrow") for it in others)), control(chief, "primary"), margin=10
        )
        self._board_page = self.beside(self.area_and_tray(), words, foot=buttons)
        self._board_page.setFocusProxy(self.area)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._board_page)
        unused = holder(column(self.seats, self.headline, self.view_chooser, self.lists, self.handover))
        unused.setParent(self)
        unused.hide()

    def _show_message(self) -> None:
        state, complaint = self._state, self.board.complaint
        self.message.setText(complaint or (self.board.prompt() if self.board.can_act() else ""))
        self.message.setVisible(bool(self.message.text()))
        set_role(self.message, "warning" if complaint else "muted")
        self._turn.setText(f" · Turn {state.snapshot.frame + 1}" if self.about.continuous else "")
        self.area.show_news(state.news if self.about.continuous else "")
