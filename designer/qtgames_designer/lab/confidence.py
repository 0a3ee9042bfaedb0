"""These functions estimate a figure from some games, with its 95% confidence interval."""

import math
from collections.abc import Mapping
from statistics import fmean, stdev
from typing import NamedTuple

_Z = 1.96
_STRICT_Z = 2.58
"""Two runs are compared at 99%, since with several figures at once one would often differ at 95% by luck."""

Values = Mapping[int, float]
"""Values are keyed by the game's number. Games 0 and 1 share a deal, as do 2 and 3, and so on."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def differs_from(self, other: "Estimate") -> bool:
        """Returns whether two estimates differ by more than chance, using Newcombe's method."""
        lesser, greater = sorted((self, other))
        margin = math.hypot(greater.value - greater.low, lesser.high - lesser.value)
        return greater.value - lesser.value > margin * _STRICT_Z / _Z


def share(flags: Values) -> Estimate:
    """Returns a share with Wilson's interval, which holds for few games and for shares near 0 or 1."""
    if not flags:
        return Estimate(0, 0, 1)
    value, size = fmean(flags.values()), _effective_sample_size(flags)
    middle, spread = value + _Z**2 / (2 * size), _Z * math.sqrt(value * (1 - value) / size + (_Z / (2 * size)) ** 2)
    low, high = ((middle + sign * spread) / (1 + _Z**2 / size) for sign in (-1, 1))
    return Estimate(value, min(max(low, 0), value), max(min(high, 1), value))


def mean(values: Values) -> Estimate:
    """Returns the mean of one or more amounts that cannot be negative, with Student's interval."""
    value, size = fmean(values.values()), _effective_sample_size(values)
    if size < 2:
        return Estimate(value, 0, math.inf)
    students_t = _Z + 2.4 / (size - 1) + 3 / (size - 1) ** 2 + 5.3 / (size - 1) ** 4
    spread = students_t * stdev(values.values()) / math.sqrt(size)
    return Estimate(value, max(value - spread, 0), value + spread)


def games_for_margin(margin: float) -> int:
    """Returns roughly how many games it takes to know a share near 50% to within this margin."""
    return int(round((_Z / 2 / margin) ** 2, -2))


def _effective_sample_size(values: Values) -> float:
    """Returns how many independent games would tell as much. Two on one deal tell less if they tend to end alike."""
    centre = fmean(values.values())
    off = {number: value - centre for number, value in values.items()}
    alone = sum(amount**2 for amount in off.values())
    together = sum(amount * off.get(number ^ 1, 0) for number, amount in off.items())
    return len(values) / (1 + max(together / alone, 0)) if alone else len(values)
