"""This reader takes the shapes from a Tiled map's object layers, placed as Tiled shows them. A pixel is a map unit."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from qtgames.engine.game import Json
from qtgames.files.json_reader import parse_json, read_bytes
from qtgames.files.lenient_input import plain_name, unquoted
from qtgames.files.problems import BadFile, quote
from qtgames.games.hq.content.geojson import MAX_COORDINATE
from qtgames_designer.hq import shapes
from qtgames_designer.hq.shapes import Matrix
from qtgames_designer.importing.raw_shapes import Labels, RawShape, Source, as_labels, as_number
from qtgames_designer.importing.tiled_xml import is_xml, parse_xml

_NAME_FIELDS = ("class", "type", "name")


class _Layer(NamedTuple):
    """A layer passes these on to everything in it."""

    offset: Matrix
    labels: Labels
    names: tuple[str, ...]


def read_xml_or_json(path: Path) -> Json:
    """Tells the format from the file's content, whatever its name. Raises BadFile."""
    data = read_bytes(path)
    return parse_xml(data) if is_xml(data) else parse_json(data)


def is_tiled(document: Json) -> bool:
    """Recognises a Tiled map, including one from an old version that wrote no `type`."""
    return plain_name(document.get("type")) == "map" or ("layers" in document and "tilewidth" in document)


def read_tiled(document: Json, folder: Path) -> Source:
    """Reads the map's shapes. The paths of templates are relative to `folder`."""
    return _Reader(document, folder).source


class _Reader:
    def __init__(self, document: Json, folder: Path) -> None:
        self._folder, self._templates = folder, dict[str, Json | None]()
        (width, height), self._view = _geometry_of(document)
        is_infinite = _is_on(document.get("infinite"))
        is_sized = not is_infinite and 0 < min(width, height) <= max(width, height) <= MAX_COORDINATE
        self.source = Source("Tiled map", size=(width, height) if is_sized else None)
        self._flip = shapes.shift(0, height if is_sized else 0) @ shapes.stretch(1, -1)
        self.source.raw_shapes = self._read_layers(document, _Layer(np.eye(3), {}, ()))

    def _read_layers(self, group: Json, outer: _Layer) -> Iterator[RawShape]:
        self.source.count_objects(len(layers := _objects(group.get("layers"))))
        for layer in layers:
            names = (*_names(layer, ("class", "name")), *outer.names)
            title = f"layer {quote(layer.get('name', ''))}"
            try:
                shift = shapes.shift(_number(layer, "offsetx"), _number(layer, "offsety"))
            except ValueError as error:
                self.source.left_out.append((title, str(error)))
                continue
            inner = _Layer(outer.offset @ shift, {**outer.labels, **_labels(layer)}, names)
            if plain_name(layer.get("type")) in ("tilelayer", "imagelayer"):
                self.source.left_out.append((title, "tile and image layers hold pictures, not shapes"))
            yield from self._read_layers(layer, inner)
            self.source.count_objects(len(items := _objects(layer.get("objects"))))
            for number, item in enumerate(items, start=1):
                called = quote(item["name"]) if item.get("name") else quote(item.get("id", number)).strip('"')
                place = f"object {called} of {title}"
                try:
                    yield self._raw_shape(item, inner, place)
                except ValueError as error:
                    self.source.left_out.append((place, str(error)))

    def _raw_shape(self, item: Json, layer: _Layer, place: str) -> RawShape:
        """Raises ValueError."""
        template = self._template(item)
        labels, item = {**layer.labels, **_labels(template), **_labels(item)}, template | item
        labels = {**as_labels({key: item.get(key) for key in ("class", "type")}), **labels}
        origin = shapes.mapped_point((_number(item, "x"), _number(item, "y")), self._view)
        flat = self._view.copy()
        flat[:2, 2] = 0
        # Tiled's y runs downward, so its clockwise is this module's anticlockwise.
        placing = self._flip @ layer.offset @ shapes.shift(*origin) @ shapes.turn(-_number(item, "rotation")) @ flat
        if rotation := _number(item, "rotation"):
            labels = {"heading": str(rotation), **labels}
        shape = shapes.transformed(_shape(item, is_piece="side" in labels and "kind" in labels), placing)
        return RawShape(place, shape, labels, (*_names(item, _NAME_FIELDS), *layer.names))

    def _template(self, item: Json) -> Json:
        """Raises ValueError."""
        if not (name := str(item.get("template") or "")):
            return {}
        if name not in self._templates:
            self._templates[name], path = None, self._folder / name
            with suppress(BadFile):
                is_file = os.path.isfile(path)  # noqa: PTH113 (it never raises)
                found = read_xml_or_json(path).get("object") if is_file else None
                self._templates[name] = found if isinstance(found, dict) else None
        if self._templates[name] is None and not any(item.get(key) for key in ("polygon", "polyline", "ellipse")):
            raise ValueError(f"the shape is in the template {quote(name)}, which could not be read")
        return self._templates[name] or {}


