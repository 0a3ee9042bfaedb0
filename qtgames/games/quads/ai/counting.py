"""This module counts move sequences in Quads, for `qtgames perft`."""

import numpy as np

from qtgames.games.quads.ai import board
from qtgames.games.quads.ai.board import complete_position, list_moves, make_move, unmake_move
from qtgames.games.quads.ai.encoding import Encoding
from qtgames.games.quads.rules import State
from qtgames.search import search_limit
from qtgames.search.kernels import Struct, as_int64, inner, kernel, new_struct

_LAYOUT = np.dtype([*search_limit.FIELDS, *board.FIELDS], align=True)


def count_sequences(state: State, depth: int) -> int:
    """Counts the sequences of `depth` moves, 1 or more, from a game in progress."""
    counter = new_struct(_LAYOUT)
    Encoding(counter, state).set_up(state)
    _count_from_root(counter, 1)  # This compiles the kernel in the main thread, where Ctrl+C can stop it.
    return search_limit.run_within(search_limit.UNBOUNDED, counter, lambda: _count_from_root(counter, depth))


@kernel
def _count_from_root(counter: Struct, depth: int) -> int:
    root = as_int64(0)
    complete_position(counter, root)
    return _count(counter, root, depth)


@inner
def _count(counter: Struct, ply: int, depth: int) -> int:
    count, total = list_moves(counter, ply, True), 0
    if depth == 1 or not counter.node_limit:
        return count
    for place in range(count):
        move = counter.moves[ply, place]
        make_move(counter, ply, move)
        total += _count(counter, ply + 1, depth - 1)
        unmake_move(counter, ply, move)
    return total
