"""The HQ map file: GeoJSON in map units, whose features are areas and pieces."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import shapely

from qtgames.engine.game import SEATS, Json
from qtgames.engine.problems import BadFile, Problem, quote
from qtgames.engine.schema import Number, Schema, validate
from qtgames.games.hq.geojson import polygon_fault, read_polygon, read_positions
from qtgames.games.hq.legend import Legend, look_up, read_legend
from qtgames.games.hq.pieces import SIDES, Map, Piece, positions
from qtgames.games.hq.tables import HQ
from qtgames.games.hq.terrain import Area, Terrain

IMPLIED = None
MAX_AREAS = 20_000
MAX_VERTICES = 500_000
MAX_PIECES = 64


class _Geometry(Schema):
    type: Literal["Polygon", "MultiPolygon", "Point"]
    coordinates: list[Any]


class _Feature(Schema):
    geometry: _Geometry
    properties: dict[str, Any] | None = None


class _AreaProperties(Schema):
    terrain: str


class _PieceProperties(Schema):
    side: str
    kind: str
    heading: Number = 0


class Features(NamedTuple):
    """Each is kept by its index in the file."""

    areas: dict[int, list[Area]]
    """The parts of each, whose outlines may cross."""
    pieces: dict[int, Piece]
    faults: dict[int, list[Problem]]


def read(document: Json) -> Map:
    legend = read_legend(document)
    areas, pieces, faults = read_features(document["features"], legend)
    for index, parts in areas.items():
        if fault := next(filter(None, (polygon_fault(part.shape) for part in parts)), None):
            faults[index] = [Problem(f"features[{index}].geometry.coordinates", fault)]
    sound = [part for index, parts in areas.items() if index not in faults for part in parts]
    terrain = Terrain(legend.size, legend.ground, sound, legend.terrains)
    problems = [problem for index in sorted(faults) for problem in faults[index]]
    problems += [Problem(f"features[{index}]", cause) for index, cause in footing_obstacles(pieces, terrain)]
    problems += [Problem("features", cause) for _, cause in army_obstacles(list(pieces.values()))]
    if problems:
        raise BadFile(problems)
    armies = tuple(tuple(piece for piece in pieces.values() if piece.seat == seat) for seat in SEATS)
    complete = legend.header | {"features": document["features"]}
    return Map(complete["name"], complete, terrain, legend.kinds, armies)


def read_features(features: Sequence[object], legend: Legend) -> Features:
    """It goes on after a faulty one, so that all faults are told at once. Raises BadFile at a limit."""
    reader = _FeatureReader(legend)
    for index, feature in enumerate(features):
        reader.add(index, feature)
    return reader.found


def excess(areas: int, vertices: int) -> str | None:
    if areas > MAX_AREAS:
        return f"more than the limit of {MAX_AREAS:,} areas"
    return f"more than the limit of {MAX_VERTICES:,} vertices" if vertices > MAX_VERTICES else None


def footing_obstacles(pieces: Mapping[int, Piece], terrain: Terrain) -> Iterator[tuple[int, str]]:
    """The key of each piece that may not start where it stands, and why."""
    width, height = terrain.size
    for (key, piece), ground in zip(pieces.items(), terrain.names_at(positions(pieces.values())), strict=True):
        who = f"{SIDES[piece.seat]}’s {quote(piece.kind)} at {piece.x:g}, {piece.y:g}"
        if not (0 <= piece.x <= width and 0 <= piece.y <= height):
            yield key, f"{who} is off the map, which is {width:g}×{height:g}"
        elif terrain.table[ground].move == 0:
            yield key, f"{who} stands on {quote(ground)}, where it cannot move"


def army_obstacles(pieces: Sequence[Piece]) -> Iterator[tuple[int, str]]:
    """Each seat whose army may not play, and why."""
    for seat, side in enumerate(SIDES):
        kinds = [piece.kind for piece in pieces if piece.seat == seat]
        hqs, others = kinds.count(HQ), len(kinds) - kinds.count(HQ)
        if hqs != 1:
            yield seat, f'{side} needs exactly one "hq", and has {hqs}'
        if not 1 <= others < MAX_PIECES:
            yield seat, f"{side} needs 1 to {MAX_PIECES - 1} pieces besides its HQ, and has {others}"


class _FeatureReader:
    def __init__(self, legend: Legend) -> None:
        self.found = Features({}, {}, {})
        self._legend = legend
        self._army_sizes = [0, 0]
        self._area_count = self._vertex_count = 0

    def add(self, index: int, document: object) -> None:
        place = f"features[{index}]"
        try:
            feature = validate(_Feature, document)
            if feature.geometry.type == "Point":
                self.found.pieces[index] = self._piece(feature)
            else:
                self.found.areas[index] = list(self._areas(feature))
        except BadFile as error:
            self.found.faults[index] = [problem.inside(place) for problem in error.problems]
        except ValueError as error:
            self.found.faults[index] = [Problem(f"{place}.geometry.coordinates", str(error))]
        if too_many := excess(self._area_count, self._vertex_count):
            raise BadFile.because(f"the map has {too_many}", "features")

    def _piece(self, feature: _Feature) -> Piece:
        given, kinds = validate(_PieceProperties, feature.properties or {}, "properties"), self._legend.kinds
        seat = SIDES.index(look_up(given.side, SIDES, "properties.side"))
        kind = look_up(given.kind, kinds, "properties.kind")
        x, y = read_positions([feature.geometry.coordinates])[0].tolist()
        self._army_sizes[seat] += 1
        return Piece(seat, self._army_sizes[seat], kind, x, y, given.heading % 360, 0.0, 0.0, kinds[kind].energy)

    def _areas(self, feature: _Feature) -> Iterator[Area]:
        coordinates = feature.geometry.coordinates
        self._area_count += 1
        given = validate(_AreaProperties, feature.properties or {}, "properties")
        terrain = look_up(given.terrain, self._legend.terrains, "properties.terrain")
        for rings in [coordinates] if feature.geometry.type == "Polygon" else coordinates:
            polygon = read_polygon(rings)
            # A ring's last position only repeats its first.
            self._vertex_count += shapely.count_coordinates(polygon) - len(rings)
            if self._vertex_count > MAX_VERTICES:
                return
            yield Area(terrain, polygon)
