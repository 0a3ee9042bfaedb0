"""A match: games between two programs, with seats alternating and each pair of games sharing a seed."""

import multiprocessing
from collections import Counter
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from qtgames import games
from qtgames.engine.about import Options
from qtgames.engine.game import SEATS, Content, Json
from qtgames.engine.result import Result
from qtgames.players.child import serve_parent_only
from qtgames.players.entrants import Entrant
from qtgames.players.interrupts import starting_children
from qtgames.players.player import derive_seed
from qtgames.players.table import Table
from qtgames.records.content import compile_content
from qtgames.records.history import History
from qtgames.records.record import Record


class Outcome(NamedTuple):
    number: int
    """From 0. The first entrant has seat 0 in the even games."""
    result: Result
    length: int
    fingerprint: int
    record: Json | None
    notes: Any = None
    """What the match's observer made of it."""


@dataclass(frozen=True)
class Match:
    game: str
    entrants: tuple[Entrant, Entrant]
    games: int
    seed: int = 0
    opening: int = 0
    options: Options = field(default_factory=dict)
    document: Json | None = None
    """The tile set or map, in the form that can be sent to another process."""
    keeps_records: bool = False
    observer: Callable[[History], Any] | None = None
    """It is shown each finished game, in the process that played it."""

    @cached_property
    def _content(self) -> Content | None:
        return compile_content(self.game, self.document) if self.document else None

    def play_game(self, number: int) -> Outcome:
        game, pair_seed = games.rules(self.game), derive_seed(self.seed, number // 2)
        rng = Random(pair_seed)
        history = History(game, game.deal(self.options, self._content, rng))
        while len(history.moves) < self.opening and not history.result:
            history.append([game.random_move(game.view(history.last.state, seat), rng) for seat in history.actors])
        sides = [(seat + number) % 2 for seat in SEATS]
        seeds = [derive_seed(pair_seed, seat, sides[seat]) for seat in SEATS]
        with closing(Table(history, [self.entrants[side].new_player() for side in sides], seeds)) as table:
            table.play_out()
        assert history.result is not None
        record = Record(history, tuple(self.entrants[side].name for side in sides))
        fingerprint = derive_seed(history.setup.stack, history.moves)
        kept = record.to_json() if self.keeps_records else None
        notes = self.observer(history) if self.observer else None
        return Outcome(number, history.result, len(history.moves), fingerprint, kept, notes)

    def play(self, jobs: int = 1) -> Generator[Outcome, None, None]:
        """Each game as it ends. Closing the generator abandons the games in progress."""
        if jobs == 1:
            yield from map(self.play_game, range(self.games))
            return
        others = set(multiprocessing.active_children())
        pool = ProcessPoolExecutor(min(jobs, self.games), multiprocessing.get_context("spawn"), _join_match, (self,))
        numbers = iter(range(self.games))
        running: set[Future[Outcome]] = set()
        try:
            while True:
                with starting_children():
                    running |= {pool.submit(_play, number) for number in islice(numbers, 2 * jobs - len(running))}
                if not running:
                    return
                done, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
        finally:
            if running:
                for process in set(multiprocessing.active_children()) - others:
                    process.kill()
            pool.shutdown(cancel_futures=True)


_joined: list[Match] = []
"""In a job's process, the match that it plays games of. It is sent once, since a map can be large."""


def _join_match(match: Match) -> None:
    serve_parent_only()
    _joined.append(match)


def _play(number: int) -> Outcome:
    return _joined[0].play_game(number)


class Tally:
    def __init__(self, match: Match) -> None:
        self._match = match
        self.games = self.draws = self._moves = 0
        self.wins, self.seat_wins = [0, 0], [0, 0]
        self._reasons: Counter[str] = Counter()
        self._fingerprints: set[int] = set()

    def add(self, outcome: Outcome) -> None:
        winner = outcome.result.winner
        if winner is None:
            self.draws += 1
        else:
            self.seat_wins[winner] += 1
            self.wins[(winner + outcome.number) % 2] += 1
        self.games += 1
        self._moves += outcome.length
        self._reasons[outcome.result.reason] += 1
        self._fingerprints.add(outcome.fingerprint)

    def to_json(self) -> Json:
        return {
            "game": self._match.game,
            "players": [entrant.name for entrant in self._match.entrants],
            "games": self.games,
            "wins": self.wins,
            "draws": self.draws,
            "seat_wins": self.seat_wins,
            "reasons": dict(sorted(self._reasons.items())),
            "mean_length": round(self._moves / max(self.games, 1), 4),
            "distinct_games": len(self._fingerprints),
        }