def _shape(item: Json, is_piece: bool) -> BaseGeometry:
    """Returns the shape relative to the object's own origin. Raises ValueError."""
    width, height = _number(item, "width"), _number(item, "height")
    is_tile = unquoted(item.get("gid"))
    if is_tile and is_piece:
        return shapely.Point(width / 2, -height / 2)
    if is_tile or item.get("text"):
        raise ValueError("tile and text objects are pictures, not shapes")
    for key, fewest, make in (("polygon", 3, shapely.Polygon), ("polyline", 2, shapely.LineString)):
        if key in item:
            points = [(_number(point, "x"), _number(point, "y")) for point in _objects(item[key])]
            if len(points) < fewest:
                raise ValueError(f"a {key} needs at least {fewest} points")
            return make(points)
    if _is_on(item.get("point")) or not (width or height):
        return shapely.Point(0, 0)
    if _is_on(item.get("ellipse")):
        return shapely.Polygon(shapes.ellipse_corners((0, 0, width, height)))
    if _is_on(item.get("capsule")):
        radius = min(width, height) / 2
        return shapely.LineString([(radius, radius), (width - radius, height - radius)]).buffer(radius)
    return shapely.box(0, 0, width, height)


def _geometry_of(document: Json) -> tuple[tuple[float, float], Matrix]:
    """Returns the map's size in pixels, and the transform from an object's coordinates to those pixels."""
    keys = ("width", "height", "tilewidth", "tileheight", "hexsidelength")
    columns, rows, across, down, side = (min(abs(as_number(document.get(key), 0)), MAX_COORDINATE) for key in keys)
    orientation = plain_name(document.get("orientation"))
    if orientation == "isometric" and down >= 1:
        view = np.array([[across / down / 2, -across / down / 2, rows * across / 2], [0.5, 0.5, 0], [0, 0, 1]])
        return ((columns + rows) * across / 2, (columns + rows) * down / 2), view
    if orientation not in ("staggered", "hexagonal"):
        return (columns * across, rows * down), np.eye(3)
    side *= orientation == "hexagonal"
    if plain_name(document.get("staggeraxis")) == "x":
        return (columns * (across + side) / 2 + (across - side) / 2, (rows + 0.5) * down), np.eye(3)
    return ((columns + 0.5) * across, rows * (down + side) / 2 + (down - side) / 2), np.eye(3)


def _number(item: Json, key: str) -> float:
    """Raises ValueError."""
    number = as_number(item.get(key) or 0, math.inf)
    if abs(number) > MAX_COORDINATE:
        raise ValueError(f"{key} must be a number within ±{MAX_COORDINATE:,.0f}, not {quote(item[key])}")
    return number


def _is_on(switch: object) -> bool:
    return bool(switch) and plain_name(switch) not in ("0", "false")


def _objects(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _labels(item: Json) -> Labels:
    """Reads an item's properties, which were an object before Tiled 1.2 and are a list since."""
    given = item.get("properties")
    return as_labels(
        given if isinstance(given, dict) else {str(it.get("name")): it.get("value") for it in _objects(given)}
    )


def _names(item: Json, fields: tuple[str, ...]) -> Iterator[str]:
    return (name for key in fields if isinstance(name := item.get(key), str) and name.strip())
