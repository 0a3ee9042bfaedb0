"""The engine's side of the replay viewer: a cursor over a record. It is driven by slots, and answers by signals."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot

from qtgames.engine.snapshot import Snapshot
from qtgames.records import narration
from qtgames.records.history import Moment
from qtgames.records.program_notes import Note
from qtgames.records.record import Record

_SLICE_SECONDS = 0.008
_MOVES_A_SECOND, _TURNS_A_SECOND = 1.25, 8


class Status(NamedTuple):
    frame: int
    ready: int
    """The last frame that has been worked out."""
    length: int
    pace: float | None
    """Frames a second, or None when it is paused."""
    title: str
    story: str
    comment: str
    commented: tuple[int, ...]
    moments: list[Moment]
    viewer: int | None
    is_restricted: bool
    can_branch: bool
    notes: Sequence[Note]
    """Of the whole game."""


class Replay(QObject):
    shown = Signal(object)
    """A new snapshot for the board."""
    changed = Signal(object)
    """A new status."""
    commented = Signal(int, str)
    worked_out = Signal()
    """The record's backlog is done, so its fault and warnings are known."""

    def __init__(self, record: Record, frame: int = 0, only_viewer: int | None = None) -> None:
        """With `only_viewer`, the game is in progress and nothing is shown that this seat may not know."""
        super().__init__()
        self.record, self._history = record, record.history
        self._only_viewer = self._viewer = only_viewer
        self._wanted, self._length = frame, record.length
        self._speed = 1.0
        self._player = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._player.timeout.connect(self._play_on)
        self._worker = QTimer(self, interval=1)
        self._worker.timeout.connect(self._work)
        self._worker.start()
        self.snapshot: Snapshot[Any] = self._history.snapshot(self._frame, self._viewer)

    @property
    def status(self) -> Status:
        record, history, frame = self.record, self._history, self._frame
        late = (note for note in record.notebook.notes if note.late and note.frame == frame)
        sentences = [
            narration.what_changed(history, frame, self._viewer),
            *(f"{narration.lateness(history.game.about, note)}." for note in late),
            narration.ending(history, frame),
        ]
        keeps_secrets = self._only_viewer is not None and history.game.needs_privacy(history.setup.options)
        return Status(
            frame,
            len(history.moves),
            record.length,
            self._pace if self._player.isActive() else None,
            narration.frame_title(record, frame),
            " ".join(filter(None, sentences)),
            record.comments.get(frame, ""),
            tuple(record.comments),
            history.moments(self._viewer),
            self._viewer,
            is_restricted=self._only_viewer is not None,
            can_branch=not keeps_secrets and history.frame(frame).state.result is None,
            notes=record.notebook.notes,
        )

    @Slot(int)
    def seek(self, frame: int) -> None:
        """A frame that is not worked out yet is shown as soon as it is."""
        self._player.stop()
        self._wanted = min(max(frame, 0), self.record.length)
        self._publish()

    @Slot(int)
    def step(self, frames: int) -> None:
        self.seek(self._frame + frames)

    @Slot(bool)
    def set_playing(self, playing: bool) -> None:
        self._player.stop()
        if playing:
            self._wanted = self._frame if self._frame < self.record.length else 0
            self._player.start(round(1000 / self._pace))
        self._publish()

    @Slot(float)
    def set_speed(self, speed: float) -> None:
        self._speed = speed
        self.set_playing(self._player.isActive())

    @Slot(object)
    def watch_as(self, viewer: int | None) -> None:
        if self._only_viewer is None:
            self._viewer = viewer
        self._publish()

    @Slot(str)
    def set_comment(self, text: str) -> None:
        frame, text = self._frame, text if text.strip() else ""
        if text != self.record.comments.get(frame, ""):
            self.record.comments.pop(frame, None)
            self.record.comments |= {frame: text} if text else {}
            self.commented.emit(frame, text)
            self._publish()

    @Slot()
    def follow(self) -> None:
        """The game in progress has moved. A cursor at its end stays at its end."""
        length = self.record.length
        self._wanted, self._length = length if self._wanted == self._length else min(self._wanted, length), length
        if self._history.result:
            self._only_viewer = None
        self._publish()

    @Slot()
    def close(self) -> None:
        self._player.stop()
        self._worker.stop()

    @property
    def _frame(self) -> int:
        return min(self._wanted, len(self._history.moves))

    @property
    def _pace(self) -> float:
        return self._speed * (_TURNS_A_SECOND if self._history.game.about.simultaneous else _MOVES_A_SECOND)

    def _play_on(self) -> None:
        self._wanted = min(self._frame + 1, self.record.length)
        if self._wanted == self.record.length:
            self._player.stop()
        self._publish()

    def _work(self) -> None:
        """A little at a time, between the window's events."""
        until = time.perf_counter() + _SLICE_SECONDS
        while self.record.backlog and time.perf_counter() < until:
            self.record.work_out(1)
        self._publish()
        if not self.record.backlog:
            self._worker.stop()
            self.worked_out.emit()

    def _publish(self) -> None:
        self.changed.emit(self.status)
        old, frame = self.snapshot, self._frame
        if (frame, self._viewer, self._history.frame(frame).result) != (old.frame, old.viewer, old.result):
            self.snapshot = self._history.snapshot(frame, self._viewer)
            self.shown.emit(self.snapshot)
