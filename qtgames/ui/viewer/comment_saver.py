"""Saves comments as they are typed: into the record's own file if it can, and otherwise into a copy in the library."""

import os
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from qtgames.files.problems import BadFile
from qtgames.records.comments import save_comments
from qtgames.records.library import Library
from qtgames.records.record import SUFFIX, Record

_PAUSE_MILLISECONDS = 1200


class CommentSaver(QObject):
    saved = Signal(str)
    """Where, in words."""
    failed = Signal(object)

    def __init__(self, record: Record, path: Path | None, library: Library, parent: QObject) -> None:
        """`path` is None for a game that ships with the app."""
        super().__init__(parent)
        self._record, self._path, self._library = record, path, library
        self._moves = record.original.get("moves")
        self._edits: dict[int, str] = {}
        self._has_failed = False
        self._timer = QTimer(self, interval=_PAUSE_MILLISECONDS, singleShot=True)
        self._timer.timeout.connect(self.flush)

    def note(self, frame: int, text: str) -> None:
        self._edits[frame] = text
        self._timer.start()

    def move_to(self, path: Path) -> None:
        """The record has been saved whole at `path`, which is its file from now on."""
        self._moves = self._record.to_json()["moves"]
        self._settle(path)

    def flush(self) -> None:
        self._timer.stop()
        if not self._edits:
            return
        try:
            if path := self._save_in_place():
                self._settle(path)
            else:
                self.move_to(self._save_copy())
        except BadFile as error:
            self.saved.emit("Not saved. Try Share, then Save as.")
            if not self._has_failed:
                self.failed.emit(error)
            self._has_failed = True

    def _settle(self, path: Path) -> None:
        self._path, self._edits = path, {}
        self.saved.emit("Saved in your library." if path.parent == self._library.folder else f"Saved in {path.name}.")

    def _save_in_place(self) -> Path | None:
        if self._path is None or not os.access(self._path, os.W_OK):
            return None
        try:
            save_comments(self._path, self._moves, self._edits)
        except BadFile:
            return None
        return self._path

    def _save_copy(self) -> Path:
        path = self._library.new_path(self._record.history.game.about.name, SUFFIX)
        self._record.save(path)
        return path
