"""GeoJSON geometry, turned into shapely's with a plain cause for each fault."""

import re
from itertools import chain

import numpy as np
import shapely

from qtgames.engine.problems import quote
from qtgames.games.hq.terrain import Floats

MAX_COORDINATE = 1e9


def read_positions(positions: object) -> Floats:
    """A list of `[x, y]` or `[x, y, z]`. Raises ValueError."""
    if not isinstance(positions, list):
        raise ValueError(f"must be a list of positions, not {quote(positions)}")
    try:
        return _as_array(positions)
    except ValueError:
        culprit = next(position for position in positions if not _is_position(position))
        raise ValueError(f"a position is [x, y], each within ±{MAX_COORDINATE:,.0f}, not {quote(culprit)}") from None


def read_polygon(rings: object) -> shapely.Polygon:
    """An outline and its holes, which need not repeat their first point. Raises ValueError."""
    if not isinstance(rings, list) or not rings:
        raise ValueError(f"must be a list of rings, the outline first, not {quote(rings)}")
    outline, *holes = (_ring(ring) for ring in rings)
    return shapely.Polygon(outline, holes) if holes else shapely.polygons(outline)  # type: ignore[return-value]


def polygon_fault(polygon: shapely.Polygon) -> str | None:
    if polygon.is_valid:
        return None
    reason, _, where = str(shapely.is_valid_reason(polygon)).partition("[")
    near = ", ".join(f"{float(number):g}" for number in re.findall(r"[-+.\de]+", where)[:2])
    fault = "crosses itself" if "intersection" in reason.lower() else f"is not a proper polygon ({reason.lower()})"
    return f"the outline {fault} near {near}"


def _ring(positions: object) -> Floats:
    points = read_positions(positions)
    if len(points) < 3 or (len(points) == 3 and (points[0] == points[-1]).all()):
        raise ValueError("a ring needs at least three corners")
    return points


def _as_array(positions: list[object]) -> Floats:
    pairs = [position[:2] for position in positions if isinstance(position, list)]
    if bool in set(map(type, chain.from_iterable(pairs))):  # numpy would take true for 1.
        raise ValueError
    try:
        points = np.array(pairs, dtype=float)
    except (TypeError, OverflowError) as error:
        raise ValueError from error
    if positions and (points.shape != (len(positions), 2) or not (np.abs(points) <= MAX_COORDINATE).all()):
        raise ValueError
    return points


def _is_position(position: object) -> bool:
    try:
        _as_array([position])
    except ValueError:
        return False
    return True
