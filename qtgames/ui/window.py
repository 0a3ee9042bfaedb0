"""The main window: a pile of screens with Home at the bottom, and the menus of the one on top."""

import sys
import traceback
from functools import partial
from random import Random
from types import TracebackType

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMessageBox, QStackedWidget

from qtgames import __version__, games
from qtgames.board.theme import Theme
from qtgames.players.seating import Seating
from qtgames.records.history import History
from qtgames.ui import dialogs, settings
from qtgames.ui.actions import SEPARATOR, Entry, Submenu, action, fill_menu, one_of
from qtgames.ui.home import HomeScreen
from qtgames.ui.play import PlayScreen
from qtgames.ui.rules_page import RulesScreen
from qtgames.ui.screen import Screen
from qtgames.ui.setup import SetupScreen
from qtgames.ui.style import MODES, Appearance

_Keys = QKeySequence.StandardKey
_MENUS = ("&File", "&Game", "&Board", "&View", "&Help")


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.appearance = Appearance(self)
        self._screens: list[Screen] = []
        self._pile = QStackedWidget()
        self.setCentralWidget(self._pile)
        self._menus = {title: self.menuBar().addMenu(title) for title in _MENUS}
        self._make_actions()
        self.home = HomeScreen(self.theme)
        self.home.setup_wanted.connect(self.set_up)
        self.home.rules_wanted.connect(self.show_rules)
        self.push(self.home)
        self.appearance.changed.connect(self._retheme)
        self.setMinimumSize(900, 560)
        if not self.restoreGeometry(QByteArray.fromHex(settings.recall("window", "").encode())):
            self.resize(self.screen().availableSize().boundedTo(QSize(1280, 800)))

    @property
    def theme(self) -> Theme:
        return self.appearance.theme

    @property
    def front(self) -> Screen:
        return self._screens[-1]

    def push(self, screen: Screen, alone: bool = False) -> None:
        """Put a screen on top or, if `alone`, in place of all but Home."""
        if alone:
            self._close_screens(keep=1)
        if self._screens:
            self.front.leave()
        self._screens.append(screen)
        self._pile.addWidget(screen)
        screen.back_wanted.connect(self.go_back)
        screen.menus_changed.connect(self._fill_menus)
        self._bring_forward()

    def go_back(self) -> None:
        self._close_screens(keep=max(len(self._screens) - 1, 1))
        self._bring_forward()

    def go_home(self) -> None:
        self._close_screens(keep=1)
        self._bring_forward()

    def set_up(self, game: str) -> SetupScreen:
        screen = SetupScreen(game, self.theme)
        screen.start_wanted.connect(self.play)
        screen.rules_wanted.connect(self.show_rules)
        if isinstance(self.front, SetupScreen):
            self.go_back()
        self.push(screen)
        return screen

    def play(self, history: History, seating: Seating) -> PlayScreen:
        screen = PlayScreen(history, seating, self.theme)
        screen.rules_wanted.connect(self.show_rules)
        screen.rematch_wanted.connect(lambda: self._play_again(history, seating))
        self.push(screen, alone=True)
        return screen

    def show_rules(self, game: str) -> None:
        if isinstance(self.front, RulesScreen):
            self.go_back()
        self.push(RulesScreen(game, self.theme))

    def open_file(self, source: str) -> None:
        raise NotImplementedError

    def report_exception(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        report = "".join(traceback.format_exception(kind, error, trace))
        print(report, file=sys.stderr)
        if not self.findChildren(QMessageBox):  # A fault in painting would otherwise open one box after another.
            text = "Something went wrong inside qtgames. Your moves are safe. The details below will help to mend it."
            dialogs.tell(self, "Unexpected error", text, f"qtgames {__version__}\n{report}")

    def closeEvent(self, event: QCloseEvent) -> None:
        settings.remember("window", bytes(self.saveGeometry().toHex().data()).decode())
        self._close_screens(keep=1)

    def _play_again(self, history: History, seating: Seating) -> None:
        game, setup = history.game, history.setup
        self.play(History(game, game.deal(setup.options, setup.content, Random())), seating.swapped())

    def _close_screens(self, keep: int) -> None:
        while len(self._screens) > keep:
            screen = self._screens.pop()
            screen.finish()
            self._pile.removeWidget(screen)
            screen.deleteLater()

    def _bring_forward(self) -> None:
        self._pile.setCurrentWidget(self.front)
        self.setWindowTitle(f"{self.front.title} – qtgames" if self.front.title else "qtgames")
        self._fill_menus()
        self.front.enter()

    def _retheme(self, theme: Theme) -> None:
        for screen in self._screens:
            screen.set_theme(theme)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _escape(self) -> None:
        if self.front.is_board or self.isFullScreen():
            self._toggle_full_screen()
        else:
            self.go_back()

    def _make_actions(self) -> None:
        titles = {game: games.about(game).title for game in games.NAMES}
        new_games = [action(self, title, partial(self.set_up, game)) for game, title in titles.items()]
        rules = [action(self, f"Rules of {title}", partial(self.show_rules, game)) for game, title in titles.items()]
        self._rules_actions = dict(zip(titles, rules, strict=True))
        self._new_game_actions = dict(zip(titles, new_games, strict=True))
        modes = {text: partial(self.appearance.choose, mode) for mode, text in MODES.items()}
        mode = list(MODES).index(self.appearance.mode) if self.appearance.mode in MODES else 0
        self._back = action(self, "&Back", self.go_back, "Alt+Left")
        self._before: dict[str, list[Entry]] = {"&File": [Submenu("&New game", new_games)]}
        self._after: dict[str, list[Entry]] = {
            "&File": [
                SEPARATOR,
                self._back,
                action(self, "&Home", self.go_home, "Alt+Home"),
                action(self, "&Quit", self.close, _Keys.Quit, "Ctrl+Q"),
            ],
            "&View": [
                Submenu("&Theme", one_of(self, modes, mode)),
                action(self, "F&ull screen", self._toggle_full_screen, "F11"),
            ],
            "&Help": [*rules, SEPARATOR, action(self, "&About qtgames", self._show_about)],
        }
        self.addAction(action(self, "Escape", self._escape, "Esc"))

    def _fill_menus(self) -> None:
        own = self.front.menus()
        for title, menu in self._menus.items():
            entries = [*self._before.get(title, ()), *own.get(title, ()), *self._after.get(title, ())]
            fill_menu(menu, entries)
            menu.menuAction().setVisible(bool(entries))
        self._back.setEnabled(self.front is not self.home)
        for game in games.NAMES:  # The usual keys go to the game on show.
            self._rules_actions[game].setShortcut("F1" if game == self.front.game else "")
            self._new_game_actions[game].setShortcut("Ctrl+N" if game == self.front.game else "")

    def _show_about(self) -> None:
        credits = "Quads is by Kris Burm, and Mole Rats by Drhoz. The authors of Quadrants and HQ are unknown to us."
        dialogs.tell(self, "About qtgames", f"qtgames {__version__}\n\nFour games for two players.\n\n{credits}")
