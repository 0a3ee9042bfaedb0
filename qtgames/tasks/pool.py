"""A pool plays numbered games side by side, each job in a worker of its own."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from operator import methodcaller
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

from qtgames.tasks.child import Priority
from qtgames.tasks.worker import Deliver, Worker

T = TypeVar("T")
MOST_JOBS = 61
JOB_DIED = "A process that was playing games ended unexpectedly."
_POLL_SECONDS = 0.1


class Pool(Generic[T]):
    def __init__(
        self,
        work: Callable[[int], T],
        numbers: Iterable[int],
        jobs: int,
        on_result: Callable[[T], object],
        on_failed: Callable[[Exception], object],
        deliver: Deliver,
        priority: Priority = Priority.NORMAL,
    ) -> None:
        """Starts at once. `work` is sent to each worker only once, since it may hold a large map."""
        self._numbers, self._on_result = iter(numbers), on_result
        self._busy: set[Worker[Callable[[int], T]]] = set()
        try:
            for number in islice(self._numbers, jobs):
                worker = Worker[Callable[[int], T]](on_failed, priority, deliver)
                self._busy.add(worker)
                worker.keep(partial(partial, work))
                self._assign(worker, number)
        except BaseException:  # Ctrl+C may come between two starts.
            self.close()
            raise

    @property
    def is_done(self) -> bool:
        return not self._busy

    def close(self) -> None:
        """Abandons the games in progress."""
        while self._busy:
            self._busy.pop().stop()

    def _assign(self, worker: Worker[Callable[[int], T]], number: int) -> None:
        worker.call(methodcaller("__call__", number), partial(self._take, worker))

    def _take(self, worker: Worker[Callable[[int], T]], result: T) -> None:
        if (number := next(self._numbers, None)) is None:
            self._busy.remove(worker)
            worker.stop(grace=1)
        else:
            self._assign(worker, number)
        self._on_result(result)


def side_by_side(
    work: Callable[[int], T], numbers: Iterable[int], jobs: int, is_cancelled: Callable[[], bool] = lambda: False
) -> Generator[T, None, None]:
    """Yields each result as it comes, and raises what a worker reports. Closing it abandons the games in progress."""

    def fail(error: Exception) -> None:
        raise error

    callbacks: SimpleQueue[Callable[[], None]] = SimpleQueue()
    results: deque[T] = deque()
    with closing(Pool(work, numbers, jobs, results.append, fail, callbacks.put)) as pool:
        while not (pool.is_done or is_cancelled()):
            with suppress(Empty):
                callbacks.get(timeout=_POLL_SECONDS)()
            while results:
                yield results.popleft()
