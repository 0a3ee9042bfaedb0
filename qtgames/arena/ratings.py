"""Elo ratings that best explain all the results at once, with their margins of error."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_ELO = 400 / math.log(10)
_SPREADS_IN_95_PERCENT = 1.96
_PRIOR_DRAWS = 1
"""Each player is taken to have drawn so many games with an average one. It keeps a perfect score's rating finite."""


class Rating(NamedTuple):
    elo: float
    """Above the average of the field."""
    margin: float


def rate(points: NDArray[np.float64]) -> list[Rating]:
    """`points[a, b]` is what a scored against b. It is a Bradley–Terry fit, by Newton's method."""
    games, size = points + points.T, len(points)
    strengths = np.zeros(size)
    for _ in range(200):
        expected, against_average = _chance(strengths[:, None] - strengths), _chance(strengths)
        slope = (points - games * expected).sum(axis=1) + _PRIOR_DRAWS * (0.5 - against_average)
        weights = games * expected * (1 - expected)
        information = np.diag(weights.sum(axis=1) + _PRIOR_DRAWS * against_average * (1 - against_average)) - weights
        step = np.linalg.solve(information, slope)
        strengths += step / max(np.abs(step).max(), 1)
        if np.abs(step).max() < 1e-9:
            break
    centring = np.eye(size) - 1 / size
    spreads = np.sqrt(np.diag(centring @ np.linalg.inv(information) @ centring))
    elos, margins = _ELO * centring @ strengths, _ELO * _SPREADS_IN_95_PERCENT * spreads
    return [Rating(*pair) for pair in zip(elos.tolist(), margins.tolist(), strict=True)]


def _chance(lead: NDArray[np.float64]) -> NDArray[np.float64]:
    return 0.5 + np.tanh(lead / 2) / 2
