"""A lesson or a scenario is played on this screen."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction

from qtgames.board.board import Suggestion
from qtgames.board.theme import CHOSEN, Theme
from qtgames.players.seating import Seating
from qtgames.session.coach import Judgement
from qtgames.session.lessons import Exercise, course
from qtgames.session.seat_state import GameInfo, SeatState
from qtgames.ui.common.actions import action
from qtgames.ui.learn.exercise_screen import ExerciseScreen


class LessonScreen(ExerciseScreen):
    retry_wanted = Signal()
    solution_wanted = Signal()
    next_wanted = Signal()

    def __init__(self, exercise: Exercise, info: GameInfo, seating: Seating, state: SeatState, theme: Theme) -> None:
        self.exercise = exercise
        self.judgement: Judgement | None = None
        self._shows_solution = False
        super().__init__(info, seating, state, theme)
        siblings = course(exercise.game).list_of(exercise)
        self.is_scenario = exercise not in course(exercise.game).lessons
        noun, number = "Scenario" if self.is_scenario else "Lesson", siblings.index(exercise) + 1
        self._is_last = number == len(siblings)
        self.title = f"{info.about.title}: {exercise.title}"
        self.show_task(f"{noun} {number} of {len(siblings)}", exercise.title, exercise.task)
        self.show_judgement(None)

    def show_state(self, state: SeatState) -> None:
        super().show_state(state)
        marks = () if self.judgement and self.judgement.is_right else self.exercise.marks
        self.scene.show_marks([mark._replace(colour=CHOSEN) for mark in marks])
        if self._shows_solution and self.board.can_act() and isinstance(self.exercise.solution, str):
            self.scene.suggest(Suggestion(0, self.exercise.solution) if not self.judgement else None)

    def show_solution(self) -> None:
        self._shows_solution = True
        self.show_state(self._state)

    def show_judgement(self, judgement: Judgement | None) -> None:
        self.judgement = judgement
        is_wrong = judgement is not None and not judgement.is_right
        self.show_answer(judgement.words if judgement else "", not is_wrong)
        self._skip.setEnabled(judgement is None or is_wrong)
        self._go_on.setEnabled(judgement is not None)
        self._go_on.setText("Tr&y again" if is_wrong else "&Finish" if self._is_last else "&Next")

    def _make_actions(self, way_back: str) -> None:
        super()._make_actions(way_back)
        self._retry = action(self, "Start a&gain", self.retry_wanted.emit)
        self._show_me = action(self, "Sho&w me", self.solution_wanted.emit)
        self._skip = action(self, "S&kip", self.next_wanted.emit)
        self._go_on = action(self, "", self._retry_or_go_on)

    def _ways_on(self) -> Sequence[QAction]:
        return [self._retry, self._show_me, self._skip, self._go_on]

    def _retry_or_go_on(self) -> None:
        (self.next_wanted if self.judgement and self.judgement.is_right else self.retry_wanted).emit()
