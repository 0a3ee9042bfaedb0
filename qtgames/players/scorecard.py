"""A person's results against the levels of one game, and the level to play next."""

from typing import NamedTuple

from qtgames.players.levels import LEVELS, NOVICE

OUTCOMES = WON, DRAWN, LOST = ("won", "drawn", "lost")
_RECENT, _WINS_TO_MOVE_UP = 3, 2


class Scorecard(NamedTuple):
    games: tuple[str, ...] = ()
    """Oldest first, each like `novice won`. Others, from a later release, are kept and not counted."""

    def with_game(self, level: str, outcome: str) -> "Scorecard":
        return Scorecard((*self.games, f"{level} {outcome}"))

    def tally(self, level: str) -> str:
        """Like `2 won, 1 lost`, or empty."""
        outcomes = self._against(level)
        return ", ".join(f"{outcomes.count(outcome):,} {outcome}" for outcome in OUTCOMES if outcome in outcomes)

    @property
    def suggestion(self) -> str:
        """The level above the best one beaten in two of its last three games, but a step back after three losses."""
        beaten = [level for level in LEVELS if self._against(level)[-_RECENT:].count(WON) >= _WINS_TO_MOVE_UP]
        place = min(LEVELS.index(beaten[-1]) + 1, len(LEVELS) - 1) if beaten else LEVELS.index(NOVICE)
        is_struggling = self.games[-_RECENT:] == (f"{LEVELS[place]} {LOST}",) * _RECENT
        return LEVELS[place - is_struggling]

    def _against(self, level: str) -> list[str]:
        return [game.removeprefix(f"{level} ") for game in self.games if game.startswith(f"{level} ")]
