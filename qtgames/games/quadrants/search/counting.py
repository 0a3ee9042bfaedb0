"""Counting move sequences in Quadrants."""

import numpy as np

from qtgames.engine import leash
from qtgames.engine.kernels import Struct, inner, kernel, lowest_bit, new_struct
from qtgames.games.quadrants.rules import State
from qtgames.games.quadrants.search import bitboards
from qtgames.games.quadrants.search.bitboards import GOES_ON, STEPS, ending, is_quiet, move_count, played, targets

_LAYOUT = np.dtype([*leash.FIELDS, ("full_room", np.int64)])


def count_sequences(state: State, depth: int) -> int:
    """Of `depth` moves, 1 or more, from a game in progress."""
    counter = new_struct(_LAYOUT)
    counter.full_room = bitboards.full_room(state)
    own, enemy, room = bitboards.position(state)
    _count(counter, own, enemy, room, 1)  # Compiled here, where Ctrl+C can stop that.
    return leash.run_within(leash.UNBOUNDED, counter, lambda: _count(counter, own, enemy, room, depth))


@inner
def _replies_to_step(own: int, enemy: int, room: int, reached: int, step: int) -> int:
    total = 0
    while reached:
        target = lowest_bit(reached)
        reached &= reached - 1
        next_own, next_enemy = played(own, enemy, target - step, target)
        if ending(next_own, next_enemy, room - is_quiet(enemy, target - step, target)) == GOES_ON:
            total += move_count(next_own, next_enemy)
    return total


@kernel
def _count(counter: Struct, own: int, enemy: int, room: int, depth: int) -> int:
    if depth == 1:
        return move_count(own, enemy)
    total, reach = 0, targets(own, enemy)
    for way in range(len(STEPS)):
        reached, step = reach[way], STEPS[way]
        if depth == 2:  # Nearly all the work is here, so it makes no calls.
            total += _replies_to_step(own, enemy, room, reached, step)
            continue
        while reached and counter.node_limit:
            target = lowest_bit(reached)
            reached &= reached - 1
            next_own, next_enemy = played(own, enemy, target - step, target)
            next_room = room - 1 if is_quiet(enemy, target - step, target) else counter.full_room
            if ending(next_own, next_enemy, next_room) == GOES_ON:
                total += _count(counter, next_own, next_enemy, next_room, depth - 1)
    return total
