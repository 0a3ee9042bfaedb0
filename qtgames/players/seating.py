"""A seating says who plays each seat of a session."""

from typing import NamedTuple

from qtgames.engine.game import Json
from qtgames.players import roster
from qtgames.players.level_worker import WorkerPlayer
from qtgames.players.levels import DEFAULT_SECONDS, LEVELS, NOVICE, LevelChoice
from qtgames.players.player import Player

PERSON = "person"
FRIEND = "friend"
"""On the set-up screen, this is a person who will join by a link."""
FIRST_OPPONENT = NOVICE
SECONDS_RANGE = (0.01, 600)
LONGEST_PLAYER_NAME = 40
_FLAGS = ("is_trial", "was_helped")


class TimeControl(NamedTuple):
    """Each person has `seconds` for the whole game, and gains `increment` with each move."""

    seconds: float
    increment: float = 0

    @classmethod
    def from_json(cls, stored: object) -> "TimeControl | None":
        match stored:
            case {"seconds": int() | float() as seconds, "increment": int() | float() as increment}:
                return cls(seconds, increment) if seconds > 0 and increment >= 0 else None
        return None


class Seating(NamedTuple):
    players: tuple[str, ...]
    """Each seat has `PERSON`, a level's name or a program's key."""
    names: tuple[str, ...]
    seconds: float = DEFAULT_SECONDS
    """A program has so long for a move."""
    counts: bool = True
    """If this is true, the result goes on the person's scorecard."""
    clock: TimeControl | None = None
    is_trial: bool = False
    """The game tries a design out, so neither it nor its rematches count."""
    was_helped: bool = False
    """The person has had a hint or an undo, so the game is not rated."""

    @classmethod
    def from_json(cls, stored: object, names: tuple[str, ...]) -> tuple["Seating", bool]:
        """Also tells whether both players are known. A file can pick only a level or one of the user's programs."""
        match stored:
            case {"players": [first, second], "seconds": int(seconds) | float(seconds)}:
                wanted = [first, second]
            case _:
                wanted, seconds = [PERSON, None], DEFAULT_SECONDS
        known = (PERSON, *LEVELS, *(program.key for program in roster.programs()))
        players = [player if player in known else FIRST_OPPONENT for player in wanted]
        is_usable = SECONDS_RANGE[0] <= seconds <= SECONDS_RANGE[1]
        counts = not (isinstance(stored, dict) and stored.get("counts") is False)
        clock = TimeControl.from_json(stored.get("clock")) if isinstance(stored, dict) else None
        flags = (isinstance(stored, dict) and stored.get(flag) is True for flag in _FLAGS)
        seating = cls(tuple(players), names, seconds if is_usable else DEFAULT_SECONDS, counts, clock, *flags)
        return seating, players == wanted

    def to_json(self) -> Json:
        clock = {"clock": self.clock._asdict()} if self.clock else {}
        flags = {flag: True for flag in _FLAGS if getattr(self, flag)}
        return {"players": list(self.players), "seconds": self.seconds, "counts": self.counts, **clock, **flags}

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player == PERSON]

    @property
    def bots(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if roster.is_program(player)]

    @property
    def opponent(self) -> str | None:
        """Returns the level that a lone person plays against."""
        return self.players[1 - self.people[0]] if len(self.people) == 1 and not self.bots else None

    def swapped(self) -> "Seating":
        """Returns the seating for a new game, which counts again."""
        return Seating(self.players[::-1], self.names[::-1], self.seconds, clock=self.clock, is_trial=self.is_trial)

    def against(self, level: str) -> "Seating":
        seats = [
            (player, name) if player == PERSON else (level, level.capitalize())
            for player, name in zip(self.players, self.names, strict=True)
        ]
        players, names = zip(*seats, strict=True)
        return self._replace(players=players, names=names)

    def new_player(self, seat: int) -> Player | None:
        player = self.players[seat]
        if roster.is_program(player):
            return roster.entrant(player, self.seconds).new_player()
        return None if player == PERSON else WorkerPlayer(LevelChoice(player, self.seconds))
