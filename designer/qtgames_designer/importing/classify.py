"""Deciding what each find becomes: an area, a strip along a line, a piece, or nothing."""

from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from qtgames.files.problems import BadFile, count, quote
from qtgames.games.hq.content import reader
from qtgames.games.hq.content.map_header import Legend
from qtgames_designer.hq import shapes
from qtgames_designer.hq.features import Feature, Post, Region
from qtgames_designer.importing import label_mapping, strips
from qtgames_designer.importing.placing import Size, place
from qtgames_designer.importing.raw_shapes import Find, Source, as_number
from qtgames_designer.importing.report import Report

_ROAD = "road"
_TELLING_TAGS = ("natural", "landuse", "leisure", "building", "highway", "railway", "amenity", "class", "type")
_FEW_ROADS = 30
_FINEST_DETAIL = 1 / 4000


class _Choice(NamedTuple):
    find: Find
    terrain: str = ""
    piece: tuple[int, str] | None = None
    is_tagged: bool = False


class Sorter:
    def __init__(self, source: Source, legend: Legend, fallback: str | None) -> None:
        """Raises BadFile at a limit."""
        self._source, self._legend, self._fallback = source, legend, fallback
        self.report = Report(source.kind)
        self._choices: list[_Choice] = []
        self._repaired, self._unknown = 0, set[str]()
        areas = 0
        for find in source.finds:
            try:
                self._choices.append(choice := self._choose(find))
                areas += not choice.piece
            except ValueError as error:
                self.report.left_out.append((find.place + _described(find), str(error)))
            if too_many := reader.excess(areas, 0):
                raise BadFile.because(f"the map would have {too_many}")
        self.report.left_out[:0] = source.left_out
        if self._unknown:
            names, known = ", ".join(map(quote, sorted(self._unknown)[:6])), ", ".join(list(legend.terrains)[:12])
            self.report.notes.append(f"A terrain property says {names}, but the map has only {known}.")

    def features(self, size: Size | None, is_flat: bool) -> tuple[Size, list[Feature]]:
        """The map's size, and what lies on it, lowest first."""
        choices, notes = self._choices, self.report.notes
        if any(choice.is_tagged for choice in choices):  # So that a lake shows in its wood, and a road over both.
            choices = sorted(choices, key=_depth)
        geometries, size, note = place([choice.find.geometry for choice in choices], self._source, size, is_flat)
        notes += filter(None, [note])
        if reader.excess(0, int(shapely.get_num_coordinates(geometries).sum()) if geometries else 0):
            geometries = list(shapely.simplify(geometries, max(size) * _FINEST_DETAIL))
            notes.append("The outlines were simplified, since they had more vertices than a map may.")
        self._size, self._width = size, strips.usual_width(geometries, size)
        made = [self._feature(choice, geometry) for choice, geometry in zip(choices, geometries, strict=True)]
        roads = [it for choice, it in zip(choices, made, strict=True) if choice.is_tagged and choice.terrain == _ROAD]
        if len(roads) > _FEW_ROADS:  # They come last.
            made[-len(roads) :] = self._joined([road for road in roads if isinstance(road, Region)])
        if self._repaired:
            notes.append(f"Repaired {count(self._repaired, 'outline')} that crossed or overlapped.")
        return size, list(filter(None, made))

    def _joined(self, roads: list[Region]) -> list[Feature | None]:
        """OpenStreetMap cuts a street at every corner, which would leave a town of sausages."""
        networks = [shapes.tidied(part) for part in shapely.get_parts(shapely.union_all([it.shape for it in roads]))]
        self.report.notes.append(f"Joined the roads where they meet, into {count(len(networks), 'area')}.")
        return [Region(_ROAD, network) for network in networks if network]

    def _choose(self, find: Find) -> _Choice:
        """Raises ValueError, with the reason to leave it out."""
        geometry, is_point = find.geometry, isinstance(find.geometry, shapely.Point)
        if (is_point or "side" in find.labels) and (piece := label_mapping.piece_of(find, self._legend.kinds)):
            return _Choice(find._replace(geometry=geometry.centroid), piece=piece)
        if is_point:
            raise ValueError("a point is no area, and is a piece only if it names a side and a kind")
        if label_mapping.is_underground(find.labels):
            raise ValueError("tunnels and pipes are underground")
        meaning = label_mapping.terrain_of(find, self._legend.terrains, self._source.is_geographic)
        if "terrain" in find.labels and not (meaning and meaning.is_stated):
            self._unknown.add(find.labels["terrain"])
        if isinstance(geometry, shapely.LineString) and _encloses(geometry, find, meaning):
            find = find._replace(geometry=shapely.Polygon(geometry))
        if meaning:
            return _Choice(find, meaning.terrain, is_tagged=meaning.is_tagged)
        if shapely.get_dimensions(find.geometry) == 1 and self._fallback != _ROAD:
            raise ValueError("a line is taken only if it names a terrain, such as road")
        self.report.nameless += 1
        if self._fallback:
            return _Choice(find, self._fallback)
        stated = find.labels.get("terrain")
        raise ValueError(f"{quote(stated)} is not a terrain of the map" if stated else "no terrain is named")

    def _feature(self, choice: _Choice, geometry: BaseGeometry) -> Feature | None:
        labels = choice.find.labels
        if choice.piece:
            self.report.pieces += 1
            x, y = shapes.rounded(shapely.get_coordinates(geometry)[0]).tolist()
            return Post(*choice.piece, (x, y), as_number(labels.get("heading"), 0) % 360)
        if shapely.get_dimensions(geometry) == 1:
            stated = 0 if self._source.is_geographic else min(as_number(labels.get("width"), 0), max(self._size))
            geometry = strips.along(geometry, stated if stated > 0 else self._width * strips.weight(labels))
        self._repaired += not geometry.is_valid
        if (shape := shapes.tidied(geometry)) is None:
            self._repaired -= not geometry.is_valid
            self.report.left_out.append((choice.find.place, "the outline encloses nothing"))
            return None
        self.report.areas[choice.terrain] += 1
        name = labels.get("name") if self._source.is_geographic else None
        return Region(choice.terrain, shape, {"properties": {"name": name}} if name else {})


def _described(find: Find) -> str:
    """What it says that it is, so that the report shows what was not understood."""
    said = [f"{key}={find.labels[key]}" for key in _TELLING_TAGS if key in find.labels]
    return f" ({quote(said[0])[1:-1]})" if said else ""


def _depth(choice: _Choice) -> tuple[bool, bool, float]:
    """Large areas lowest, then lines, then roads."""
    shape, is_road = choice.find.geometry, choice.terrain == _ROAD
    return is_road, is_road and choice.is_tagged, -shape.envelope.area if shape.area else 0


def _encloses(line: shapely.LineString, find: Find, meaning: label_mapping.Meaning | None) -> bool:
    """OpenStreetMap draws a wood as a closed line, and a roundabout too."""
    is_linear = meaning and (
        meaning.terrain == _ROAD or find.labels.get("waterway", "riverbank").lower() != "riverbank"
    )
    return bool(meaning) and line.is_closed and len(line.coords) > 3 and not is_linear
