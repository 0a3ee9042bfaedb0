"""A map's terrain says what lies at a point, and what a straight line costs.

Areas are indexed as drawn. A line is cut wherever it meets an outline, and the topmost area wins each stretch. Every
method takes many points or lines at once, as arrays with one row each.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from qtgames.games.hq.content.tables import Factors

TOLERANCE = 1e-6
"""Costs and distances this close count as equal."""

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Factor = Literal["move", "acceleration", "sight", "capture"]

_LINES_AT_ONCE = 512  # This bounds the memory of line × edge tables.


class Area(NamedTuple):
    terrain: str
    shape: shapely.Polygon


class Reach(NamedTuple):
    spent: Floats
    """Each line runs this far before its budget is spent. That is infinite if a barrier comes first."""
    barrier: Floats
    """The rim or terrain with factor 0 is this far off. A barrier well beyond `spent` may be given as infinite."""


class _Stretches(NamedTuple):
    """Each line has a row of stretches, padded at its end with stretches of no length."""

    starts: Floats
    lengths: Floats
    layers: Indices


def directions(headings: Floats) -> Floats:
    """Returns unit vectors for degrees clockwise from north, exact at the four points of the compass."""
    radians = np.radians(headings)
    vectors = np.stack([np.sin(radians), np.cos(radians)], axis=1)
    return np.where(np.abs(vectors) < 1e-15, 0.0, vectors)


class Terrain:
    """A terrain is a stack of layers. Layer 0 is the ground, and layer n is the nth area."""

    def __init__(
        self, size: tuple[float, float], ground: str, areas: Sequence[Area], table: Mapping[str, Factors]
    ) -> None:
        self.size, self.ground, self.areas, self.table = size, ground, tuple(areas), table
        self._names = [ground, *(area.terrain for area in areas)]
        columns = np.array([table[name] for name in self._names], dtype=float).T
        self._factors = dict(zip(Factors._fields, columns, strict=True))
        self._best = {factor: float(column.max()) for factor, column in self._factors.items()}
        self._shapes = np.array([area.shape for area in areas], dtype=object)
        shapely.prepare(self._shapes)
        self._area_index = shapely.STRtree(self._shapes)
        corners, ring = shapely.get_coordinates(shapely.get_rings(self._shapes), return_index=True)
        self._edges = np.stack([corners[:-1], corners[1:]], axis=1)[ring[:-1] == ring[1:]]
        self._edge_index = shapely.STRtree(np.asarray(shapely.linestrings(self._edges)))

    def __reduce__(self) -> tuple[type["Terrain"], tuple[object, ...]]:
        """Rebuilds the terrain in another process, since pickling would lose the prepared shapes."""
        return Terrain, (self.size, self.ground, self.areas, self.table)

    def best(self, factor: Factor) -> float:
        """Returns the highest value of a factor anywhere. No budget carries further than budget × this."""
        return self._best[factor]

    def names_at(self, points: Floats) -> list[str]:
        return [self._names[layer] for layer in self._layers_at(points)]

    def factors_at(self, points: Floats, factor: Factor) -> Floats:
        found: Floats = self._factors[factor][self._layers_at(points)]
        return found

    def costs(self, starts: Floats, ends: Floats, *factors: Factor) -> Floats:
        """Returns the cost of each line, in a row for each factor."""
        lengths = np.hypot(*(ends - starts).T)
        along = (ends - starts) / np.where(lengths > 0, lengths, 1)[:, None]
        costs = np.empty((len(factors), len(starts)))
        for batch in _batches(len(starts)):
            stretches = self._cut(starts[batch], along[batch], lengths[batch])
            for row, factor in enumerate(factors):
                costs[row, batch] = self._stretch_costs(stretches, factor).sum(axis=1)
        return costs

    def reach(self, starts: Floats, along: Floats, budgets: Floats, factor: Factor) -> Reach:
        """Follows the unit vectors `along` until the budgets are spent."""
        rim = self._distance_to_rim(starts, along)
        lengths = np.minimum(budgets * self.best(factor) + 1, rim)
        spent, barrier = np.empty_like(rim), np.empty_like(rim)
        for batch in _batches(len(starts)):
            stretches = self._cut(starts[batch], along[batch], lengths[batch])
            costs = self._stretch_costs(stretches, factor)
            barrier[batch] = np.where(np.isinf(costs), stretches.starts, np.inf).min(axis=1)
            paid = np.concatenate([np.zeros((len(costs), 1)), costs.cumsum(axis=1)], axis=1)
            rows = np.arange(len(costs))
            last = (paid[:, 1:-1] < budgets[batch, None]).sum(axis=1)
            rate = self._factors[factor][stretches.layers[rows, last]]
            runs_out = (paid[rows, last + 1] >= budgets[batch]) & np.isfinite(costs[rows, last])
            end = stretches.starts[rows, last] + (budgets[batch] - paid[rows, last]) * rate
            spent[batch] = np.where(runs_out, end, np.inf)
        return Reach(spent, np.minimum(barrier, rim))

    def _distance_to_rim(self, starts: Floats, along: Floats) -> Floats:
        room = np.where(along > 0, self.size - starts, starts)
        distances: Floats = np.divide(room, np.abs(along), out=np.full_like(room, np.inf), where=along != 0).min(axis=1)
        return np.maximum(distances, 0)

    def _stretch_costs(self, stretches: _Stretches, factor: Factor) -> Floats:
        rates = self._factors[factor][stretches.layers]
        at_rate_zero = np.where(stretches.lengths > TOLERANCE, np.inf, 0.0)
        costs: Floats = np.divide(stretches.lengths, rates, out=at_rate_zero, where=rates > 0)
        return costs

    def _layers_at(self, points: Floats) -> Indices:
        point, area = self._area_index.query(_boxes(points, points))
        hit = shapely.dwithin(self._shapes[area], shapely.points(points[point]), TOLERANCE)
        return _topmost(len(points), point[hit], area[hit])

    def _cut(self, starts: Floats, along: Floats, lengths: Floats) -> _Stretches:
        line, distance = self._meetings(starts, along, lengths)
        counts = np.bincount(line, minlength=len(starts))
        cuts = np.repeat(lengths[:, None], counts.max() + 2, axis=1)
        cuts[:, 0] = 0
        order = np.lexsort((distance, line))
        column = 1 + np.arange(len(line)) - (counts.cumsum() - counts)[line[order]]
        cuts[line[order], column] = distance[order]

        spans = np.diff(cuts, axis=1)
        row, column = spans.nonzero()
        middles = starts[row] + along[row] * (cuts[row, column] + spans[row, column] / 2)[:, None]
        layers = np.zeros(spans.shape, dtype=np.intp)
        layers[row, column] = self._layers_beside(middles, along[row])
        return _Stretches(cuts[:, :-1], spans, layers)

    def _meetings(self, starts: Floats, along: Floats, lengths: Floats) -> tuple[Indices, Floats]:
        """Returns each place where a line crosses an edge or grazes a corner: which line, and how far along it."""
        line, edge = self._edge_index.query(_boxes(starts, starts + along * lengths[:, None]))
        ends = self._edges[edge] - starts[line, None]
        east, north = along[line, 0, None], along[line, 1, None]
        ahead = ends[..., 0] * east + ends[..., 1] * north
        aside = ends[..., 1] * east - ends[..., 0] * north
        crosses = aside[:, 0] * aside[:, 1] < 0
        grazes = np.abs(aside[:, 0]) <= TOLERANCE
        (ahead_a, ahead_b), (aside_a, aside_b) = ahead[crosses].T, aside[crosses].T
        distance = np.concatenate([ahead_a + (ahead_b - ahead_a) * aside_a / (aside_a - aside_b), ahead[grazes, 0]])
        line = np.concatenate([line[crosses], line[grazes]])
        within = (distance > 0) & (distance < lengths[line])
        return line[within], distance[within]

    def _layers_beside(self, points: Floats, along: Floats) -> Indices:
        """Returns the higher layer just left or right of each point, so a line along an edge is in that area."""
        point, area = self._area_index.query(_boxes(points, points))
        hair = along[point, ::-1] * (TOLERANCE, -TOLERANCE)
        shapes, centres = self._shapes[area], points[point]
        hit = shapely.intersects_xy(shapes, centres + hair) | shapely.intersects_xy(shapes, centres - hair)
        return _topmost(len(points), point[hit], area[hit])


def _batches(count: int) -> list[slice]:
    return [slice(first, first + _LINES_AT_ONCE) for first in range(0, count, _LINES_AT_ONCE)]


def _boxes(corners: Floats, opposite: Floats) -> NDArray[np.object_]:
    """Returns bounding boxes with the tolerance added, as diagonals, which are cheaper to make than polygons."""
    low, high = np.minimum(corners, opposite) - TOLERANCE, np.maximum(corners, opposite) + TOLERANCE
    return np.asarray(shapely.linestrings(np.stack([low, high], axis=1)))


def _topmost(count: int, point: Indices, area: Indices) -> Indices:
    layers = np.zeros(count, dtype=np.intp)
    np.maximum.at(layers, point, area + 1)
    return layers
