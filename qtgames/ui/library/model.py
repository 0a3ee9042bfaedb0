"""Keeps the list of games fresh. Summaries and thumbnails that are not cached are made in another process."""

from collections import OrderedDict
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QPixmap

from qtgames.files.json_reader import is_quick_to_read
from qtgames.files.problems import BadFile
from qtgames.records.library import Entry, Library, Stamped, summarise
from qtgames.ui.common.main_thread import on_main_thread

if TYPE_CHECKING:
    from qtgames.tasks.worker import Worker

_AT_ONCE = 12
"""So many summaries are made on the spot, if their files are small."""
_BATCH = 100
_KEPT_THUMBNAILS = 120
_IDLE_MILLISECONDS = 5000


class LibraryModel(QObject):
    changed = Signal()
    thumbnail_made = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.library = Library()
        self.entries: list[Entry] = []
        self._stale: list[Path] = []
        self._wanted: list[Path] = []
        self._tried: set[Path] = set()
        self._thumbnails: OrderedDict[Path, QPixmap] = OrderedDict()
        self._worker: Worker[None] | None = None
        self._is_busy = False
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
        if self._worker:
            self._worker.stop()
        self._worker, self._is_busy = None, False

    def _ask(self) -> None:
        if self._is_busy or not (self._stale or self._wanted):
            return
        from qtgames.tasks.worker import Worker  # Late, since most starts need no worker.

        self._worker = self._worker or Worker(lambda error: self.close(), deliver=on_main_thread)
        self._is_busy = True
        self._idle.stop()
        if self._stale:
            self._worker.run(partial(_summarise_all, self._stale[:_BATCH]), self._take_summaries)
        else:
            path = self._wanted.pop()
            self._tried.add(path)
            self._worker.run(partial(_make_thumbnail, path, self.library.thumbnail_path(path)), self._take_thumbnail)

    def _take_summaries(self, summaries: dict[Path, Stamped]) -> None:
        self._is_busy = False
        self._idle.start()
        self.library.learn(summaries)
        self.refresh()

    def _take_thumbnail(self, _: None) -> None:
        self._is_busy = False
        self._idle.start()
        self.thumbnail_made.emit()
        self._ask()


def _summarise_all(paths: list[Path]) -> dict[Path, Stamped]:
    return {path: summarise(path) for path in paths}


def _make_thumbnail(source: Path, target: Path) -> None:
    from qtgames.export.frames import start_qt
    from qtgames.export.thumbnails import save_thumbnail
    from qtgames.records.record_reader import load_record

    start_qt()
    with suppress(BadFile):  # Opening the game will say what is wrong with it.
        save_thumbnail(load_record(str(source)), target)
