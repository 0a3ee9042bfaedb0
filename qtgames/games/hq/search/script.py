"""The script: a way to play without search. Each piece has an errand, and the one most off course gets the order."""

import math

from qtgames.engine.kernels import Struct, inner, kernel
from qtgames.games.hq.search.ground import cell_at, is_open, length, unit
from qtgames.games.hq.search.situation import Situation, gap, is_fresh, nearest_enemy, size_up
from qtgames.games.hq.search.steering import Course, Errand, change_of, course_for, steer
from qtgames.games.hq.search.world import (
    ASSAULT,
    GUN,
    HEADQUARTERS,
    MARCH,
    NOBODY,
    RAID,
    SPOTTER,
    STORM,
    WITHDRAW,
)
from qtgames.games.hq.terrain import Floats

WORTH_AN_ORDER = 0.2
_ROUTINE, _COMBAT, _SURVIVAL = 1.0, 3.0, 4.0
"""How important an errand is."""
_AT_LEISURE, _AT_ONCE = 3.0, 0.5
_FIRING_DISTANCE = 0.8
"""The share of its capture range to which a piece closes."""
_STRIKING_TURNS = 5
"""A piece leaves its post for an enemy that it can reach in so many turns."""
_SAFE_TURNS = 2.5
"""A piece that avoids a fight keeps so many of an enemy's moves out of its range."""


@inner
def _stay(piece: Struct, importance: float) -> Errand:
    return Errand(piece.x, piece.y, 1.0, importance, _AT_ONCE)


@inner
def _attack(world: Struct, ground: Struct, piece: Struct, enemy: Struct) -> Errand:
    toll = max(
        ground.capture_toll[cell_at(ground, piece.x, piece.y)],
        ground.capture_toll[cell_at(ground, enemy.mark_x, enemy.mark_y)],
    )
    standoff, distance = _FIRING_DISTANCE * piece.capture / max(toll, 1.0), gap(piece, enemy)
    if piece.target == NOBODY and length(enemy.x - piece.x, enemy.y - piece.y) < standoff:
        standoff = 0.0  # Something is in the way, or nobody sees the enemy.
    elif piece.role == GUN and piece.target != NOBODY:
        standoff = max(standoff, 0.95 * piece.capture / max(toll, 1.0))
    is_near = distance < piece.capture + _STRIKING_TURNS * piece.top
    return Errand(enemy.mark_x, enemy.mark_y, standoff, _COMBAT if is_near else _ROUTINE, _AT_ONCE)


@inner
def _flee(world: Struct, piece: Struct, enemy: Struct, importance: float) -> Errand:
    """Away from an enemy, and rather toward the HQ."""
    hq = world.pieces[world.sides[piece.seat].hq]
    east, north = unit(piece.x - enemy.mark_x, piece.y - enemy.mark_y)
    if piece.role != HEADQUARTERS:
        home_east, home_north = unit(hq.x - piece.x, hq.y - piece.y)
        east, north = unit(east + 0.5 * home_east, north + 0.5 * home_north)
    far = world.span + 3 * piece.top
    return Errand(piece.x + east * far, piece.y + north * far, 0.0, importance, _AT_ONCE)


@inner
def _worst_threat(world: Struct, piece: Struct) -> tuple[int, float]:
    """The enemy that is nearest to draining a piece, and how much room is left before it is too near."""
    enemies = world.sides[1 - piece.seat]
    threat, least = NOBODY, math.inf
    for index in range(enemies.first, enemies.end):
        enemy = world.pieces[index]
        if enemy.drain > 0 and is_fresh(world, enemy):
            room = gap(piece, enemy) - 1.1 * enemy.capture - _SAFE_TURNS * enemy.speed
            if room < least:
                threat, least = index, room
    return threat, least


@inner
def _to_post(world: Struct, ground: Struct, piece: Struct, situation: Situation) -> Errand:
    leader = world.pieces[situation.leader]
    ahead = piece.post_ahead - leader.post_ahead
    east = situation.east * ahead - situation.north * piece.post_aside
    north = situation.north * ahead + situation.east * piece.post_aside
    x, y = leader.x + leader.east * leader.speed * 3, leader.y + leader.north * leader.speed * 3
    for share in (1.0, 0.6, 0.3):  # The ranks close up where the way is narrow.
        post_x, post_y = x + east * share, y + north * share
        if is_open(ground, post_x, post_y) and is_open(ground, (x + post_x) / 2, (y + post_y) / 2):
            x, y = post_x, post_y
            break
    return Errand(x, y, world.span / 8, _ROUTINE, _AT_LEISURE)


