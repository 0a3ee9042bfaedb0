"""These routes show the Learn screens, and join each lesson's screen to its coach."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from qtgames.puzzles.puzzle import Puzzle
from qtgames.session.coach import Coach
from qtgames.session.lessons import Exercise, course
from qtgames.session.seat_state import SeatState
from qtgames.ui.common import scorecards
from qtgames.ui.common.stack import ScreenStack
from qtgames.ui.learn.lesson_screen import LessonScreen
from qtgames.ui.learn.scenario_guard import ScenarioGuard
from qtgames.ui.learn.screen import LearnScreen
from qtgames.ui.play.live_game import LiveGame
from qtgames.ui.play.routes import attach
from qtgames.ui.setup.screen import StartScreen


class WaysOut(NamedTuple):
    show_rules: Callable[[str], object]
    start_puzzles: Callable[[Sequence[Puzzle]], object]
    watch_example: Callable[[str], object]
    set_up_against: Callable[[str, str], object]
    """This is given a game and a level."""


class LearnRoutes:
    def __init__(self, stack: ScreenStack, ways_out: WaysOut) -> None:
        self._stack, self._ways_out = stack, ways_out

    def show_course(self, game: str) -> None:
        screen = LearnScreen(game, self._stack.theme)
        screen.exercise_chosen.connect(self.take)
        screen.puzzles_chosen.connect(self._ways_out.start_puzzles)
        screen.level_chosen.connect(partial(self._ways_out.set_up_against, game))
        screen.rules_wanted.connect(partial(self._ways_out.show_rules, game))
        screen.example_wanted.connect(partial(self._ways_out.watch_example, game))
        self._stack.push_in_place(screen, StartScreen, LearnScreen)

    def start_lessons(self, game: str) -> None:
        self.show_course(game)
        self.take(course(game).lessons[0])

    def take(self, exercise: Exercise, with_solution: bool = False) -> None:
        coach = Coach(exercise)
        live, session = LiveGame(coach.session), coach.session
        screen = LessonScreen(exercise, session.info, session.seating, session.state(0), self._stack.theme)
        attach(screen, live, partial(_show, screen, coach))
        screen.rules_wanted.connect(self._ways_out.show_rules)
        screen.retry_wanted.connect(partial(self.take, exercise))
        screen.solution_wanted.connect(partial(self.take, exercise, with_solution=True))
        screen.next_wanted.connect(partial(self._take_next, exercise))
        live.start()
        self._stack.push_in_place(screen, saver=ScenarioGuard(screen) if screen.is_scenario else None)
        if with_solution and isinstance(exercise.solution, str):
            screen.show_solution()
        elif with_solution:
            session.instruct(0, exercise.solution)

    def _take_next(self, exercise: Exercise) -> None:
        siblings = course(exercise.game).list_of(exercise)
        if later := siblings[siblings.index(exercise) + 1 :]:
            self.take(later[0])
        else:
            self._stack.go_back()


def _show(screen: LessonScreen, coach: Coach, state: SeatState) -> None:
    if coach.judgement != screen.judgement:
        screen.show_judgement(coach.judgement)
        if coach.judgement and coach.judgement.is_right:
            scorecards.note_finished(coach.exercise.game, coach.exercise.name)
    screen.show_state(coach.state(state))
