"""Counting move sequences in Quadrants."""

import numpy as np

from qtgames.games.quadrants.ai import bitboards
from qtgames.games.quadrants.ai.bitboards import GOES_ON, HOME, STEPS, ending, is_quiet, move_count, played, targets
from qtgames.games.quadrants.rules import State
from qtgames.search import search_limit
from qtgames.search.kernels import Struct, bit_count, bytes_reversed, inner, kernel, lowest_bit, new_struct

_LAYOUT = np.dtype([*search_limit.FIELDS, ("full_room", np.int64)])


def count_sequences(state: State, depth: int) -> int:
    """Of `depth` moves, 1 or more, from a game in progress."""
    counter = new_struct(_LAYOUT)
    counter.full_room = bitboards.full_room(state)
    own, enemy, room = bitboards.position(state)
    _count(counter, own, enemy, room, 1)  # Compiled here, where Ctrl+C can stop that.
    return search_limit.run_within(search_limit.UNBOUNDED, counter, lambda: _count(counter, own, enemy, room, depth))


@inner
def _count_two_moves(own: int, enemy: int, room: int) -> int:
    """A move that captures nothing and stays out of the enemy's home leaves its replies as they were."""
    telling = enemy | bytes_reversed(HOME) if room > 1 else -1
    total, reach, usual_replies = 0, targets(own, enemy), move_count(bytes_reversed(enemy), bytes_reversed(own))
    for way in range(len(STEPS)):
        total += usual_replies * bit_count(reach[way] & ~telling)
        reached, step = reach[way] & telling, STEPS[way]
        while reached:
            target = lowest_bit(reached)
            reached &= reached - 1
            next_own, next_enemy = played(own, enemy, target - step, target)
            if ending(next_own, next_enemy, room - is_quiet(enemy, target - step, target)) == GOES_ON:
                total += move_count(next_own, next_enemy)
    return total


@kernel
def _count(counter: Struct, own: int, enemy: int, room: int, depth: int) -> int:
    if depth <= 2:
        return move_count(own, enemy) if depth == 1 else _count_two_moves(own, enemy, room)
    total, reach = 0, targets(own, enemy)
    for way in range(len(STEPS)):
        reached, step = reach[way], STEPS[way]
        while reached and counter.node_limit:
            target = lowest_bit(reached)
            reached &= reached - 1
            next_own, next_enemy = played(own, enemy, target - step, target)
            next_room = room - 1 if is_quiet(enemy, target - step, target) else counter.full_room
            if ending(next_own, next_enemy, next_room) == GOES_ON:
                total += _count(counter, next_own, next_enemy, next_room, depth - 1)
    return total
