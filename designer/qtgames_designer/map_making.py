"""Building a fair map: whatever is added for one side is added for the other, turned half-way round."""

import json

import shapely
from shapely import affinity

from qtgames.engine.game import Json
from qtgames.games.hq.pieces import Point


def smoothed(points: list[Point], closed: bool) -> list[Point]:
    """Corners cut again and again, which gives the curves of woods, shores and roads."""
    for _ in range(2):
        pairs = zip(points, points[1:] + points[:1] if closed else points[1:], strict=False)
        cut = [(ax + (bx - ax) * t, ay + (by - ay) * t) for (ax, ay), (bx, by) in pairs for t in (0.25, 0.75)]
        points = cut if closed else [points[0], *cut, points[-1]]
    return points


def blob(*points: Point) -> shapely.Polygon:
    return shapely.Polygon(smoothed(list(points), closed=True))


def road(*points: Point, width: float = 26) -> shapely.Polygon:
    return shapely.LineString(smoothed(list(points), closed=False)).buffer(width / 2, quad_segs=3)


class FairMap:
    def __init__(self, name: str, width: int = 1200, height: int = 800) -> None:
        self._name, self._width, self._height = name, width, height
        self._features: list[Json] = []

    def add_area(self, terrain: str, shape: shapely.Polygon) -> None:
        on_map = shape.intersection(shapely.box(0, 0, self._width, self._height))
        near = shapely.set_precision(on_map, 0.5)  # Halves survive the half-turn exactly.
        far = affinity.affine_transform(near, [-1, 0, 0, -1, self._width, self._height])
        for area in [near.union(far).simplify(0)] if near.intersects(far) else [near, far]:
            self._add(shapely.orient_polygons(area), terrain=terrain)

    def add_piece(self, kind: str, x: float, y: float, heading: float = 90) -> None:
        self._add(shapely.Point(x, y), side="alpha", kind=kind, heading=heading)
        far = shapely.Point(self._width - x, self._height - y)
        self._add(far, side="beta", kind=kind, heading=(heading + 180) % 360)

    def document(self) -> Json:
        header = {"type": "FeatureCollection", "format": "qtgames.map", "version": 1, "name": self._name}
        return header | {"size": [self._width, self._height], "features": self._features}

    def _add(self, geometry: shapely.Geometry, **properties: object) -> None:
        self._features.append({"type": "Feature", "properties": properties, "geometry": _to_json(geometry)})


def _to_json(geometry: shapely.Geometry) -> Json:
    found: Json = json.loads(shapely.to_geojson(geometry))
    return found
