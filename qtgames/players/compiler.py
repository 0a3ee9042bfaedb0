"""The kernels are compiled in the background, before the first game that needs them."""

from collections.abc import Iterable
from functools import partial

from qtgames import games
from qtgames.players.levels import ready_search
from qtgames.search import kernel_cache
from qtgames.tasks.child import Priority
from qtgames.tasks.worker import Worker


def compile_in_background() -> Worker[None] | None:
    """Returns None if there is nothing to do. The process ends when it is done, or when this one does."""
    wanted = [game for game in games.NAMES if not kernel_cache.is_complete(game) and kernel_cache.is_writable(game)]
    if not wanted:
        return None
    worker = Worker[None](priority=Priority.AWAITED)
    worker.run(partial(compile_all, wanted), lambda _: worker.stop())
    return worker


def compile_all(names: Iterable[str] = games.NAMES) -> None:
    for game in names:
        ready_search(game)


if __name__ == "__main__":
    compile_all()
