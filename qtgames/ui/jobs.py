"""Long work in a process of its own, behind a progress dialog that can cancel it."""

import copyreg
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from types import MappingProxyType
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from qtgames.board.widgets import label
from qtgames.engine.jsonread import is_quick_to_read
from qtgames.engine.problems import BadFile
from qtgames.players.child import Child
from qtgames.ui import dialogs

_STEPS = 1000

Report = Callable[[float], None]
Work = Callable[[Report], Any]
"""It must be picklable. It reports the share that it has done, and may raise BadFile."""


class Job(QProgressDialog):
    _heard = Signal(object)

    def __init__(self, parent: QWidget, text: str, work: Work, on_done: Callable[[Any], object]) -> None:
        super().__init__(parent, minimum=0, maximum=0, autoClose=False, autoReset=False)
        self._parent, self._on_done = parent, on_done
        self._is_over = False
        self.setWindowTitle("Working")
        self.setLabel(label(text, wrap=True))
        self.setMinimumWidth(360)
        self._heard.connect(self._hear, Qt.ConnectionType.QueuedConnection)
        self.canceled.connect(self._end)
        self.rejected.connect(self._end)
        died = BadFile.because("the process that was doing the work stopped unexpectedly")
        self._child = Child(_serve, self._heard.emit, lambda: self._heard.emit(died))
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
            dialogs.tell_of(self._parent, message)
        elif isinstance(message, tuple):
            self._on_done(*message)

    def _end(self) -> None:
        self._is_over = True
        self._child.stop()
        self.reset()
        self.hide()
        self.deleteLater()


def _serve(pipe: Connection) -> None:
    work = pipe.recv()
    try:
        pipe.send((work(lambda share: pipe.send(float(share))),))
    except BadFile as error:
        pipe.send(error)
    pipe.recv()  # Stay until stopped, so that an exit always means a fault.


def _without_progress(function: Callable[[], Any], report: Report) -> Any:
    return function()


def read_file(
    parent: QWidget, path: Path, reader: Callable[[], Any], on_done: Callable[[Any], object], is_slow: bool = False
) -> None:
    """Call `reader` here if the file is small, and otherwise as a job."""
    if is_slow or not is_quick_to_read(path):
        Job(parent, f"Opening {path.name}…", partial(_without_progress, reader), on_done)
        return
    try:
        found = reader()
    except BadFile as error:
        dialogs.tell_of(parent, error)
    else:
        on_done(found)


def _read_only(mapping: dict[Any, Any]) -> MappingProxyType[Any, Any]:
    return MappingProxyType(mapping)


# States hold read-only mappings, which must cross between processes too.
copyreg.pickle(MappingProxyType, lambda proxy: (_read_only, (dict(proxy),)))
