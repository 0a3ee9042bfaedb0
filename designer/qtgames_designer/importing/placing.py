"""These functions fit an imported file's coordinates onto the map, keeping their proportions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from qtgames.files.problems import count
from qtgames_designer.hq import shapes
from qtgames_designer.hq.shapes import Matrix
from qtgames_designer.importing.plain_geojson import in_degrees, projected
from qtgames_designer.importing.raw_shapes import Source

Size = tuple[float, float]
USUAL_SIZE = (1200, 800)
_MARGIN = 0.05
"""The margin is this share of the map's shorter side. It leaves open ground around a lake that fills the file."""
_MOST_OVERLONG, _OVERLONG_RATIO = 10, 10


class Placed(NamedTuple):
    geometries: list[BaseGeometry]
    size: Size
    note: str


def place(geometries: Sequence[BaseGeometry], source: Source, size: Size | None, is_flat: bool) -> Placed:
    """Fits the shapes to the map. A source that has a size of its own keeps it, unless `size` is given."""
    if source.size and size in (None, source.size):
        return Placed(list(geometries), source.size, "")
    size = size or USUAL_SIZE
    fitted = f"fitted to {size[0]:g}×{size[1]:g}"
    if source.size:
        return Placed(_moved(geometries, _fitting((0, 0, *source.size), size, 0)), size, f"It was {fitted}.")
    if not geometries:
        return Placed([], size, "")
    note = f"The shapes were {fitted}."
    if source.may_be_degrees and not is_flat and in_degrees(geometries):
        geometries, note = projected(geometries), f"Longitude and latitude were laid flat, and {fitted}."
    overlong = _overlong_lines(geometries)
    west, south, east, north = shapely.total_bounds(
        [it for at, it in enumerate(geometries) if at not in overlong]
    ).tolist()
    fitted_shapes = _moved(geometries, _fitting((west, south, east, north), size, _MARGIN * min(size)))
    for index in overlong:
        fitted_shapes[index] = shapely.clip_by_rect(fitted_shapes[index], 0, 0, *size)
    cut = f" Cut at the rim, since the rest would have been a speck: {count(len(overlong), 'long line')}."
    return Placed(fitted_shapes, size, note + cut * bool(overlong))


def _overlong_lines(geometries: Sequence[BaseGeometry]) -> list[int]:
    """Returns the indexes of a few lines far longer than all else, such as a whole river that crosses an extract."""
    boxes = shapely.bounds(np.array(geometries, dtype=object))
    longest_first = np.argsort((boxes[:, :2] - boxes[:, 2:]).min(axis=1)).tolist()

    def span(places: list[int]) -> float:
        return float((boxes[places, 2:].max(axis=0) - boxes[places, :2].min(axis=0)).max())

    for number in range(1, min(_MOST_OVERLONG, len(boxes) - 2) + 1):
        if shapely.get_dimensions(geometries[longest_first[number - 1]]) != 1:
            break
        if 0 < span(longest_first[number:]) * _OVERLONG_RATIO < span(longest_first):
            return list(longest_first[:number])
    return []


def _fitting(bounds: shapes.Bounds, size: Size, margin: float) -> Matrix:
    (x, y), spans = shapes.centre_of(bounds), (bounds[2] - bounds[0], bounds[3] - bounds[1])
    scale = min(((side - 2 * margin) / span for side, span in zip(size, spans, strict=True) if span > 1e-12), default=1)
    return shapes.shift(size[0] / 2, size[1] / 2) @ shapes.stretch(scale, scale) @ shapes.shift(-x, -y)


def _moved(geometries: Sequence[BaseGeometry], matrix: Matrix) -> list[BaseGeometry]:
    return list(shapely.transform(np.array(geometries, dtype=object), lambda points: shapes.mapped(points, matrix)))
