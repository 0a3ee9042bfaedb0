"""The features describe a piece's place in a skirmish to the neural net, going only by what its side knows.

Every number is a ratio, to the mean range or to a piece's own numbers, so the net can play kinds that it never met.
"""

import math
from typing import NamedTuple

from qtgames.games.hq.ai.access import nearest_place
from qtgames.games.hq.ai.raster import cell_at, clamped, length, line_cost, move_factor_at, unit
from qtgames.games.hq.ai.situation import gap, is_fresh, nearest_enemy
from qtgames.games.hq.ai.world import FIGHTER, GUN, HEADQUARTERS, SPOTTER, boldness, strength, troop_strength
from qtgames.search.kernels import Struct, inner

FOE, AWAY, CENTRE, FLANK, PREY, OBJECTIVE = range(6)
"""A piece can aim at its nearest enemy, away from all enemies, at its side's centre, across the front toward that
centre, at the enemy that is easiest to capture, or at the enemy HQ.
"""

_OF_ITSELF, _OF_ITS_FOE, _OF_THE_FIGHT, _OF_ITS_PLACE, _OF_ITS_AIMS = 0, 22, 37, 48, 50
"""Each group of features begins at this input of the net."""
_FAR = 4.0
"""Distances are cut off at this many mean ranges."""
_STRIDE = 1.5
"""An aim that is only a direction lies this many mean ranges off."""
_CELLS_A_STEP = 3.0


class Overview(NamedTuple):
    """An overview holds what is the same for all the pieces of a side."""

    centre_x: float
    centre_y: float
    balance: float
    """The balance is the side's lead in troops, from −1 to 1."""
    size: float
    located: float
    """This share of the enemy's strength has been seen lately."""


@inner
def overview_of(world: Struct, seat: int) -> Overview:
    side, enemies = world.sides[seat], world.sides[1 - seat]
    x = y = weight = located = total = 0.0
    for index in range(side.first, side.end):
        piece = world.pieces[index]
        share = strength(piece) * (0.1 if piece.role == SPOTTER else 1.0)
        x, y, weight = x + share * piece.x, y + share * piece.y, weight + share
    for index in range(enemies.first, enemies.end):
        total += strength(world.pieces[index])
        located += strength(world.pieces[index]) * is_fresh(world, world.pieces[index])
    own, theirs = troop_strength(world, side), troop_strength(world, enemies)
    size = min(weight / world.mean_worth / 8, 1.5)
    return Overview(x / weight, y / weight, (own - theirs) / (own + theirs + world.mean_worth), size, located / total)


@inner
def _write(net: Struct, row: int, first: int, values: tuple[float, ...]) -> None:
    for place in range(len(values)):
        net.features[row, first + place] = values[place]


@inner
def _flag(is_so: bool) -> float:
    return 1.0 if is_so else 0.0


@inner
def _near(world: Struct, distance: float) -> float:
    """Scales a signed distance, so that only the last half of a mean range tells."""
    return clamped(2 * distance / world.mean_range, -1.0, 1.0)


@inner
def _far(world: Struct, distance: float) -> float:
    return clamped(distance / world.mean_range, -_FAR, _FAR) / 2


@inner
def _share(part: float, whole: float) -> float:
    return clamped(part / whole, -2.0, 2.0) if whole > 0 else 0.0


@inner
def _describe_itself(world: Struct, raster: Struct, net: Struct, row: int, piece: Struct, overview: Overview) -> None:
    hq = world.pieces[world.sides[piece.seat].hq]
    values = (
        _flag(piece.role == HEADQUARTERS),
        _flag(piece.role == FIGHTER),
        _flag(piece.role == GUN),
        _flag(piece.role == SPOTTER),
        2 * piece.energy / piece.full_energy - 1,
        _share(piece.loss, piece.energy),
        _flag(piece.loss > 0),
        _flag(piece.target >= 0),
        _share(piece.speed, piece.top_speed),
        _share(piece.desired, piece.top_speed),
        _share(4 * piece.top_speed, world.mean_range),
        _flag(piece.desired > 0 and piece.speed == 0),
        _share(piece.capture, world.mean_range) - 1,
        min(move_factor_at(raster, piece.mobility, piece.x, piece.y), 2.0) - 1,
        min(float(raster.sight_cost[cell_at(raster, piece.x, piece.y)]), 4.0) / 3,
        2 * overview.balance,
        overview.size,
        overview.located,
        boldness(world),
        2 - 2 * hq.energy / hq.full_energy,
        _flag(hq.loss > 0),
        _far(world, length(overview.centre_x - piece.x, overview.centre_y - piece.y)),
    )
    _write(net, row, _OF_ITSELF, values)


@inner
def _describe_foe(world: Struct, raster: Struct, net: Struct, row: int, piece: Struct, foe: Struct) -> float:
    """Returns how many times as long as the line to the foe its capture cost is."""
    side, distance = world.sides[piece.seat], gap(piece, foe)
    cost = distance
    if distance < _FAR * world.mean_range:
        cost = line_cost(raster, raster.capture_cost, piece.x, piece.y, foe.mark_x, foe.mark_y, _CELLS_A_STEP)
    stretch = clamped(_share(cost, distance), 0.5, 2.0)
    east, north = unit(foe.mark_x - piece.x, foe.mark_y - piece.y)
    is_seen = foe.seen_turn == world.turn
    closing = piece.speed * (piece.east * east + piece.north * north)
    nearest_friend, support = math.inf, 0.0
    for index in range(side.first, side.end):
        friend = world.pieces[index]
        if friend.energy > 0 and index != side.first + row:
            nearest_friend = min(nearest_friend, gap(friend, foe))
            support += friend.drain * (1 + _near(world, friend.capture - gap(friend, foe) * stretch)) / 2
    values = (
        _flag(foe.role == HEADQUARTERS),
        _flag(foe.role == GUN),
        _flag(foe.role == SPOTTER),
        _flag(is_seen),
        2 * foe.energy / foe.full_energy - 1,
        _share(foe.loss, foe.energy) * is_seen,
        _share(4 * foe.speed * (foe.east * east + foe.north * north), world.mean_range) * is_seen,
        _share(4 * closing, world.mean_range),
        _far(world, distance),
        _far(world, cost - piece.capture),
        _near(world, cost - piece.capture),
        _near(world, cost - closing * stretch - foe.capture),
        _near(world, 2 * (distance - nearest_friend)),
        _far(world, 2 * (distance - nearest_friend)),
        _share(2 * support, foe.energy),
    )
    _write(net, row, _OF_ITS_FOE, values)
    return stretch


