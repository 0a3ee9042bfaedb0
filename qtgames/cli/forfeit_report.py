"""A match or tournament ends with a report of its players' forfeits and its bots' late moves."""

from collections import Counter

import click

from qtgames.engine.result import FORFEIT
from qtgames.files.problems import count
from qtgames.files.user_text import escaped
from qtgames.players.match import Match, Outcome


class ForfeitReport:
    def __init__(self, match: Match) -> None:
        self._match, self.games = match, 0
        self._forfeits: Counter[int] = Counter()
        self._first_forfeit: dict[int, Outcome] = {}
        self._late: Counter[int] = Counter()

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        for side, late in zip(outcome.sides, outcome.late, strict=True):
            self._late[side] += late
        if outcome.result.reason == FORFEIT and outcome.result.winner is not None:
            self._forfeits[loser := outcome.sides[1 - outcome.result.winner]] += 1
            self._first_forfeit.setdefault(loser, outcome._replace(record=None))

    def show(self) -> None:
        for side, entrant in enumerate(self._match.entrants):
            name = escaped(entrant.name)
            if first := self._first_forfeit.get(side):
                where = f"In game {first.number + 1}, at frame {first.length}"
                cause = escaped(first.result.cause)
                click.echo(f"{name} forfeited {count(self._forfeits[side], 'game')}. {where}: {cause}", err=True)
            if entrant.command and self._late[side]:
                click.echo(f"{name} took longer than its time for {count(self._late[side], 'move')}.", err=True)
        if self._forfeits and not self._match.keeps_records:
            click.echo("With --out, each game’s record keeps the log, and `qtgames ask` can repeat the move.", err=True)
