"""These functions edit an outline's vertices. A vertex is known by its position, since a repair may renumber it."""

from collections.abc import Callable, Collection

import numpy as np
import shapely

from qtgames.games.hq.content.pieces import Point
from qtgames.games.hq.content.terrain import Floats
from qtgames_designer.hq import shapes
from qtgames_designer.hq.features import Region


def edges_of(region: Region) -> tuple[Floats, Floats]:
    """Returns the starts and the ends of the edges. The starts are the region's vertices."""
    rings = [ring for part in shapes.rings_of(region.shape) for ring in part]
    return np.concatenate([ring[:-1] for ring in rings]), np.concatenate([ring[1:] for ring in rings])


def moved(region: Region, chosen: Collection[Point], across: float, up: float) -> Region | None:
    return region.reshaped(
        shapely.transform(region.shape, lambda points: points + _among(points, chosen)[:, None] * (across, up))
    )


def without(region: Region, chosen: Collection[Point]) -> Region | None:
    def thin(ring: Floats) -> Floats:
        kept = ring[:-1][~_among(ring[:-1], chosen)]
        return np.concatenate([kept, kept[:1]])

    return _with_rings(region, thin)


def with_vertex(region: Region, start: Point, end: Point, point: Point) -> Region | None:
    """Inserts a vertex in the edge from `start` to `end`."""

    def split(ring: Floats) -> Floats:
        places = np.flatnonzero(_among(ring[:-1], [start]) & _among(ring[1:], [end]))
        return np.insert(ring, places[0] + 1, point, axis=0) if len(places) else ring

    return _with_rings(region, split)


def _with_rings(region: Region, change: Callable[[Floats], Floats]) -> Region | None:
    return region.reshaped(shapes.from_rings([list(map(change, part)) for part in shapes.rings_of(region.shape)]))


def _among(points: Floats, chosen: Collection[Point]) -> np.ndarray:
    return np.isin(points[:, 0] + 1j * points[:, 1], [complex(*point) for point in chosen])
