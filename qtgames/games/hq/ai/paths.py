"""The cheapest way between any two places, looked up in tables that both seats share."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from qtgames.games.hq.ai.raster import BLOCK, Tolls, cell_at, is_open, length, line_cost, pace_at, rasterised
from qtgames.games.hq.content.terrain import Floats, Indices, Terrain
from qtgames.search.kernels import Struct, inner, kernel

_LINK_REACH = 2
"""A node is linked to those within this many blocks."""
_LINK_SPAN = 2 * _LINK_REACH + 1
_UNKNOWN = -1
_NEGLIGIBLE = 1e-4
_LOOK_AHEAD = 12
_SHORTCUT_SLACK = 1.02
_MOST_LEGS = 12


@lru_cache(maxsize=2)
def ground_of(terrain: Terrain) -> Struct:
    ground = rasterised(terrain)
    count = ground.node_count
    is_open = np.isfinite(ground.move_toll[: ground.columns * ground.rows])
    cells = _node_cells(ground, is_open)
    ground.node_x[:count] = (cells // ground.rows + 0.5) * ground.cell_width
    ground.node_y[:count] = (cells % ground.rows + 0.5) * ground.cell_height
    ground.node_of_cell[: len(is_open)] = _nearest_nodes(ground, cells, is_open)
    ground.waypoints[:] = _UNKNOWN
    ground.way_cost[:] = np.inf
    np.fill_diagonal(ground.way_cost, 0)
    _price_ways(ground, np.empty((count, _LINK_SPAN**2)), np.empty(count, np.float32))
    return ground


def _node_cells(ground: Struct, is_open: NDArray[np.bool_]) -> Indices:
    """In each block, the open cell that is nearest to its middle."""
    cells = np.arange(len(is_open)).reshape(-1, BLOCK, ground.rows // BLOCK, BLOCK).swapaxes(1, 2).reshape(-1, BLOCK**2)
    off_centre = np.hypot(*(np.indices((BLOCK, BLOCK)).reshape(2, -1) - BLOCK // 2))
    chosen: Indices = cells[np.arange(len(cells)), (off_centre + BLOCK * ~is_open[cells]).argmin(axis=1)]
    return chosen


def _nearest_nodes(ground: Struct, cells: Indices, is_open: NDArray[np.bool_]) -> Indices:
    """Nodes spread over open cells first, so that none claims a cell behind a wall."""
    owners = np.full(len(is_open), _UNKNOWN)
    owners[cells] = np.where(is_open[cells] | ~is_open.any(), np.arange(len(cells)), _UNKNOWN)
    grid = owners.reshape(ground.columns, ground.rows)
    for allowed in (is_open.reshape(grid.shape), np.ones(grid.shape, bool)):
        claimed = True
        while claimed:
            claimed = False
            for turns in range(4):
                turned = np.rot90(grid, turns)
                gains = (turned[1:] == _UNKNOWN) & (turned[:-1] != _UNKNOWN) & np.rot90(allowed, turns)[1:]
                turned[1:][gains] = turned[:-1][gains]
                claimed |= bool(gains.any())
    return owners


@inner
def _neighbour(ground: Struct, node: int, link: int) -> int:
    """The node at the other end of a link, or the node itself if that is off the map."""
    rows = ground.rows // BLOCK
    column, row = node // rows + link // _LINK_SPAN - _LINK_REACH, node % rows + link % _LINK_SPAN - _LINK_REACH
    return column * rows + row if 0 <= row < rows and 0 <= column * rows < ground.node_count else node


@inner
def _straight_cost(ground: Struct, start: int, end: int) -> float:
    x, y, end_x, end_y = ground.node_x[start], ground.node_y[start], ground.node_x[end], ground.node_y[end]
    if is_open(ground, x, y) and is_open(ground, end_x, end_y):
        return line_cost(ground, ground.move_toll, x, y, end_x, end_y, 1.0)
    return math.inf


@kernel
def _price_ways(ground: Struct, links: Floats, row: Tolls) -> None:
    """Sweep to and fro until no way gets cheaper. Each step improves a whole `row`, which the processor does fast."""
    count = ground.node_count
    for node in range(count):
        for link in range(_LINK_SPAN**2):
            links[node, link] = _straight_cost(ground, node, _neighbour(ground, node, link))
    gains = 1
    while gains:
        gains = 0
        for visit in range(2 * count):
            node = visit if visit < count else 2 * count - 1 - visit
            own = ground.way_cost[node]
            for goal in range(count):
                row[goal] = own[goal]
            for link in range(_LINK_SPAN**2):
                other, price = _neighbour(ground, node, link), np.float32(links[node, link])
                was_just_visited = other < node if visit < count else other > node
                if was_just_visited and price < math.inf:
                    onward = ground.way_cost[other]
                    for goal in range(count):
                        row[goal] = min(row[goal], onward[goal] + price)
            for goal in range(count):
                gains += row[goal] < own[goal] * np.float32(1 - _NEGLIGIBLE)
                own[goal] = row[goal]


@inner
def node_at(ground: Struct, x: float, y: float) -> int:
    return int(np.int64(ground.node_of_cell[cell_at(ground, x, y)]))


@inner
def way_cost(ground: Struct, x: float, y: float, goal_x: float, goal_y: float) -> float:
    """It is infinite if there is no way."""
    return float(np.float64(ground.way_cost[node_at(ground, goal_x, goal_y), node_at(ground, x, y)]))


@inner
def _nearest_reachable(ground: Struct, start: int, goal: int) -> int:
    best, least = start, math.inf
    for node in range(ground.node_count):
        gap = length(ground.node_x[node] - ground.node_x[goal], ground.node_y[node] - ground.node_y[goal])
        if gap < least and ground.way_cost[start, node] < math.inf:
            best, least = node, gap
    return best


@inner
def _find_waypoint(ground: Struct, start: int, goal: int) -> int:
    """The furthest node on the way that is worth heading straight for."""
    if ground.way_cost[goal, start] == math.inf:
        goal = _nearest_reachable(ground, start, goal)
    to_go = ground.way_cost[goal]
    best = node = start
    for _ in range(_LOOK_AHEAD):
        onward, least = node, math.inf
        for link in range(_LINK_SPAN**2):
            other = _neighbour(ground, node, link)
            if to_go[other] < to_go[node] and ground.way_cost[node, other] + to_go[other] < least:
                total = _straight_cost(ground, node, other) + to_go[other]
                if total < least:
                    onward, least = other, total
        if onward == node:
            break
        node = onward
        if best == start or _straight_cost(ground, start, node) <= (to_go[start] - to_go[node]) * _SHORTCUT_SLACK:
            best = node
    return best


@inner
def waypoint(ground: Struct, x: float, y: float, goal_x: float, goal_y: float) -> tuple[float, float]:
    """Where to head for, on the way to a goal or as near to it as one can get."""
    start, goal = node_at(ground, x, y), node_at(ground, goal_x, goal_y)
    if ground.waypoints[goal, start] == _UNKNOWN:
        ground.waypoints[goal, start] = _find_waypoint(ground, start, goal)
    node = ground.waypoints[goal, start]
    return (goal_x, goal_y) if node == goal else (ground.node_x[node], ground.node_y[node])


@inner
def walked(ground: Struct, x: float, y: float, goal_x: float, goal_y: float, budget: float) -> tuple[float, float]:
    """Roughly how far a budget carries a piece on its way to a goal."""
    for _ in range(_MOST_LEGS):
        next_x, next_y = waypoint(ground, x, y, goal_x, goal_y)
        cost = length(next_x - x, next_y - y) / pace_at(ground, (x + next_x) / 2, (y + next_y) / 2)
        if cost == 0:
            break
        if cost >= budget:
            return x + (next_x - x) * budget / cost, y + (next_y - y) * budget / cost
        x, y, budget = next_x, next_y, budget - cost
    return x, y
