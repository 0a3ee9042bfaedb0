"""The built-in levels by name, and a player that runs one in this process."""

import gc
import time
from collections.abc import Callable
from functools import cache, cached_property, partial
from random import Random
from typing import Any, NamedTuple

from qtgames import games
from qtgames.engine.game import AnyGame, Setup
from qtgames.engine.level import Budget, Level
from qtgames.players.player import Answer, Briefing, DrawAnswer, Listener, Player, Question, Ready, derive_seed
from qtgames.search import kernel_cache

LEVELS = RANDOM, NOVICE, CASUAL, STRONG, MASTER = ("random", "novice", "casual", "strong", "master")
SEARCHING = (CASUAL, STRONG, MASTER)
"""The levels that need compiled kernels."""
DEFAULT_SECONDS = 1.0


class RandomLevel(Level[Any]):
    def choose(self, view: Any, rng: Random, budget: Budget) -> str:
        return self.game.random_move(view, rng)

    def outlook(self, view: Any) -> float:
        return self._adviser.outlook(view)

    @cached_property
    def _adviser(self) -> Level[Any]:
        return new_level(NOVICE, self.game, self.setup, self.seat)


@cache
def ready_search(game: str) -> Any:
    """The game's `search` module, with its kernels compiled or loaded. This imports numba."""
    with kernel_cache.compiling(game):
        search = games.search(game)
        search.warm_up()
    gc.collect()
    gc.freeze()  # Looking through numba's objects for garbage would take a whole move's time.
    return search


def new_level(name: str, game: AnyGame, setup: Setup, seat: int) -> Level[Any]:
    kind: type[Level[Any]]
    if name == RANDOM:
        kind = RandomLevel
    elif name == NOVICE:
        kind = games.novice(game.about.name)
    else:
        kind = ready_search(game.about.name).LEVELS[name]
    return kind(game, setup, seat)


class LevelChoice(NamedTuple):
    name: str
    seconds: float | None = None
    nodes: int | None = None

    @property
    def budget(self) -> Budget:
        return Budget(self.seconds or DEFAULT_SECONDS, self.nodes)

    def time_per_move(self, briefing: Briefing) -> float | None:
        """A level can fall behind in a simultaneous game, unless its search is fixed so that games repeat."""
        return self.budget.seconds if briefing.game.about.simultaneous and self.nodes is None else None


class LevelPlayer(Player):
    """Thinks before `ask` returns, so it suits matches and workers and never the window."""

    def __init__(self, choice: LevelChoice, make: Callable[[AnyGame, Setup, int], Level[Any]] | None = None) -> None:
        """`make` stands in for the level of that name, as a benchmark's baseline does."""
        self._choice, self._make = choice, make or partial(new_level, choice.name)

    def start(self, briefing: Briefing, listener: Listener) -> None:
        self._seed, self._listener = briefing.seed, listener
        self.time_per_move = self._choice.time_per_move(briefing)
        self._level = self._make(briefing.game, briefing.setup, briefing.seat)
        listener(Ready())

    def ask(self, question: Question) -> None:
        for view in question.missed:
            self._level.observe(view)
        began = time.perf_counter()
        rng = Random(derive_seed(self._seed, question.frame))
        move = self._level.choose(question.view, rng, self._choice.budget)
        self._listener(Answer(question.request_id, move, time.perf_counter() - began))

    def offer_draw(self, frame: int, view: Any) -> None:
        self._listener(DrawAnswer(frame, self._level.accepts_draw(view)))

    def close(self) -> None:
        """It holds nothing that needs closing."""
