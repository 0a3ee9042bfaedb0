"""The three levels. They share one evaluation, and differ in how much they look at."""

import time
from random import Random

from qtgames.engine import leash
from qtgames.engine.game import Game, Setup
from qtgames.engine.level import Analyst, Budget, Level, Verdict
from qtgames.games.molerats.rules import State, parse_move
from qtgames.games.molerats.search.board import Board, Option, fitted_weights, move_number, move_text
from qtgames.games.molerats.search.proof import is_proven
from qtgames.games.molerats.search.tree import Tree
from qtgames.games.molerats.tiles import Square, TileSet

_CASUAL_SQUARES = 8
_CASUAL_WHIM = 0.05
_SEARCH_SHARE = 0.85
"""Of an analysis. The rest is kept for a proof."""
_NEARLY_SURE = 0.01


def _deadline(budget: Budget) -> float:
    return time.perf_counter() + budget.seconds if budget.nodes is None else float("inf")


def _until(deadline: float, nodes: int | None) -> Budget:
    return Budget(deadline - time.perf_counter(), nodes)


class Strong(Level[State]):
    """Weighs up every placement, and looks no further."""

    def __init__(self, game: Game[State, State], setup: Setup, seat: int) -> None:
        super().__init__(game, setup, seat)
        assert isinstance(setup.content, TileSet)
        self._board = Board(setup.content.tiles, fitted_weights())

    def choose(self, view: State, rng: Random, budget: Budget) -> str:
        return move_text(max(self._options(view, rng, _deadline(budget)), key=lambda option: option[0])[1])

    def outlook(self, view: State) -> float:
        if view.result:
            return 0.5 if view.result.winner is None else float(view.result.winner == self.seat)
        value, _ = max(self._options(view, Random(0), float("inf")))
        return value if view.to_move == self.seat else 1 - value

    def _options(self, view: State, rng: Random, deadline: float) -> list[Option]:
        """In no order. On a huge board, time may run out before all are seen."""
        assert view.in_hand is not None
        self._board.show(view)
        options = []
        for batch in self._board.options(view.in_hand, _shuffled_frontier(view, rng)):
            options += batch
            if time.perf_counter() > deadline:
                break
        rng.shuffle(options)
        return options


def _shuffled_frontier(view: State, rng: Random) -> list[Square]:
    return rng.sample(view.warren.frontier, len(view.warren.frontier))


class Casual(Strong):
    """Notices only a few squares, and misjudges them a little."""

    def choose(self, view: State, rng: Random, budget: Budget) -> str:
        assert view.in_hand is not None
        self._board.show(view)
        options = next(self._board.options(view.in_hand, _shuffled_frontier(view, rng), _CASUAL_SQUARES))
        return move_text(max(options, key=lambda option: option[0] + rng.uniform(0, _CASUAL_WHIM))[1])


class Master(Strong, Analyst[State]):
    """Follows its best placements through the draws to come."""

    def choose(self, view: State, rng: Random, budget: Budget) -> str:
        return move_text(self._search(view, rng, budget, None, stops_when_sure=True).leaders[0][1])

    def analyse(self, view: State, rng: Random, budget: Budget, played: str | None = None) -> Verdict:
        assert view.in_hand is not None
        deadline, board = _deadline(budget), self._board
        asked = None if played is None else move_number(view.in_hand, parse_move(view, played))
        tree = self._search(view, rng, budget.share(_SEARCH_SHARE), asked, stops_when_sure=False)
        (value, best), played_value = tree.leaders[0], tree.played_value
        if asked is not None and played_value is not None and played_value >= value:
            value, best = played_value, asked
        score = round(2 * value) / 2
        rest = _until(deadline, budget.share(1 - _SEARCH_SHARE).nodes)
        proven = abs(value - score) < _NEARLY_SURE and leash.run_within(
            rest, board.struct, lambda: is_proven(board, best, score, self.seat, view.undrawn)
        )
        if proven:
            value, played_value = (
                score,
                None if played_value is None else score if best == asked else min(played_value, score),
            )
        return Verdict(move_text(best), value, proven, played_value)

    def _search(self, view: State, rng: Random, budget: Budget, played: int | None, stops_when_sure: bool) -> Tree:
        deadline = _deadline(budget)
        options = self._options(view, rng, deadline)
        if played is not None:
            options.append((self._board.values([played])[0], played))
        tree = Tree(self._board, options, played)
        leash.run_within(_until(deadline, budget.nodes), self._board.struct, lambda: tree.grow(stops_when_sure))
        return tree
