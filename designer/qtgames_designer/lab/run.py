"""A run is one playtest: a match between two copies of one level, and the figures that its games give."""

import json
from dataclasses import replace
from functools import cached_property

from qtgames import games
from qtgames.engine.game import SEATS, Content, Json
from qtgames.players.levels import CASUAL
from qtgames.players.match import Match, Outcome
from qtgames.players.player import derive_seed
from qtgames.players.tally import MatchTally
from qtgames_designer import playtest
from qtgames_designer.lab.summary import Ending, RunSummary
from qtgames_designer.lab.table import Table

USUAL_GAMES = 40
USUAL_LEVEL = CASUAL


class Run:
    def __init__(self, match: Match, content: Content) -> None:
        self.game, self.content = match.game, content
        self.about = games.rules(self.game).about_for(content)
        self.match = replace(match, observer=playtest(self.game).observe)
        self.tally = MatchTally(self.match)
        self.outcomes: list[Outcome] = []

    def add(self, outcome: Outcome) -> None:
        self.outcomes.append(outcome)
        self.tally.add(outcome)
        for stale in ("summary", "details"):
            vars(self).pop(stale, None)

    @cached_property
    def summary(self) -> RunSummary:
        """Sums up the games so far. There must be at least one."""
        match, options = self.match, {**games.about(self.game).default_options(), **self.match.options}
        endings = [
            Ending(number=it.number, winner=it.result.winner, reason=it.result.reason, length=it.length)
            for it in self._in_order()
        ]
        level = match.entrants[0].name
        return RunSummary(
            game=self.game, level=level, options=options, design=self._design, seed=match.seed, endings=endings
        )

    @cached_property
    def details(self) -> Json:
        """The details are particular to the game: how its tiles were used, or where its pieces fought."""
        return playtest(self.game).details(self.content, {it.number: it.notes for it in self._in_order()})

    @property
    def tables(self) -> list[Table]:
        return playtest(self.game).tables(self.content, self.details)

    def to_json(self) -> Json:
        shares = [self.summary.wins(seat).to_json() for seat in SEATS] if self.outcomes else []
        return self.tally.to_json() | {"seat_shares": shares} | self.details

    @cached_property
    def _design(self) -> int:
        return derive_seed(json.dumps(self.match.document, sort_keys=True))

    def _in_order(self) -> list[Outcome]:
        return sorted(self.outcomes, key=lambda outcome: outcome.number)


def play_for_lab(match: Match, number: int) -> Outcome:
    """Plays one game, and leaves the tile set or map out of its record, since the run holds that once."""
    outcome = match.play_game(number)
    assert outcome.record is not None
    outcome.record.pop("content", None)
    return outcome
