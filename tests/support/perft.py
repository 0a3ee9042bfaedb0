"""Counting move sequences: the usual proof that a move generator is right."""

from collections.abc import Hashable, Iterator
from functools import lru_cache

from qtgames.engine.game import AnyGame

_REMEMBERED_POSITIONS = 1_000_000


def count_by_first_move(game: AnyGame, start: Hashable, depth: int) -> Iterator[tuple[str, int]]:
    """Each legal move, with the number of sequences of `depth` moves (1 or more) that begin with it."""

    @lru_cache(maxsize=_REMEMBERED_POSITIONS)
    def count(state: Hashable, left: int) -> int:
        if left == 0:
            return 1
        moves = game.legal(game.view(state, None)) or ()
        if left == 1:
            return len(moves)
        return sum(count(game.step(state, (move,)).state, left - 1) for move in moves)

    for move in game.legal(game.view(start, None)) or ():
        yield move, count(game.step(start, (move,)).state, depth - 1)
