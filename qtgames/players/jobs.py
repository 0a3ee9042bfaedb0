"""Playing games side by side, in other processes."""

import multiprocessing
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from itertools import islice
from typing import Any, TypeVar

from qtgames.players.child import serve_parent_only
from qtgames.players.interrupts import starting_children

T = TypeVar("T")
MOST_JOBS = 61  # Windows allows no more.
JOB_DIED = "A process that was playing games ended unexpectedly."
_GLANCE_SECONDS = 0.1


def side_by_side(
    work: Callable[[int], T], numbers: Iterable[int], jobs: int, is_cancelled: Callable[[], bool] = lambda: False
) -> Generator[T, None, None]:
    """Each result as it comes. Closing the generator abandons the work in progress."""
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _take_on, (work,))
    waiting = iter(numbers)
    running: set[Future[T]] = set()
    is_done = False
    try:
        while not (is_done or is_cancelled()):
            with starting_children():
                running |= {pool.submit(_do, number) for number in islice(waiting, 2 * jobs - len(running))}
            is_done = not running
            done, running = wait(running, _GLANCE_SECONDS, FIRST_COMPLETED)
            yield from (future.result() for future in sorted(done, key=lambda future: future.exception() is not None))
    finally:
        if running:
            for process in set(multiprocessing.active_children()) - others:
                process.kill()
        pool.shutdown(cancel_futures=True)


_work: list[Callable[[int], Any]] = []
"""In a job's process. It is sent once, since a map can be large."""


def _take_on(work: Callable[[int], Any]) -> None:
    serve_parent_only()
    _work.append(work)


def _do(number: int) -> Any:
    return _work[0](number)
