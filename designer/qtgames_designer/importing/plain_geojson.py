"""This reader takes the shapes from any GeoJSON, and projects longitude and latitude onto a plane."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from qtgames.engine.game import Json
from qtgames.files.lenient_input import plain_name
from qtgames.files.problems import quote
from qtgames.games.hq.content.geojson import read_polygon, read_positions
from qtgames.games.hq.content.terrain import Floats
from qtgames_designer.importing.raw_shapes import Labels, RawShape, Source, as_labels

_GEOMETRIES = ("point", "linestring", "polygon", "multipoint", "multilinestring", "multipolygon", "geometrycollection")
_NAME_FIELDS = ("class", "type", "name", "layer")
_DEGREES = re.compile(r"CRS:?8[34]|\b4\d{3}\b|WGS.?84$", re.IGNORECASE)
"""EPSG's systems in degrees are numbered in the four thousands."""
_OTHER_TAGS = re.compile(r'"([^"]+)"=>"([^"]*)"')


def is_geojson(document: Json) -> bool:
    return _type_of(document) in ("featurecollection", "feature", *_GEOMETRIES) or "features" in document


def read_geojson(document: Json) -> Source:
    crs = document.get("crs")
    described = str(crs.get("properties", "") if isinstance(crs, dict) else crs or "")
    source = Source("GeoJSON", is_geographic=True, may_be_degrees=not described or bool(_DEGREES.search(described)))
    layer = tuple(name for name in [document.get("name")] if isinstance(name, str))
    source.raw_shapes = _gather(document, "", {}, layer, source)
    return source


def in_degrees(geometries: Sequence[BaseGeometry]) -> bool:
    """Returns whether the coordinates could be longitudes and latitudes."""
    west, south, east, north = shapely.total_bounds(geometries).tolist()
    return bool(-180.5 <= west <= east <= min(360, west + 361) and -90.5 <= south <= north <= 90.5)


def projected(geometries: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    """Projects degrees so that a kilometre east is as long as a kilometre north, at the shapes' middle latitude."""
    longitudes, latitudes = shapely.get_coordinates(geometries).T
    crosses_date_line = np.ptp(longitudes) > 180 and np.ptp(longitudes % 360) < 90
    narrowing = max(math.cos(math.radians((latitudes.min() + latitudes.max()) / 2)), 1e-3)

    def flatten(points: Floats) -> Floats:
        return np.column_stack([(points[:, 0] % 360 if crosses_date_line else points[:, 0]) * narrowing, points[:, 1]])

    return list(shapely.transform(np.array(geometries, dtype=object), flatten))


def _gather(item: object, place: str, labels: Labels, layer: tuple[str, ...], source: Source) -> Iterator[RawShape]:
    kind, where = _type_of(item), place or "the file"
    if not isinstance(item, dict):
        source.left_out.append((where, "there is no geometry"))
    elif isinstance(members := item.get(key := "geometries" if kind == "geometrycollection" else "features"), list):
        source.count_objects(len(members))
        labels = {**labels, **_labels(item)}
        for index, member in enumerate(members):
            yield from _gather(member, f"{place}.{key}[{index}]".lstrip("."), labels, layer, source)
    elif kind == "feature" or "geometry" in item:
        yield from _gather(item.get("geometry"), place, _labels(item), layer, source)
    elif kind not in _GEOMETRIES:
        source.left_out.append((where, f"{quote(item.get('type'))} is not a type of geometry"))
    else:
        labels = {**labels, **_labels(item)}
        where += f" {quote(labels['name'])}" if "name" in labels else ""
        names = (*(labels[key] for key in _NAME_FIELDS if key in labels), *layer)
        if isinstance(coordinates := item.get("coordinates"), list) and kind.startswith("multi"):
            source.count_objects(len(coordinates))
        for found in _geometries(kind, coordinates):
            if isinstance(found, str):
                source.left_out.append((where, found))
            else:
                yield RawShape(where, found, labels, names)


def _geometries(kind: str, coordinates: object) -> Iterator[BaseGeometry | str]:
    """Yields a message for each faulty part, and then the geometry of the sound parts."""
    parts = coordinates if kind.startswith("multi") and isinstance(coordinates, list) else [coordinates]
    good: list[Any] = []
    for part in parts:
        try:
            good.append(_part(kind.removeprefix("multi"), part))
        except ValueError as error:
            yield str(error)
    if not parts:
        yield "there is no geometry"
    elif len(good) > 1 and kind != "multipoint":
        yield (shapely.MultiPolygon if kind == "multipolygon" else shapely.MultiLineString)(good)
    else:
        yield from good


def _part(kind: str, coordinates: object) -> BaseGeometry:
    """Raises ValueError."""
    if kind == "polygon" and isinstance(coordinates, list) and coordinates:
        holes = [ring for ring in coordinates[1:] if not isinstance(ring, list) or len(set(map(str, ring))) > 2]
        return read_polygon([coordinates[0], *holes])
    if kind == "point":
        return shapely.Point(read_positions([coordinates])[0])
    if kind != "linestring":
        raise ValueError("there is no geometry")
    if len(points := read_positions(coordinates)) < 2:
        raise ValueError("a line needs at least two points")
    return shapely.LineString(points)


def _type_of(item: object) -> str:
    return plain_name(item.get("type")) if isinstance(item, dict) else ""


def _labels(item: Json) -> dict[str, str]:
    """Collects a feature's labels. OpenStreetMap exports put tags in the properties, in `tags` or in `other_tags`."""
    properties = given if isinstance(given := item.get("properties"), dict) else {}
    tags, labels = properties.get("tags"), as_labels(properties)
    others = dict(_OTHER_TAGS.findall(labels.get("other_tags", "")))
    return as_labels(others) | labels | as_labels(tags if isinstance(tags, dict) else {})
