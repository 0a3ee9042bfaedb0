"""The classifier decides what each raw shape becomes: an area, a strip along a line, a piece, or nothing."""

from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from qtgames.files.problems import BadFile, count, quote
from qtgames.games.hq.content import reader
from qtgames.games.hq.content.map_header import MapHeader
from qtgames_designer.hq import shapes
from qtgames_designer.hq.features import Feature, Region, StartingPiece
from qtgames_designer.importing import label_mapping, strips
from qtgames_designer.importing.placing import Size, place
from qtgames_designer.importing.raw_shapes import RawShape, Source, as_number
from qtgames_designer.importing.report import Report

_ROAD = "road"
_DESCRIPTIVE_TAGS = ("natural", "landuse", "leisure", "building", "highway", "railway", "amenity", "class", "type")
_FEW_ROADS = 30
_FINEST_DETAIL = 1 / 4000


class _Choice(NamedTuple):
    raw_shape: RawShape
    terrain: str = ""
    piece: tuple[int, str] | None = None
    is_tagged: bool = False


class Classifier:
    def __init__(self, source: Source, map_header: MapHeader, fallback: str | None) -> None:
        """Raises BadFile if the source passes a limit."""
        self._source, self._map_header, self._fallback = source, map_header, fallback
        self.report = Report(source.kind)
        self._choices: list[_Choice] = []
        self._repaired, self._unknown = 0, set[str]()
        areas = 0
        for raw_shape in source.raw_shapes:
            try:
                self._choices.append(choice := self._choose(raw_shape))
                areas += not choice.piece
            except ValueError as error:
                self.report.left_out.append((raw_shape.place + _tag_note(raw_shape), str(error)))
            if too_many := reader.exceeded_limit(areas, 0):
                raise BadFile.because(f"the map would have {too_many}")
        self.report.left_out[:0] = source.left_out
        if self._unknown:
            names, known = ", ".join(map(quote, sorted(self._unknown)[:6])), ", ".join(list(map_header.terrains)[:12])
            self.report.notes.append(f"A terrain property says {names}, but the map has only {known}.")

    def features(self, size: Size | None, is_flat: bool) -> tuple[Size, list[Feature]]:
        """Returns the map's size and its features, lowest first."""
        choices, notes = self._choices, self.report.notes
        if any(choice.is_tagged for choice in choices):  # A lake must show in its wood, and a road over both.
            choices = sorted(choices, key=_stacking_order)
        geometries, size, note = place([choice.raw_shape.geometry for choice in choices], self._source, size, is_flat)
        notes += filter(None, [note])
        if reader.exceeded_limit(0, int(shapely.get_num_coordinates(geometries).sum()) if geometries else 0):
            geometries = list(shapely.simplify(geometries, max(size) * _FINEST_DETAIL))
            notes.append("The outlines were simplified, since they had more vertices than a map may.")
        self._size, self._width = size, strips.usual_width(geometries, size)
        made = [self._feature(choice, geometry) for choice, geometry in zip(choices, geometries, strict=True)]
        roads = [it for choice, it in zip(choices, made, strict=True) if choice.is_tagged and choice.terrain == _ROAD]
        if len(roads) > _FEW_ROADS:  # The sort above has put them last.
            made[-len(roads) :] = self._merge_roads([road for road in roads if isinstance(road, Region)])
        if self._repaired:
            notes.append(f"Repaired {count(self._repaired, 'outline')} that crossed or overlapped.")
        return size, list(filter(None, made))

    def _merge_roads(self, roads: list[Region]) -> list[Feature | None]:
        """Merges the roads that touch, because OpenStreetMap splits a street at every junction."""
        networks = [shapes.tidied(part) for part in shapely.get_parts(shapely.union_all([it.shape for it in roads]))]
        self.report.notes.append(f"Joined the roads where they meet, into {count(len(networks), 'area')}.")
        return [Region(_ROAD, network) for network in networks if network]

    def _choose(self, raw_shape: RawShape) -> _Choice:
        """Raises ValueError, with the reason to leave it out."""
        geometry, is_point = raw_shape.geometry, isinstance(raw_shape.geometry, shapely.Point)
        may_be_piece = is_point or "side" in raw_shape.labels
        if may_be_piece and (piece := label_mapping.piece_of(raw_shape, self._map_header.kinds)):
            return _Choice(raw_shape._replace(geometry=geometry.centroid), piece=piece)
        if is_point:
            raise ValueError("a point is no area, and is a piece only if it names a side and a kind")
        if label_mapping.is_underground(raw_shape.labels):
            raise ValueError("tunnels and pipes are underground")
        match = label_mapping.terrain_of(raw_shape, self._map_header.terrains, self._source.is_geographic)
        if "terrain" in raw_shape.labels and not (match and match.is_stated):
            self._unknown.add(raw_shape.labels["terrain"])
        if isinstance(geometry, shapely.LineString) and _is_outline(geometry, raw_shape, match):
            raw_shape = raw_shape._replace(geometry=shapely.Polygon(geometry))
        if match:
            return _Choice(raw_shape, match.terrain, is_tagged=match.is_tagged)
        if shapely.get_dimensions(raw_shape.geometry) == 1 and self._fallback != _ROAD:
            raise ValueError("a line is taken only if it names a terrain, such as road")
        self.report.nameless += 1
        if self._fallback:
            return _Choice(raw_shape, self._fallback)
        stated = raw_shape.labels.get("terrain")
        raise ValueError(f"{quote(stated)} is not a terrain of the map" if stated else "no terrain is named")

    def _feature(self, choice: _Choice, geometry: BaseGeometry) -> Feature | None:
        labels = choice.raw_shape.labels
        if choice.piece:
            self.report.pieces += 1
            x, y = shapes.rounded(shapely.get_coordinates(geometry)[0]).tolist()
            return StartingPiece(*choice.piece, (x, y), as_number(labels.get("heading"), 0) % 360)
        if shapely.get_dimensions(geometry) == 1:
            stated = 0 if self._source.is_geographic else min(as_number(labels.get("width"), 0), max(self._size))
            geometry = strips.along(geometry, stated if stated > 0 else self._width * strips.width_factor(labels))
        self._repaired += not geometry.is_valid
        if (shape := shapes.tidied(geometry)) is None:
            self._repaired -= not geometry.is_valid
            self.report.left_out.append((choice.raw_shape.place, "the outline encloses nothing"))
            return None
        self.report.areas[choice.terrain] += 1
        name = labels.get("name") if self._source.is_geographic else None
        return Region(choice.terrain, shape, {"properties": {"name": name}} if name else {})


def _tag_note(raw_shape: RawShape) -> str:
    """Returns the shape's most descriptive tag, so that the report shows what was not understood."""
    tags = [f"{key}={raw_shape.labels[key]}" for key in _DESCRIPTIVE_TAGS if key in raw_shape.labels]
    return f" ({quote(tags[0])[1:-1]})" if tags else ""


def _stacking_order(choice: _Choice) -> tuple[bool, bool, float]:
    """Sorts large areas lowest, then small ones, then lines, and roads on top."""
    shape, is_road = choice.raw_shape.geometry, choice.terrain == _ROAD
    return is_road, is_road and choice.is_tagged, -shape.envelope.area if shape.area else 0


def _is_outline(line: shapely.LineString, raw_shape: RawShape, match: label_mapping.TerrainMatch | None) -> bool:
    """Returns whether a line outlines an area. In OpenStreetMap a closed line may be a wood or a roundabout."""
    is_linear = match and (
        match.terrain == _ROAD or raw_shape.labels.get("waterway", "riverbank").lower() != "riverbank"
    )
    return bool(match) and line.is_closed and len(line.coords) > 3 and not is_linear
