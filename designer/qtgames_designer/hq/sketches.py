"""A sketch is how an area was drawn: the nodes that the user edits, from which its shape is worked out."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar

import numpy as np
import shapely

from qtgames.games.hq.content.terrain import Floats
from qtgames_designer.hq import curves, shapes
from qtgames_designer.hq.shapes import Matrix, Shape

_ELLIPSE_CORNERS = 48


class Sketch(ABC):
    is_closed: ClassVar[bool] = True

    @property
    @abstractmethod
    def paths(self) -> list[Floats]:
        """Returns the nodes, in the form that `curves` describes."""

    @abstractmethod
    def with_paths(self, paths: Sequence[Floats]) -> "Sketch":
        """Takes an edited copy of each of `paths`."""

    @abstractmethod
    def shape(self) -> Shape | None: ...

    @abstractmethod
    def grown(self, distance: float) -> "Sketch":
        """Returns a sketch whose shape reaches about this much further all round."""

    def moved(self, matrix: Matrix) -> "Sketch":
        return self.with_paths([_mapped(path, matrix) for path in self.paths])

    @property
    def is_plain(self) -> bool:
        """A plain sketch says nothing that its shape does not, so it is not kept."""
        return False

    @property
    def tolerance(self) -> float:
        """A shape that differs from this sketch's by no more than this is still the same drawing."""
        return shapes.TOLERANCE


@dataclass(frozen=True, eq=False)
class Boundary(Sketch):
    parts: list[list[Floats]]
    """Each part is its outer ring followed by its holes."""

    @classmethod
    def of(cls, shape: Shape) -> "Boundary":
        return cls([[curves.path_of(ring[:-1]) for ring in part] for part in shapes.rings_of(shape)])

    @classmethod
    def through(cls, ring: Floats) -> "Boundary":
        return cls([[ring]]).with_paths([ring])

    @property
    def paths(self) -> list[Floats]:
        return [ring for part in self.parts for ring in part]

    @property
    def is_plain(self) -> bool:
        return not any(ring[:, 2].any() for ring in self.paths)

    def with_paths(self, paths: Sequence[Floats]) -> "Boundary":
        """A ring of under three nodes goes, and so does a hole that is left outside its outline."""
        rings, parts = map(_tidied, paths), []
        for part in self.parts:
            outer, *holes = islice(rings, len(part))
            if len(outer) > 2:
                inside = holes and _enclosed(outer)
                parts.append([outer, *(hole for hole in holes if inside and inside.intersects(_enclosed(hole)))])
        return Boundary(parts)

    def shape(self) -> Shape | None:
        return shapes.from_rings([[curves.traced(ring, True) for ring in part] for part in self.parts])

    def grown(self, distance: float) -> "Boundary":
        rings = [(ring, place > 0) for part in self.parts for place, ring in enumerate(part)]
        return self.with_paths([_offset(ring, -distance if is_hole else distance) for ring, is_hole in rings])


@dataclass(frozen=True, eq=False)
class CentreLine(Sketch):
    path: Floats
    width: float

    is_closed = False

    @classmethod
    def through(cls, path: Floats, width: float) -> "CentreLine":
        return cls(_tidied(path, is_closed=False), round(width, shapes.DECIMALS))

    @property
    def paths(self) -> list[Floats]:
        return [self.path]

    @property
    def tolerance(self) -> float:
        """GEOS may thin a line by a hundredth of its width as it widens it, and not alike from both ends."""
        return max(self.width / 100, shapes.TOLERANCE)

    def with_paths(self, paths: Sequence[Floats]) -> "CentreLine":
        return self.through(paths[0], self.width)

    def shape(self) -> Shape | None:
        return shapes.strip(curves.traced(self.path, False), self.width, corners=8) if len(self.path) else None

    def grown(self, distance: float) -> "CentreLine":
        return self.through(self.path, self.width + 2 * distance)

    def moved(self, matrix: Matrix) -> "CentreLine":
        """The width follows the stretch across the line, so a road that is only made longer stays as wide."""
        legs, spread = np.diff(self.path[:, :2], axis=0), abs(float(np.linalg.det(matrix)))
        before, after = (float(np.hypot(*each.T).sum()) for each in (legs, legs @ matrix[:2, :2].T))
        width = self.width * (spread * before / after if after else spread**0.5)
        return self.through(_mapped(self.path, matrix), width)


