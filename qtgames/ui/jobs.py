"""Long work in a process of its own, behind a progress dialog that can cancel it."""

import atexit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from qtgames.board.widgets import label
from qtgames.engine.jsonread import is_quick_to_read
from qtgames.engine.problems import BadFile
from qtgames.players.child import Child
from qtgames.ui import dialogs, errands

_STEPS = 1000
_REST_MILLISECONDS = 1000


class _Runner(QObject):
    """A process for one job."""

    heard = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.has_died = False
        self.child = Child(errands.serve_prepared, self.heard.emit, self._note_death)

    def _note_death(self) -> None:
        self.has_died = True
        self.heard.emit(errands.DIED)


_spare: list[_Runner] = []


def keep_one_ready() -> None:
    """From now on a process waits for the next job, since starting one takes longer than most jobs do."""
    _spare[:] = _spare or [_Runner()]


@atexit.register
def _stop_spare() -> None:
    """Otherwise its death would be reported to an object that Qt has already deleted."""
    for runner in _spare:
        runner.child.stop()


class Job(QProgressDialog):
    def __init__(
        self,
        parent: QWidget,
        text: str,
        work: errands.Work,
        on_done: Callable[[Any], object],
        failure: str = dialogs.UNUSABLE,
    ) -> None:
        super().__init__(parent, minimum=0, maximum=0, autoClose=False, autoReset=False)
        self._parent, self._on_done, self._failure = parent, on_done, failure
        self._is_over = False
        self.setWindowTitle("Working")
        self.setLabel(label(text, wrap=True))
        self.setMinimumWidth(360)
        self.canceled.connect(self._end)
        self.rejected.connect(self._end)
        self._replaces_spare = bool(_spare)
        self._runner = spare if _spare and not (spare := _spare.pop()).has_died else _Runner()
        self._runner.heard.connect(self._hear, Qt.ConnectionType.QueuedConnection)
        self._runner.child.send(work)
        self.show()

    def _hear(self, message: object) -> None:
        if self._is_over:
            return
        if isinstance(message, float):
            self.setMaximum(_STEPS)
            self.setValue(round(message * _STEPS))
            return
        self._end()
        if isinstance(message, BadFile):
            dialogs.tell_of(self._parent, message, self._failure)
        elif isinstance(message, tuple):
            self._on_done(*message)

    def _end(self) -> None:
        self._is_over = True
        self._runner.child.stop()
        if self._replaces_spare:
            QTimer.singleShot(_REST_MILLISECONDS, keep_one_ready)
        self.reset()
        self.hide()
        self.deleteLater()


def run(
    parent: QWidget,
    text: str,
    work: Callable[[], Any],
    on_done: Callable[[Any], object],
    is_slow: bool,
    failure: str = dialogs.UNUSABLE,
) -> None:
    """Call `work` as a job if it is slow, and otherwise here. A BadFile is told, under the title `failure`."""
    if is_slow:
        Job(parent, text, partial(errands.without_progress, work), on_done, failure)
        return
    try:
        found = work()
    except BadFile as error:
        dialogs.tell_of(parent, error, failure)
    else:
        on_done(found)


def read_file(
    parent: QWidget, path: Path, reader: Callable[[], Any], on_done: Callable[[Any], object], is_slow: bool = False
) -> None:
    run(parent, f"Opening {path.name}…", reader, on_done, is_slow or not is_quick_to_read(path))
