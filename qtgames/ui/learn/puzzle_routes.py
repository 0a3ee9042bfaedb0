"""These routes show puzzles one after another, and join each one's screen to its attempt."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from qtgames.engine.game import IllegalMove
from qtgames.files.problems import BadFile
from qtgames.puzzles.collection import Collection
from qtgames.puzzles.proving import Check, check
from qtgames.puzzles.puzzle import Puzzle
from qtgames.records.record import Record
from qtgames.session.attempt import Attempt, Standing
from qtgames.ui.common import dialogs, exporting, scorecards, settings
from qtgames.ui.common.stack import ScreenStack
from qtgames.ui.common.task_queue import TaskQueue
from qtgames.ui.learn.puzzle_screen import Progress, PuzzleScreen
from qtgames.ui.play.live_game import LiveGame
from qtgames.ui.play.routes import attach

Watch = Callable[[Record, Path | None, int, int], object]


class _Origin(NamedTuple):
    place: str
    go_on: Callable[[], object]
    record: Record | None = None
    """A puzzle from a file keeps its comments and side lines."""
    path: Path | None = None


class PuzzleRoutes:
    def __init__(self, stack: ScreenStack, show_rules: Callable[[str], object], watch: Watch) -> None:
        self._stack, self._show_rules, self._watch = stack, show_rules, watch
        self._checks = TaskQueue(stack)
        """Its worker lasts from one puzzle to the next, so only the first wrong move waits for it to start."""
        self._newest: PuzzleScreen | None = None

    def start(self, series: Sequence[Puzzle]) -> None:
        """Goes on from the puzzle that was last on show, so that those which were skipped do not come back first."""
        last = settings.recall(f"{series[0].game}/last_puzzle", "")
        self._go_on(series, next((place for place, each in enumerate(series) if each.key == last), 0))

    def open(self, puzzle: Puzzle, record: Record, path: Path | None) -> None:
        """Shows a puzzle from a file. The shipped ones follow it."""
        self._take(puzzle, _Origin("Puzzle", lambda: self.start(Collection(puzzle.game).puzzles), record, path))

    def _go_on(self, series: Sequence[Puzzle], first: int) -> None:
        """Shows the first unsolved puzzle from that place on, or the one at that place if all are solved."""
        solved = scorecards.solved_puzzles(series[0].game)
        places = [(first + step) % len(series) for step in range(len(series))]
        place = next((place for place in places if series[place].key not in solved), places[0])
        origin = _Origin(f"Puzzle {place + 1} of {len(series)}", partial(self._go_on, series, place + 1))
        settings.remember(f"{series[0].game}/last_puzzle", series[place].key)
        self._take(series[place], origin)

    def _take(self, puzzle: Puzzle, origin: _Origin, done: int = 0, shows_solution: bool = False) -> None:
        try:
            attempt = Attempt(puzzle, done)
        except IllegalMove as error:
            dialogs.show_message(self._stack, "The puzzle is damaged", f"It has an illegal move: {error}.")
            return
        live, session = LiveGame(attempt.session), attempt.session
        screen = PuzzleScreen(session.info, session.seating, attempt.state(), self._stack.theme, shows_solution)
        screen.introduce(origin.place, puzzle.grade, bool(puzzle.setup.stack))
        self._newest, asked = screen, set[int]()

        def show(_: object = None) -> None:
            screen.show_progress(attempt.state(), Progress(attempt.standing, attempt.expected, attempt.has_moved))
            if attempt.standing is Standing.SOLVED and not shows_solution:
                scorecards.note_solved(puzzle.game, puzzle.key)
            if attempt.unchecked and attempt.done not in asked:
                asked.add(attempt.done)
                self._checks.add(check, partial(check, attempt.puzzle, attempt.unchecked), take, is_heavy=True)

        def take(found: Check | BadFile) -> None:
            if screen is self._newest:
                attempt.take(found if isinstance(found, Check) else Check(None, ()))
                show()

        attach(screen, live, show)
        screen.rules_wanted.connect(self._show_rules)
        screen.retry_wanted.connect(lambda: self._take(attempt.puzzle, origin, attempt.done))
        screen.solution_wanted.connect(lambda: self._take(attempt.puzzle, origin, attempt.done, True))
        screen.next_wanted.connect(origin.go_on)
        screen.analysis_wanted.connect(
            lambda: self._watch(origin.record or puzzle.to_record(), origin.path, puzzle.frame, puzzle.solver)
        )
        screen.save_wanted.connect(
            lambda: exporting.save_as(screen, origin.record or puzzle.to_record(), settings.note_recent, "puzzle")
        )
        screen.closed.connect(partial(self._forget, screen))
        live.start()
        self._stack.push_in_place(screen)

    def _forget(self, screen: PuzzleScreen) -> None:
        if screen is self._newest:
            self._newest = None
            self._checks.close()
