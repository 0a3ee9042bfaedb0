"""`python -m benchmarks.tune_molerats ROUNDS` fits the weights of Mole Rats' evaluation by self-play.

It goes on from the shipped weights and overwrites them. Delete their files to start from nothing.

A position's target is the mean, over every tile that could be drawn, of the best reply's value, corrected by how the
game went on. So the luck of the draw adds almost no noise.
"""

import sys
from collections import deque
from random import Random

import numba
import numpy as np

from qtgames.games.molerats.ai import layout
from qtgames.games.molerats.ai.board import Board, weights_file
from qtgames.games.molerats.ai.evaluation import owner_of, summarise_networks
from qtgames.games.molerats.ai.features import PLAIN_FEATURES
from qtgames.games.molerats.ai.layout import NETWORK_FEATURES, OWNERS, UNDECIDED, WIDTH
from qtgames.games.molerats.ai.networks import pack, unpack
from qtgames.games.molerats.rules.warren import CENTRE
from qtgames.records.content import compile_content, load_content
from qtgames_designer.molerats.generator import generate

GAMES_A_ROUND, ROUNDS_REMEMBERED, STEPS_A_ROUND, BATCH = 150, 30, 300, 256
LAYERS = ("network_weights", "position_weights", "value_weights")
NETWORKS_AN_OWNER = 3
RANDOM_SHARES = (0.03, 0.1, 0.3)
"""Each game makes one of these shares of its moves at random, so that bad positions are learnt too."""
HINDSIGHT = 0.7
FIRST_RATE, LAST_RATE = 2e-3, 1e-4


def some_tiles(rng, shipped):
    if rng.random() < 0.8:
        return rng.choices(shipped, (5, 1))[0]
    document = generate("Trial", rng.getrandbits(32), rng.random(), rng.randint(20, 80))
    extra = rng.choices(document["tiles"][:10], k=rng.choice((0, 0, 4, 12)))
    return compile_content("molerats", document | {"tiles": document["tiles"] + extra}).tiles


@numba.njit
def describe(s):
    summarise_networks(s)


def features(s):
    """Returns the features of each owner's networks and of the stack, or None if an owner has too many networks."""
    describe(s)
    ply, networks = s["ply"], s["networks"]
    by_owner, counts = np.zeros((OWNERS, NETWORKS_AN_OWNER, NETWORK_FEATURES), np.float32), [0] * OWNERS
    now = s["plies"][ply]
    for number in now["notable"][: now["notable_count"]]:
        whose = owner_of(networks[number]["holds"], ply)
        if counts[whose] == NETWORKS_AN_OWNER:
            return None
        by_owner[whose, counts[whose]] = networks[number]["features"]
        counts[whose] += 1
    return by_owner, s["position"][OWNERS * WIDTH :].copy()


def self_play(tiles, weights, rng):
    """Yields the features and the target of each position in one game."""
    board, undrawn, random_share = Board(tiles, weights), list(range(len(tiles))), rng.choice(RANDOM_SHARES)
    s, played, steps = board.struct, [], []
    s.tiebreak = rng.random() < 0.85
    move = pack(rng.choice(undrawn), rng.randrange(layout.WAYS), layout.square_number(CENTRE))
    while board.follow((move,)) == UNDECIDED:
        played.append(move)
        undrawn.remove(unpack(move)[0])
        board.set_up(played, undrawn)
        seen, replies = features(s), board.replies()
        value, move = rng.choice(replies)
        if is_random := rng.random() < random_share:
            square = int(rng.choice(s.plies["frontier"][len(played), : len(played) + 3]))
            other = pack(rng.choice(undrawn), rng.randrange(layout.WAYS), square)
            move = other if square and board.values([other])[0] > 0 else move
        steps.append((seen, np.mean([value for value, _ in replies]), None if is_random else value))
    target = None
    for seen, mean, value in reversed(steps):
        surprise = 0 if target is None or value is None else target - value
        target = min(max(1 - mean - HINDSIGHT * surprise, 0), 1)
        if seen:
            yield *seen, target


class Learner:
    """A learner trains the net of `evaluation.py`, on only the first `features_seen` of a network's features."""

    def __init__(self, file, features_seen, numbers):
        self.weights = {name: numbers.normal(0, 0.15, layout.LAYOUT[name].shape).astype(np.float32) for name in LAYERS}
        if file.exists():
            self.weights |= np.load(file)
        self.weights["network_weights"][features_seen:] = 0
        self._features_seen = features_seen
        self._means, self._squares = dict.fromkeys(LAYERS, 0), dict.fromkeys(LAYERS, 1)

    def learn(self, by_owner, stack, targets, rate):
        """Takes one step of Adam on the cross-entropy. Returns the mean square error."""
        first, second, third = self.weights.values()
        flat = by_owner.reshape(-1, NETWORK_FEATURES)
        summaries = (flat @ first).reshape(*by_owner.shape[:3], WIDTH)
        greatest = np.maximum(summaries.max(axis=2), 0)
        position = np.hstack([greatest.reshape(len(by_owner), -1), stack])
        hidden = np.maximum(position @ second, 0)
        errors = 1 / (1 + np.exp(-hidden @ third)) - targets
        at_hidden = np.outer(errors, third) * (hidden > 0)
        at_greatest = (at_hidden @ second[: OWNERS * WIDTH].T).reshape(greatest.shape) * (greatest > 0)
        at_summaries = (summaries == greatest[:, :, None]) * at_greatest[:, :, None]
        slopes = flat.T @ at_summaries.reshape(-1, WIDTH), position.T @ at_hidden, hidden.T @ errors
        slopes[0][self._features_seen :] = 0
        for name, slope in zip(LAYERS, slopes, strict=True):
            self._means[name] = 0.9 * self._means[name] + 0.1 * slope
            self._squares[name] = 0.99 * self._squares[name] + 0.01 * slope**2
            self.weights[name] -= rate * self._means[name] / (np.sqrt(self._squares[name]) + 1e-4)
        return np.mean(errors**2)


def fit(rounds):
    """Fits both nets. The "full" one, which sees every feature, plays the games that both learn from."""
    rng, numbers = Random(0), np.random.default_rng(0)
    shipped = [load_content("molerats", f"molerats:{name}").tiles for name in ("standard", "quick-dig")]
    full = Learner(weights_file("full"), NETWORK_FEATURES, numbers)
    plain = Learner(weights_file("plain"), PLAIN_FEATURES, numbers)
    memory = deque(maxlen=ROUNDS_REMEMBERED)
    for number in range(rounds):
        rows = [row for _ in range(GAMES_A_ROUND) for row in self_play(some_tiles(rng, shipped), full.weights, rng)]
        memory.append([np.array(column, np.float32) for column in zip(*rows, strict=True)])
        rate = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** (number / rounds) ** 2
        recent = list(memory)[-1 - number // 2 :]  # Early targets soon go stale.
        for name, learner in (("full", full), ("plain", plain)):
            errors = []
            for columns in rng.choices(recent, k=STEPS_A_ROUND):
                batch = numbers.integers(len(columns[0]), size=BATCH)
                errors.append(learner.learn(*(column[batch] for column in columns), rate))
            np.savez(weights_file(name), **learner.weights)
            print(f"round {number + 1}: the {name} net is out by {np.mean(errors) ** 0.5:.4f}", flush=True)


if __name__ == "__main__":
    fit(int(sys.argv[1]))
