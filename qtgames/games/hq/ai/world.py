"""A position as the kernels hold it."""

from typing import Any

import numpy as np

from qtgames.games.hq.content.reader import MAX_PIECES
from qtgames.search.kernels import Struct, inner, new_struct

HEADQUARTERS, FIGHTER, GUN, SPOTTER = range(4)
"""A gun reaches further than it sees. A spotter sees far, or cannot fight."""

MARCH, HOLD, WITHDRAW, ASSAULT, STORM, RAID = STANCES = range(6)
"""What a side as a whole is doing.

In the first three the troops stay round their HQ, which advances, stands or backs away. In an assault they advance in
one body without it. In a storm each goes for the nearest enemy, and in a raid for the enemy HQ.
"""

NOBODY = -1
LONG_AGO = -(10**6)
GEARS = 5
"""Of a kind's speeds, the kernels use at most this many."""

_COST_OF_WOUNDS = 0.6


def _layout(floats: str, integers: str, *others: Any) -> np.dtype[Any]:
    fields = [*((name, np.float64) for name in floats.split()), *((name, np.int64) for name in integers.split())]
    return np.dtype([*fields, *others], align=True)


_PIECE = _layout(
    "x y speed desired energy"  # It is gone when it has no energy.
    " east north"  # Its heading, as a unit vector.
    " loss"  # What it was drained of in the last turn.
    " mark_x mark_y"  # Where its enemies take it to be.
    " quest_x quest_y"  # Where it goes when it searches alone.
    " post_ahead post_aside"  # Its place in the formation.
    " acceleration sensor capture full drain recover top worth",
    "seat role target seen_turn mark_turn held_until",  # The script gives it no order before this turn.
    ("gears", np.float64, GEARS),
)
_SIDE = _layout(
    "trail_x trail_y"  # Where the enemy was last found, or is to be looked for next.
    " goal_x goal_y"  # Where the main body is going. It follows the trail, but not every twist of it.
    " caution"  # The share of its energy below which a piece pulls out of a fight.
    " handedness",  # 1 or −1: the side on which to pass an obstacle that lies dead ahead.
    "first end hq"  # Its pieces are those from `first` up to `end`.
    " stance stance_until trail_turn goal_turn",
)
# `span` is the capture range of an average piece, by which the script measures distances. `luck` is the state of
# `chance`, and `work` is roughly how many nanoseconds have been spent on this copy.
_WORLD = _layout("span", "turn last_turn count luck work", ("sides", _SIDE, 2), ("pieces", _PIECE, 2 * MAX_PIECES))


def blank_world() -> Struct:
    return new_struct(_WORLD)


@inner
def copy_world(world: Struct, copy: Struct) -> None:
    copy.span, copy.turn, copy.last_turn = world.span, world.turn, world.last_turn
    copy.count, copy.luck, copy.work = world.count, world.luck, 0
    for seat in range(2):
        copy.sides[seat] = world.sides[seat]
    for index in range(world.count):
        copy.pieces[index] = world.pieces[index]


@inner
def chance(world: Struct) -> float:
    """A random number from 0 to 1. Copies of a world draw the same ones."""
    world.luck = world.luck * 6364136223846793005 + 1442695040888963407
    return float((world.luck >> 40) & 0xFFFFFF) / 0x1000000


@inner
def strength(piece: Struct) -> float:
    """A wounded piece drains as hard as a whole one, and will recover if it is let."""
    return float(piece.worth * (1 - _COST_OF_WOUNDS * (1 - piece.energy / piece.full))) if piece.energy > 0 else 0.0


@inner
def troop_strength(world: Struct, side: Struct) -> float:
    total = 0.0
    for index in range(side.first, side.end):
        if index != side.hq:
            total += strength(world.pieces[index])
    return total
