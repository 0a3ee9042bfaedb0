"""Fits the weights of Mole Rats' evaluation by self-play: `python -m benchmarks.tune_molerats ROUNDS`.

It starts from nothing and overwrites the shipped weights. A position's target is the mean, over every tile that could
be drawn, of the best reply's value, corrected by how the game went on. So the luck of the draw adds almost no noise.
"""

import sys
from collections import deque
from random import Random

import numba
import numpy as np

from qtgames.games.molerats.search import layout
from qtgames.games.molerats.search.board import WEIGHTS_FILE, Board
from qtgames.games.molerats.search.evaluation import camp, take_stock
from qtgames.games.molerats.search.layout import CAMPS, NETWORK_FEATURES, UNDECIDED, WIDTH
from qtgames.games.molerats.search.networks import pack, unpack
from qtgames.games.molerats.warren import CENTRE
from qtgames.records.content import compile_content, load_content
from qtgames_designer.molerats.generator import generate

GAMES_A_ROUND, ROUNDS_REMEMBERED, STEPS_A_ROUND, BATCH = 150, 30, 300, 256
NETWORKS_A_CAMP = 3
WHIMS = (0.03, 0.1, 0.3)
"""The shares of a game's moves that may be made at random, so that bad positions are learnt too."""
HINDSIGHT = 0.7
FIRST_RATE, LAST_RATE = 3e-3, 2e-4


def some_tiles(rng, shipped):
    if rng.random() < 0.75:
        return rng.choices(shipped, (5, 1))[0]
    document = generate("Trial", rng.getrandbits(32), rng.random() ** 2, rng.randint(20, 80))
    extra = rng.choices(document["tiles"][:10], k=rng.choice((0, 0, 4, 12)))
    return compile_content("molerats", document | {"tiles": document["tiles"] + extra}).tiles


@numba.njit
def describe(s):
    take_stock(s)


def features(s):
    """Those of each camp's networks, and those of the stack."""
    describe(s)
    ply, networks = s["ply"], s["networks"]
    camps, counts = np.zeros((CAMPS, NETWORKS_A_CAMP, NETWORK_FEATURES), np.float32), [0] * CAMPS
    now = s["plies"][ply]
    for number in now["notable"][: now["notable_count"]]:
        whose = camp(networks[number]["holds"], ply)
        if counts[whose] == NETWORKS_A_CAMP:
            return None
        camps[whose, counts[whose]] = networks[number]["features"]
        counts[whose] += 1
    return camps, s["position"][CAMPS * WIDTH :].copy()


def self_play(tiles, weights, rng):
    """Yields the features and the target of each position in one game."""
    board, undrawn, whim = Board(tiles, weights), list(range(len(tiles))), rng.choice(WHIMS)
    s, played, steps = board.struct, [], []
    s.tiebreak = rng.random() < 0.85
    move = pack(rng.choice(undrawn), rng.randrange(layout.WAYS), layout.square_number(CENTRE))
    while board.follow((move,)) == UNDECIDED:
        played.append(move)
        undrawn.remove(unpack(move)[0])
        board.set_up(played, undrawn)
        seen, replies = features(s), board.replies()
        value, move = rng.choice(replies)
        if is_whim := rng.random() < whim:
            square = int(rng.choice(s.plies["frontier"][len(played), : len(played) + 3]))
            other = pack(rng.choice(undrawn), rng.randrange(layout.WAYS), square)
            move = other if square and board.values([other])[0] > 0 else move
        steps.append((seen, np.mean([value for value, _ in replies]), None if is_whim else value))
    target = None
    for seen, mean, value in reversed(steps):
        surprise = 0 if target is None or value is None else target - value
        target = min(max(1 - mean - HINDSIGHT * surprise, 0), 1)
        if seen:
            yield *seen, target


def gradients(weights, camps, stack, targets):
    """Of the cross-entropy. The way forward is that of `evaluation.py`."""
    flat = camps.reshape(-1, NETWORK_FEATURES)
    summaries = (flat @ weights["network_weights"]).reshape(*camps.shape[:3], WIDTH)
    greatest = np.maximum(summaries.max(axis=2), 0)
    position = np.hstack([greatest.reshape(len(camps), -1), stack])
    hidden = np.maximum(position @ weights["position_weights"], 0)
    errors = 1 / (1 + np.exp(-hidden @ weights["value_weights"])) - targets
    at_hidden = np.outer(errors, weights["value_weights"]) * (hidden > 0)
    at_greatest = (at_hidden @ weights["position_weights"][: CAMPS * WIDTH].T).reshape(greatest.shape) * (greatest > 0)
    at_summaries = (summaries == greatest[:, :, None]) * at_greatest[:, :, None]
    slopes = flat.T @ at_summaries.reshape(-1, WIDTH), position.T @ at_hidden, hidden.T @ errors
    return dict(zip(weights, slopes, strict=True)), errors


def fit(rounds):
    rng, numbers = Random(0), np.random.default_rng(0)
    shipped = [load_content("molerats", f"molerats:{name}").tiles for name in ("standard", "quick-dig")]
    names = ("network_weights", "position_weights", "value_weights")
    weights = {name: numbers.normal(0, 0.15, layout.LAYOUT[name].shape).astype(np.float32) for name in names}
    means, squares = dict.fromkeys(names, 0), dict.fromkeys(names, 1)
    memory = deque(maxlen=ROUNDS_REMEMBERED)
    for number in range(rounds):
        rows = [row for _ in range(GAMES_A_ROUND) for row in self_play(some_tiles(rng, shipped), weights, rng)]
        memory.append([np.array(column, np.float32) for column in zip(*rows, strict=True)])
        rate, misses = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** (number / rounds) ** 2, []
        recent = list(memory)[-1 - number // 4 :]  # Early targets soon go stale.
        for _ in range(STEPS_A_ROUND):
            columns = rng.choice(recent)
            batch = numbers.integers(len(columns[0]), size=BATCH)
            slopes, errors = gradients(weights, *(column[batch] for column in columns))
            misses.append(np.mean(errors**2))
            for name, slope in slopes.items():  # Adam.
                means[name] = 0.9 * means[name] + 0.1 * slope
                squares[name] = 0.99 * squares[name] + 0.01 * slope**2
                weights[name] -= rate * means[name] / (np.sqrt(squares[name]) + 1e-4)
        print(f"round {number + 1}: {len(rows)} positions, error {np.mean(misses) ** 0.5:.4f}", flush=True)
        np.savez(WEIGHTS_FILE, **weights)


if __name__ == "__main__":
    fit(int(sys.argv[1]))
