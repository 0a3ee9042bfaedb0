"""A study is a review in which moves can be made. They start side lines, which are kept in the record."""

from collections import deque
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from qtgames.engine.game import PASS, IllegalMove
from qtgames.puzzles.puzzle import PUZZLE_FIELDS, Puzzle
from qtgames.records.history import History, shared_length
from qtgames.records.record import Record, step_noun
from qtgames.records.variations import Line, SideLine, Variations, line_of, place_of
from qtgames.records.what_if import TURNS_AFTER_AN_ORDER, what_if
from qtgames.session.review import Review, ReviewState

_STEPS_AT_ONCE = 2 * TURNS_AFTER_AN_ORDER
"""The rest of a longer side line is worked out between the window's events."""


class StudyState(NamedTuple):
    game: ReviewState
    """This is the main line. While a side line is on show, its frame is the one at which that leaves it."""
    shown: ReviewState
    """This is the line on show, from the start. Its snapshot has an actor if a move can be made."""
    line: Line
    """This is empty while the viewer may not know all the moves."""
    side_lines: Sequence[SideLine]
    place: int | None
    """The side line in this place of the list is on show."""
    is_kept: bool
    """Otherwise the last of the side lines is only being looked at, and is not in the record."""
    comment: str
    refusal: str
    """This says why no move can be made, if that is for the sake of a secret."""
    can_restore: bool

    @property
    def frame(self) -> int:
        return self.shown.frame

    @property
    def position(self) -> Line:
        return self.line[: self.frame]


def _worked_towards(record: Record, frame: int) -> Record:
    record.work_out(min(max(frame - len(record.history.moves), 0), _STEPS_AT_ONCE))
    return record


