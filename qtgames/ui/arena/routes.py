"""Making the arena's screens, and joining them to each other."""

from pathlib import Path
from typing import TYPE_CHECKING

from qtgames.arena import archive
from qtgames.arena.tournament import Tournament
from qtgames.ui.arena.screen import ArenaScreen
from qtgames.ui.arena.setup_screen import TournamentSetup
from qtgames.ui.arena.tournament_screen import TournamentScreen

if TYPE_CHECKING:
    from qtgames.ui.shell.window import Window


class Usher:
    def __init__(self, window: "Window") -> None:
        self._window = window

    def show_arena(self) -> None:
        self._window.drop_front(ArenaScreen)
        screen = ArenaScreen()
        screen.setup_wanted.connect(self.set_up)
        screen.tournament_chosen.connect(self.show_tournament)
        self._window.push(screen)

    def set_up(self, game: str) -> None:
        screen = TournamentSetup(game)
        screen.start_wanted.connect(self.start)
        screen.edit_wanted.connect(self._window.opener.open_file)
        self._window.push(screen)

    def start(self, tournament: Tournament) -> None:
        for kind in (TournamentSetup, TournamentScreen):
            self._window.drop_front(kind)
        self._push(TournamentScreen(archive.new_path(tournament.game), tournament)).toggle.trigger()

    def show_tournament(self, path: Path) -> None:
        for place, screen in enumerate(self._window.screens):
            if isinstance(screen, TournamentScreen) and screen.runner.path == path:
                self._window.go_down_to(place + 1)
                return
        self._push(TournamentScreen(path))

    def _push(self, screen: TournamentScreen) -> TournamentScreen:
        screen.game_wanted.connect(self._window.opener.open_file)
        screen.again_wanted.connect(self.start)
        self._window.push(screen)
        return screen
