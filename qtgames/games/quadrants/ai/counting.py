"""This module counts move sequences in Quadrants, for `qtgames perft`."""

import numpy as np

from qtgames.games.quadrants.ai import bitboards
from qtgames.games.quadrants.ai.bitboards import GOES_ON, HOME, STEPS, ending, is_quiet, make_move, move_count, targets
from qtgames.games.quadrants.rules import State
from qtgames.search import search_limit
from qtgames.search.kernels import Struct, bit_count, bytes_reversed, inner, kernel, lowest_bit, new_struct

_LAYOUT = np.dtype([*search_limit.FIELDS, ("quiet_limit", np.int64)])


def count_sequences(state: State, depth: int) -> int:
    """Counts the sequences of `depth` moves, 1 or more, from a game in progress."""
    counter = new_struct(_LAYOUT)
    counter.quiet_limit = bitboards.quiet_limit(state)
    own, enemy, to_draw = bitboards.position(state)
    _count(counter, own, enemy, to_draw, 1)  # This compiles it in the main thread, where Ctrl+C can stop it.
    return search_limit.run_within(search_limit.UNBOUNDED, counter, lambda: _count(counter, own, enemy, to_draw, depth))


@inner
def _count_two_moves(own: int, enemy: int, to_draw: int) -> int:
    """Counts in bulk the moves that capture nothing and stay out of the enemy's home, since they change no reply."""
    special = enemy | bytes_reversed(HOME) if to_draw > 1 else -1
    total, reach, usual_replies = 0, targets(own, enemy), move_count(bytes_reversed(enemy), bytes_reversed(own))
    for way in range(len(STEPS)):
        total += usual_replies * bit_count(reach[way] & ~special)
        reached, step = reach[way] & special, STEPS[way]
        while reached:
            target = lowest_bit(reached)
            reached &= reached - 1
            next_own, next_enemy = make_move(own, enemy, target - step, target)
            if ending(next_own, next_enemy, to_draw - is_quiet(enemy, target - step, target)) == GOES_ON:
                total += move_count(next_own, next_enemy)
    return total


@kernel
def _count(counter: Struct, own: int, enemy: int, to_draw: int, depth: int) -> int:
    if depth <= 2:
        return move_count(own, enemy) if depth == 1 else _count_two_moves(own, enemy, to_draw)
    total, reach = 0, targets(own, enemy)
    for way in range(len(STEPS)):
        reached, step = reach[way], STEPS[way]
        while reached and counter.node_limit:
            target = lowest_bit(reached)
            reached &= reached - 1
            next_own, next_enemy = make_move(own, enemy, target - step, target)
            next_to_draw = to_draw - 1 if is_quiet(enemy, target - step, target) else counter.quiet_limit
            if ending(next_own, next_enemy, next_to_draw) == GOES_ON:
                total += _count(counter, next_own, next_enemy, next_to_draw, depth - 1)
    return total
