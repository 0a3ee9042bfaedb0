"""A review is a cursor over a record, which may be of a game in progress. It publishes what one viewer may know."""

from copy import copy
from typing import Any, NamedTuple

from qtgames.engine.snapshot import Snapshot
from qtgames.records import narration
from qtgames.records.history import KnownMoves, LogEntry, Moment, shared_length
from qtgames.records.program_notes import Note
from qtgames.records.record import Record
from qtgames.session.seat_state import GameInfo


class ReviewState(NamedTuple):
    snapshot: Snapshot[Any]
    moves: tuple[KnownMoves, ...]
    """These are the moves whose frames have been worked out so far."""
    events_so_far: tuple[LogEntry, ...]
    length: int
    title: str
    story: str
    comments: dict[int, str]
    moments: list[Moment]
    notes: tuple[Note, ...]
    is_restricted: bool
    """The game is in progress, so the viewer cannot be changed and nothing is analysed."""
    can_branch: bool
    awaited: int | None
    """This frame has been sought, and will be shown as soon as it has been worked out."""
    pace: float | None = None
    """So many frames a second are playing, or None are."""

    @property
    def frame(self) -> int:
        return self.snapshot.frame


class Review:
    def __init__(
        self, record: Record, frame: int = 0, only_viewer: int | None = None, comments_privately: bool = False
    ) -> None:
        """With `only_viewer`, nothing that this seat may not know is shown until the game is over."""
        self.record, self.info, self._history = record, GameInfo.of(record), record.history
        self.only_viewer = self._viewer = only_viewer
        self._comments_privately = comments_privately
        self._wanted, self._length = frame, record.length
        self._shown_meanwhile = len(self._history.moves)
        self._snapshot = self._history.snapshot(self.frame, self._viewer)

    @property
    def frame(self) -> int:
        """The cursor stands still until the wanted frame is worked out, since drawing the way there would delay it."""
        worked_out = len(self._history.moves)
        return self.wanted if self.wanted <= worked_out else min(self._shown_meanwhile, worked_out)

    @property
    def wanted(self) -> int:
        """An illegal move may have cut the record short since the frame was sought."""
        return min(self._wanted, self.record.length)

    def of_another_line(self, record: Record, frame: int) -> "Review":
        """Returns a review, through the same eyes, of a record that has the same set-up."""
        other, shown = copy(self), self._snapshot
        other.record, other._history, other._wanted = record, record.history, frame
        other._shown_meanwhile = len(record.history.moves)
        is_shared = shown.frame <= shared_length(record.history.moves, self._history.moves)
        other._snapshot = record.history.snapshot(other.frame, self._viewer, shown if is_shared else None)
        return other

    def program_seats(self) -> tuple[set[int], set[int]]:
        """Returns the seats whose times are worth showing, and those of them that may have a log."""
        notes = self.record.notebook.notes
        # A match between levels notes only lateness, which would not add up to their times.
        timed = {note.seat for note in notes} if self.record.seeds or not all(it.late for it in notes) else set()
        return timed, {note.seat for note in notes if note.log or not self.info.may_read(self.only_viewer, note.seat)}

    def state(self) -> ReviewState:
        record, history, frame, viewer = self.record, self._history, self.frame, self._viewer
        shown, reached = self._snapshot, history.frame(frame)
        if (frame, viewer, reached.result) != (shown.frame, shown.viewer, shown.result):
            self._snapshot = history.snapshot(frame, viewer, shown)
        late = (note for note in record.notebook.notes if note.late and note.frame == frame)
        sentences = [
            narration.what_changed(history, frame, viewer),
            *(f"{narration.lateness(self.info.about, note)}." for note in late),
            narration.ending(history, frame),
        ]
        is_restricted = self.only_viewer is not None
        return ReviewState(
            self._snapshot,
            history.known_moves(viewer),
            history.log(viewer),
            record.length,
            narration.frame_title(record, frame),
            " ".join(filter(None, sentences)),
            record.comments_for(self.only_viewer),
            history.moments(viewer),
            self.info.known_notes(record.notebook.notes, viewer),
            is_restricted,
            can_branch=not (is_restricted and self.info.has_secrets) and reached.state.result is None,
            awaited=None if self.wanted == frame else self.wanted,
        )

    def seek(self, frame: int) -> None:
        self._shown_meanwhile, self._wanted = self.frame, min(max(frame, 0), self.record.length)

    def watch_as(self, viewer: int | None) -> None:
        if self.only_viewer is None:
            self._viewer = viewer

    def set_comment(self, text: str) -> bool:
        """Comments on the frame on show, and tells whether that changed anything. Spaces alone are no comment."""
        text = text if text.strip() else ""
        if text == self.record.comments_for(self.only_viewer).get(self.frame, ""):
            return False
        self.record.set_comment(self.frame, text, self.only_viewer if self._comments_privately else None)
        return True

    def follow(self) -> None:
        """The game in progress has moved. A cursor at its end stays at its end."""
        length = self.record.length
        self._wanted, self._length = length if self._wanted == self._length else min(self._wanted, length), length
        if self._history.result:
            self.only_viewer = None
