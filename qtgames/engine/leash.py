"""Holding a kernel, which has no clock, to a budget."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

import numpy as np

from qtgames.engine.kernels import Struct
from qtgames.engine.level import Budget

T = TypeVar("T")

FIELDS = [("nodes", np.int64), ("node_limit", np.int64)]
"""A search's struct has these. It counts its nodes, and gives up once they reach the limit."""
NO_LIMIT = 2**62

_LONGEST_WAIT = 0.25  # So that Ctrl+C is heard on every system.
_thread = ThreadPoolExecutor(1)


def run_within(budget: Budget, struct: Struct, search: Callable[[], T], most_nodes: int = NO_LIMIT) -> T:
    """Run `search` in another thread, and lower its limit to nothing when the time is up or Ctrl+C is pressed."""
    deadline = time.perf_counter() + budget.seconds if budget.nodes is None else float("inf")
    struct.nodes, struct.node_limit = 0, min(budget.nodes or NO_LIMIT, most_nodes)
    future = _thread.submit(search)
    try:
        while not future.done() and (left := deadline - time.perf_counter()) > 0:
            wait([future], min(left, _LONGEST_WAIT))
    finally:
        struct.node_limit = 0
    return future.result()
