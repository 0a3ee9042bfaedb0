"""What lies on a map that is being made. Each is equal only to itself, so what is worked out for it can be kept."""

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
    """An area of terrain, in one part or several."""

    terrain: str
    shape: Shape
    source: Json = field(default_factory=dict)
    """The feature that it was read from, for the fields that the app does not know."""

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
        return Region(self.terrain, shape, without_place(self.source)) if shape else None

    def moved(self, matrix: Matrix) -> "Region | None":
        return self.reshaped(shapes.transformed(self.shape, matrix))

    def to_json(self) -> Json:
        parts = [list(map(_spelled, rings)) for rings in shapes.rings_of(self.shape)]
        kind, coordinates = ("Polygon", parts[0]) if len(parts) == 1 else ("MultiPolygon", parts)
        return _feature(self.source, {"terrain": self.terrain}, kind, coordinates)


@dataclass(frozen=True, eq=False)
class Post:
    """Where a piece starts."""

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

    def piece(self) -> Piece:
        return Piece(self.seat, None, self.kind, *self.at, self.heading, 0, None, 0)

    def moved(self, matrix: Matrix) -> "Post":
        x, y = (matrix[:2, :2] @ directions(np.array([self.heading]))[0]).tolist()
        at, heading = shapes.mapped_point(self.at, matrix), round(heading_to((0, 0), (x, y)), shapes.DECIMALS) % 360
        return replace(self, at=at, heading=heading, source=without_place(self.source))

    def to_json(self) -> Json:
        properties = {"side": SIDES[self.seat], "kind": self.kind, "heading": plain(self.heading)}
        return _feature(self.source, properties, "Point", list(map(plain, self.at)))


Feature = Region | Post
Changes = dict[int, Feature | None]


def without_place(source: Json) -> Json:
    """A feature less all that says where it is, which a move would make untrue."""
    rest = {key: value for key, value in source.items() if key != "bbox"}
    geometry = source.get("geometry", {}).items()
    return rest | {"geometry": {key: value for key, value in geometry if key not in ("type", "coordinates", "bbox")}}


def plain(number: float) -> float:
    """As a person would write it: 40, and not 40.0."""
    return int(number) if float(number).is_integer() else number


def _spelled(points: Floats) -> list[list[float]]:
    found: list[list[float]] = (points.astype(int) if (points % 1 == 0).all() else points).tolist()
    return found


def _feature(source: Json, properties: Json, kind: str, coordinates: object) -> Json:
    geometry = {"type": kind, "coordinates": coordinates, **source.get("geometry", {})}
    described = {"properties": (source.get("properties") or {}) | properties, "geometry": geometry}
    return {"type": "Feature", "properties": None, **source} | described
