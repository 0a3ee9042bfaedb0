"""The terrain as a raster, on which a line is priced in nanoseconds where the rules take microseconds.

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
"""Cells along the side of a block."""
MOST_CELLS = MOST_NODES * BLOCK**2
_MOST_SHORE_POINTS = 200_000

Tolls = NDArray[np.float32]
"""For each cell, what a unit of length costs there: 1 ÷ a factor, which may be infinite."""

_GROUND = np.dtype(
    [
        *((name, np.float64) for name in ("width", "height", "cell_width", "cell_height", "per_x", "per_y")),
        *((name, np.float64) for name in ("best_sight", "best_capture", "block_size")),
        *((name, np.int64) for name in ("columns", "rows", "node_count")),
        *((name, np.float32, MOST_CELLS) for name in ("move_toll", "sight_toll", "capture_toll", "grip")),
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
    ground = new_struct(_GROUND)
    ground.width, ground.height = width, height = terrain.size
    across = round(min(max(math.sqrt(MOST_NODES * width / height), 1), MOST_NODES))
    up = MOST_NODES // across
    ground.node_count = across * up
    ground.columns, ground.rows = shape = across * BLOCK, up * BLOCK
    ground.cell_width, ground.cell_height = cell = np.divide(terrain.size, shape)
    ground.per_x, ground.per_y = 1 / cell
    ground.block_size = cell.max() * BLOCK
    ground.best_sight, ground.best_capture = terrain.best("sight"), terrain.best("capture")

    centres = (np.indices(shape).reshape(2, -1).T + 0.5) * cell
    move, grip, sight, capture = np.array([terrain.table[name] for name in terrain.names_at(centres)], float).T
    move[_shore_cells(terrain, cell, shape)] = 0
    ground.grip[: len(grip)] = grip
    with np.errstate(divide="ignore", over="ignore"):
        for tolls, factors in ((ground.move_toll, move), (ground.sight_toll, sight), (ground.capture_toll, capture)):
            tolls[: len(factors)] = 1 / factors
    return ground


def _shore_cells(terrain: Terrain, cell: Floats, shape: tuple[int, int]) -> NDArray[np.intp]:
    """Every cell that a barrier's outline touches. They are barred whole, so that no wall is too thin to count."""
    outlines = [area.shape.boundary for area in terrain.areas if not terrain.table[area.terrain].move]
    spacing = max(cell.max() / 4, sum(outline.length for outline in outlines) / _MOST_SHORE_POINTS)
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
    """The same direction with length 1, or north if there is none."""
    size = length(east, north)
    return (east / size, north / size) if size > 0 else (0.0, 1.0)


@inner
def clamped(value: float, low: float, high: float) -> float:
    """Even "not a number" comes out in range, so an index made of it is safe."""
    return (value if value < high else high) if value > low else low


@inner
def cell_at(ground: Struct, x: float, y: float) -> int:
    """A point off the map is in the nearest cell."""
    column = int(clamped(x * ground.per_x, 0.0, ground.columns - 1.0))
    cell: int = column * ground.rows + int(clamped(y * ground.per_y, 0.0, ground.rows - 1.0))
    return cell


@inner
def is_open(ground: Struct, x: float, y: float) -> bool:
    """Whether a piece can stand there."""
    is_on_map = 0 <= x <= ground.width and 0 <= y <= ground.height
    return bool(is_on_map and ground.move_toll[cell_at(ground, x, y)] < math.inf)


@inner
def bars(ground: Struct, piece: Struct, x: float, y: float) -> bool:
    """Whether a piece cannot go to a point. One that stands in a barred cell may cross it, so as to get out."""
    if is_open(ground, x, y):
        return False
    return is_open(ground, piece.x, piece.y) or cell_at(ground, x, y) != cell_at(ground, piece.x, piece.y)


@inner
def pace_at(ground: Struct, x: float, y: float) -> float:
    """The `move` factor under a piece. One that stands in a barred cell is on the dry part of it."""
    toll: float = ground.move_toll[cell_at(ground, x, y)]
    return 1 / toll if toll < math.inf else 1.0


@inner
def cells_along(ground: Struct, east: float, north: float) -> int:
    """How many steps a line is cut into, so that none skips a cell."""
    cells = max(abs(east) * ground.per_x, abs(north) * ground.per_y)
    return int(clamped(cells, 0.0, float(MOST_CELLS))) + 1


@inner
def line_cost(
    ground: Struct, tolls: Tolls, x: float, y: float, end_x: float, end_y: float, cells_a_step: float
) -> float:
    """The line is sampled once in so many cells. This is the kernels' busiest loop, so it works in cells."""
    last_column, last_row = ground.columns - 1e-6, ground.rows - 1e-6
    column, row = clamped(x * ground.per_x, 0.0, last_column), clamped(y * ground.per_y, 0.0, last_row)
    across = clamped(end_x * ground.per_x, 0.0, last_column) - column
    up = clamped(end_y * ground.per_y, 0.0, last_row) - row
    steps = int(max(abs(across), abs(up)) / cells_a_step) + 1
    across, up = across / steps, up / steps
    column, row, total = column + across / 2, row + up / 2, 0.0
    for _ in range(steps):
        total += tolls[np.uint64(int(column) * ground.rows + int(row))]
        column, row = column + across, row + up
    distance = length(end_x - x, end_y - y)
    return distance * total / steps if distance > 0 else 0.0
