"""A scenario is not saved, so the person is asked before they leave one that is well under way."""

from collections.abc import Callable

from qtgames.ui.common import dialogs
from qtgames.ui.learn.lesson_screen import LessonScreen

_TURNS_WORTH_ASKING = 10


class ScenarioGuard:
    def __init__(self, screen: LessonScreen) -> None:
        self._screen = screen

    def catch_up(self) -> bool:
        return self._screen.judgement is not None or self._screen.board.snapshot.frame < _TURNS_WORTH_ASKING

    def ask_to_save(self, then: Callable[[], None]) -> None:
        self._screen.stop_wanted.emit()
        text = f"A scenario is not kept, so “{self._screen.exercise.title}” will start again from its first turn."
        dialogs.ask(self._screen, "Leave the scenario?", text, "Leave", then, "Stay")

    def keep_safe(self) -> None: ...
