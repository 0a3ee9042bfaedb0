"""Finished games are counted here, for a match, a playtest and a tournament alike."""

from collections import Counter

from qtgames.engine.game import Json
from qtgames.players.match import Match, Outcome


class Tally:
    """A tally counts what does not depend on who played."""

    def __init__(self) -> None:
        self.games = 0
        self.seat_wins = [0, 0]
        self._reasons: Counter[str] = Counter()
        self._fingerprints: set[int] = set()

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        if outcome.result.winner is not None:
            self.seat_wins[outcome.result.winner] += 1
        self._reasons[outcome.result.reason] += 1
        self._fingerprints.add(outcome.fingerprint)

    @property
    def distinct_games(self) -> int:
        return len(self._fingerprints)

    def counts_to_json(self) -> Json:
        return {
            "games": self.games,
            "distinct_games": self.distinct_games,
            "seat_wins": self.seat_wins,
            "reasons": dict(sorted(self._reasons.items())),
        }


class MatchTally(Tally):
    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match
        self.wins = [0, 0]
        self._moves = 0

    def add(self, outcome: Outcome) -> None:
        super().add(outcome)
        if outcome.result.winner is not None:
            self.wins[outcome.sides[outcome.result.winner]] += 1
        self._moves += outcome.length

    @property
    def draws(self) -> int:
        return self.games - sum(self.wins)

    def to_json(self) -> Json:
        return {
            "game": self.match.game,
            "players": [entrant.name for entrant in self.match.entrants],
            "wins": self.wins,
            "draws": self.draws,
            **self.counts_to_json(),
            "mean_length": round(self._moves / max(self.games, 1), 4),
        }
