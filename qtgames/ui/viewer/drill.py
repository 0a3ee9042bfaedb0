"""The drill is the engine's side of "Learn from your mistakes". It puts a seat's mistakes to the person one by one."""

from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal, Slot

from qtgames.engine.about import possessive
from qtgames.files.problems import count
from qtgames.players import analysis_text
from qtgames.players.analysis import MISTAKE, Assessment
from qtgames.session.seat_state import GameInfo
from qtgames.session.study import StudyState
from qtgames.ui.viewer.findings import NOTHING_FOUND, Findings

_GOOD_ENOUGH = MISTAKE / 2


class Phase(Enum):
    ASKING = auto()
    JUDGING = auto()
    ANSWERED = auto()
    OVER = auto()


class DrillState(NamedTuple):
    phase: Phase
    heading: str
    words: str
    frame: int | None
    """The question is about this frame."""
    is_wrong: bool
    is_last: bool
    other_side: str
    """This side has mistakes to learn from too."""


class Drill(QObject):
    changed = Signal(object)
    """The viewer should show this DrillState, or none."""
    sought = Signal(int)
    looked_at = Signal(int, object, int)
    played = Signal(int, str)
    """This move is no answer to the question, and so it is an ordinary one."""
    verdict_wanted = Signal(int, int)

    def __init__(self, info: GameInfo, near_seat: int, parent: QObject) -> None:
        super().__init__(parent)
        self._info, self._seat = info, near_seat
        self._findings = NOTHING_FOUND
        self._main_frame: int | None = None
        self._phase: Phase | None = None
        self._mistake: Assessment | None = None
        self._solved: set[int] = set()
        self._done_up_to = -1
        """The mistakes up to this frame have been answered or skipped."""

    @Slot(object)
    def follow(self, state: StudyState) -> None:
        self._main_frame = state.frame if state.place is None else None

    @Slot(object)
    def take_findings(self, findings: Findings) -> None:
        before, self._findings = self._findings, findings
        if findings is NOTHING_FOUND or findings.seat != before.seat:
            self._done_up_to = -1
            if self._phase:
                self.stop()

    @Slot()
    def start(self) -> None:
        """A drill that was stopped halfway goes on from there."""
        self._seat = self._seat if self._mistakes(self._seat) else 1 - self._seat
        if self._done_up_to < 0 or not self._mistakes_left():
            self._done_up_to, self._solved = -1, set()
        self._mistake = None
        self.go_on()

    @Slot()
    def change_sides(self) -> None:
        self._seat, self._done_up_to = 1 - self._seat, -1
        self.start()

    @Slot()
    def stop(self) -> None:
        self._phase = self._mistake = None
        self.changed.emit(None)

    @Slot()
    def go_on(self) -> None:
        if self._mistake:
            self._done_up_to = self._mistake.frame
        mistakes, self._mistake = self._mistakes(self._seat), next(iter(self._mistakes_left()), None)
        if self._mistake:
            self.ask_again()
        else:
            found = f"You found a better move for {len(self._solved)} of {count(len(mistakes), 'mistake')}."
            self._tell(Phase.OVER, found)

    @Slot()
    def ask_again(self, objection: str = "") -> None:
        if mistake := self._mistake:
            played = self._info.about.clause(self._seat, self._narrated(mistake.played))
            asked = f"{objection} Try another." if objection else f"In the game {played}. {mistake.fault}"
            self._tell(Phase.ASKING, asked, is_wrong=bool(objection))
            self.sought.emit(mistake.frame)

    @Slot()
    def show_answer(self) -> None:
        if mistake := self._mistake:
            self._look_at(mistake, mistake.best)
            self._done_up_to = mistake.frame
            self._tell(Phase.ANSWERED, analysis_text.advice(self._info, mistake))

    @Slot(int, str)
    def take_move(self, seat: int, move: str) -> None:
        mistake = self._mistake
        if not (mistake and self._phase is Phase.ASKING and (self._main_frame, seat) == (mistake.frame, self._seat)):
            self.played.emit(seat, move)
            return
        self._look_at(mistake, move)
        if move == mistake.played:
            self.ask_again("That is the move that was played.")
        elif move == mistake.best:
            self._accept(mistake, "Yes, that is the best move.")
        else:
            self._tell(Phase.JUDGING, "Master is looking at your move…")
            self.verdict_wanted.emit(mistake.frame, seat)

    @Slot(object)
    def take_verdict(self, verdict: Assessment | None) -> None:
        mistake = self._mistake
        if not (mistake and self._phase is Phase.JUDGING) or (verdict and verdict.frame != mistake.frame):
            return
        if verdict is None:
            self.ask_again("The search has stopped, so only the best move can be recognised.")
        elif verdict.loss < _GOOD_ENOUGH:
            self._accept(
                mistake, f"Yes, that is a good move. In its place, {analysis_text.advice(self._info, mistake)}"
            )
        else:
            cost = f"Your chances are {round(100 * verdict.loss)} percentage points worse than with the best move."
            self.ask_again(f"{cost} {verdict.fault}".strip())

    def _accept(self, mistake: Assessment, words: str) -> None:
        self._solved.add(mistake.frame)
        self._done_up_to = mistake.frame
        self._tell(Phase.ANSWERED, words)

    def _look_at(self, mistake: Assessment, move: str | None) -> None:
        self.sought.emit(mistake.frame)
        self.looked_at.emit(self._seat, (move,), 1)

    def _mistakes(self, seat: int) -> list[Assessment]:
        found = (self._findings.assessments[frame] for frame in self._findings.mistakes)
        return [it for it in found if it.seat == seat]

    def _mistakes_left(self) -> list[Assessment]:
        return [it for it in self._mistakes(self._seat) if it.frame > self._done_up_to]

    def _narrated(self, move: str | None) -> str:
        assert move is not None
        return self._info.game.narrate(move, self._seat, self._info.setup)

    def _tell(self, phase: Phase, words: str, is_wrong: bool = False) -> None:
        self._phase, seats, frames = phase, self._info.about.seats, [it.frame for it in self._mistakes(self._seat)]
        heading = f"That was the last of {possessive(seats[self._seat])} mistakes"
        if self._mistake:
            task = f"Find a better move for {seats[self._seat]}" if phase is Phase.ASKING else seats[self._seat]
            heading = f"{task}: mistake {sum(frame <= self._mistake.frame for frame in frames)} of {len(frames)}"
        other_side = seats[1 - self._seat] if self._mistakes(1 - self._seat) else ""
        frame = self._mistake.frame if self._mistake else None
        self.changed.emit(DrillState(phase, heading, words, frame, is_wrong, frames[-1:] == [frame], other_side))
