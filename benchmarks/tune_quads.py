"""`python -m benchmarks.tune_quads` fits Quads' neural net. The games are played in a kernel, for speed."""

from collections.abc import Iterator
from random import Random

import numba
import numpy as np
from numpy.typing import NDArray

from benchmarks.training import CHANCE_OF_A_RANDOM_MOVE, NO_FEATURE, TrainingGame, train, with_hindsight
from qtgames.games.quads.ai import evaluation
from qtgames.games.quads.ai.board import BLOCKER, MOST_PLIES, NEUTRAL, make_move
from qtgames.games.quads.ai.encoding import Encoding
from qtgames.games.quads.ai.evaluation import WIN, counted_outcome, list_features
from qtgames.games.quads.ai.levels import LAYOUT
from qtgames.games.quads.ai.lookahead import list_root, score_root
from qtgames.games.quads.ai.solver import solve_root
from qtgames.games.quads.content.tiles import TileSet
from qtgames.games.quads.rules import GAME, State
from qtgames.records.content import load_content
from qtgames.search.kernels import Struct, as_int64, bit_count, new_struct
from qtgames.search.neural_net import NeuralNet, win_chance
from qtgames.search.search_limit import NO_LIMIT

_SHARE_OF_OTHER_SETS, _SHARE_WITH_BORDER = 0.2, 0.2
_GAMES_A_SET = 25
_MOST_RANDOM_OPENING = 16
_CHANCE_OF_A_BLOCKER = 0.05
"""The solver evaluates positions after a `BLOCKER`, so the net must learn those too."""
_WIDTH, _SOLVABLE_SQUARES = 6, 14
_rng = Random(0)


def _new_start() -> State:
    """Starts most games on the standard set and some on random sets, which the net must judge too."""
    tiles = load_content("quads")
    if _rng.random() < _SHARE_OF_OTHER_SETS:
        size, letters = _rng.randint(4, 8), _rng.choice(["SSPX", "SPX", "SSSOPPXX", "SOPX", "SSOP"])
        hand = ["".join(_rng.choices(letters, k=4)) for _ in range(_rng.randint(size * size // 3, size * size // 2))]
        hands = tuple(tuple(tile.translate(str.maketrans("SO", colours)) for tile in hand) for colours in ("LD", "DL"))
        tiles = TileSet("", {}, size, ("PPPP", _rng.choice(["PPPP", "PPXX", "XXXX"])), hands)
    return GAME.start(GAME.deal({"match_border": _rng.random() < _SHARE_WITH_BORDER}, tiles, _rng))


@numba.njit
def _best(search: Struct, nodes: int) -> tuple[int, int]:
    """Returns the best move and its score, by a search of two plies and then the solver."""
    root, count, nothing = search.root, search.root_count, as_int64(-1)
    search.nodes, search.node_limit = 0, NO_LIMIT
    for depth in range(2):
        score_root(search, depth, count, nothing)
        for place in range(min(count, _WIDTH)):
            for other in range(place + 1, count):
                one, two = root[place], root[other]
                if two.score > one.score:
                    one.move, one.score, two.move, two.score = two.move, two.score, one.move, one.score
        count = min(count, _WIDTH)
    search.nodes, search.node_limit = 0, nodes
    if bit_count(search.line[0].open) <= _SOLVABLE_SQUARES:
        solve_root(search, as_int64(0), search.root_count)
    for place in range(search.root_count):
        if root[place].outcome >= 0:
            return root[place].move, root[place].outcome or root[place].score
    return root[0].move, -WIN


@numba.njit
def _play(search: Struct, nodes: int, seed: int, features: NDArray[np.int16], results: NDArray[np.int64]) -> int:
    """Plays one game, and returns how many positions it recorded.

    A row of `results` holds a position's score, and whether its label may draw on the next position's.
    """
    np.random.seed(seed)
    opening, count, root = np.random.randint(_MOST_RANDOM_OPENING), 0, as_int64(0)
    list_root(search)
    while not counted_outcome(search, root):
        move = search.root[np.random.randint(search.root_count)].move
        opening -= 1
        if opening < 0:
            listed = list_features(search, root)
            for place in range(features.shape[1]):
                features[count, place] = search.features[place] if place < listed else NO_FEATURE
            best, score = _best(search, nodes)
            roll = np.random.random()
            if roll < _CHANCE_OF_A_BLOCKER and not search.line[0].own & NEUTRAL:
                move = BLOCKER << 6 | move & 63
            elif roll > _CHANCE_OF_A_BLOCKER + CHANCE_OF_A_RANDOM_MOVE:
                move = best
            results[count, 0], results[count, 1] = score, move == best and abs(score) < WIN
            count += 1
        make_move(search, root, move)
        search.line[0] = search.line[1]
        list_root(search)
    return count


def self_play(net: NeuralNet, nodes: int) -> Iterator[TrainingGame]:
    while True:
        search, start = new_struct(LAYOUT), _new_start()
        (search.rows, search.output), search.bucket_mask = net, 1023
        encoding = Encoding(search, start)
        features, results = np.empty((MOST_PLIES, len(search.features)), np.int16), np.empty((MOST_PLIES, 2), np.int64)
        for _ in range(_GAMES_A_SET):
            encoding.set_up(start)
            count = _play(search, nodes, _rng.getrandbits(31), features, results)
            scores, looks_back = results[:count].T.tolist()
            yield TrainingGame(features[:count].copy(), with_hindsight([*map(win_chance, scores)], looks_back))


if __name__ == "__main__":
    rounds = [(2000, 300)] * 2 + [(6000, 1000)] * 2 + [(15_000, 2000)] * 2
    train("quads", evaluation.FEATURES, evaluation.UNITS, self_play, rounds)
