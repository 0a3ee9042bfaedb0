"""Features are the areas and pieces of a draft map. They compare by identity, so they are cheap keys for caches."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import shapely

from qtgames.engine.game import Json
from qtgames.games.hq import ABOUT
from qtgames.games.hq.content.pieces import SIDES, Piece, Point
from qtgames.games.hq.content.tables import kind_title
from qtgames.games.hq.content.terrain import Floats, directions
from qtgames.games.hq.rules.orders import heading_to
from qtgames_designer.hq import shapes
from qtgames_designer.hq.shapes import Bounds, Matrix, Shape


@dataclass(frozen=True, eq=False)
class Region:
    """A region is an area of one terrain, in one part or several."""

    terrain: str
    shape: Shape
    source: Json = field(default_factory=dict)
    """The source is the GeoJSON feature that was read. It keeps the fields that the app does not know."""

    def __reduce__(self) -> tuple[type["Region"], tuple[object, ...]]:
        return Region, (self.terrain, self.shape, self.source)

    @cached_property
    def bounds(self) -> Bounds:
        return self.shape.bounds

    @cached_property
    def vertex_count(self) -> int:
        rings = 1 + shapely.get_num_interior_rings(shapely.get_parts(self.shape))
        return int(shapely.count_coordinates(self.shape) - rings.sum())

    @property
    def title(self) -> str:
        return kind_title(self.terrain)

    def reshaped(self, geometry: shapely.Geometry) -> "Region | None":
        shape = shapes.tidied(geometry)
        return Region(self.terrain, shape, without_position(self.source)) if shape else None

    def moved(self, matrix: Matrix) -> "Region | None":
        return self.reshaped(shapes.transformed(self.shape, matrix))

    def to_json(self) -> Json:
        parts = [list(map(_coordinate_list, rings)) for rings in shapes.rings_of(self.shape)]
        kind, coordinates = ("Polygon", parts[0]) if len(parts) == 1 else ("MultiPolygon", parts)
        return _feature(self.source, {"terrain": self.terrain}, kind, coordinates)


@dataclass(frozen=True, eq=False)
class StartingPiece:
    """A starting piece is a piece as the map places it, before the game begins."""

    seat: int
    kind: str
    at: Point
    heading: float = 0
    source: Json = field(default_factory=dict)

    vertex_count = 0

    @property
    def bounds(self) -> Bounds:
        return (*self.at, *self.at)

    @property
    def shape(self) -> shapely.Point:
        return shapely.Point(self.at)

    @property
    def title(self) -> str:
        return f"{ABOUT.seats[self.seat]}’s {kind_title(self.kind)}"

    def for_rules(self) -> Piece:
        return Piece(self.seat, None, self.kind, *self.at, self.heading, 0, None, 0)

    def moved(self, matrix: Matrix) -> "StartingPiece":
        x, y = (matrix[:2, :2] @ directions(np.array([self.heading]))[0]).tolist()
        at, heading = shapes.mapped_point(self.at, matrix), round(heading_to((0, 0), (x, y)), shapes.DECIMALS) % 360
        return replace(self, at=at, heading=heading, source=without_position(self.source))

    def to_json(self) -> Json:
        properties = {"side": SIDES[self.seat], "kind": self.kind, "heading": plain_number(self.heading)}
        return _feature(self.source, properties, "Point", list(map(plain_number, self.at)))


Feature = Region | StartingPiece
Changes = dict[int, Feature | None]


def without_position(source: Json) -> Json:
    """Returns a GeoJSON feature without its coordinates and bounding boxes, which a move would make untrue."""
    rest = {key: value for key, value in source.items() if key != "bbox"}
    geometry = source.get("geometry", {}).items()
    return rest | {"geometry": {key: value for key, value in geometry if key not in ("type", "coordinates", "bbox")}}


def plain_number(number: float) -> float:
    """Returns a whole number as an int, so that it is written 40 and not 40.0."""
    return int(number) if float(number).is_integer() else number


def _coordinate_list(points: Floats) -> list[list[float]]:
    found: list[list[float]] = (points.astype(int) if (points % 1 == 0).all() else points).tolist()
    return found


def _feature(source: Json, properties: Json, kind: str, coordinates: object) -> Json:
    geometry = {"type": kind, "coordinates": coordinates, **source.get("geometry", {})}
    described = {"properties": (source.get("properties") or {}) | properties, "geometry": geometry}
    return {"type": "Feature", "properties": None, **source} | described