class Study:
    def __init__(self, review: Review) -> None:
        self.game, self.record, self.info = review, review.record, review.info
        self.shown = review
        """This is the review of the line on show. That of a side line has a record of its own."""
        self._side_line: Line = ()
        self._newest_line: Line = ()
        self._looked_from = 0
        """A line that is only looked at stays on show until the person steps back to this frame."""
        self._before_deleting: tuple[Variations, Line] | None = None
        self._listed: tuple[object, list[SideLine]] = None, []

    @property
    def line(self) -> Line:
        return self.record.main_line if self.shown is self.game else self._side_line

    @property
    def position(self) -> Line:
        return self.line[: self.shown.frame]

    @property
    def backlog(self) -> Record | None:
        """Returns a record whose frames are not all worked out yet."""
        return next((it for it in (self.shown.record, self.record) if it.backlog), None)

    def work_out(self) -> None:
        """Works out one more frame."""
        if record := self.backlog:
            record.work_out(1)
            self._trim()

    def state(self) -> StudyState:
        game, (lines, place, is_kept) = self.game.state(), self._lines_on_show()
        shown, comments = game, self._variations.comments_along(self.line)
        if self._is_at_a_main_frame:
            comments |= game.comments
        if self.shown is not self.game:
            shown = self.shown.state()
            fault = f" The line stops at {fault}" if (fault := self.shown.record.fault) else ""
            title = f"Side line, {step_noun(self.info.about)} {shown.frame:,}"
            shown = shown._replace(title=title, story=shown.story + fault * (shown.frame == shown.length))
        shown = shown._replace(snapshot=replace(shown.snapshot, actor=self._actor(shown.snapshot.viewer)))
        line, comment = () if self._is_secret else self.line, comments.get(shown.frame, "")
        can_restore = self._before_deleting is not None
        return StudyState(game, shown, line, lines, place, is_kept, comment, self._refusal, can_restore)

    def seek(self, frame: int) -> None:
        """Goes to a frame of the main line."""
        self.shown = self.game
        self.game.seek(frame)

    def seek_in(self, place: int, frame: int) -> None:
        """Goes to a frame of one of the listed side lines."""
        self._show(line_of(self._lines_on_show()[0], self.record.main_line, place), frame)

    def step(self, frames: int) -> None:
        if self.shown is self.game:
            self.game.seek(self.game.wanted + frames)
        else:
            self._show(self._side_line, min(max(self.shown.wanted + frames, 0), self.shown.record.length))

    def rewind(self) -> None:
        """Goes to the start of the game, or to the first move of the side line on show."""
        lines, place, _ = self._lines_on_show()
        self.step((0 if place is None else lines[place].frame + 1) - self.shown.wanted)

    def next_choice(self) -> None:
        """Goes round the moves that were made from the frame before. If there is only one, it looks a move ahead."""
        for frame in range(max(self.shown.frame - 1, 0), self.shown.frame + 1):
            before, main, here = self.line[:frame], self.record.main_line, self.line[frame : frame + 1]
            played = main[frame : frame + 1] if before == main[:frame] else ()
            choices = list(dict.fromkeys([*played, *self._variations.choices(before), *here]))
            if others := [step for step in choices if step not in here]:
                later = choices[choices.index(here[0]) + 1 :] if here else []
                self._show((*before, (later or others)[0]), frame + 1)
                return

    def watch_as(self, viewer: int | None) -> None:
        self.game.watch_as(viewer)
        self.shown.watch_as(viewer)

    def follow(self) -> None:
        line, frame, is_aside = self.line, self.shown.frame, self.shown is not self.game
        self.game.follow()
        if is_aside:
            self.shown = self.game
            self._show(line, frame)

    def play(self, seat: int, move: str) -> None:
        """Makes a move, and keeps it unless it is the main line's. Mid-line, a turn with no order only steps on."""
        if move == PASS and self.shown.frame < self.shown.record.length:
            self.step(1)
        elif self.look_at(seat, [move]):
            self.keep()

    def look_at(self, seat: int, moves: Sequence[str], steps: int = 1) -> bool:
        """Shows some steps of a line from the position on show, without keeping it. Tells whether it could."""
        if self._actor(seat) is None:
            return False
        frame, game, following = self.shown.frame, self.info.game, self.line[self.shown.frame :]
        if following and game.about.simultaneous and following[0][seat] == moves[0]:
            self.step(1)
            return True
        history = self.shown.record.history.branch(frame)
        first, *rest = what_if(game, following, seat, moves[0]) + tuple((move,) for move in moves[1:])
        try:
            history.append(first)
        except IllegalMove:
            return False
        self._looked_from, self._newest_line = frame, (*self.position, history.moves[-1], *rest)
        self._show(self._newest_line, frame + steps, history)
        self._trim()
        return True

    def keep(self) -> None:
        if self.shown is not self.game:
            self._edited().add(self._side_line)
            self._show(self._side_line, self.shown.frame)

    def set_comment(self, text: str) -> bool:
        """Tells whether a comment of the main line has changed. A comment on a line that is looked at keeps it."""
        frame, text = self.shown.frame, text if text.strip() else ""
        comments = self._variations.comments_along(self.position)
        if self._is_at_a_main_frame and (frame not in comments or frame in self.record.comments):
            return self.game.set_comment(text)
        if text != comments.get(frame, ""):
            self.keep()
            self._edited().set_comment(self.position, text)
        return False

    def promote(self) -> None:
        """Swaps the side line on show with the rest of the side line that it leaves."""
        lines, place, is_kept = self._lines_on_show()
        if place is not None and is_kept and lines[place].parent is not None:
            self._edited().promote(self._side_line[: lines[place].frame + 1])

    def delete(self, is_whole: bool) -> None:
        """Deletes the side line on show, or only from its move on show, with the lines that branch from that."""
        lines, place, is_kept = self._lines_on_show()
        if place is not None and is_kept:
            doomed = self._side_line[: max(lines[place].frame + 1, 0 if is_whole else self.shown.frame)]
            before = deepcopy(self.record.variations), self.position
            self._edited().delete(doomed, self.record.main_line)
            self._before_deleting = before
            self._show(doomed[:-1], len(doomed) - 1)

    def restore(self) -> None:
        if self._before_deleting:
            (self.record.variations, position), self._before_deleting = self._before_deleting, None
            self._show(position, len(position))

    def promoted(self) -> Record:
        """Returns a new record whose main line is the line on show, and in which the game is a side line."""
        record, variations, main = self.record, deepcopy(self._variations), self.record.main_line
        if self.shown is self.game:
            return record.copy(reader=self.game.only_viewer)
        promoted, fork = self.shown.record.copy(), shared_length(main, self._side_line)
        comments = record.comments_for(self.game.only_viewer)
        promoted.comments = variations.comments_along(self._side_line)
        for frame in promoted.comments:
            variations.set_comment(self._side_line[:frame], "")
        promoted.comments |= {frame: text for frame, text in comments.items() if frame <= fork}
        variations.add(main)
        for frame, text in comments.items():
            if fork < frame <= len(main):
                variations.set_comment(main[:frame], text)
        promoted.variations, promoted.variations_field = variations, record.variations_field
        dropped = ("result", record.variations_field, *(PUZZLE_FIELDS if Puzzle.from_record(record) else ()))
        promoted.original = {key: value for key, value in record.original.items() if key not in dropped}
        return promoted

    @property
    def _is_at_a_main_frame(self) -> bool:
        return self.shown.frame <= shared_length(self.line, self.record.main_line)

    @property
    def _is_secret(self) -> bool:
        return self.game.only_viewer is not None and self.info.has_secrets

    @property
    def _variations(self) -> Variations:
        """An undo can open a finished game again, and the lines that were made meanwhile are then hidden."""
        return Variations() if self._is_secret else self.record.variations

    @property
    def _hides_stack(self) -> bool:
        """The order of the stack is the same in every line, so a side line may go as far as the game has."""
        return self.game.only_viewer is not None and bool(self.record.history.setup.stack)

    @property
    def _refusal(self) -> str:
        if self._is_secret:
            return "Moves can be tried here once the game is over."
        is_ahead = self._hides_stack and self.shown.frame >= self.record.length
        return "A move here would show the next tile." if is_ahead else ""

    def _actor(self, viewer: int | None) -> int | None:
        state = self.shown.record.history.frame(self.shown.frame).state
        if self._refusal or not (actors := self.info.game.actors(state)):
            return None
        return viewer if viewer in actors else actors[0]

    def _trim(self) -> None:
        """The turns after a new order are worked out after it is drawn, and the game may end before they do."""
        record, line = self.shown.record, self._side_line
        if self.shown is not self.game and record.fault and record.history.result and line == self._newest_line:
            self._side_line, record.fault = line[: record.length], None
            if self._variations.kept_length(line) == len(line):
                self._edited().delete(line[: record.length + 1], self.record.main_line)

    def _edited(self) -> Variations:
        self._before_deleting = None
        return self.record.variations

    def _show(self, line: Line, frame: int, worked_out: History | None = None) -> None:
        """Shows a frame of a line. If the record has that position, the line is the one that the record has it in."""
        main, variations, was_shown = self.record.main_line, self._variations, self.shown
        frame = min(frame, len(line), len(main) if self._hides_stack else frame)
        fork = shared_length(line, main)
        self.game.seek(min(fork, frame))
        kept = max(variations.kept_length(line), fork)
        if kept == len(line) or frame <= min(kept, self._looked_from):
            if frame <= fork:
                self.shown = self.game
                return
            line = variations.continued(line[:frame])
        if was_shown is self.game or line != self._side_line:
            source = worked_out or was_shown.record.history
            history = source.branch(shared_length(line, source.moves))
            backlog = deque(line[len(history.moves) : len(main) if self._hides_stack else None])
            record = Record(history, self.record.players, backlog=backlog)
            self.shown, self._side_line = was_shown.of_another_line(_worked_towards(record, frame), frame), line
        else:
            _worked_towards(self.shown.record, frame)
            self._trim()
        self.shown.seek(frame)

    def _lines_on_show(self) -> tuple[list[SideLine], int | None, bool]:
        """Returns the side lines, the place of the one on show, and whether that is kept."""
        variations, main = self._variations, self.record.main_line
        if self._listed[0] != (key := (variations, variations.revision, len(main))):
            self._listed = key, variations.side_lines(main)
        lines = self._listed[1]
        if self.shown is self.game:
            return lines, None, True
        kept = max(variations.kept_length(self._side_line), shared_length(self._side_line, main))
        if kept == len(self._side_line):
            return lines, place_of(lines, main, self._side_line), True
        parent = place_of(lines, main, self._side_line[:kept])
        return [*lines, SideLine(parent, kept, self._side_line[kept:], {})], len(lines), False
