"""An attempt at a puzzle is an ordinary session, in which each of the person's moves is judged."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from qtgames.players.levels import RANDOM
from qtgames.players.seating import PERSON, Seating
from qtgames.puzzles.proving import Check
from qtgames.puzzles.puzzle import Puzzle
from qtgames.records.record import Record
from qtgames.session.seat_state import SeatState
from qtgames.session.session import Session
from qtgames.session.tutor import Tutor

_SEATING = Seating((PERSON, RANDOM), ("You", "Defender"))


class Standing(Enum):
    ON_TRACK = auto()
    CHECKING = auto()
    WRONG = auto()
    UNPROVEN = auto()
    SOLVED = auto()


class Attempt:
    def __init__(self, puzzle: Puzzle, done: int = 0) -> None:
        """Starts after so many moves of the solution. Raises IllegalMove if the puzzle is damaged."""
        self.puzzle = puzzle
        """Its solution changes when the person finds another win."""
        self.standing = Standing.ON_TRACK
        self.done = self._done_at_start = done
        """The person's present or last turn came after so many moves of the solution."""
        self.unchecked: Sequence[str] = ()
        """These moves have left the solution, and wait for `take`."""
        history = puzzle.history(puzzle.solution)
        history.truncate(puzzle.frame + done)
        seating, self._tutor = _SEATING.swapped() if puzzle.solver else _SEATING, Tutor({})
        self.session = Session(
            Record(history, seating.names),
            seating,
            new_player=lambda seat: None if seat == puzzle.solver else self._tutor,
        )
        self.session.on_step.append(self._judge)

    @property
    def expected(self) -> str | None:
        """Returns the solution's move, while it is the person's turn to find it."""
        is_due = self.standing is Standing.ON_TRACK and len(self._played) == self.done
        return self.puzzle.solution[self.done] if is_due else None

    @property
    def has_moved(self) -> bool:
        return len(self._played) > self._done_at_start

    def state(self) -> SeatState:
        state = self.session.state(self.puzzle.solver)
        return state if self.expected else replace(state, snapshot=replace(state.snapshot, actor=None), actions=())

    def take(self, check: Check) -> None:
        """Takes the verdict on the moves in `unchecked`."""
        played, self.unchecked = self.unchecked, ()
        if check.wins:
            self.puzzle = replace(self.puzzle, solution=(*played, *check.line), grade=None)
            self._go_on()
        else:
            is_unproven = check.wins is None and self.standing is Standing.CHECKING
            self.standing = Standing.UNPROVEN if is_unproven else Standing.WRONG
            for reply in check.line:
                self._tutor.give(self.session.history.last.number, reply)
        self.session.advance()

    @property
    def _played(self) -> list[str]:
        return [move for (move,) in self.session.history.moves[self.puzzle.frame :]]

    def _judge(self) -> None:
        if self.standing is not Standing.ON_TRACK:
            return
        history, played = self.session.history, self._played
        view, wanted = history.view(history.last.number - 1, None), self.puzzle.solution[len(played) - 1]
        if history.game.standard_move(view, played[-1]) == history.game.standard_move(view, wanted):
            self._go_on()
        else:  # In a mined puzzle every other move is known to fail, so only the reply must be waited for.
            self.standing, self.unchecked = Standing.WRONG if self.puzzle.grade else Standing.CHECKING, played

    def _go_on(self) -> None:
        played = len(self._played)
        self.standing = Standing.SOLVED if played == len(self.puzzle.solution) else Standing.ON_TRACK
        if self.standing is Standing.SOLVED:
            return
        if played % 2:
            self._tutor.give(self.session.history.last.number, self.puzzle.solution[played])
        else:
            self.done = played
