"""The HQ map file: GeoJSON in map units, with two tables."""

from collections.abc import Collection, Iterator
from typing import Annotated, Any, Literal

import shapely
from pydantic import Field, ValidationInfo, field_validator

from qtgames.engine.game import SEATS, Json
from qtgames.engine.problems import BadFile, Problem, quote
from qtgames.engine.schema import NamedSchema, Number, Schema, validate
from qtgames.games.hq.geojson import MAX_COORDINATE, polygon_fault, read_polygon, read_positions
from qtgames.games.hq.pieces import SIDES, Map, Piece, positions
from qtgames.games.hq.tables import HQ, KINDS, TERRAINS, Factors, Kind
from qtgames.games.hq.terrain import Area, Terrain

IMPLIED = None
MAX_AREAS = 20_000
MAX_VERTICES = 500_000
MAX_PIECES = 64

_Factor = Annotated[Number, Field(ge=0, le=4)]
_Amount = Annotated[Number, Field(ge=0, le=MAX_COORDINATE)]
_Positive = Annotated[Number, Field(gt=0, le=MAX_COORDINATE)]
_DEFAULT_TABLES: dict[str, dict[str, Factors] | dict[str, Kind]] = {"terrains": TERRAINS, "kinds": KINDS}


class _TerrainEntry(Schema):
    move: _Factor = 1
    acceleration: _Factor = 1
    sight: _Factor = 1
    capture: _Factor = 1


class _KindEntry(Schema):
    speeds: list[_Amount] = Field(min_length=1)
    acceleration: _Amount
    sensor: _Amount
    capture: _Amount
    energy: _Positive
    drain: _Amount
    recover: _Amount


class _MapFile(NamedSchema):
    type: Literal["FeatureCollection"] = "FeatureCollection"
    size: list[_Positive] = Field([1200, 800], min_length=2, max_length=2)
    ground: str = "plain"
    terrains: dict[str, _TerrainEntry] = Field({}, validate_default=True)
    kinds: dict[str, _KindEntry] = Field({}, validate_default=True)
    features: list[Any]

    @field_validator("terrains", "kinds", mode="before")
    @classmethod
    def _fill_in(cls, table: object, info: ValidationInfo) -> object:
        return _with_defaults(table, str(info.field_name)) if isinstance(table, dict) else table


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


def read(document: Json) -> Map:
    file = validate(_MapFile, document)
    reader = _FeatureReader(file)
    for index, feature in enumerate(file.features):
        reader.add(feature, f"features[{index}]")
    terrain = reader.terrain()
    if problems := [*reader.problems, *reader.army_problems(terrain)]:
        raise BadFile(problems)
    armies = tuple(tuple(piece for piece, _ in reader.pieces if piece.seat == seat) for seat in SEATS)
    return Map(file.name, _completed(document, file), terrain, reader.kinds, armies)


def _with_defaults(table: Json, name: str) -> Json:
    defaults = {key: entry._asdict() for key, entry in _DEFAULT_TABLES[name].items()}
    given = {key: defaults.get(key, {}) | entry if isinstance(entry, dict) else entry for key, entry in table.items()}
    return defaults | given


def _completed(document: Json, file: _MapFile) -> Json:
    """The document with all that it left out written in, and its features last."""
    header = {"type": file.type, **document, "name": file.name}
    header |= {"size": document.get("size", file.size), "ground": file.ground}
    header |= {name: _with_defaults(document.get(name, {}), name) for name in _DEFAULT_TABLES}
    header["terrains"] = {name: Factors()._asdict() | entry for name, entry in header["terrains"].items()}
    del header["features"]
    return header | {"features": document["features"]}


def _look_up(name: str, names: Collection[str], place: str) -> str:
    """The entry that `name` means, in any letter case."""
    meant = [name] if name in names else [known for known in names if known.strip().lower() == name.strip().lower()]
    if len(meant) != 1:
        known = ", ".join(quote(known) for known in list(names)[:12])
        raise BadFile.because(f"must be one of {known}, not {quote(name)}", place)
    return meant[0]


