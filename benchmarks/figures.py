"""Printing a figure beside its target."""

import math
import sys
from collections.abc import Sequence


def report(name: str, value: float, unit: str, most: float | None = None, least: float | None = None) -> None:
    limits = [f"at {word} {limit:g}" for word, limit in (("least", least), ("most", most)) if limit is not None]
    is_met = (least is None or value >= least) and (most is None or value <= most)
    verdict = f"{' and '.join(limits)}: {'met' if is_met else 'MISSED'}" if limits else ""
    print(f"  {name:<58}{value:>9.{2 if value < 10 else 1}f} {unit:<3} {verdict}", flush=True)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def peak_megabytes() -> float:
    import resource  # Windows has none.

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
