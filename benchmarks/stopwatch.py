"""Timing the real window: all the work that its process does for each frame, up to handing it to the display."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from qtgames.ui.shell.window import Window
from qtgames_designer import plugin


def open_window() -> Window:
    """Its board has 1600×900 points."""
    application = QApplication(["qtgames"])
    print(f"  on Qt's {application.platformName()} platform")
    window = Window(plugin)
    window.resize(1600 + 316, 900 + window.menuBar().sizeHint().height())
    window.show()
    QTest.qWaitForWindowExposed(window)
    return window


class Stopwatch(QObject):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self.frames: list[float] = []
        """In milliseconds."""
        self._busy, self._painted = 0.0, False
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self._painted |= event.type() == QEvent.Type.Paint
        return False

    def do(self, act: Callable[[], object], then_wait: float = 0) -> None:
        until = time.perf_counter() + then_wait
        self._time(act)
        while time.perf_counter() < until:
            self._time(QApplication.processEvents)
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # As the real event loop would.
            time.sleep(0.001)

    def answer(self, act: Callable[[], object]) -> float:
        """Milliseconds from an act to the end of the frame that shows it, which is not counted among `frames`."""
        began, frames = time.perf_counter(), len(self.frames)
        self._time(act)
        while len(self.frames) == frames:
            assert time.perf_counter() < began + 10, "nothing was drawn"
            self._time(QApplication.processEvents)
        self.frames.pop()
        return 1000 * (time.perf_counter() - began)

    def _time(self, work: Callable[[], object]) -> None:
        began = time.perf_counter()
        work()
        self._busy += time.perf_counter() - began
        if self._painted:
            self.frames.append(1000 * self._busy)
            self._busy, self._painted = 0.0, False