@inner
def _aim(raster: Struct, net: Struct, row: int, piece: Struct, aim: int, x: float, y: float) -> None:
    near_x, near_y = nearest_place(raster, piece, x, y)
    east, north = unit(near_x - piece.x, near_y - piece.y)
    net.aims[row, aim, 0], net.aims[row, aim, 1] = x, y
    net.alignments[row, aim] = east * piece.east + north * piece.north
    net.features[row, _OF_ITS_AIMS + aim] = net.alignments[row, aim] * _share(piece.desired, piece.top_speed)


@inner
def _describe_fight(
    world: Struct, raster: Struct, net: Struct, row: int, piece: Struct, foe: Struct, stretch: float
) -> None:
    """Describes the threats to a piece, the friends beside it and what it could capture, and sets the aims by them."""
    side, enemies = world.sides[piece.seat], world.sides[1 - piece.seat]
    prey, best = foe, 0.0
    threat = coming_threat = crowd = away_x = away_y = friends = eyes = 0.0
    least_room = math.inf
    for index in range(enemies.first, enemies.end):
        enemy = world.pieces[index]
        if is_fresh(world, enemy):
            distance = gap(piece, enemy) + world.mean_range / 100
            room = distance * stretch - enemy.capture
            threat += enemy.drain * (1 - _near(world, 2 * room)) / 2
            coming_threat += enemy.drain * (1 - _near(world, room - world.mean_range * 0.7)) / 2
            least_room = min(least_room, room)
            crowd += strength(enemy) * clamped(2 - distance / world.mean_range / 1.5, 0.0, 1.0)
            push = enemy.worth / distance**3
            away_x, away_y = away_x + push * (piece.x - enemy.mark_x), away_y + push * (piece.y - enemy.mark_y)
            appeal = enemy.worth / enemy.energy / (distance + world.mean_range)
            if appeal > best:
                prey, best = enemy, appeal
    for index in range(side.first, side.end):
        friend = world.pieces[index]
        if friend.energy > 0 and index != side.first + row:
            apart = length(friend.x - piece.x, friend.y - piece.y)
            friends += strength(friend) * clamped(2 - apart / world.mean_range / 0.7, 0.0, 1.0)
            eyes = max(eyes, friend.sensor - gap(friend, foe) + world.mean_range)
    hq, own_hq = world.pieces[enemies.hq], world.pieces[side.hq]
    is_located = is_fresh(world, hq)
    values = (
        _share(2 * threat, piece.energy),
        _share(2 * coming_threat, piece.energy),
        _near(world, least_room),
        min(crowd / world.mean_worth / 4, 2.0),
        min(friends / world.mean_worth / 4, 2.0),
        _near(world, eyes - world.mean_range),
        _far(world, gap(piece, prey) * stretch - piece.capture),
        2 * prey.energy / prey.full_energy - 1,
        _far(world, gap(piece, hq) if is_located else math.inf),
        (2 - 2 * hq.energy / hq.full_energy) * is_located,
        _far(world, gap(own_hq, foe)),
    )
    _write(net, row, _OF_THE_FIGHT, values)
    east, north = unit(away_x, away_y)
    stride = _STRIDE * world.mean_range
    _aim(raster, net, row, piece, AWAY, piece.x + east * stride, piece.y + north * stride)
    _aim(raster, net, row, piece, PREY, prey.mark_x, prey.mark_y)
    _aim(
        raster,
        net,
        row,
        piece,
        OBJECTIVE,
        hq.mark_x if is_located else side.goal_x,
        hq.mark_y if is_located else side.goal_y,
    )


@inner
def describe(world: Struct, raster: Struct, net: Struct, row: int, seat: int, overview: Overview) -> None:
    """Fills in the features and the aims of a side's piece. Some enemy must have been seen lately."""
    piece = world.pieces[world.sides[seat].first + row]
    foe = world.pieces[nearest_enemy(world, piece)]
    _describe_itself(world, raster, net, row, piece, overview)
    _describe_fight(world, raster, net, row, piece, foe, _describe_foe(world, raster, net, row, piece, foe))
    east, north = unit(foe.mark_x - piece.x, foe.mark_y - piece.y)
    centre_east, centre_north = overview.centre_x - piece.x, overview.centre_y - piece.y
    leftward = east * centre_north - north * centre_east
    forward = east * centre_east + north * centre_north
    _write(net, row, _OF_ITS_PLACE, (_far(world, 2 * forward), _far(world, 2 * abs(leftward))))
    stride = math.copysign(_STRIDE * world.mean_range, leftward)
    _aim(raster, net, row, piece, FOE, foe.mark_x, foe.mark_y)
    _aim(raster, net, row, piece, CENTRE, overview.centre_x, overview.centre_y)
    _aim(raster, net, row, piece, FLANK, piece.x - north * stride, piece.y + east * stride)
