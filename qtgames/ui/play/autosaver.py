"""The autosaver decides when a game in the window is written, and what happens if that fails."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from qtgames.files.problems import BadFile
from qtgames.records.game_store import GameStore
from qtgames.records.record import Record
from qtgames.ui.common import dialogs, exporting, settings

_PAUSE_MILLISECONDS = 400
_CHECK_MILLISECONDS = 2000


class GameAutosaver(QObject):
    failed = Signal(object)

    def __init__(self, record: Record, store: GameStore, screen: QWidget) -> None:
        super().__init__(screen)
        self._record, self.store, self._screen = record, store, screen
        self._trouble: BadFile | None = None
        self._timer = QTimer(self, interval=_PAUSE_MILLISECONDS, singleShot=True)
        self._timer.timeout.connect(self.keep_safe)
        # A sync tool may put an older copy in the journal's place while nobody moves.
        self._checker = QTimer(self, interval=_CHECK_MILLISECONDS)
        self._checker.timeout.connect(self._check_journal)
        self._checker.start()

    def keep(self) -> None:
        self._write(files=False)
        if self._record.history.result:
            self.keep_soon()  # Filing can wait until the last move has been drawn.

    def keep_soon(self) -> None:
        if not self._timer.isActive():  # Starting it again would put the save off for as long as someone types.
            self._timer.start()

    def keep_safe(self) -> None:
        self._write(files=True)

    def catch_up(self) -> bool:
        self._write(files=self._timer.isActive() or self._trouble is not None, is_quiet=True)
        return not (self._trouble and self._record.history.moves)

    def ask_to_save(self, then: Callable[[], None]) -> None:
        def saved(path: Path) -> None:
            settings.note_recent(path)
            then()

        text = "Its last moves could not be written to your library. Save it somewhere else?"
        choices = {"Save as…": lambda: exporting.save_as(self._screen, self._record, saved), "Leave it": then}
        dialogs.offer(self._screen, "This game is not kept", text, choices, "Cancel")

    def close(self) -> None:
        self.catch_up()
        self._checker.stop()
        self.store.close()

    def _check_journal(self) -> None:
        if not self._trouble:
            self._write(files=False)

    def _write(self, files: bool, is_quiet: bool = False) -> None:
        """With `files`, a finished game also goes into the library, which makes up for a journal that failed."""
        if files:
            self._timer.stop()
        for write in [self.store.keep, self.store.file] if files and self._record.history.result else [self.store.keep]:
            try:
                write()
                self._trouble = None
            except BadFile as error:
                self._trouble = error
        if self._trouble and not is_quiet:
            self.failed.emit(self._trouble)
