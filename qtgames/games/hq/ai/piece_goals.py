"""What each piece should be doing, by its role and its side's stance. The numbers were tuned by self-play."""

import math

from qtgames.games.hq.ai.paths import way_cost
from qtgames.games.hq.ai.raster import cell_at, is_open, length, pace_at, unit
from qtgames.games.hq.ai.situation import Situation, gap, is_fresh, nearest_enemy
from qtgames.games.hq.ai.steering import Errand
from qtgames.games.hq.ai.world import (
    FIGHTER,
    GUN,
    HEADQUARTERS,
    MARCH,
    NOBODY,
    RAID,
    SPOTTER,
    STORM,
    WITHDRAW,
)
from qtgames.search.kernels import Struct, inner

# How important an errand is.
_SCOUTING = 0.55
_ROUTINE = 1.0
_SURVIVAL = 2.2
_COMBAT = 4.0

# For how many turns a piece should be able to run on before it must be told to brake.
_AT_LEISURE = 3.2
_AT_ONCE = 0.5

# Distances in spans.
_POST_IN_PEACE = 1.1
_POST_IN_DANGER = 0.45
_MOST_LEAD = 1.7
_SPOTTERS_RECALLED = 2.0
_SPOTTERS_MARGIN = 0.55

# Distances as shares of a piece's capture range.
_FIRING_DISTANCE = 0.95
_TOO_NEAR_A_GUN = 0.6
_TEMPTING_SPOTTER = 1.3
_DANGER_ZONE = 1.15

_STRIKING_TURNS = 6.0
"""An attack is urgent once the enemy can be reached in so many turns."""
_HOMING = 0.55
"""How much a fleeing piece leans toward its HQ."""
_TURNS_AHEAD = 3.0
_CLOSING_RANKS = (1.0, 0.7, 0.4)
"""The sizes at which the formation is tried, where the way is narrow."""


@inner
def _stay(piece: Struct, importance: float) -> Errand:
    return Errand(piece.x, piece.y, math.inf, importance, _AT_ONCE)


@inner
def _go_to(x: float, y: float, importance: float) -> Errand:
    return Errand(x, y, 0.0, importance, _AT_ONCE)


@inner
def _is_in_striking_distance(piece: Struct, enemy: Struct) -> bool:
    return bool(gap(piece, enemy) < piece.capture + _STRIKING_TURNS * piece.top)


@inner
def _attack(ground: Struct, piece: Struct, enemy: Struct) -> Errand:
    here, there = cell_at(ground, piece.x, piece.y), cell_at(ground, enemy.mark_x, enemy.mark_y)
    standoff = _FIRING_DISTANCE * piece.capture / max(ground.capture_toll[here], ground.capture_toll[there], 1.0)
    if piece.target == NOBODY and length(enemy.x - piece.x, enemy.y - piece.y) < standoff:
        standoff = 0.0  # Something is in the way, or nobody sees the enemy.
    importance = _COMBAT if _is_in_striking_distance(piece, enemy) else _ROUTINE
    return Errand(enemy.mark_x, enemy.mark_y, standoff, importance, _AT_ONCE)


@inner
def _flee(world: Struct, piece: Struct, enemy: Struct, importance: float) -> Errand:
    east, north = unit(piece.x - enemy.mark_x, piece.y - enemy.mark_y)
    if piece.role != HEADQUARTERS:
        hq = world.pieces[world.sides[piece.seat].hq]
        home_east, home_north = unit(hq.x - piece.x, hq.y - piece.y)
        east, north = unit(east + _HOMING * home_east, north + _HOMING * home_north)
    far = world.span + _TURNS_AHEAD * piece.top
    return _go_to(piece.x + east * far, piece.y + north * far, importance)


@inner
def _to_post(world: Struct, ground: Struct, piece: Struct, situation: Situation) -> Errand:
    """A post is the back of a circle. A piece that overshoots waits in it for the rest, which saves orders."""
    leader = world.pieces[situation.leader]
    radius = (_POST_IN_PEACE if situation.foe == NOBODY else _POST_IN_DANGER) * world.span
    ahead = piece.post_ahead - leader.post_ahead + radius
    east = situation.east * ahead - situation.north * piece.post_aside
    north = situation.north * ahead + situation.east * piece.post_aside
    x, y = leader.x + leader.east * leader.speed * _TURNS_AHEAD, leader.y + leader.north * leader.speed * _TURNS_AHEAD
    for share in _CLOSING_RANKS:
        post_x, post_y = x + east * share, y + north * share
        way = way_cost(ground, leader.x, leader.y, post_x, post_y) * pace_at(ground, post_x, post_y)
        if is_open(ground, post_x, post_y) and way < 2 * (length(east, north) * share + ground.block_size):
            return Errand(post_x, post_y, radius * share, _ROUTINE, _AT_LEISURE)
    return Errand(x, y, radius / 2, _ROUTINE, _AT_LEISURE)


