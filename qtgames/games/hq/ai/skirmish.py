"""In a skirmish a neural net can take the script's place. It rates a few moves of each piece, and orders the best."""

import math

from qtgames.games.hq.ai.access import can_get_in_range, is_as_near_as_it_gets
from qtgames.games.hq.ai.situation import gap, is_fresh
from qtgames.games.hq.ai.skirmish_features import AWAY, CENTRE, FLANK, FOE, OBJECTIVE, PREY, describe, overview_of
from qtgames.games.hq.ai.skirmish_net import rate
from qtgames.games.hq.ai.steering import Course, PieceGoal, can_move, course_for, steer
from qtgames.games.hq.ai.world import MOST_SPEEDS, NOBODY, SPOTTER
from qtgames.games.hq.content.terrain import Floats
from qtgames.search.kernels import Struct, inner, kernel

_STOP, _SLOW, _BRISK, _FAST = range(4)
_MOVES = (
    (FOE, _STOP),
    (FOE, _SLOW),
    (FOE, _BRISK),
    (FOE, _FAST),
    (AWAY, _SLOW),
    (AWAY, _FAST),
    (CENTRE, _SLOW),
    (CENTRE, _FAST),
    (FLANK, _BRISK),
    (PREY, _BRISK),
    (PREY, _FAST),
    (OBJECTIVE, _FAST),
)
"""A move is an aim and a pace."""
MOVES = len(_MOVES)
POINTLESS = -1e4
"""This is the rating of a move that would change nothing, or cannot be made. A pass is rated 0."""

_SKIRMISH_RANGE = 4.0
_SAME_HEADING = 0.97
_WORK_OF_A_RATING, _WORK_OF_A_PAIR = 450, 30


@inner
def is_skirmishing(world: Struct, raster: Struct, seat: int) -> bool:
    """Returns whether the two sides' troops are within `_SKIRMISH_RANGE` mean ranges, as far as the seat knows.

    An enemy counts only for troops that could get at it, or a boat offshore would hold up a whole army.
    """
    side, enemies = world.sides[seat], world.sides[1 - seat]
    for other in range(enemies.first, enemies.end):
        enemy = world.pieces[other]
        if enemy.role != SPOTTER and is_fresh(world, enemy):
            for index in range(side.first, side.end):
                piece = world.pieces[index]
                if (
                    piece.energy > 0
                    and piece.role != SPOTTER
                    and gap(piece, enemy) < _SKIRMISH_RANGE * world.mean_range
                    and can_get_in_range(raster, piece, enemy.mark_x, enemy.mark_y)
                ):
                    return True
    return False


@inner
def _speed_at(piece: Struct, pace: int) -> float:
    if pace == _STOP:
        return float(piece.speeds[0])
    if pace == _SLOW and piece.speeds[1] > 0:
        return float(piece.speeds[1])
    return float(piece.speeds[MOST_SPEEDS - 1 if pace == _FAST else MOST_SPEEDS // 2])


@inner
def rate_moves(world: Struct, raster: Struct, net: Struct, seat: int) -> None:
    """Fills in the net's ratings for all the pieces of a side that is skirmishing."""
    side, overview = world.sides[seat], overview_of(world, seat)
    for row in range(side.end - side.first):
        piece = world.pieces[side.first + row]
        if piece.energy > 0:
            describe(world, raster, net, row, seat, overview)
            rate(net, row)
            world.work += _WORK_OF_A_RATING + _WORK_OF_A_PAIR * world.count
        is_free = can_move(raster, piece) and world.turn >= piece.held_until
        for move in range(MOVES):
            aim, pace = _MOVES[move]
            speed = _speed_at(piece, pace)
            is_on_course = speed == 0 or (piece.speed > 0 and net.alignments[row, aim] > _SAME_HEADING)
            x, y = net.aims[row, aim, 0], net.aims[row, aim, 1]
            runs_aground = is_free and pace != _STOP and is_as_near_as_it_gets(raster, piece, x, y)
            if not is_free or runs_aground or (speed == piece.desired and is_on_course):
                net.ratings[row, move] = POINTLESS


@inner
def course_of(world: Struct, raster: Struct, net: Struct, seat: int, row: int, move: int) -> Course:
    side = world.sides[seat]
    piece, (aim, pace) = world.pieces[side.first + row], _MOVES[move]
    goal = PieceGoal(net.aims[row, aim, 0], net.aims[row, aim, 1], -math.inf, 0.0, 0.0)
    course = Course(piece.east, piece.north, 0.0) if pace == _STOP else course_for(raster, piece, goal, side.handedness)
    return Course(course.east, course.north, _speed_at(piece, pace))


@inner
def give_skirmish_order(world: Struct, raster: Struct, net: Struct, seat: int) -> None:
    side = world.sides[seat]
    rate_moves(world, raster, net, seat)
    chosen, best, most = NOBODY, 0, 0.0
    for row in range(side.end - side.first):
        for move in range(MOVES):
            if net.ratings[row, move] > most:
                chosen, best, most = row, move, net.ratings[row, move]
    if chosen != NOBODY:
        steer(world.pieces[side.first + chosen], course_of(world, raster, net, seat, chosen, best))


@inner
def is_led_by_the_net(world: Struct, raster: Struct, seat: int) -> bool:
    side = world.sides[seat]
    return bool(side.uses_net and world.turn >= side.stance_until and is_skirmishing(world, raster, seat))


@kernel
def list_moves(world: Struct, raster: Struct, net: Struct, seat: int, moves: Floats) -> bool:
    """Fills in the heading, speed and rating of each move of each piece, if the net leads the side."""
    if not is_led_by_the_net(world, raster, seat):
        return False
    rate_moves(world, raster, net, seat)
    for row in range(len(moves)):
        for move in range(MOVES):
            moves[row, move, 2] = net.ratings[row, move]
            if net.ratings[row, move] > POINTLESS:
                course = course_of(world, raster, net, seat, row, move)
                moves[row, move, 0] = math.degrees(math.atan2(course.east, course.north))
                moves[row, move, 1] = course.speed
    return True
