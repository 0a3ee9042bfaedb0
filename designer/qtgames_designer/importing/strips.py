"""Giving roads and rivers, which come as lines, a width that suits the game."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from qtgames_designer.importing.raw_shapes import Labels

_USUAL = 1 / 70
"""Of the map's longer side."""
_MOST_COVER = 0.2
"""Of the ground that the lines run through. A town's streets are narrowed to keep to it."""
_WEIGHTS = {
    **dict.fromkeys(("motorway", "trunk", "primary", "river"), 1.4),
    **dict.fromkeys(("service", "track", "path", "footway", "cycleway", "bridleway", "steps"), 0.5),
    **dict.fromkeys(("stream", "ditch", "drain"), 0.4),
}


def usual_width(geometries: Sequence[BaseGeometry], size: tuple[float, float]) -> float:
    length = sum(geometry.length for geometry in geometries if shapely.get_dimensions(geometry) == 1)
    return min(max(size) * _USUAL, _MOST_COVER * min(size) ** 2 / max(length, 1))


def weight(labels: Labels) -> float:
    return _WEIGHTS.get((labels.get("highway") or labels.get("waterway") or "").lower(), 1)


def along(line: BaseGeometry, width: float) -> BaseGeometry:
    return line.simplify(width / 20).buffer(width / 2, quad_segs=3)
