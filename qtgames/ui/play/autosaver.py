"""When a game in the window is written, and what happens if that fails."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from qtgames.files.problems import BadFile
from qtgames.records.game_store import GameStore
from qtgames.records.record import Record
from qtgames.ui.common import dialogs, exporting, settings

_PAUSE_MILLISECONDS = 400


class GameAutosaver(QObject):
    failed = Signal(object)

    def __init__(self, record: Record, keeper: GameStore, screen: QWidget) -> None:
        super().__init__(screen)
        self._record, self._keeper, self._screen = record, keeper, screen
        self.is_behind = False
        self._timer = QTimer(self, interval=_PAUSE_MILLISECONDS, singleShot=True)
        self._timer.timeout.connect(self.keep_fully)

    def keep(self) -> None:
        comments = self._record.comments
        for frame in [frame for frame in comments if frame > self._record.length]:
            del comments[frame]  # Its move has been undone.
        self._attempt(self._keeper.keep)
        if self._record.history.result:
            self.keep_soon()  # Filing can wait until the last move has been drawn.

    def keep_soon(self) -> None:
        self._timer.start()

    def keep_fully(self) -> None:
        self._timer.stop()
        self._attempt(self._keeper.keep)
        if self._record.history.result:
            self._attempt(self._keeper.file)

    def catch_up_or_ask(self, then: Callable[[], None]) -> None:
        def saved(path: Path) -> None:
            settings.note_recent(path)
            then()

        self.keep_fully()
        if self.is_behind:
            text = "Its last moves could not be written to your library. Save it somewhere else?"
            choices = {"Save as…": lambda: exporting.save_as(self._screen, self._record, saved), "Leave it": then}
            dialogs.offer(self._screen, "This game is not kept", text, choices, "Cancel")
        else:
            then()

    def close(self) -> None:
        if self._timer.isActive() or self.is_behind:
            self.keep_fully()
        self._keeper.close()

    def _attempt(self, keeping: Callable[[], None]) -> None:
        try:
            keeping()
            self.is_behind = False
        except BadFile as error:
            self.is_behind = True
            self.failed.emit(error)
