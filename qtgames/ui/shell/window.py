"""The main window: a pile of screens with Home at the bottom."""

import platform
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer, qVersion
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QMessageBox, QStackedWidget

from qtgames import __version__
from qtgames.board.theme import Theme
from qtgames.records.design_folders import autosaves
from qtgames.ui.common import designer_plugin, dialogs, settings
from qtgames.ui.common.actions import action
from qtgames.ui.common.screen import Screen
from qtgames.ui.home.screen import HomeScreen
from qtgames.ui.library.model import LibraryModel
from qtgames.ui.shell.appearance import Appearance
from qtgames.ui.shell.menus import MenuBar

if TYPE_CHECKING:
    from qtgames.ui.arena.routes import Usher
    from qtgames.ui.play.routes import Navigator
    from qtgames.ui.shell.file_routes import Opener


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.screens: list[Screen] = []
        self.appearance = Appearance(self)
        self.library_model = LibraryModel(self)
        self._pile = QStackedWidget()
        self.setCentralWidget(self._pile)
        self.home = HomeScreen(self.library_model, self.theme)
        self.home.setup_wanted.connect(lambda game: self.navigator.set_up(game))
        self.home.rules_wanted.connect(lambda game: self.navigator.show_rules(game))
        self.home.library_wanted.connect(lambda: self.navigator.show_library())
        self.home.example_wanted.connect(lambda game: self.opener.open_example(game))
        self.home.entry_chosen.connect(lambda entry: self.opener.open_entry(entry))
        self.home.file_wanted.connect(lambda: self.opener.browse())
        self.home.designer_wanted.connect(lambda: self.designer.show_start_screen())
        self.home.arena_wanted.connect(lambda: self.usher.show_arena())
        self._menu_bar = MenuBar(self)
        self.push(self.home)
        self.appearance.changed.connect(self._retheme)
        self.addAction(action(self, "Escape", self._escape, "Esc"))
        self.setAcceptDrops(True)
        self.setMinimumSize(900, 560)
        if not self.restoreGeometry(QByteArray.fromHex(settings.recall("window", "").encode(errors="ignore"))):
            self.resize(self.screen().availableSize().boundedTo(QSize(1280, 800)))
        if autosaves():
            QTimer.singleShot(0, self, lambda: self.designer.offer_recovery())

    # The other screens are loaded when first wanted, so that Home is up sooner.

    @cached_property
    def navigator(self) -> "Navigator":
        from qtgames.ui.play.routes import Navigator

        return Navigator(self)

    @cached_property
    def opener(self) -> "Opener":
        from qtgames.ui.shell.file_routes import Opener

        return Opener(self)

    @cached_property
    def usher(self) -> "Usher":
        from qtgames.ui.arena.routes import Usher

        return Usher(self)

    @cached_property
    def designer(self) -> designer_plugin.Designer:
        return designer_plugin.load(self)

    @property
    def theme(self) -> Theme:
        return self.appearance.theme

    @property
    def front(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.front.leave()
        self.screens.append(screen)
        self._pile.addWidget(screen)
        screen.back_wanted.connect(self.go_back)
        screen.menus_changed.connect(self._menu_bar.fill)
        screen.title_changed.connect(self._show_title)
        self._bring_forward()

    def go_back(self) -> None:
        self.go_down_to(max(len(self.screens) - 1, 1))

    def go_home(self) -> None:
        self.go_down_to(1)

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def report_exception(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        report = "".join(traceback.format_exception(kind, error, trace))
        print(report, file=sys.stderr)
        for screen in self.screens:
            with suppress(Exception):  # The fault may lie in one screen's saving, and the others still need theirs.
                screen.keep_safe()
        if not self.findChildren(QMessageBox, dialogs.FAULT):  # A fault in painting would open one box after another.
            cause = traceback.format_exception_only(kind, error)[-1].strip()[:300]
            system = (
                f"qtgames {__version__}, Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}"
            )
            dialogs.tell_of_fault(self, cause, f"{system}\n{report}")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for file in [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()][:1]:
            QTimer.singleShot(0, self, partial(self.opener.open_file, file))  # So as not to hold up the drag's source.

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        is_back = event.type() == QEvent.Type.ActivationChange and self.isActiveWindow()
        if is_back and self.front.lists_games:  # Another copy may have played meanwhile.
            self.library_model.refresh()

    def shut_down(self) -> None:
        """Close without asking. Unsaved work is offered at the next start."""
        self.close_screens(keep=1)
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if any(screen.has_unsaved_work for screen in self.screens):
            event.ignore()
            self._settle_above(1, self.close)
            return
        settings.remember("window", bytes(self.saveGeometry().toHex().data()).decode())
        for dialog in self.findChildren(QDialog):
            dialog.reject()  # This cancels a job.
        self.close_screens(keep=1)
        self.library_model.close()

    def drop_front(self, kind: type[Screen]) -> None:
        if isinstance(self.front, kind):
            self.close_screens(keep=len(self.screens) - 1)

    def go_down_to(self, depth: int) -> None:
        self._settle_above(depth, partial(self._uncover, depth))

    def close_screens(self, keep: int) -> None:
        while len(self.screens) > keep:
            screen = self.screens.pop()
            for dialog in screen.findChildren(QDialog):
                dialog.reject()  # This cancels a job.
            screen.finish()
            self._pile.removeWidget(screen)
            screen.deleteLater()

    def _settle_above(self, depth: int, then: Callable[[], object]) -> None:
        """Ask about each screen's unsaved work in turn, and close that screen once it is answered for."""
        unsaved = [screen for screen in self.screens[depth:] if screen.has_unsaved_work]
        if not unsaved:
            then()
            return

        def go_on() -> None:
            self._uncover(self.screens.index(unsaved[-1]))
            self._settle_above(depth, then)

        if not any(box.isVisible() for box in unsaved[-1].findChildren(QMessageBox)):
            unsaved[-1].ask_to_save(go_on)

    def _uncover(self, depth: int) -> None:
        self.close_screens(keep=depth)
        self._bring_forward()

    def _bring_forward(self) -> None:
        self._pile.setCurrentWidget(self.front)
        self._show_title()
        self._menu_bar.fill()
        self.front.enter()

    def _show_title(self) -> None:
        title = " ".join(self.front.title.split()).replace("[*]", "[*][*]")  # Qt gives [*] a meaning.
        self.setWindowTitle(f"{title} – qtgames" if title else "qtgames")

    def _retheme(self, theme: Theme) -> None:
        for screen in self.screens:
            screen.set_theme(theme)

    def _escape(self) -> None:
        if self.front.escape():
            return
        if self.front.is_board or self.isFullScreen():
            self.toggle_full_screen()
        else:
            self.go_back()
