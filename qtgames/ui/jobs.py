"""Long work in a process of its own, behind a progress dialog that can cancel it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from qtgames.board.widgets import label
from qtgames.engine.jsonread import is_quick_to_read
from qtgames.engine.problems import BadFile
from qtgames.players.child import Child
from qtgames.ui import dialogs, errands

_STEPS = 1000


class Job(QProgressDialog):
    _heard = Signal(object)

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
        self._heard.connect(self._hear, Qt.ConnectionType.QueuedConnection)
        self.canceled.connect(self._end)
        self.rejected.connect(self._end)
        self._child = Child(errands.serve, self._heard.emit, lambda: self._heard.emit(errands.DIED))
        self._child.send(work)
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
        self._child.stop()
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
