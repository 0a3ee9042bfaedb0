"""Chores that nobody waits for, done one at a time, and in another process if they are heavy."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from qtgames.engine.problems import BadFile
from qtgames.players.child import Child
from qtgames.ui import errands

_PATIENCE_MILLISECONDS = 100


class _Chore(NamedTuple):
    work: Callable[[], Any]
    on_done: Callable[[Any], object]
    is_heavy: bool


class Clerk(QObject):
    _heard = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: dict[Hashable, _Chore] = {}
        self._away: _Chore | None = None
        self._child: Child | None = None
        self._heard.connect(self._hear, Qt.ConnectionType.QueuedConnection)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._begin_next)

    @property
    def is_idle(self) -> bool:
        return not (self._waiting or self._away)

    def ask(self, topic: Hashable, work: Callable[[], Any], on_done: Callable[[Any], object], is_heavy: bool) -> None:
        """It replaces a waiting chore on the same topic. `on_done` gets the result, or the BadFile that was raised."""
        self._waiting[topic] = _Chore(work, on_done, is_heavy)
        self._timer.start(0)

    def close(self) -> None:
        self._waiting.clear()
        self._away = None
        if self._child:
            self._child.stop()
            self._child = None

    def _begin_next(self) -> None:
        if self._away or not self._waiting:
            return
        topic = next(iter(self._waiting))
        if self._waiting[topic].is_heavy and QGuiApplication.mouseButtons():
            self._timer.start(_PATIENCE_MILLISECONDS)  # Sending it would cost a drag a few frames.
            return
        chore = self._away = self._waiting.pop(topic)
        if chore.is_heavy:
            self._child = self._child or Child(errands.serve_gently, self._heard.emit, lambda: self._heard.emit(None))
            self._child.send(partial(errands.without_progress, chore.work))
            return
        try:
            self._hear((chore.work(),))
        except BadFile as error:
            self._hear(error)
        finally:
            self._away = None

    def _hear(self, message: tuple[Any] | BadFile | None) -> None:
        chore, self._away = self._away, None
        if message is None:
            self._child, message = None, errands.DIED
        if chore:
            self._timer.start(0)
            chore.on_done(message[0] if isinstance(message, tuple) else message)
