"""Counting move sequences in Quads."""

import numpy as np

from qtgames.games.quads.ai import board
from qtgames.games.quads.ai.board import lay, lift, list_moves, survey
from qtgames.games.quads.ai.encoding import Encoding
from qtgames.games.quads.rules import State
from qtgames.search import search_limit
from qtgames.search.kernels import Struct, as_variable, inner, kernel, new_struct

_LAYOUT = np.dtype([*search_limit.FIELDS, *board.FIELDS], align=True)


def count_sequences(state: State, depth: int) -> int:
    """Of `depth` moves, 1 or more, from a game in progress."""
    counter = new_struct(_LAYOUT)
    Encoding(counter, state).set_up(state)
    _count_from_root(counter, 1)  # Compiled here, where Ctrl+C can stop that.
    return search_limit.run_within(search_limit.UNBOUNDED, counter, lambda: _count_from_root(counter, depth))


@kernel
def _count_from_root(counter: Struct, depth: int) -> int:
    root = as_variable(0)
    survey(counter, root)
    return _count(counter, root, depth)


@inner
def _count(counter: Struct, ply: int, depth: int) -> int:
    count, total = list_moves(counter, ply, True), 0
    if depth == 1 or not counter.node_limit:
        return count
    for place in range(count):
        move = counter.moves[ply, place]
        lay(counter, ply, move)
        total += _count(counter, ply + 1, depth - 1)
        lift(counter, ply, move)
    return total