@dataclass(frozen=True, eq=False)
class Ellipse(Sketch):
    centre: Floats
    axes: Floats
    """Each of the two rows leads from the centre to one end of an axis."""

    @classmethod
    def within(cls, bounds: shapes.Bounds) -> "Ellipse":
        centre = np.array(shapes.centre_of(bounds))
        return cls(shapes.rounded(centre), shapes.rounded(np.diag(bounds[2:] - centre)))

    @property
    def radii(self) -> Floats:
        radii: Floats = np.hypot(*self.axes.T)
        return radii

    @property
    def paths(self) -> list[Floats]:
        return [curves.path_of(shapes.rounded(self.centre + np.concatenate([self.axes, -self.axes])), is_smooth=True)]

    def with_radii(self, radii: Floats) -> "Ellipse":
        return Ellipse(self.centre, shapes.rounded(self.axes * (radii.clip(0) / self.radii)[:, None]))

    def with_paths(self, paths: Sequence[Floats]) -> Sketch:
        """Moving an axis's end sets its length and direction. An edit that no ellipse could follow gives a curve."""
        (path,), (before,) = paths, self.paths
        if path.shape == before.shape and path[:, 2].all():
            ends, shifts = path[:, :2], (path - before)[:, :2]
            match np.flatnonzero(shifts.any(axis=1)).tolist():
                case _ if np.allclose(shifts, shifts[0]):
                    return Ellipse(shapes.rounded(self.centre + shifts[0]), self.axes)
                case [end]:
                    return self._with_axis(end % 2, self.centre, (ends[end] - self.centre) * (1 if end < 2 else -1))
                case [end, other] if other == end + 2:
                    return self._with_axis(end, (ends[end] + ends[other]) / 2, (ends[end] - ends[other]) / 2)
        return Boundary.through(path)

    def shape(self) -> Shape | None:
        angles = np.arange(_ELLIPSE_CORNERS) * (2 * np.pi / _ELLIPSE_CORNERS)
        corners = self.centre + np.column_stack([np.cos(angles), np.sin(angles)]) @ self.axes
        return shapes.tidied(shapely.Polygon(corners)) if self.radii.all() else None

    def grown(self, distance: float) -> "Ellipse":
        return self.with_radii(self.radii + distance)

    def moved(self, matrix: Matrix) -> "Ellipse":
        axes = self.axes @ matrix[:2, :2].T
        if abs(axes[0] @ axes[1]) > shapes.TOLERANCE * np.abs(axes).max():  # A stretch has skewed the axes.
            _, radii, directions = np.linalg.svd(axes)
            axes = radii[:, None] * directions
        return Ellipse(shapes.rounded(shapes.mapped(self.centre, matrix)), shapes.rounded(axes))

    def _with_axis(self, place: int, centre: Floats, axis: Floats) -> "Ellipse":
        across = np.array([-axis[1], axis[0]]) * self.radii[1 - place] / (np.hypot(*axis) or 1)
        across *= -1 if across @ self.axes[1 - place] < 0 else 1
        return Ellipse(shapes.rounded(centre), shapes.rounded(np.array([across, axis] if place else [axis, across])))


def _mapped(path: Floats, matrix: Matrix) -> Floats:
    return np.column_stack([shapes.mapped(path[:, :2], matrix), path[:, 2]])


def _tidied(path: Floats, is_closed: bool = True) -> Floats:
    """Rounds the nodes, and leaves out each that repeats the next."""
    path = shapes.rounded(path)
    differs = (path != np.roll(path, -1, axis=0))[:, :2].any(axis=1)
    differs[-1:] |= not is_closed
    return path.compress(differs, axis=0)


def _enclosed(ring: Floats) -> Shape | None:
    return shapes.repaired(shapely.Polygon(curves.traced(ring, True))) if len(ring) > 2 else None


def _offset(ring: Floats, distance: float) -> Floats:
    """Moves each node outwards. A sharp one goes further, so that the edges beside it move by the whole distance."""
    sums = curves.tangents(ring, True)
    sizes = np.maximum(np.hypot(*sums.T), 1e-9)
    lengths = distance * np.where(ring[:, 2], 1, np.minimum(2 / sizes, 2))
    outwards = sums[:, ::-1] * ((1, -1) if shapely.LinearRing(ring[:, :2]).is_ccw else (-1, 1))
    return np.column_stack([ring[:, :2] + outwards * (lengths / sizes)[:, None], ring[:, 2]])