@inner
def _keep_pace(world: Struct, ground: Struct, piece: Struct, situation: Situation) -> Errand:
    """In an assault the rearmost piece leads. The rest go on ahead, but only so far, and strays rejoin it."""
    side, leader = world.sides[piece.seat], world.pieces[situation.leader]
    x, y = side.goal_x, side.goal_y
    lead = way_cost(ground, leader.x, leader.y, x, y) - way_cost(ground, piece.x, piece.y, x, y)
    is_stray = length(piece.x - leader.x, piece.y - leader.y) > 2 * _MOST_LEAD * world.span
    if is_stray or not math.isfinite(lead):
        return _to_post(world, ground, piece, situation)
    room = _MOST_LEAD * world.span - lead
    return Errand(x, y, length(x - piece.x, y - piece.y) - room, _ROUTINE, _AT_LEISURE)


@inner
def _worst_threat(world: Struct, piece: Struct) -> tuple[int, float]:
    """The enemy that is nearest to draining a piece, and how much room is left before it is too near."""
    enemies = world.sides[1 - piece.seat]
    threat, least = NOBODY, math.inf
    for index in range(enemies.first, enemies.end):
        enemy = world.pieces[index]
        if enemy.drain > 0 and is_fresh(world, enemy):
            room = gap(piece, enemy) - _DANGER_ZONE * enemy.capture
            if room < least:
                threat, least = index, room
    return threat, least


@inner
def _hq_errand(world: Struct, piece: Struct, situation: Situation) -> Errand:
    side = world.sides[piece.seat]
    if situation.foe != NOBODY and (piece.loss > 0 or situation.stance == WITHDRAW):
        foe = world.pieces[situation.foe]
        if foe.role != SPOTTER:
            return _flee(world, piece, foe, _COMBAT if piece.loss > 0 else _ROUTINE)
    if situation.stance in (MARCH, STORM):
        return _go_to(side.goal_x, side.goal_y, _ROUTINE)
    return _stay(piece, _ROUTINE)


@inner
def _spotter_errand(world: Struct, ground: Struct, piece: Struct, situation: Situation) -> Errand:
    """It roams, and watches what it finds from a safe distance, until the main body needs its eyes."""
    threat, room = _worst_threat(world, piece)
    if threat != NOBODY:
        enemy = world.pieces[threat]
        if room < (world.span if piece.loss > 0 else 0.0):
            return _flee(world, piece, enemy, _SURVIVAL)
        stopping_distance = piece.speed * piece.speed / (2 * piece.acceleration)
        if room < stopping_distance + _SPOTTERS_MARGIN * world.span and enemy.role != SPOTTER:
            return _stay(piece, _COMBAT)
    if situation.foe != NOBODY and situation.stance not in (STORM, RAID):
        foe = world.pieces[situation.foe]
        if foe.role != SPOTTER and gap(world.pieces[situation.leader], foe) < _SPOTTERS_RECALLED * world.span:
            return _to_post(world, ground, piece, situation)
    return _go_to(piece.quest_x, piece.quest_y, _SCOUTING)


@inner
def _attacks(piece: Struct, enemy: Struct, situation: Situation) -> bool:
    if situation.stance == WITHDRAW:
        return False
    if situation.stance == STORM:
        return enemy.role != SPOTTER or _is_in_striking_distance(piece, enemy)
    if enemy.role == SPOTTER:
        return bool(gap(piece, enemy) < _TEMPTING_SPOTTER * piece.capture)
    if piece.role == GUN:
        return bool(gap(piece, enemy) < piece.capture)
    return situation.is_pressed


@inner
def _troop_errand(world: Struct, ground: Struct, index: int, situation: Situation) -> Errand:
    piece = world.pieces[index]
    side, enemy_hq = world.sides[piece.seat], world.pieces[world.sides[1 - piece.seat].hq]
    if situation.stance == RAID and is_fresh(world, enemy_hq):
        return _attack(ground, piece, enemy_hq)
    if situation.stance != RAID and situation.foe != NOBODY:
        enemy = world.pieces[nearest_enemy(world, piece)]
        # A drain takes the closest piece, so one that steps back hands it on to a fresher one.
        is_spent = piece.loss > 0 and piece.energy < min(side.caution * piece.full, enemy.energy)
        if is_spent and piece.top >= enemy.speed:
            return _flee(world, piece, enemy, _SURVIVAL)
        if piece.role == GUN and enemy.role == FIGHTER and gap(piece, enemy) < _TOO_NEAR_A_GUN * piece.capture:
            return _flee(world, piece, enemy, _COMBAT)
        if _attacks(piece, enemy, situation):
            return _attack(ground, piece, enemy)
    if situation.stance in (STORM, RAID):
        return _go_to(piece.quest_x, piece.quest_y, _ROUTINE)
    if index == situation.leader:
        return _go_to(side.goal_x, side.goal_y, _ROUTINE)
    if situation.leader != side.hq and situation.foe == NOBODY:
        return _keep_pace(world, ground, piece, situation)
    return _to_post(world, ground, piece, situation)


@inner
def errand_of(world: Struct, ground: Struct, index: int, situation: Situation) -> Errand:
    piece = world.pieces[index]
    if piece.role == HEADQUARTERS:
        return _hq_errand(world, piece, situation)
    if piece.role == SPOTTER:
        return _spotter_errand(world, ground, piece, situation)
    return _troop_errand(world, ground, index, situation)