@inner
def _to_goal(side: Struct) -> Errand:
    return Errand(side.goal_x, side.goal_y, 0.0, _ROUTINE, _AT_ONCE)


@inner
def _hq_errand(world: Struct, piece: Struct, situation: Situation) -> Errand:
    threat, room = _worst_threat(world, piece)
    if threat != NOBODY and world.pieces[threat].role != SPOTTER:
        if piece.loss > 0 or room < 0 or situation.stance == WITHDRAW:
            return _flee(world, piece, world.pieces[threat], _COMBAT if piece.loss > 0 else _ROUTINE)
        if room < world.span / 2:
            return _stay(piece, _ROUTINE)
    is_marching = situation.stance == MARCH or situation.stance == STORM
    return _to_goal(world.sides[piece.seat]) if is_marching else _stay(piece, _ROUTINE)


@inner
def _spotter_errand(world: Struct, ground: Struct, piece: Struct, situation: Situation) -> Errand:
    threat, room = _worst_threat(world, piece)
    if threat != NOBODY:
        enemy = world.pieces[threat]
        stopping = piece.speed * piece.speed / (2 * piece.acceleration)
        if room < 0 or (piece.loss > 0 and room < world.span):
            return _flee(world, piece, enemy, _SURVIVAL)
        if room < stopping + world.span / 2 and enemy.role != SPOTTER:
            return _stay(piece, _COMBAT)
    if situation.stance == STORM or situation.stance == RAID:
        return _to_goal(world.sides[piece.seat])
    return _to_post(world, ground, piece, situation)


@inner
def _troop_errand(world: Struct, ground: Struct, index: int, situation: Situation) -> Errand:
    piece = world.pieces[index]
    side, enemy_hq = world.sides[piece.seat], world.pieces[world.sides[1 - piece.seat].hq]
    if situation.stance == RAID:
        return _attack(world, ground, piece, enemy_hq) if is_fresh(world, enemy_hq) else _to_goal(side)
    if situation.foe != NOBODY:
        enemy = world.pieces[nearest_enemy(world, piece)]
        is_spent = piece.energy < side.caution * piece.full and piece.energy < enemy.energy
        if is_spent and piece.loss > 0 and piece.top >= enemy.speed:
            return _flee(world, piece, enemy, _SURVIVAL)
        distance = gap(piece, enemy)
        is_close = distance < piece.capture + _STRIKING_TURNS * piece.top
        if situation.stance == STORM:
            attacks = enemy.role != SPOTTER or is_close
        elif situation.stance == WITHDRAW:
            attacks = False
        elif enemy.role == SPOTTER:
            attacks = distance < piece.capture * 1.3
        elif piece.role == GUN:
            attacks = is_close
        else:
            attacks = situation.is_pressed or (is_close and situation.is_favoured and enemy.speed < piece.top / 2)
        if attacks:
            return _attack(world, ground, piece, enemy)
    if situation.stance == STORM or (situation.stance == ASSAULT and index == situation.leader):
        return _to_goal(side)
    return _to_post(world, ground, piece, situation)


@inner
def _wish(world: Struct, ground: Struct, index: int, situation: Situation) -> tuple[Course, float]:
    """The course that a piece should take, and how urgently."""
    piece = world.pieces[index]
    if piece.energy <= 0 or piece.top == 0 or world.turn < piece.held_until:
        return Course(piece.east, piece.north, piece.desired), 0.0
    if piece.role == HEADQUARTERS:
        errand = _hq_errand(world, piece, situation)
    elif piece.role == SPOTTER:
        errand = _spotter_errand(world, ground, piece, situation)
    else:
        errand = _troop_errand(world, ground, index, situation)
    course = course_for(ground, piece, errand, world.sides[piece.seat].handedness)
    change = change_of(piece, course)
    return course, change * errand.importance if change > WORTH_AN_ORDER else change


@inner
def give_order(world: Struct, ground: Struct, seat: int) -> None:
    side, situation = world.sides[seat], size_up(world, ground, seat)
    chosen, best, most = NOBODY, Course(0.0, 0.0, 0.0), WORTH_AN_ORDER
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
