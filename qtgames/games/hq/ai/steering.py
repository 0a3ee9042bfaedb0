"""From where a piece should be to the order that takes it there."""

import math
from typing import NamedTuple

from qtgames.games.hq.ai.paths import waypoint
from qtgames.games.hq.ai.raster import bars, cell_at, cells_along, clamped, length, pace_at, unit
from qtgames.games.hq.ai.world import GEARS
from qtgames.search.kernels import Struct, inner

_SWERVES = tuple((math.cos(math.radians(angle)), math.sin(math.radians(angle))) for angle in range(20, 161, 20))
_REBOUND = _SWERVES[5]
"""Each is the cosine and sine of an angle."""
_LEAST_GRIP = 0.01
_TURNS_PROBED = 1.5
_MOST_PROBES = 10
_SAME_HEADING = 0.99
"""The cosine of an angle too small to get a blocked piece free."""


class Errand(NamedTuple):
    """To get within `standoff` of a point."""

    x: float
    y: float
    standoff: float
    importance: float
    leisure: float
    """For how many turns the piece should be able to run on before it must be told to brake."""


class Course(NamedTuple):
    east: float
    north: float
    speed: float


@inner
def can_move(ground: Struct, piece: Struct) -> bool:
    has_grip = piece.speed > 0 or ground.grip[cell_at(ground, piece.x, piece.y)] > 0
    return bool(piece.energy > 0 and piece.top > 0 and has_grip)


@inner
def _speed_for(ground: Struct, piece: Struct, room: float, leisure: float) -> float:
    """The fastest from which it can stop in time. Only a piece at rest and at leisure leaves any room unused."""
    braking = piece.acceleration * max(ground.grip[cell_at(ground, piece.x, piece.y)], _LEAST_GRIP)
    room /= pace_at(ground, piece.x, piece.y)
    speed: float = piece.gears[0] if piece.desired > 0 else 0.0  # A kind with no speed 0 still starts at rest.
    for gear in range(GEARS):
        faster = piece.gears[gear]
        is_safe = faster * leisure + faster * (faster - braking) / (2 * braking) <= room
        if room > 0 and (is_safe or (speed == 0 and (piece.desired > 0 or leisure < 1))):
            speed = faster
    return speed


@inner
def _is_clear(ground: Struct, piece: Struct, east: float, north: float, distance: float) -> bool:
    steps = cells_along(ground, east * distance, north * distance)
    for step in range(1, min(steps, _MOST_PROBES) + 1):
        if bars(ground, piece, piece.x + east * distance * step / steps, piece.y + north * distance * step / steps):
            return False
    return True


@inner
def _turned(course: Course, cosine: float, sine: float) -> Course:
    east, north, speed = course
    return Course(east * cosine - north * sine, north * cosine + east * sine, speed)


@inner
def _round_obstacles(ground: Struct, piece: Struct, course: Course, distance: float, hand: float) -> Course:
    """Swerve as little as will do, and rather to the side that the piece is already going."""
    if _is_clear(ground, piece, course.east, course.north, distance):
        return course
    if piece.speed > 0:
        hand = 1.0 if course.east * piece.north > course.north * piece.east else -1.0
    for cosine, sine in _SWERVES:
        for leftward in (sine * hand, -sine * hand):
            swerved = _turned(course, cosine, leftward)
            if _is_clear(ground, piece, swerved.east, swerved.north, distance):
                return swerved
    return course


@inner
def course_for(ground: Struct, piece: Struct, errand: Errand, hand: float) -> Course:
    """`hand` is its side's handedness."""
    x, y = clamped(errand.x, 0.0, ground.width), clamped(errand.y, 0.0, ground.height)
    distance = length(x - piece.x, y - piece.y)
    speed = _speed_for(ground, piece, distance - errand.standoff, errand.leisure)
    if speed == 0:
        return Course(piece.east, piece.north, 0.0)
    x, y = waypoint(ground, piece.x, piece.y, x, y)
    east, north = unit(x - piece.x, y - piece.y)
    ahead = min(max(max(speed, piece.speed) * _TURNS_PROBED, ground.block_size / 2), distance)
    course = _round_obstacles(ground, piece, Course(east, north, speed), ahead, hand)
    is_blocked = piece.desired > 0 and piece.speed == 0
    if is_blocked and course.east * piece.east + course.north * piece.north > _SAME_HEADING:
        return _turned(course, _REBOUND[0], _REBOUND[1] * hand)  # The barrier is too fine for the raster to show.
    return course


@inner
def change_of(piece: Struct, course: Course) -> float:
    """How much a course differs from the one that a piece is on: 0 not at all, and about 1 for a start or a stop."""
    east = course.east * course.speed - piece.east * piece.desired
    north = course.north * course.speed - piece.north * piece.desired
    return float(length(east, north) / (0.5 * (piece.top + max(course.speed, piece.desired))))


@inner
def steer(piece: Struct, course: Course) -> None:
    piece.east, piece.north, piece.desired = course
