"""Elo ratings are fitted to all the results at once, and each has a margin of error."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_ELO_SCALE = 400 / math.log(10)
_STANDARD_ERRORS_IN_95_PERCENT = 1.96
_PRIOR_DRAWS = 1
"""Each player is given this many draws against an average player, so that a perfect score has a finite rating."""


class Rating(NamedTuple):
    elo: float
    """The average of all the players' ratings is 0."""
    margin: float


def rate(points: NDArray[np.float64]) -> list[Rating]:
    """Fits a Bradley–Terry model by Newton's method. `points[a, b]` is what player a scored against player b."""
    games, size = points + points.T, len(points)
    strengths = np.zeros(size)
    for _ in range(200):
        expected, against_average = _expected_score(strengths[:, None] - strengths), _expected_score(strengths)
        gradient = (points - games * expected).sum(axis=1) + _PRIOR_DRAWS * (0.5 - against_average)
        weights = games * expected * (1 - expected)
        information = np.diag(weights.sum(axis=1) + _PRIOR_DRAWS * against_average * (1 - against_average)) - weights
        step = np.linalg.solve(information, gradient)
        strengths += step / max(np.abs(step).max(), 1)
        if np.abs(step).max() < 1e-9:
            break
    centring = np.eye(size) - 1 / size
    standard_errors = np.sqrt(np.diag(centring @ np.linalg.inv(information) @ centring))
    elos, margins = _ELO_SCALE * centring @ strengths, _ELO_SCALE * _STANDARD_ERRORS_IN_95_PERCENT * standard_errors
    return [Rating(*pair) for pair in zip(elos.tolist(), margins.tolist(), strict=True)]


def _expected_score(lead: NDArray[np.float64]) -> NDArray[np.float64]:
    return 0.5 + np.tanh(lead / 2) / 2
