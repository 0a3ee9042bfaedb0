"""These functions make, repair and move the shapes of areas. A `Shape` is valid unless its function says otherwise."""

import math
from collections.abc import Sequence
from typing import TypeVar

import numpy as np
import shapely

from qtgames.games.hq.content.pieces import Point
from qtgames.games.hq.content.terrain import Floats

Shape = shapely.Polygon | shapely.MultiPolygon
Bounds = tuple[float, float, float, float]
"""Bounds are given as west, south, east and north."""
Matrix = Floats
"""A matrix is a 3×3 affine transform. In `a @ b`, b is applied first."""
G = TypeVar("G", bound=shapely.Geometry)

DECIMALS = 3
TOLERANCE = 0.01
"""Points that lie no further apart than this count as the same."""


def repaired(geometry: shapely.Geometry) -> Shape | None:
    """Returns a valid shape that covers all that the outline encloses, or None if it encloses nothing."""
    if not shapely.is_valid(geometry):
        geometry = shapely.make_valid(geometry, method="structure", keep_collapsed=False)
    parts = shapely.get_parts(shapely.get_parts(geometry))
    polygons = [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]
    return shapely.MultiPolygon(polygons) if len(polygons) > 1 else next(iter(polygons), None)


def tidied(geometry: shapely.Geometry) -> Shape | None:
    """Repairs a shape, and rounds its coordinates so that a person can read them."""
    shape = repaired(geometry)
    if shape and not shapely.is_valid(shapely.transform(shape, rounded)):
        # A repair after rounding would add unrounded points, and slivers that an area's twin then loses.
        shape = shapely.set_precision(shapely.set_precision(shape, 10**-DECIMALS), 0)
    shape = repaired(shapely.transform(shape, rounded)) if shape else None
    return shapely.remove_repeated_points(shape) if shape else None


def rounded(points: Floats) -> Floats:
    return points.round(DECIMALS) + 0.0


def plain_number(number: float) -> float:
    """Returns a whole number as an int, so that it is written 40 and not 40.0."""
    return int(number) if float(number).is_integer() else number


def are_alike(one: Shape, other: Shape, tolerance: float = TOLERANCE) -> bool:
    """Says whether two shapes have the same outlines, wherever their rings start and whichever way they run."""
    if shapely.equals_exact(one, other, tolerance, normalize=True):
        return True
    if abs(one.area - other.area) > tolerance * one.length:
        return False
    for shape, outlines in ((one, other.boundary), (other, one.boundary)):
        shapely.prepare(outlines)
        if not shapely.dwithin(outlines, shapely.points(shapely.get_coordinates(shape)), tolerance).all():
            return False
    return True


def strip(points: Sequence[Point] | Floats, width: float, corners: int = 4) -> Shape | None:
    """Returns the ground within half of `width` of a line or a point. A quarter circle gets so many `corners`."""
    line = shapely.LineString(points) if len(points) > 1 else shapely.Point(points[0])
    return tidied(line.buffer(width / 2, quad_segs=corners))


def bounds_of(one: Point, other: Point) -> Bounds:
    return min(one[0], other[0]), min(one[1], other[1]), max(one[0], other[0]), max(one[1], other[1])


def around(point: Point, radius: float) -> Bounds:
    return point[0] - radius, point[1] - radius, point[0] + radius, point[1] + radius


def bounds_of_change(old: Shape, new: Shape) -> Bounds | None:
    """Returns the box around the corners that have come or gone, and their neighbours."""
    before, after = (shapely.get_coordinates(shape).view(complex).ravel() for shape in (old, new))
    changed = []
    for ours, theirs in ((before, np.sort(after)), (after, np.sort(before))):
        is_new = theirs.take(theirs.searchsorted(ours), mode="clip") != ours
        changed.append(ours[is_new | np.roll(is_new, 1) | np.roll(is_new, -1)])
    corners = np.concatenate(changed)
    return (corners.real.min(), corners.imag.min(), corners.real.max(), corners.imag.max()) if len(corners) else None


def grown(bounds: Bounds, margin: float) -> Bounds:
    return bounds[0] - margin, bounds[1] - margin, bounds[2] + margin, bounds[3] + margin


def centre_of(bounds: Bounds) -> Point:
    return (bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2


def rings_of(shape: Shape) -> list[list[Floats]]:
    """Returns each part's outline followed by its holes. A ring ends on its first corner."""
    return [[shapely.get_coordinates(ring) for ring in shapely.get_rings(part)] for part in shapely.get_parts(shape)]


def from_rings(parts: Sequence[Sequence[Floats]]) -> Shape | None:
    """Takes each part's holes out of its outline. GEOS's own repair would make land of a hole that lies outside."""
    found = []
    for rings in parts:
        outline, *holes = (repaired(shapely.Polygon(ring)) for ring in rings)
        found.append(outline - shapely.union_all(holes) if outline and holes else outline)
    return tidied(found[0] if len(found) == 1 and found[0] else shapely.union_all(found))


def shift(across: float, up: float) -> Matrix:
    return np.array([[1, 0, across], [0, 1, up], [0, 0, 1]], dtype=float)


def stretch(across: float, up: float, about: Point = (0, 0)) -> Matrix:
    return shift(*about) @ np.diag([across, up, 1]) @ shift(-about[0], -about[1])


def turn(clockwise: float, about: Point = (0, 0)) -> Matrix:
    sine, cosine = math.sin(math.radians(clockwise)), math.cos(math.radians(clockwise))
    turning: Matrix = np.array([[cosine, sine, 0], [-sine, cosine, 0], [0, 0, 1]])
    return shift(*about) @ turning @ shift(-about[0], -about[1])


def mapped(points: Floats, matrix: Matrix) -> Floats:
    moved: Floats = points @ matrix[:2, :2].T + matrix[:2, 2]
    return moved


def mapped_point(point: Point, matrix: Matrix) -> Point:
    x, y = rounded(mapped(np.array(point, dtype=float), matrix)).tolist()
    return x, y


def transformed(geometry: G, matrix: Matrix) -> G:
    """Applies the matrix without rounding or repairing the result."""
    return shapely.transform(geometry, lambda points: mapped(points, matrix))
