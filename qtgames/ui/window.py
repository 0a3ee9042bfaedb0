"""The main window: a pile of screens with Home at the bottom."""

import sys
import traceback
from functools import partial
from pathlib import Path
from random import Random
from types import TracebackType

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMessageBox, QStackedWidget

from qtgames import __version__
from qtgames.board.theme import Theme
from qtgames.engine.problems import BadFile
from qtgames.players.seating import Seating
from qtgames.records.history import History
from qtgames.records.keeper import Claimed, Keeper
from qtgames.records.record import Record
from qtgames.ui import dialogs, exporting, settings
from qtgames.ui.actions import action
from qtgames.ui.home import HomeScreen
from qtgames.ui.jobs import Job
from qtgames.ui.librarian import Librarian
from qtgames.ui.library_screen import LibraryScreen
from qtgames.ui.menus import MenuBar
from qtgames.ui.opener import Opener, note_recent
from qtgames.ui.play import PlayScreen
from qtgames.ui.rules_page import RulesScreen
from qtgames.ui.screen import Screen
from qtgames.ui.setup import BranchScreen, SetupScreen, StartScreen
from qtgames.ui.style import Appearance


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self._screens: list[Screen] = []
        self._has_told_of_keeping = False
        self.appearance = Appearance(self)
        self.librarian = Librarian(self)
        self.opener = Opener(self)
        self._menu_bar = MenuBar(self)
        self._pile = QStackedWidget()
        self.setCentralWidget(self._pile)
        self.home = HomeScreen(self.librarian, self.theme)
        self.home.setup_wanted.connect(self.set_up)
        self.home.rules_wanted.connect(self.show_rules)
        self.home.example_wanted.connect(self.opener.open_example)
        self.home.entry_chosen.connect(self.opener.open_entry)
        self.home.library_wanted.connect(self.show_library)
        self.home.file_wanted.connect(self.opener.browse)
        self.push(self.home)
        self.appearance.changed.connect(self._retheme)
        self.addAction(action(self, "Escape", self._escape, "Esc"))
        self.setAcceptDrops(True)
        self.setMinimumSize(900, 560)
        if not self.restoreGeometry(QByteArray.fromHex(settings.recall("window", "").encode(errors="ignore"))):
            self.resize(self.screen().availableSize().boundedTo(QSize(1280, 800)))

    @property
    def theme(self) -> Theme:
        return self.appearance.theme

    @property
    def front(self) -> Screen:
        return self._screens[-1]

    def push(self, screen: Screen) -> None:
        if self._screens:
            self.front.leave()
        self._screens.append(screen)
        self._pile.addWidget(screen)
        screen.back_wanted.connect(self.go_back)
        screen.menus_changed.connect(self._menu_bar.fill)
        self._bring_forward()

    def go_back(self) -> None:
        self._go_down_to(max(len(self._screens) - 1, 1))

    def go_home(self) -> None:
        self._go_down_to(1)

    def return_to_game(self, journal: Path) -> bool:
        """Whether that game is being played in this window."""
        for place, screen in enumerate(self._screens):
            if isinstance(screen, PlayScreen) and screen.keeper.journal_path == journal:
                self._go_down_to(place + 1)
                return True
        return False

    def set_up(self, game: str) -> SetupScreen:
        screen = SetupScreen(game, self.theme)
        self._push_setup(screen)
        return screen

    def set_up_branch(self, record: Record, frame: int, is_secret: bool) -> None:
        self._push_setup(BranchScreen(record.history.branch(frame), not is_secret, self.theme))

    def start(self, history: History, seating: Seating) -> PlayScreen:
        return self.play(Record(history, seating.names), seating)

    def play(self, record: Record, seating: Seating, resumed: Claimed | None = None) -> PlayScreen:
        """In place of all but Home. A game that this closes can be continued from there."""
        self._close_screens(keep=1)
        screen = PlayScreen(
            record, seating, Keeper(self.librarian.library, record, seating.to_json(), resumed), self.theme
        )
        screen.rules_wanted.connect(self.show_rules)
        screen.rematch_wanted.connect(partial(self._play_again, record.history, seating))
        screen.review_wanted.connect(partial(self.opener.review, screen))
        screen.save_wanted.connect(lambda: exporting.save_as(screen, record, note_recent))
        screen.keeping_failed.connect(self._tell_of_keeping)
        self.push(screen)
        screen.keep()
        return screen

    def show_rules(self, game: str) -> None:
        self._drop_front(RulesScreen)
        self.push(RulesScreen(game, self.theme))

    def show_library(self) -> None:
        self._drop_front(LibraryScreen)
        screen = LibraryScreen(self.librarian, self.theme)
        screen.entry_chosen.connect(self.opener.open_entry)
        self.push(screen)

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def report_exception(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        report = "".join(traceback.format_exception(kind, error, trace))
        print(report, file=sys.stderr)
        if not self.findChildren(QMessageBox):  # A fault in painting would otherwise open one box after another.
            text = (
                "Something went wrong inside qtgames. Each move was saved as it was made. The details say what failed."
            )
            dialogs.tell(self, "Unexpected error", text, f"qtgames {__version__}\n{report}")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for file in [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()][:1]:
            QTimer.singleShot(0, self, partial(self.opener.open_file, file))  # So as not to hold up the drag's source.

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        is_back = event.type() == QEvent.Type.ActivationChange and self.isActiveWindow()
        if is_back and isinstance(self.front, HomeScreen | LibraryScreen):  # Another copy may have played meanwhile.
            self.librarian.refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        settings.remember("window", bytes(self.saveGeometry().toHex().data()).decode())
        for job in self.findChildren(Job):
            job.reject()
        self._close_screens(keep=1)
        self.librarian.close()

    def _push_setup(self, screen: StartScreen) -> None:
        screen.start_wanted.connect(self.start)
        screen.rules_wanted.connect(self.show_rules)
        self._drop_front(StartScreen)
        self.push(screen)

    def _play_again(self, history: History, seating: Seating) -> None:
        game, setup = history.game, history.setup
        self.start(History(game, game.deal(setup.options, setup.content, Random())), seating.swapped())

    def _tell_of_keeping(self, error: BadFile) -> None:
        if not self._has_told_of_keeping:
            self._has_told_of_keeping = True
            advice = "You can play on. To keep the game, choose File, then Save as, and pick another folder."
            dialogs.tell(self, "Games are not being kept", f"{dialogs.describe(error)}\n\n{advice}")

    def _drop_front(self, kind: type[Screen]) -> None:
        if isinstance(self.front, kind):
            self._close_screens(keep=len(self._screens) - 1)

    def _go_down_to(self, depth: int) -> None:
        self._close_screens(keep=depth)
        self._bring_forward()

    def _close_screens(self, keep: int) -> None:
        while len(self._screens) > keep:
            screen = self._screens.pop()
            for job in screen.findChildren(Job):
                job.reject()
            screen.finish()
            self._pile.removeWidget(screen)
            screen.deleteLater()

    def _bring_forward(self) -> None:
        self._pile.setCurrentWidget(self.front)
        title = " ".join(self.front.title.split()).replace("[*]", "[*][*]")  # Qt gives [*] a meaning.
        self.setWindowTitle(f"{title} – qtgames" if title else "qtgames")
        self._menu_bar.fill()
        self.front.enter()

    def _retheme(self, theme: Theme) -> None:
        for screen in self._screens:
            screen.set_theme(theme)

    def _escape(self) -> None:
        if self.front.is_board or self.isFullScreen():
            self.toggle_full_screen()
        else:
            self.go_back()
