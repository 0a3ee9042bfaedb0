"""An area's vertices are the nodes of its sketch. Each is known by its position, since a repair may renumber it."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from qtgames.games.hq.content.box_index import Flags, Indices
from qtgames.games.hq.content.pieces import Point
from qtgames.games.hq.content.terrain import Floats
from qtgames_designer.hq import curves, shapes
from qtgames_designer.hq.features import Region
from qtgames_designer.hq.shapes import Matrix
from qtgames_designer.hq.sketches import Boundary

_SHARES = np.linspace(0, 1, 9)


class Edge(NamedTuple):
    """An edge leads from one vertex to the next. One that starts where it ends leads on from the end of a line."""

    start: Point
    end: Point


class Vertices:
    """Each edit returns a new area, or None if nothing is left of it."""

    def __init__(self, region: Region, mirror: Matrix | None = None) -> None:
        """If the area is its own twin, `mirror` matches up its two sides, and each edit is made to both."""
        self.region, self.mirror = region, mirror
        self.sketch = region.sketch or Boundary.of(region.shape)
        self._nodes = np.concatenate(self.sketch.paths)
        self.points: Floats = self._nodes[:, :2]

    @cached_property
    def edges(self) -> Floats:
        """Returns a row of points along each edge, from its start to its end."""
        return np.concatenate([curves.along(path, self.sketch.is_closed, _SHARES) for path in self.sketch.paths])

    def are_smooth(self, chosen: Collection[Point] | None = None) -> bool:
        return bool(self._nodes[slice(None) if chosen is None else _among(self.points, chosen), 2].all())

    def moved(self, chosen: Collection[Point], by: Point, held: Point) -> tuple[Region | None, list[Point]]:
        """Also returns where the chosen vertices are then. Of two that mirror each other, that nearer `held` leads."""
        rows = np.flatnonzero(_among(self.points, chosen))
        shifts = np.zeros_like(self._nodes)
        shifts[rows, :2] = by
        if self.mirror is not None:
            ours, theirs = self._matches(rows)
            distances, mirrored = np.hypot(*(self.points - held).T), self.mirror[:2, :2] @ by
            shifts[theirs[~np.isin(theirs, rows) | (distances[ours] < distances[theirs])], :2] = mirrored
            shifts[ours[ours == theirs], :2] = (mirrored + by) / 2
        nodes = shapes.rounded(self._nodes + shifts)
        return self._with_paths(self._split(nodes)), [(x, y) for x, y, _ in nodes[rows].tolist()]

    def without(self, chosen: Collection[Point]) -> Region | None:
        return self._keeping(~self._with_matches(_among(self.points, chosen)))

    def with_smoothness(self, chosen: Collection[Point] | None, is_smooth: bool) -> Region | None:
        """Makes the curve run smoothly through the chosen vertices, or through all if that is None, or else not."""
        nodes = self._nodes.copy()
        nodes[slice(None) if chosen is None else self._with_matches(_among(self.points, chosen)), 2] = is_smooth
        return self._with_paths(self._split(nodes))

    def with_vertex(self, edge: Edge, point: Point) -> Region | None:
        paths = [_with_node(path, np.array([*edge, point])) for path in self.sketch.paths]
        if self.mirror is not None:
            image = shapes.mapped(np.array([*edge, point]), self.mirror)
            if _is_at(image[:1], edge.end).all() and _is_at(image[1:2], edge.start).all():  # It crosses the mirror.
                is_past = np.hypot(*(image[2] - edge.start)) < np.hypot(*np.subtract(point, edge.start))
                image[:2] = (edge.start, point) if is_past else (point, edge.end)
            paths = [_with_node(path, image) for path in paths]
        return self._with_paths(paths)

    def simplified(self, tolerance: float) -> Region | None:
        """Drops the vertices without which the path would stray by less than the tolerance."""
        kind = shapely.LinearRing if self.sketch.is_closed else shapely.LineString
        lines = [kind(path[:, :2]) if len(path) > 1 else shapely.Point(path[0, :2]) for path in self.sketch.paths]
        kept = shapely.get_coordinates(shapely.GeometryCollection(lines).simplify(tolerance))
        return self._keeping(self._with_matches(_among(self.points, kept.tolist())))

    def _keeping(self, is_kept: Flags) -> Region | None:
        return self._with_paths([path[path[:, 3] > 0, :3] for path in self._split(np.c_[self._nodes, is_kept])])

    def _with_paths(self, paths: list[Floats]) -> Region | None:
        is_same = all(map(np.array_equal, paths, self.sketch.paths))
        return self.region if is_same else self.region.redrawn(self.sketch.with_paths(paths))

    def _split(self, nodes: Floats) -> list[Floats]:
        return np.split(nodes, np.cumsum([len(path) for path in self.sketch.paths])[:-1])

    def _matches(self, rows: Indices) -> tuple[Indices, Indices]:
        """Returns pairs of one of these rows and the row of its image."""
        assert self.mirror is not None
        images = shapely.points(shapes.mapped(self.points[rows], self.mirror))
        ours, theirs = shapely.STRtree(np.asarray(shapely.points(self.points))).query(
            images, "dwithin", shapes.TOLERANCE
        )
        return rows[ours], theirs

    def _with_matches(self, flags: Flags) -> Flags:
        if self.mirror is not None:
            flags[self._matches(np.flatnonzero(flags))[1]] = True
        return flags


def _with_node(path: Floats, points: Floats) -> Floats:
    """`points` are the two ends of an edge, either way round, and the node to put in it."""
    is_one, is_other = _is_at(path, points[0]), _is_at(path, points[1])
    between = np.flatnonzero((is_one & np.roll(is_other, -1)) | (is_other & np.roll(is_one, -1)))
    if (is_end := is_one & is_other).any():
        place, is_smooth = len(path) * is_end[-1], path[is_end, 2].max()
    elif len(between):
        place, is_smooth = between[0] + 1, path[is_one | is_other, 2].max()
    else:
        return path
    return np.insert(path, place, (*points[2], is_smooth), axis=0)


def _is_at(path: Floats, point: Floats | Point) -> Flags:
    is_near: Flags = np.hypot(*(path[:, :2] - point).T) <= shapes.TOLERANCE
    return is_near


def _among(points: Floats, chosen: Collection[Point]) -> Flags:
    return np.isin(points[:, 0] + 1j * points[:, 1], [complex(*point) for point in chosen])
