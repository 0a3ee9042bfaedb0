"""Keeps the list of games fresh. Summaries and thumbnails that are not cached are made in another process."""

from collections import OrderedDict
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QPixmap

from qtgames.engine.jsonread import is_quick_to_read
from qtgames.engine.problems import BadFile
from qtgames.records.library import Entry, Library, Stamped, summarise

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

    from qtgames.players.child import Child

_AT_ONCE = 12
"""So many summaries are made on the spot, if their files are small."""
_BATCH = 100
_KEPT_THUMBNAILS = 120
_IDLE_MILLISECONDS = 5000


class Librarian(QObject):
    changed = Signal()
    thumbnail_made = Signal()
    _heard = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.library = Library()
        self.entries: list[Entry] = []
        self._stale: list[Path] = []
        self._wanted: list[Path] = []
        self._tried: set[Path] = set()
        self._thumbnails: OrderedDict[Path, QPixmap] = OrderedDict()
        self._child: Child | None = None
        self._is_busy = False
        self._heard.connect(self._hear, Qt.ConnectionType.QueuedConnection)
        self._idle = QTimer(self, interval=_IDLE_MILLISECONDS, singleShot=True)
        self._idle.timeout.connect(self.close)

    @property
    def unread(self) -> int:
        return len(self._stale)

    def refresh(self) -> None:
        self.entries, self._stale = self.library.scan()
        if quick := [path for path in self._stale[:_AT_ONCE] if is_quick_to_read(path)]:
            self.library.learn({path: summarise(path) for path in quick})
            self.entries, self._stale = self.library.scan()
        self.changed.emit()
        self._ask()

    def thumbnail(self, entry: Entry) -> QPixmap | None:
        """None for now if it must be made first. A game in progress has none, since it would give secrets away."""
        path = entry.path
        if entry.is_journal or not entry.summary.game:
            return None
        if path not in self._thumbnails:
            pixmap = QPixmap()
            if not pixmap.load(str(self.library.thumbnail_path(path))):
                if path not in self._tried:
                    self._wanted = [*(other for other in self._wanted[-30:] if other != path), path]
                    QTimer.singleShot(0, self, self._ask)
                return None
            self._thumbnails[path] = pixmap
            if len(self._thumbnails) > _KEPT_THUMBNAILS:
                self._thumbnails.popitem(last=False)
        return self._thumbnails[path]

    def close(self) -> None:
        if self._child:
            self._child.stop()
        self._child, self._is_busy = None, False

    def _ask(self) -> None:
        if self._is_busy or not (self._stale or self._wanted):
            return
        from qtgames.players.child import Child  # Late, since most starts need no worker.

        self._child = self._child or Child(_serve, self._heard.emit, lambda: self._heard.emit(None))
        self._is_busy = True
        self._idle.stop()
        if self._stale:
            self._child.send(self._stale[:_BATCH])
        else:
            path = self._wanted.pop()
            self._tried.add(path)
            self._child.send((path, self.library.thumbnail_path(path)))

    def _hear(self, message: dict[Path, Stamped] | Path | None) -> None:
        self._is_busy = False
        self._idle.start()
        if message is None:
            self.close()
        elif isinstance(message, Path):
            self.thumbnail_made.emit()
            self._ask()
        else:
            self.library.learn(message)
            self.refresh()


def _serve(pipe: "Connection") -> None:
    while True:
        match pipe.recv():
            case list(paths):
                pipe.send({path: summarise(path) for path in paths})
            case (source, target):
                _make_thumbnail(source, target)
                pipe.send(source)


def _make_thumbnail(source: Path, target: Path) -> None:
    from qtgames.export.film import start_qt
    from qtgames.export.thumbnails import save_thumbnail
    from qtgames.records.reading import load_record

    start_qt()
    with suppress(BadFile):  # Opening the game will say what is wrong with it.
        save_thumbnail(load_record(str(source)), target)