class _FeatureReader:
    """Gathers areas and pieces, and goes on after a faulty feature so that all problems are told at once."""

    def __init__(self, file: _MapFile) -> None:
        self.size = (file.size[0], file.size[1])
        self.table = {name: Factors(**entry.model_dump()) for name, entry in file.terrains.items()}
        self.kinds = {
            name: Kind(tuple(entry.speeds), **entry.model_dump(exclude={"speeds"}))
            for name, entry in file.kinds.items()
        }
        self.ground = _look_up(file.ground, self.table, "ground")
        self.areas: list[Area] = []
        self.pieces: list[tuple[Piece, str]] = []
        self.problems: list[Problem] = []
        self._army_sizes = [0, 0]
        self._area_count = self._vertex_count = 0

    def add(self, document: object, place: str) -> None:
        try:
            feature = validate(_Feature, document)
            if feature.geometry.type == "Point":
                self._add_piece(feature, place)
            else:
                self._add_areas(feature)
        except BadFile as error:
            self.problems += [problem.inside(place) for problem in error.problems]
        except ValueError as error:
            self.problems.append(Problem(f"{place}.geometry.coordinates", str(error)))
        if self._area_count > MAX_AREAS:
            raise BadFile.because(f"the map has more than the limit of {MAX_AREAS:,} areas", "features")
        if self._vertex_count > MAX_VERTICES:
            raise BadFile.because(f"the map has more than the limit of {MAX_VERTICES:,} vertices", "features")

    def terrain(self) -> Terrain:
        return Terrain(self.size, self.ground, self.areas, self.table)

    def army_problems(self, terrain: Terrain) -> Iterator[Problem]:
        grounds = terrain.names_at(positions(piece for piece, _ in self.pieces))
        for (piece, place), ground in zip(self.pieces, grounds, strict=True):
            who = f"{SIDES[piece.seat]}’s {quote(piece.kind)} at {piece.x:g}, {piece.y:g}"
            if not (0 <= piece.x <= self.size[0] and 0 <= piece.y <= self.size[1]):
                yield Problem(place, f"{who} is off the map, which is {self.size[0]:g}×{self.size[1]:g}")
            elif self.table[ground].move == 0:
                yield Problem(place, f"{who} stands on {quote(ground)}, where it cannot move")
        for seat, side in enumerate(SIDES):
            hqs = sum(piece.seat == seat and piece.kind == HQ for piece, _ in self.pieces)
            others = self._army_sizes[seat] - hqs
            if hqs != 1:
                yield Problem("features", f'{side} needs exactly one "hq", and has {hqs}')
            if not 1 <= others < MAX_PIECES:
                yield Problem("features", f"{side} needs 1 to {MAX_PIECES - 1} pieces besides its HQ, and has {others}")

    def _add_piece(self, feature: _Feature, place: str) -> None:
        given = validate(_PieceProperties, feature.properties or {}, "properties")
        seat = SIDES.index(_look_up(given.side, SIDES, "properties.side"))
        kind = _look_up(given.kind, self.kinds, "properties.kind")
        x, y = read_positions([feature.geometry.coordinates])[0].tolist()
        self._army_sizes[seat] += 1
        piece = Piece(seat, self._army_sizes[seat], kind, x, y, given.heading % 360, 0.0, 0.0, self.kinds[kind].energy)
        self.pieces.append((piece, place))

    def _add_areas(self, feature: _Feature) -> None:
        coordinates = feature.geometry.coordinates
        parts = [coordinates] if feature.geometry.type == "Polygon" else coordinates
        self._area_count += 1
        given = validate(_AreaProperties, feature.properties or {}, "properties")
        terrain = _look_up(given.terrain, self.table, "properties.terrain")
        for polygon in map(read_polygon, parts):
            # A ring's last position only repeats its first.
            self._vertex_count += shapely.count_coordinates(polygon) - 1 - len(polygon.interiors)
            if self._vertex_count > MAX_VERTICES:
                return
            if fault := polygon_fault(polygon):
                raise ValueError(fault)
            self.areas.append(Area(terrain, polygon))
