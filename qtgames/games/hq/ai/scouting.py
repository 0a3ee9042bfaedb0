"""Where to look for the enemy. `searched` holds the turn at which the seat last saw each node."""

import math

from qtgames.games.hq.ai.model import is_watched
from qtgames.games.hq.ai.paths import node_at
from qtgames.games.hq.ai.raster import cell_at, length
from qtgames.games.hq.ai.world import FIGHTER, NOBODY, SPOTTER
from qtgames.games.hq.content.terrain import Floats
from qtgames.search.kernels import Struct, inner, kernel

_PIECES_AT_FULL_RATE = 12
"""A larger army cuts corners, to save time."""
_TURNS_UNTIL_STALE = 60
_TURNS_ON_A_TRAIL = 20
"""For so long after it was last seen, all make for where the enemy was."""
_QUESTS_A_TURN = 2
"""Each takes a look at every node."""
_RESOLVE = 0.8
"""For how many turns a goal is kept when it is one span away."""
_TURNS_FOR_A_COPSE = 200
"""After so long without a sight of the HQ, cover is searched as keenly as open ground."""


@inner
def _note_searched(world: Struct, ground: Struct, side: Struct, searched: Floats) -> None:
    """A large army looks at a different share of the nodes each turn."""
    every = 1 + (side.end - side.first) // _PIECES_AT_FULL_RATE
    for node in range(world.turn % every, ground.node_count, every):
        if is_watched(world, ground, side, ground.node_x[node], ground.node_y[node]):
            searched[node] = world.turn
    for index in range(side.first, side.end):
        piece = world.pieces[index]
        if piece.energy > 0:
            searched[node_at(ground, piece.x, piece.y)] = world.turn


@inner
def _crowding(world: Struct, searcher: int, x: float, y: float) -> float:
    """How much of a look round a point another spotter is already on its way to take."""
    side, crowding = world.sides[world.pieces[searcher].seat], 0.0
    for index in range(side.first, min(side.end, side.first + _PIECES_AT_FULL_RATE)):
        piece = world.pieces[index]
        if piece.energy > 0 and piece.role == SPOTTER and index != searcher:
            crowding += max(2 * piece.sensor - length(piece.quest_x - x, piece.quest_y - y), 0.0)
    return crowding


@inner
def _best_lookout(world: Struct, ground: Struct, searcher: int, start: int, searched: Floats) -> tuple[float, float]:
    """A place that the enemy HQ could have reached, long unseen and not far from `start` or the HQ's trail."""
    hq = world.pieces[world.sides[1 - world.pieces[searcher].seat].hq]
    origin, age = node_at(ground, hq.x, hq.y), world.turn - hq.seen_turn
    thoroughness = min(age / _TURNS_FOR_A_COPSE, 1.0) ** 2
    best_x, best_y, least = hq.x, hq.y, math.inf
    for node in range(ground.node_count):
        if ground.way_cost[origin, node] <= hq.top * age + ground.block_size:
            x, y = ground.node_x[node], ground.node_y[node]
            openness = min(1 / ground.sight_toll[cell_at(ground, x, y)] + thoroughness, 1.0)
            promise = min(world.turn - searched[node], _TURNS_UNTIL_STALE) ** 2 * openness
            effort = ground.way_cost[start, node] + ground.way_cost[origin, node] * _TURNS_ON_A_TRAIL / age
            effort += 2 * world.span + _crowding(world, searcher, x, y)
            if effort < least * promise:
                best_x, best_y, least = x, y, effort / promise
    return best_x, best_y


@inner
def _quarry(world: Struct, enemies: Struct) -> int:
    """The enemy HQ if it is in sight, or once its trail is cold the weightiest of the troops in sight, or NOBODY."""
    hq = world.pieces[enemies.hq]
    if hq.seen_turn == world.turn:
        return int(enemies.hq)
    quarry, most = NOBODY, 0.0
    for index in range(enemies.first, enemies.end):
        enemy = world.pieces[index]
        if enemy.seen_turn == world.turn and enemy.role != SPOTTER and enemy.worth > most:
            quarry, most = index, enemy.worth
    return quarry if hq.seen_turn < world.turn - _TURNS_ON_A_TRAIL else NOBODY


@inner
def _is_settled(world: Struct, ground: Struct, x: float, y: float, searched: Floats) -> bool:
    """Whether a place has just been seen, so that there is no point in going there."""
    return bool(searched[node_at(ground, x, y)] == world.turn)


@inner
def _may_change_goal(world: Struct, side: Struct) -> bool:
    """The further off its goal, the longer the main body keeps to it. Else it would waver between two ways."""
    nearest = math.inf
    for index in range(side.first, side.end):
        piece = world.pieces[index]
        if piece.energy > 0 and piece.role != SPOTTER:
            nearest = min(nearest, length(side.goal_x - piece.x, side.goal_y - piece.y))
    return bool(world.turn - side.goal_turn >= min(_RESOLVE * (nearest / world.span) ** 2, _TURNS_UNTIL_STALE))


@kernel
def plan_search(world: Struct, ground: Struct, seat: int, searched: Floats) -> None:
    """Bring the side's goal and its pieces' quests up to date."""
    side, enemies = world.sides[seat], world.sides[1 - seat]
    _note_searched(world, ground, side, searched)
    quarry = _quarry(world, enemies)
    if quarry != NOBODY:
        side.trail_x, side.trail_y, side.trail_turn = world.pieces[quarry].x, world.pieces[quarry].y, world.turn
    elif _is_settled(world, ground, side.trail_x, side.trail_y, searched):
        start = node_at(ground, side.trail_x, side.trail_y)
        side.trail_x, side.trail_y = _best_lookout(world, ground, side.hq, start, searched)
    if _may_change_goal(world, side):
        side.goal_x, side.goal_y, side.goal_turn = side.trail_x, side.trail_y, world.turn
    is_on_a_trail = world.turn - side.trail_turn <= _TURNS_ON_A_TRAIL
    quests_left = _QUESTS_A_TURN
    for index in range(side.first, side.end):
        piece = world.pieces[index]
        if is_on_a_trail or piece.role not in (SPOTTER, FIGHTER):
            piece.quest_x, piece.quest_y = side.trail_x, side.trail_y
        elif quests_left and piece.energy > 0 and _is_settled(world, ground, piece.quest_x, piece.quest_y, searched):
            start = node_at(ground, piece.x, piece.y)
            piece.quest_x, piece.quest_y = _best_lookout(world, ground, index, start, searched)
            quests_left -= 1
