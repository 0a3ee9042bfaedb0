"""A sketch is saved as a property of its area. The outline alone decides play, so the sketch must still fit it."""

import json
from functools import cache
from typing import Annotated, Literal

import numpy as np
import shapely
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from qtgames.engine.game import Json
from qtgames.games.hq.content.geojson import MAX_COORDINATE
from qtgames.games.hq.content.terrain import Floats
from qtgames_designer.hq import shapes
from qtgames_designer.hq.shapes import Shape
from qtgames_designer.hq.sketches import Boundary, CentreLine, Ellipse, Sketch

PROPERTY = "drawn_as"
_SPARE_NODES = 1000
"""A sketch with far more nodes than its outline has corners is not traced, since that could take minutes."""

_Number = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
_Pair = tuple[_Number, _Number]
_Node = tuple[_Number, _Number, Literal[0, 1]]
_Ring = Annotated[list[_Node], Field(min_length=3)]


class _Saved(BaseModel, defer_build=True):
    """Most maps have no sketches, so these models are built only when one is read."""


class _Line(_Saved):
    type: Literal["line"]
    width: Annotated[_Number, Field(gt=0)]
    nodes: list[_Node] = Field(min_length=1)

    def sketch(self) -> Sketch:
        return CentreLine(np.array(self.nodes, dtype=float), self.width)


class _Curve(_Saved):
    type: Literal["curve"]
    parts: list[Annotated[list[_Ring], Field(min_length=1)]] = Field(min_length=1)

    def sketch(self) -> Sketch:
        return Boundary([[np.array(ring, dtype=float) for ring in part] for part in self.parts])


class _Ellipse(_Saved):
    type: Literal["ellipse"]
    centre: _Pair
    axes: tuple[_Pair, _Pair]

    def sketch(self) -> Sketch:
        return Ellipse(np.array(self.centre), np.array(self.axes))


def read_sketch(value: object) -> Sketch | None:
    """Returns None for what is not a sketch. A GIS tool may have turned one into a string of JSON."""
    try:
        return _reader().validate_json(value if isinstance(value, str) else json.dumps(value)).sketch()
    except ValidationError:
        return None


def fits(sketch: Sketch, shape: Shape) -> bool:
    """Says whether the sketch gives this shape, allowing for a tool that has rounded its coordinates."""
    points = shapely.get_coordinates(shape)
    if sum(map(len, sketch.paths)) > 4 * len(points) + _SPARE_NODES:
        return False
    decimals = next((places for places in range(3) if np.allclose(points.round(places), points, 0, 1e-7)), 3)
    drawn = sketch.shape()
    return drawn is not None and shapes.are_alike(drawn, shape, sketch.tolerance + 0.75 * 10**-decimals)


def sketch_to_json(sketch: Sketch) -> Json:
    if isinstance(sketch, CentreLine):
        return {"type": "line", "width": shapes.plain_number(sketch.width), "nodes": _rows(sketch.path)}
    if isinstance(sketch, Ellipse):
        return {"type": "ellipse", "centre": _rows(sketch.centre[None])[0], "axes": _rows(sketch.axes)}
    assert isinstance(sketch, Boundary)
    return {"type": "curve", "parts": [list(map(_rows, part)) for part in sketch.parts]}


@cache
def _reader() -> TypeAdapter[_Line | _Curve | _Ellipse]:
    return TypeAdapter(_Line | _Curve | _Ellipse)


def _rows(numbers: Floats) -> list[list[float]]:
    return [list(map(shapes.plain_number, row)) for row in numbers.tolist()]
