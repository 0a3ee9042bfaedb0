"""This module fits a game's neural net by self-play, for `tune_quadrants.py` and `tune_quads.py`."""

import time
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qtgames.files.folders import resource
from qtgames.files.json_writer import write_json
from qtgames.search.neural_net import SCALE, NeuralNet

CHANCE_OF_A_RANDOM_MOVE = 0.06
NO_FEATURE = -1
_TRUST_IN_HINDSIGHT = 0.7
"""A position's label takes this share from the next position's label, and the rest from the search's value."""
_ROUNDS_KEPT = 3
_BATCH, _EPOCHS, _RATE = 512, 4, 0.004

Floats = NDArray[np.float32]


class TrainingGame(NamedTuple):
    """A training game holds the features and the label of each position that was played."""

    features: NDArray[np.int16]
    """Each position has a row of features, padded with `NO_FEATURE`."""
    labels: Sequence[float]


SelfPlay = Callable[[NeuralNet, int], Iterable[TrainingGame]]
"""A self-play function takes a net and the nodes for each move, and yields games without end."""


def with_hindsight(values: Sequence[float], looks_back: Sequence[bool]) -> list[float]:
    """Returns the labels for a game, from each mover's value.

    `looks_back` is false where the value is proven, or the best move was not played.
    """
    labels = list(values)
    for ply in reversed(range(len(labels) - 1)):
        if looks_back[ply]:
            labels[ply] += _TRUST_IN_HINDSIGHT * (1 - labels[ply + 1] - labels[ply])
    return labels


def train(game: str, features: int, units: int, self_play: SelfPlay, rounds: Iterable[tuple[int, int]]) -> None:
    """Trains a net from random weights, and overwrites the shipped file after each round.

    A round is a number of games and the nodes for each move.
    """
    rng = np.random.default_rng(0)
    weights = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in ((features, units), units)]
    kept: list[list[TrainingGame]] = []
    for games, nodes in rounds:
        began = time.process_time()
        kept = [*kept, list(islice(self_play(_rounded(weights), nodes), games))][-_ROUNDS_KEPT:]
        inputs, labels = map(np.concatenate, zip(*(played for one_round in kept for played in one_round), strict=True))
        error = _fit(weights, inputs, labels.astype(np.float32), rng)
        stored = {name: values.tolist() for name, values in _rounded(weights)._asdict().items()}
        write_json(resource("networks", f"{game}.json"), stored)
        print(f"{len(labels):,} positions, error {error:.3f}, {time.process_time() - began:.0f} s", flush=True)


def _rounded(weights: list[Floats]) -> NeuralNet:
    return NeuralNet(*((layer * SCALE).round().astype(np.int16) for layer in weights))


def _fit(weights: list[Floats], inputs: NDArray[np.int16], labels: Floats, rng: np.random.Generator) -> float:
    """Runs Adam on the cross-entropy, in place. Returns the root mean square error of the last epoch."""
    rows, output = weights
    means, squares = ([np.zeros_like(layer) for layer in weights] for _ in range(2))
    for epoch in range(_EPOCHS):
        squared_error = 0.0
        for batch in np.array_split(rng.permutation(len(labels)), len(labels) // _BATCH):
            given = np.zeros((len(batch), len(rows)), np.float32)
            position, place = np.nonzero(inputs[batch] != NO_FEATURE)
            np.add.at(given.ravel(), position * len(rows) + inputs[batch[position], place], np.float32(1))
            active = np.maximum(given @ rows, 0)
            error = 0.5 + np.tanh(active @ output / 2) / 2 - labels[batch]
            squared_error += float(error @ error)
            slopes = given.T @ (np.outer(error, output) * (active > 0)), active.T @ error
            for layer, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope * slope - square)
                layer -= _RATE / 2**epoch * (mean / np.sqrt(square + 1e-4) + 0.01 * layer)
    return (squared_error / len(labels)) ** 0.5
