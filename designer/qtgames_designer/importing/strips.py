"""Roads and rivers are imported as lines. These functions widen them into strips that suit the game."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from qtgames_designer.importing.raw_shapes import Labels

_USUAL_WIDTH = 1 / 70
"""A strip's usual width is this share of the map's longer side."""
_MOST_COVER = 0.2
"""Strips may cover about this share of the ground. A town's streets are narrowed to keep within it."""
_WIDTH_FACTORS = {
    **dict.fromkeys(("motorway", "trunk", "primary", "river"), 1.4),
    **dict.fromkeys(("service", "track", "path", "footway", "cycleway", "bridleway", "steps"), 0.5),
    **dict.fromkeys(("stream", "ditch", "drain"), 0.4),
}


def usual_width(geometries: Sequence[BaseGeometry], size: tuple[float, float]) -> float:
    length = sum(geometry.length for geometry in geometries if shapely.get_dimensions(geometry) == 1)
    return min(max(size) * _USUAL_WIDTH, _MOST_COVER * min(size) ** 2 / max(length, 1))


def width_factor(labels: Labels) -> float:
    return _WIDTH_FACTORS.get((labels.get("highway") or labels.get("waterway") or "").lower(), 1)


def along(line: BaseGeometry, width: float) -> BaseGeometry:
    return line.simplify(width / 20).buffer(width / 2, quad_segs=3)
