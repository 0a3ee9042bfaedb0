"""The script: a way to play without search. Each piece has an errand, and the one most off course gets the order."""

import math

from qtgames.games.hq.ai.piece_goals import errand_of
from qtgames.games.hq.ai.situation import Situation, size_up
from qtgames.games.hq.ai.steering import Course, can_move, change_of, course_for, steer
from qtgames.games.hq.ai.world import NOBODY
from qtgames.games.hq.content.terrain import Floats
from qtgames.search.kernels import Struct, inner, kernel

_WORTH_AN_ORDER = 0.22
"""A smaller change of course than this is left until it has grown."""


@inner
def _wish(world: Struct, ground: Struct, index: int, situation: Situation) -> tuple[Course, float]:
    """The course that a piece should take, and how urgently: 0 if it needs no order."""
    piece = world.pieces[index]
    if not can_move(ground, piece) or world.turn < piece.held_until:
        return Course(piece.east, piece.north, piece.desired), 0.0
    errand = errand_of(world, ground, index, situation)
    course = course_for(ground, piece, errand, world.sides[piece.seat].handedness)
    change = change_of(piece, course)
    return course, change * errand.importance if change > _WORTH_AN_ORDER else 0.0


@inner
def give_order(world: Struct, ground: Struct, seat: int) -> None:
    side, situation = world.sides[seat], size_up(world, ground, seat)
    chosen, best, most = NOBODY, Course(0.0, 0.0, 0.0), 0.0
    for index in range(side.first, side.end):
        course, urgency = _wish(world, ground, index, situation)
        if urgency > most:
            chosen, best, most = index, course, urgency
    if chosen != NOBODY:
        steer(world.pieces[chosen], best)


@kernel
def list_wishes(world: Struct, ground: Struct, seat: int, wishes: Floats) -> None:
    """Fill in a row for each of a side's pieces: its heading, its speed and its urgency."""
    side, situation = world.sides[seat], size_up(world, ground, seat)
    for index in range(side.first, side.end):
        course, urgency = _wish(world, ground, index, situation)
        row = index - side.first
        wishes[row, 0] = math.degrees(math.atan2(course.east, course.north))
        wishes[row, 1], wishes[row, 2] = course.speed, urgency
