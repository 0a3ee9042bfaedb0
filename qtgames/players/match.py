"""A match is a series of games between two programs. Seats alternate, and each pair of games shares a seed."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from qtgames import games
from qtgames.engine.about import Options
from qtgames.engine.game import SEATS, Content, Json
from qtgames.engine.result import Result
from qtgames.players.dispatcher import Dispatcher
from qtgames.players.entrants import Entrant
from qtgames.players.player import derive_seed
from qtgames.players.scattering import scatter
from qtgames.records.content import compile_content
from qtgames.records.history import History
from qtgames.records.program_notes import Notebook
from qtgames.records.record import Record, moves_to_json
from qtgames.tasks.pool import side_by_side

Sides = tuple[int, int]
"""Sides give the index of the entrant in each seat."""


class Outcome(NamedTuple):
    number: int
    """Games are numbered from 0."""
    sides: Sides
    result: Result
    length: int
    fingerprint: int
    record: Json | None
    notes: Any = None
    """The notes are what the match's observer returned for this game."""
    late: tuple[int, ...] = (0, 0)
    """This counts each seat's late answers."""


@dataclass(frozen=True)
class Match:
    game: str
    entrants: Sequence[Entrant]
    games: int
    seed: int = 0
    opening: int = 0
    options: Options = field(default_factory=dict)
    document: Json | None = None
    """The document is the tile set or map, in the form that can be sent to another process."""
    keeps_records: bool = False
    observer: Callable[[History], Any] | None = None
    """The observer is called with each finished game, in the process that played it."""
    scatters: bool = False
    """In HQ, each pair of games after the first starts with the armies scattered in a way of its own."""

    @cached_property
    def _content(self) -> Content | None:
        return compile_content(self.game, self.document) if self.document else None

    @property
    def total(self) -> int:
        return self.games

    @property
    def is_debugged(self) -> bool:
        """Tells whether some bot is untimed, and so may have a debugger open on the terminal."""
        return any(entrant.command and entrant.choice.seconds is None for entrant in self.entrants)

    def fixture(self, number: int) -> tuple[Sides, int]:
        """Returns who plays a game, and the seed of its stack and its opening."""
        return (number % 2, 1 - number % 2), derive_seed(self.seed, number // 2)

    def pair_index(self, number: int) -> int:
        """Says how many pairs of games these two players have before this game's."""
        return number // 2

    def content_for(self, number: int) -> Content | None:
        return self._content

    def check_commands(self) -> None:
        """Raises CannotStart."""
        for entrant in self.entrants:
            if entrant.command:
                entrant.command.check()

    def deal(self, number: int, rng: Random) -> History:
        """Returns a game as it stands before its opening."""
        game = games.rules(self.game)
        return History(game, game.deal(self.options, self.content_for(number), rng))

    def play_game(self, number: int) -> Outcome:
        """Raises CannotStart."""
        game, (sides, pair_seed) = games.rules(self.game), self.fixture(number)
        rng = Random(pair_seed)
        history = self.deal(number, rng)
        if self.scatters and self.pair_index(number):
            scatter(history, rng)
        while len(history.moves) < self.opening and not history.result:
            history.append([game.random_move(history.view(-1, seat), rng) for seat in history.actors])
        seeds = [derive_seed(pair_seed, seat, sides[seat]) for seat in SEATS]
        players, notebook = [self.entrants[side].new_player() for side in sides], Notebook()
        with closing(Dispatcher(history, players, seeds, notebook=notebook)) as dispatcher:
            dispatcher.play_out()
        assert history.result is not None
        record = Record(history, tuple(self.entrants[side].name for side in sides), notebook=notebook)
        if any(player.is_bot for player in players):
            record.seeds = seeds
        played = fingerprint(history.setup.stack, [moves_to_json(game.about, moves) for moves in history.moves])
        kept = record.to_json() if self.keeps_records else None
        notes = self.observer(history) if self.observer else None
        late = tuple(sum(bool(note.late) for note in notebook.notes if note.seat == seat) for seat in SEATS)
        return Outcome(number, sides, history.result, len(history.moves), played, kept, notes, late)

    def play(self, jobs: int = 1, numbers: Iterable[int] | None = None) -> Generator[Outcome, None, None]:
        """Yields each game as it ends. Closing the generator abandons those in progress. Raises CannotStart."""
        numbers = range(self.total) if numbers is None else numbers
        yield from map(self.play_game, numbers) if jobs == 1 else side_by_side(self.play_game, numbers, jobs)


def can_scatter(game: str) -> bool:
    return games.about(game).continuous


def fingerprint(stack: Sequence[int], moves: Sequence[object]) -> int:
    """Returns a hash that is equal for equal games. The moves must be in a record's JSON form."""
    return derive_seed(list(stack), list(moves))
