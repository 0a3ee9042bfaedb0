"""Making the screens that lead to a game and play it, and joining them to each other."""

from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from qtgames.engine.game import Content
from qtgames.files.problems import BadFile
from qtgames.players.seating import Seating
from qtgames.records.game_store import Claimed, GameStore
from qtgames.records.history import History
from qtgames.records.record import Record
from qtgames.ui.common import dialogs, exporting, settings
from qtgames.ui.library.screen import LibraryScreen
from qtgames.ui.play.screen import PlayScreen
from qtgames.ui.rules.screen import RulesScreen
from qtgames.ui.setup.screen import BranchScreen, SetupScreen, StartScreen

if TYPE_CHECKING:
    from qtgames.ui.shell.window import Window


class Navigator(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._has_told_of_keeping = False

    def set_up(self, game: str, content: Content | None = None) -> SetupScreen:
        """With `content`, there is no other tile set or map to choose."""
        screen = SetupScreen(game, self._window.theme, content)
        screen.edit_wanted.connect(self._window.opener.open_file)
        self._push_start_screen(screen)
        return screen

    def play_now(self, game: str, content: Content) -> None:
        """With the players and options that were chosen last."""
        self.set_up(game, content).start.click()

    def set_up_branch(self, record: Record, frame: int, is_secret: bool) -> None:
        self._push_start_screen(BranchScreen(record.history.branch(frame), not is_secret, self._window.theme))

    def start(self, history: History, seating: Seating) -> PlayScreen:
        return self.play(Record(history, seating.names), seating._replace(counts=not history.moves))

    def play(self, record: Record, seating: Seating, resumed: Claimed | None = None) -> PlayScreen:
        """In place of all but Home, editors and tournaments. A game that this closes can be continued from Home."""
        window = self._window
        keep = 1 + max((place for place, screen in enumerate(window.screens) if screen.outlasts_games), default=0)
        window.close_screens(keep)
        keeper = GameStore(window.library_model.library, record, seating.to_json(), resumed)
        screen = PlayScreen(record, seating, keeper, window.theme, window.front.outlasts_games or "Home")
        screen.rules_wanted.connect(self.show_rules)
        screen.rematch_wanted.connect(partial(self._play_again, record.history))
        screen.review_wanted.connect(partial(window.opener.review, screen))
        screen.save_wanted.connect(lambda: exporting.save_as(screen, record, settings.note_recent))
        screen.custodian.failed.connect(self._tell_of_keeping)
        window.push(screen)
        screen.custodian.keep()
        return screen

    def return_to_game(self, journal: Path) -> bool:
        """Whether that game is being played in this window."""
        for place, screen in enumerate(self._window.screens):
            if isinstance(screen, PlayScreen) and screen.keeper.journal_path == journal:
                self._window.go_down_to(place + 1)
                return True
        return False

    def show_rules(self, game: str) -> None:
        self._window.drop_front(RulesScreen)
        self._window.push(RulesScreen(game, self._window.theme))

    def show_library(self) -> None:
        window = self._window
        window.drop_front(LibraryScreen)
        screen = LibraryScreen(window.library_model, window.theme)
        screen.entry_chosen.connect(window.opener.open_entry)
        window.push(screen)

    def _push_start_screen(self, screen: StartScreen) -> None:
        screen.start_wanted.connect(self.start)
        screen.rules_wanted.connect(self.show_rules)
        self._window.drop_front(StartScreen)
        self._window.push(screen)

    def _play_again(self, history: History, seating: Seating) -> None:
        game, setup = history.game, history.setup
        self.start(History(game, game.deal(setup.options, setup.content, Random())), seating)

    def _tell_of_keeping(self, error: BadFile) -> None:
        if not self._has_told_of_keeping:
            self._has_told_of_keeping = True
            advice = "You can play on. To keep the game, choose File, then Save as, and pick another folder."
            dialogs.tell(self._window, "Games are not being kept", f"{dialogs.describe(error)}\n\n{advice}")
