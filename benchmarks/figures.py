"""Printing a figure beside its target."""

import math
import sys
from collections.abc import Sequence
from pathlib import Path


def report(name: str, value: float, unit: str, most: float | None = None, least: float | None = None) -> None:
    limits = [f"at {word} {limit:g}" for word, limit in (("least", least), ("most", most)) if limit is not None]
    is_met = (least is None or value >= least) and (most is None or value <= most)
    verdict = f"{' and '.join(limits)}: {'met' if is_met else 'MISSED'}" if limits else ""
    print(f"  {name:<58}{value:>9.{2 if value < 10 else 1}f} {unit:<3} {verdict}", flush=True)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def peak_megabytes() -> float:
    if sys.platform == "linux":  # Where ru_maxrss starts from the parent's peak.
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 2**10
    import resource  # Windows has none.

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
