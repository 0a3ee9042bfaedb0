"""A kernel has no clock, so this module holds it to a budget from outside, through its node limit."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

import numpy as np

from qtgames.engine.level import Budget
from qtgames.search.kernels import Struct

T = TypeVar("T")

FIELDS = [("nodes", np.int64), ("node_limit", np.int64)]
"""Every search's struct has these fields. The search counts its nodes, and gives up once they reach the limit."""
NO_LIMIT = 2**62
UNBOUNDED = Budget(0, NO_LIMIT)

_LONGEST_WAIT = 0.25  # On some systems Ctrl+C cannot interrupt a wait.
_ENTRIES_A_SECOND = 2_000_000
_thread = ThreadPoolExecutor(1)


def run_within(budget: Budget, struct: Struct, search: Callable[[], T], most_nodes: int = NO_LIMIT) -> T:
    """Runs `search` in another thread, and sets its node limit to 0 when the time is up or Ctrl+C is pressed."""
    deadline = time.perf_counter() + budget.seconds if budget.nodes is None else float("inf")
    struct.nodes, struct.node_limit = 0, min(budget.nodes or NO_LIMIT, most_nodes)
    future = _thread.submit(search)
    try:
        while not future.done() and (left := deadline - time.perf_counter()) > 0:
            wait([future], min(left, _LONGEST_WAIT))
    finally:
        struct.node_limit = 0
    return future.result()


def table_size(budget: Budget, most: int) -> int:
    """Returns how many entries of a hash table to use, as a power of two.

    A short search is quicker in a table that fits the processor's cache.
    """
    wanted = min(budget.seconds * _ENTRIES_A_SECOND if budget.nodes is None else budget.nodes / 4, most - 1)
    return 1 << int(max(wanted, 1024)).bit_length()
