"""Who sits at each seat of a game in the window."""

from typing import NamedTuple

from qtgames.engine.game import Json
from qtgames.players.levels import DEFAULT_SECONDS, LEVELS, LevelChoice
from qtgames.players.player import Player
from qtgames.players.worker import WorkerPlayer

PERSON = "person"
FIRST_OPPONENT = "novice"
SECONDS_RANGE = (0.01, 600)


class Seating(NamedTuple):
    players: tuple[str, ...]
    """For each seat, `PERSON` or a level's name."""
    names: tuple[str, ...]
    seconds: float = DEFAULT_SECONDS
    """A program's time per move."""

    @classmethod
    def from_json(cls, stored: object, names: tuple[str, ...]) -> tuple["Seating", bool]:
        """Also whether both players are known. A file only ever picks from our own list, so it can start nothing."""
        match stored:
            case {"players": [first, second], "seconds": int(seconds) | float(seconds)}:
                wanted = [first, second]
            case _:
                wanted, seconds = [PERSON, None], DEFAULT_SECONDS
        players = [player if player in (PERSON, *LEVELS) else FIRST_OPPONENT for player in wanted]
        is_usable = SECONDS_RANGE[0] <= seconds <= SECONDS_RANGE[1]
        return cls(tuple(players), names, seconds if is_usable else DEFAULT_SECONDS), players == wanted

    def to_json(self) -> Json:
        return {"players": list(self.players), "seconds": self.seconds}

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player == PERSON]

    def swapped(self) -> "Seating":
        return self._replace(players=self.players[::-1], names=self.names[::-1])

    def new_players(self) -> list[Player | None]:
        return [
            None if player == PERSON else WorkerPlayer(LevelChoice(player, self.seconds)) for player in self.players
        ]
