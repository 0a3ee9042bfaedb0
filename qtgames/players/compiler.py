"""Compiling the kernels in the background, before the first game that needs them."""

from multiprocessing.connection import Connection

from qtgames import games
from qtgames.engine import kernel_cache
from qtgames.players.child import Child, give_way
from qtgames.players.levels import ready_search


def compile_in_background() -> Child | None:
    """None if there is nothing to do. The process ends when it is done, or when this one does."""
    wanted = [game for game in games.NAMES if not kernel_cache.is_complete(game) and kernel_cache.is_writable(game)]
    if not wanted:
        return None
    child = Child(_serve, lambda message: None, lambda: None)
    child.send(wanted)
    return child


def _serve(pipe: Connection) -> None:
    give_way(is_awaited=True)
    for game in pipe.recv():
        ready_search(game)


def compile_all() -> None:
    for game in games.NAMES:
        ready_search(game)


if __name__ == "__main__":
    compile_all()
