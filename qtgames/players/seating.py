"""Who sits at each seat of a game in the window."""

from typing import NamedTuple

from qtgames.players.levels import DEFAULT_SECONDS, LevelChoice
from qtgames.players.player import Player
from qtgames.players.worker import WorkerPlayer

PERSON = "person"


class Seating(NamedTuple):
    players: tuple[str, ...]
    """For each seat, `PERSON` or a level's name."""
    names: tuple[str, ...]
    seconds: float = DEFAULT_SECONDS
    """A program's time per move."""

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player == PERSON]

    def swapped(self) -> "Seating":
        return self._replace(players=self.players[::-1], names=self.names[::-1])

    def new_players(self) -> list[Player | None]:
        return [
            None if player == PERSON else WorkerPlayer(LevelChoice(player, self.seconds)) for player in self.players
        ]
