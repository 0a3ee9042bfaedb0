"""The raster is the terrain as a grid of cells. A line's cost takes nanoseconds here, and microseconds by the rules.

Cells are grouped in square blocks. Each block holds one node of the grid that `paths` finds ways on.
"""

import math

import numpy as np
import shapely
from numpy.typing import NDArray

from qtgames.games.hq.content.terrain import Floats, Terrain
from qtgames.search.kernels import Struct, inner, new_struct

MOST_NODES = 1536
BLOCK = 5
"""A block has this many cells along each side."""
MOST_CELLS = MOST_NODES * BLOCK**2
_MOST_OUTLINE_POINTS = 200_000

CellCosts = NDArray[np.float32]
"""Each cell holds the cost of a unit of length there. That is 1 ÷ a factor, and may be infinite."""

_RASTER = np.dtype(
    [
        *((name, np.float64) for name in ("width", "height", "cell_width", "cell_height", "per_x", "per_y")),
        *((name, np.float64) for name in ("best_sight", "best_capture", "block_size")),
        *((name, np.int64) for name in ("columns", "rows", "node_count")),
        *((name, np.float32, MOST_CELLS) for name in ("move_cost", "sight_cost", "capture_cost", "acceleration")),
        # The rest is filled in by `paths`.
        ("node_of_cell", np.int16, MOST_CELLS),
        ("node_x", np.float64, MOST_NODES),
        ("node_y", np.float64, MOST_NODES),
        ("way_cost", np.float32, (MOST_NODES, MOST_NODES)),
        ("waypoints", np.int16, (MOST_NODES, MOST_NODES)),
    ],
    align=True,
)


def rasterised(terrain: Terrain) -> Struct:
    raster = new_struct(_RASTER)
    raster.width, raster.height = width, height = terrain.size
    across = round(min(max(math.sqrt(MOST_NODES * width / height), 1), MOST_NODES))
    up = MOST_NODES // across
    raster.node_count = across * up
    raster.columns, raster.rows = shape = across * BLOCK, up * BLOCK
    raster.cell_width, raster.cell_height = cell = np.divide(terrain.size, shape)
    raster.per_x, raster.per_y = 1 / cell
    raster.block_size = cell.max() * BLOCK
    raster.best_sight, raster.best_capture = terrain.best("sight"), terrain.best("capture")

    centres = (np.indices(shape).reshape(2, -1).T + 0.5) * cell
    move, acceleration, sight, capture = np.array([terrain.table[name] for name in terrain.names_at(centres)], float).T
    move[_barrier_outline_cells(terrain, cell, shape)] = 0
    raster.acceleration[: len(acceleration)] = acceleration
    with np.errstate(divide="ignore", over="ignore"):
        for costs, factors in ((raster.move_cost, move), (raster.sight_cost, sight), (raster.capture_cost, capture)):
            costs[: len(factors)] = 1 / factors
    return raster


def _barrier_outline_cells(terrain: Terrain, cell: Floats, shape: tuple[int, int]) -> NDArray[np.intp]:
    """Returns every cell that a barrier's outline touches. They are barred whole, so no wall is too thin to count."""
    outlines = [area.shape.boundary for area in terrain.areas if not terrain.table[area.terrain].move]
    spacing = max(cell.max() / 4, sum(outline.length for outline in outlines) / _MOST_OUTLINE_POINTS)
    points = shapely.get_coordinates(shapely.segmentize(np.array(outlines, dtype=object), spacing))
    points = points[terrain.factors_at(points, "move") == 0] / cell  # A bridge covers the shore under it.
    nudges = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)]) / 8
    places = np.clip(points[:, None] + nudges, 0, np.subtract(shape, 1)).astype(np.intp).reshape(-1, 2)
    cells: NDArray[np.intp] = places[:, 0] * shape[1] + places[:, 1]
    return cells


@inner
def length(east: float, north: float) -> float:
    return math.sqrt(east * east + north * north)


@inner
def unit(east: float, north: float) -> tuple[float, float]:
    """Returns the same direction with length 1, or north if there is none."""
    size = length(east, north)
    return (east / size, north / size) if size > 0 else (0.0, 1.0)


@inner
def clamped(value: float, low: float, high: float) -> float:
    """Clamps a value. Even NaN comes out in range, so an index made of it is safe."""
    return (value if value < high else high) if value > low else low


@inner
def cell_at(raster: Struct, x: float, y: float) -> int:
    """A point off the map is in the nearest cell."""
    column = int(clamped(x * raster.per_x, 0.0, raster.columns - 1.0))
    cell: int = column * raster.rows + int(clamped(y * raster.per_y, 0.0, raster.rows - 1.0))
    return cell


@inner
def is_open(raster: Struct, x: float, y: float) -> bool:
    """Returns whether a piece can stand at a point."""
    is_on_map = 0 <= x <= raster.width and 0 <= y <= raster.height
    return bool(is_on_map and raster.move_cost[cell_at(raster, x, y)] < math.inf)


@inner
def is_barred(raster: Struct, piece: Struct, x: float, y: float) -> bool:
    """Returns whether a piece cannot go to a point. One that stands in a barred cell may cross it, to get out."""
    if is_open(raster, x, y):
        return False
    return is_open(raster, piece.x, piece.y) or cell_at(raster, x, y) != cell_at(raster, piece.x, piece.y)


@inner
def move_factor_at(raster: Struct, x: float, y: float) -> float:
    """Returns the `move` factor under a piece. One that stands in a barred cell is on the passable part of it."""
    cost: float = raster.move_cost[cell_at(raster, x, y)]
    return 1 / cost if cost < math.inf else 1.0


@inner
def cells_along(raster: Struct, east: float, north: float) -> int:
    """Returns how many steps a line must be cut into, so that none skips a cell."""
    cells = max(abs(east) * raster.per_x, abs(north) * raster.per_y)
    return int(clamped(cells, 0.0, float(MOST_CELLS))) + 1


@inner
def line_cost(
    raster: Struct, costs: CellCosts, x: float, y: float, end_x: float, end_y: float, cells_a_step: float
) -> float:
    """Samples a line's cost once in `cells_a_step` cells. This is the kernels' busiest loop, so it works in cells."""
    last_column, last_row = raster.columns - 1e-6, raster.rows - 1e-6
    column, row = clamped(x * raster.per_x, 0.0, last_column), clamped(y * raster.per_y, 0.0, last_row)
    across = clamped(end_x * raster.per_x, 0.0, last_column) - column
    up = clamped(end_y * raster.per_y, 0.0, last_row) - row
    steps = int(max(abs(across), abs(up)) / cells_a_step) + 1
    across, up = across / steps, up / steps
    column, row, total = column + across / 2, row + up / 2, 0.0
    for _ in range(steps):
        total += costs[np.uint64(int(column) * raster.rows + int(row))]
        column, row = column + across, row + up
    distance = length(end_x - x, end_y - y)
    return distance * total / steps if distance > 0 else 0.0
