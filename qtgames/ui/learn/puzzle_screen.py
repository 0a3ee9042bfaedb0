"""A puzzle is played on this screen."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QAction

from qtgames.board.board import Suggestion
from qtgames.board.bot_marks import read_mark
from qtgames.board.theme import ADVICE, Theme
from qtgames.players.seating import Seating
from qtgames.session.attempt import Standing
from qtgames.session.seat_state import GameInfo, SeatState
from qtgames.ui.common.actions import Menus, action
from qtgames.ui.common.widgets import set_role
from qtgames.ui.learn.exercise_screen import ExerciseScreen

_NO_HELP, _SQUARE, _MOVE = range(3)


class Progress(NamedTuple):
    standing: Standing
    expected: str | None
    """The person is to find this move now."""
    has_moved: bool


class PuzzleScreen(ExerciseScreen):
    retry_wanted = Signal()
    solution_wanted = Signal()
    next_wanted = Signal()
    analysis_wanted = Signal()

    solution_milliseconds = 1200

    def __init__(self, info: GameInfo, seating: Seating, state: SeatState, theme: Theme, shows_solution: bool) -> None:
        self.shows_solution, self._help, self._has_stack = shows_solution, _NO_HELP, False
        self.progress = Progress(Standing.ON_TRACK, None, False)
        super().__init__(info, seating, state, theme)
        self.title = f"{info.about.title} puzzle"
        self._timer = QTimer(self, singleShot=True, interval=self.solution_milliseconds)
        self._timer.timeout.connect(self._play_expected)

    def introduce(self, place: str, grade: str | None, has_stack: bool) -> None:
        self._has_stack = has_stack
        task = "Find the only move that wins" if grade else "Find a move that wins"
        task += ", whatever tiles are drawn." if has_stack else ", against any defence."
        if has_stack and self.info.setup.options.get("tiebreak"):
            task += self.about.reword(" When the tiles run out, the burrow with the fewest leaks wins.")
        self.show_task(f"{place} · {grade}" if grade else place, f"{self._sides[0]} to move and win", task)

    def show_progress(self, state: SeatState, progress: Progress) -> None:
        if progress.expected != self.progress.expected:
            self._help = _MOVE if self.shows_solution else _NO_HELP
            if self.shows_solution:
                self._timer.start()
        self.progress = progress
        self.show_state(state)
        self._draw_help()
        is_solved, is_wrong = progress.standing is Standing.SOLVED, self._is_wrong
        self.show_answer(self._answer_in_words(), not is_wrong)
        if progress.standing is Standing.CHECKING:
            set_role(self.answer, "muted")
        self._solution.setEnabled(not (is_solved or self.shows_solution))
        self._analyse.setEnabled(is_solved)
        self._skip.setEnabled(not is_solved)
        self._go_on.setEnabled(is_solved or is_wrong)
        self._go_on.setText("Tr&y again" if is_wrong else "&Next puzzle")

    def menus(self) -> Menus:
        return {**super().menus(), "&File": [self.save_as]}

    @property
    def _is_wrong(self) -> bool:
        return self.progress.standing in (Standing.WRONG, Standing.UNPROVEN)

    def _answer_in_words(self) -> str:
        result, defender = self._state.snapshot.result, self._sides[1]
        ending = f" {result.explanation(self.about)}" if result else ""
        match self.progress.standing:
            case Standing.SOLVED:
                praise = "That is the solution." if self.shows_solution else "Solved."
                return praise + (ending or f" {defender} is lost whatever it does, and resigns.")
            case Standing.WRONG if self._has_stack and not result:
                return f"That does not force a win: with the right tiles, {defender} escapes."
            case Standing.WRONG:
                return "That does not win." + (ending or f" {defender} has an answer to it.")
            case Standing.UNPROVEN:
                return "No win could be proven after that move. There is a surer one."
            case Standing.CHECKING:
                return "Checking whether that wins too…"
        return "Right. Keep going." if self.progress.has_moved and not self.shows_solution else ""

    def _play_expected(self) -> None:
        if self.progress.expected:
            self.move_made.emit(self.progress.expected)

    def _help_more(self) -> None:
        self._help += 1
        self._draw_help()

    def _draw_help(self) -> None:
        move, seat = self.progress.expected, self._state.snapshot.viewer or 0
        square = self.info.game.main_square(move) if move and self._help == _SQUARE else None
        self.scene.show_marks([read_mark({"point": square, "colour": ADVICE})] if square else ())
        self.scene.suggest(Suggestion(seat, move) if move and self._help == _MOVE else None)
        self._hint.setEnabled(bool(move) and self._help < _MOVE and not self._is_wrong)

    def _make_actions(self, way_back: str) -> None:
        super()._make_actions(way_back)
        self._hint = action(self, "&Hint", self._help_more, "H")
        self._hint.setToolTip("Mark the square, and then the whole move")
        self._solution = action(self, "S&olution", self.solution_wanted.emit)
        self._analyse = action(self, "Ana&lyse", self.analysis_wanted.emit)
        self._skip = action(self, "S&kip", self.next_wanted.emit)
        self._go_on = action(self, "", lambda: (self.retry_wanted if self._is_wrong else self.next_wanted).emit())

    def _ways_on(self) -> Sequence[QAction]:
        return [self._hint, self._solution, self._analyse, self._skip, self._go_on]
