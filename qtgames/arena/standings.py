"""The standings add up a tournament's results so far, and rate its players."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from qtgames.arena.ratings import paired_margins, rate
from qtgames.engine.game import Json
from qtgames.engine.result import FORFEIT
from qtgames.files.file_kinds import FileKind
from qtgames.files.replacing import save_user_file
from qtgames.players.match import Outcome
from qtgames.players.tally import Tally

_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[-=+@\uff1d\uff0b\uff0d\uff20])")
"""This matches where a formula could start a cell. In some countries a spreadsheet splits lines at semicolons."""


class Row(NamedTuple):
    rank: int
    player: str
    elo: float | None
    margin: float | None
    games: int
    points: float
    wins: int
    draws: int
    losses: int
    forfeits: int

    def cells(self) -> list[str]:
        """Returns the text for each column of `HEADINGS`."""
        rating = ["", ""] if self.elo is None else [signed(self.elo), f"±{self.margin:.0f}"]
        score = f"{self.points / self.games:.0%}" if self.games else ""
        counts = (self.games, self.wins, self.draws, self.losses, self.forfeits)
        return [str(self.rank), self.player, *rating, score, *(f"{number:,}" for number in counts)]


HEADINGS = ("#", "Player", "Elo", "Margin", "Score", "Games", "Won", "Drawn", "Lost", "Forfeits")


class Standings(Tally):
    def __init__(self, names: Sequence[str], total: int) -> None:
        super().__init__()
        self.names, self.total = names, total
        self._wins = np.zeros((len(names), len(names)), dtype=np.int64)
        self._draws = self._wins.copy()
        self._forfeits = [0] * len(names)
        self._unpaired: dict[tuple[int, int, int], Outcome] = {}
        self._distinct_pairs: set[int] = set()
        self._pair_scores = np.zeros((len(names), len(names), 5), dtype=np.int64)

    def add(self, outcome: Outcome) -> None:
        super().add(outcome)
        sides, winner = outcome.sides, outcome.result.winner
        if winner is None:
            self._draws[sides, sides[::-1]] += 1
        else:
            self._wins[sides[winner], sides[1 - winner]] += 1
            self._forfeits[sides[1 - winner]] += outcome.result.reason == FORFEIT
        self._pair_up(outcome)

    def rows(self) -> list[Row]:
        """Returns a row for each player, the best first."""
        wins, draws, losses = (table.tolist() for table in (self._wins.sum(1), self._draws.sum(1), self._wins.sum(0)))
        rows, margins = [], self._margins()
        for player, (elo, _) in enumerate(rate(self._wins + self._draws / 2)):
            won, drawn, lost = wins[player], draws[player], losses[player]
            rating, games = (round(elo, 1) + 0.0, round(margins[player], 1)), won + drawn + lost
            row = Row(0, self.names[player], *rating, games, won + drawn / 2, won, drawn, lost, self._forfeits[player])
            rows.append(row if games else row._replace(elo=None, margin=None))
        rows.sort(key=lambda row: (row.elo is None, -(row.elo or 0)))
        return [row._replace(rank=rank) for rank, row in enumerate(rows, 1)]

    def between(self, player: str, other: str) -> tuple[int, int, int]:
        """Returns the wins, draws and losses of `player` against `other`."""
        first, second = self.names.index(player), self.names.index(other)
        return int(self._wins[first, second]), int(self._draws[first, second]), int(self._wins[second, first])

    def cross_cell(self, player: str, other: str) -> str:
        """Returns the points of `player` against `other` out of their games, like `6½/10`."""
        return _out_of(*self.between(player, other))

    def points_cell(self, player: str) -> str:
        """Returns all the points of `player` out of their games."""
        return _out_of(*self.against_all(player))

    def against_all(self, player: str) -> tuple[int, int, int]:
        """Returns the wins, draws and losses of `player`."""
        at = self.names.index(player)
        return int(self._wins[at].sum()), int(self._draws[at].sum()), int(self._wins[:, at].sum())

    @property
    def footnote(self) -> str:
        advice = " Repeated games do not narrow the margins. A longer opening gives more variety."
        has_many_repeats = self.distinct_games < 0.8 * (self.games - sum(self._forfeits))
        return "Elo is above the field’s average, with a 95% margin of error." + advice * has_many_repeats

    def to_json(self) -> Json:
        return {"players": list(self.names), "games": self.games, "planned_games": self.total, **self.results_to_json()}

    def results_to_json(self) -> Json:
        results = {
            (one, other): dict(zip(("wins", "draws", "losses"), self.between(one, other), strict=True))
            for one in self.names
            for other in self.names
        }
        return {
            **self.counts_to_json(),
            "standings": [row._asdict() for row in self.rows()],
            "cross_table": [[results[one, other] for other in self.names] for one in self.names],
        }

    def save_csv(self, path: Path, force: bool = False, pool: Sequence[tuple[str, "Standings"]] = ()) -> None:
        """Saves the standings, with the points against each player and on each entry of a pool. Raises BadFile."""
        rows, text = self.rows(), io.StringIO()
        sheet = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        headings = [f"points against {row.player}" for row in rows]
        headings += [f"{figure} on {name}" for name, _ in pool for figure in ("points", "games")]
        sheet.writerow([*Row._fields, *map(_without_formulas, headings)])
        for row in rows:
            against = (self.between(row.player, other.player) for other in rows)
            points = [wins + draws / 2 if wins + draws + losses else None for wins, draws, losses in against]
            on_each = (there.against_all(row.player) for _, there in pool)
            figures = [it for wins, draws, losses in on_each for it in (wins + draws / 2, wins + draws + losses)]
            sheet.writerow([*row._replace(player=_without_formulas(row.player)), *points, *figures])
        data = text.getvalue().encode("utf-8-sig", errors="replace")  # Excel needs the byte-order mark.
        save_user_file(path, data, FileKind.CSV, force)

    def _pair_up(self, outcome: Outcome) -> None:
        """Counts a pair once both of its games are in, unless the same players have played that very pair before."""
        first, second = sorted(outcome.sides)
        if (twin := self._unpaired.pop(key := (outcome.number // 2, first, second), None)) is None:
            self._unpaired[key] = outcome._replace(record=None)
        elif (
            pair := hash(frozenset((it.sides, it.fingerprint) for it in (outcome, twin)))
        ) not in self._distinct_pairs:
            self._distinct_pairs.add(pair)
            for player, other in (outcome.sides, twin.sides):
                self._pair_scores[player, other, half_points(outcome, player) + half_points(twin, player)] += 1

    def _margins(self) -> list[float]:
        singles = np.zeros((len(self.names), len(self.names), 3), dtype=np.int64)
        for outcome in self._unpaired.values():
            for player, other in (outcome.sides, outcome.sides[::-1]):
                singles[player, other, half_points(outcome, player)] += 1
        return paired_margins(self._pair_scores, singles)


def half_points(outcome: Outcome, player: int) -> int:
    winner = outcome.result.winner
    return 1 if winner is None else 2 * (outcome.sides[winner] == player)


def signed(number: float, style: str = ".0f") -> str:
    return f"{number:+z{style}}".replace("-", "−")


def _out_of(wins: int, draws: int, losses: int) -> str:
    whole, half = divmod(2 * wins + draws, 2)
    return f"{whole if whole or not half else ''}{'½' * half}/{games}" if (games := wins + draws + losses) else "·"


def _without_formulas(name: str) -> str:
    """Puts an apostrophe before whatever a spreadsheet would take for a formula."""
    return _FORMULA.sub(r"\1'", name)
