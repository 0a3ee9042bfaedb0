"""A replay is the engine's side of the viewer. It is driven by slots, and answers by signals."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot

from qtgames.session.review import Review

_SLICE_SECONDS = 0.008
_MOVES_A_SECOND, _TURNS_A_SECOND = 1.25, 8


class Replay(QObject):
    changed = Signal(object)
    """The viewer should show this ReviewState."""
    commented = Signal(int, str)
    worked_out = Signal()
    """The record's backlog is done, so its fault and warnings are known."""

    def __init__(self, review: Review) -> None:
        super().__init__()
        self.review, self._record = review, review.record
        self._speed = 1.0
        self._play_timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._play_timer.timeout.connect(self._play_on)
        self._backlog_timer = QTimer(self, interval=1)
        self._backlog_timer.timeout.connect(self._work_on_backlog)
        self._backlog_timer.start()

    @Slot(int)
    def seek(self, frame: int) -> None:
        self._play_timer.stop()
        self.review.seek(frame)
        self._publish()

    @Slot(int)
    def step(self, frames: int) -> None:
        self.seek(self.review.frame + frames)

    @Slot(bool)
    def set_playing(self, playing: bool) -> None:
        self._play_timer.stop()
        if playing:
            self.review.seek(self.review.frame if self.review.frame < self._record.length else 0)
            self._play_timer.start(round(1000 / self._pace))
        self._publish()

    @Slot(float)
    def set_speed(self, speed: float) -> None:
        self._speed = speed
        self.set_playing(self._play_timer.isActive())

    @Slot(object)
    def watch_as(self, viewer: int | None) -> None:
        self.review.watch_as(viewer)
        self._publish()

    @Slot(str)
    def set_comment(self, text: str) -> None:
        if self.review.set_comment(text):
            self.commented.emit(self.review.frame, text if text.strip() else "")
            self._publish()

    @Slot()
    def follow(self) -> None:
        self.review.follow()
        self._publish()

    @Slot()
    def close(self) -> None:
        self._play_timer.stop()
        self._backlog_timer.stop()

    @property
    def _pace(self) -> float:
        return self._speed * (_TURNS_A_SECOND if self.review.info.about.continuous else _MOVES_A_SECOND)

    def _play_on(self) -> None:
        wanted = self.review.frame + 1
        self.review.seek(wanted)
        if wanted >= self._record.length:
            self._play_timer.stop()
        self._publish()

    def _work_on_backlog(self) -> None:
        """Works out a few frames at a time, between the window's events."""
        until = time.perf_counter() + _SLICE_SECONDS
        while self._record.backlog and time.perf_counter() < until:
            self._record.work_out(1)
        self._publish()
        if not self._record.backlog:
            self._backlog_timer.stop()
            self.worked_out.emit()

    def _publish(self) -> None:
        self.changed.emit(self.review.state()._replace(pace=self._pace if self._play_timer.isActive() else None))
