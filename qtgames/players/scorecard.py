"""A scorecard holds a person's results against the levels of one game, and suggests the level to play next."""

from typing import NamedTuple

from qtgames.players.levels import LEVELS, NOVICE

OUTCOMES = WON, DRAWN, LOST = ("won", "drawn", "lost")
_RECENT, _WINS_TO_MOVE_UP = 3, 2


class Scorecard(NamedTuple):
    games: tuple[str, ...] = ()
    """Each game reads like `novice won`, oldest first. Other text from a later release is kept but not counted."""

    def with_game(self, level: str, outcome: str) -> "Scorecard":
        return Scorecard((*self.games, f"{level} {outcome}"))

    def tally(self, level: str) -> str:
        """Returns text like `2 won, 1 lost`, which is empty if the level has not been played."""
        outcomes = self._against(level)
        return ", ".join(f"{outcomes.count(outcome):,} {outcome}" for outcome in OUTCOMES if outcome in outcomes)

    @property
    def suggestion(self) -> str:
        """Returns the level above the best one that was beaten in two of the last three games against it.

        After three losses in a row to that level, it returns the one below.
        """
        beaten = [level for level in LEVELS if self._against(level)[-_RECENT:].count(WON) >= _WINS_TO_MOVE_UP]
        place = min(LEVELS.index(beaten[-1]) + 1, len(LEVELS) - 1) if beaten else LEVELS.index(NOVICE)
        is_struggling = self.games[-_RECENT:] == (f"{LEVELS[place]} {LOST}",) * _RECENT
        return LEVELS[place - is_struggling]

    def _against(self, level: str) -> list[str]:
        return [game.removeprefix(f"{level} ") for game in self.games if game.startswith(f"{level} ")]
