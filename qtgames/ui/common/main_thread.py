"""A worker's news arrives in another thread, and widgets may be touched only in the main one."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid


class _Relay(QObject):
    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, callback: Callable[[], None]) -> None:
        callback()


_relay = _Relay()


def on_main_thread(callback: Callable[[], None]) -> None:
    """Has the event loop make the call. Any thread may use this, and it is what the window's workers `deliver` by."""
    if isValid(_relay):  # Qt deletes it as the app ends, while a worker may still be dying.
        _relay.posted.emit(callback)
