"""`convert` makes a playable map from a Tiled map, from plain GeoJSON, or from a qtgames map that needs repair."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from qtgames.engine.about import MAP
from qtgames.engine.game import Json
from qtgames.files.json_reader import format_of
from qtgames.files.problems import BadFile, count, quote
from qtgames.games.hq.content.map_header import look_up
from qtgames.records.content import check_meant_for
from qtgames_designer.hq import edits
from qtgames_designer.hq.armies import ArmyPlacer
from qtgames_designer.hq.draft import MapDraft
from qtgames_designer.importing.classify import Classifier
from qtgames_designer.importing.placing import Size
from qtgames_designer.importing.plain_geojson import is_geojson, read_geojson
from qtgames_designer.importing.raw_shapes import Source
from qtgames_designer.importing.report import Report
from qtgames_designer.importing.tiled import is_tiled, read_tiled, read_xml_or_json

_OWN_KIND = "qtgames map"
_SMALL_SIDE = 500
"""A map whose longer side is under this is reported as small, since a scout sees across half of it."""


class ImportOptions(NamedTuple):
    terrain: str | None = None
    """The areas that name no terrain get this one."""
    size: Size | None = None
    is_flat: bool = False
    """When this is set, coordinates are never taken for longitude and latitude."""


class Conversion(NamedTuple):
    draft: MapDraft
    report: Report

    @property
    def is_of_own_map(self) -> bool:
        return self.report.kind == _OWN_KIND


class UnknownTerrain(BadFile):
    """The options name a terrain that the map lacks. The file is not at fault."""


def convert(path: Path, options: ImportOptions, onto: MapDraft | None = None) -> Conversion:
    """Converts a file to a new map, or adds its shapes to `onto`. Raises BadFile."""
    try:
        document = read_xml_or_json(path)
        if format_of(document) == MAP.format:
            draft, report = _repair_own_map(document, options)
            if onto:
                draft = edits.with_entries_for(onto, draft).changed({**onto.keyed(draft.items.values())})
        else:
            base = onto or MapDraft.blank().with_header(name=_title(path))
            options = options._replace(size=onto.size) if onto else options
            draft, report = _import_shapes(_source(document, path), base, options)
        return _made_playable(draft, report)
    except UnknownTerrain:
        raise
    except BadFile as error:
        raise error.in_file(path) from error


def _source(document: Json, path: Path) -> Source:
    if is_tiled(document):
        return read_tiled(document, path.parent)
    if is_geojson(document):
        return read_geojson(document)
    found = document.get("format") or document.get("type")
    known = {
        "tileset": "; it is a Tiled tile set",
        "template": "; it is a Tiled template",
        "Topology": "; it is TopoJSON",
    }
    hint = known.get(str(found)) or (f"; it calls itself {quote(found)}" if found else "")
    raise BadFile.because(f"is neither a Tiled map nor GeoJSON{hint}")


def _repair_own_map(document: Json, options: ImportOptions) -> tuple[MapDraft, Report]:
    """Repairs a qtgames map, keeping its coordinates, its tables and the fields that the app does not know."""
    document = check_meant_for(MapDraft.game, document)
    base = MapDraft.read(document | {"features": []})
    source = read_geojson(document | {"name": None})
    source.kind, source.size, source.is_geographic = _OWN_KIND, base.size, False
    with suppress(BadFile):  # If a feature is faulty, all are imported one by one, as plain GeoJSON is.
        draft = MapDraft.read(document)
        _fallback(options, draft)
        report = Report(_OWN_KIND, Counter(region.terrain for region in draft.regions.values()), len(draft.pieces))
        report.notes += filter(None, [draft.repairs])
        return edits.resized(draft, options.size, stretches=True) if options.size else draft, report
    return _import_shapes(source, base, options)


def _import_shapes(source: Source, base: MapDraft, options: ImportOptions) -> tuple[MapDraft, Report]:
    classifier = Classifier(source, base.map_header, _fallback(options, base))
    size, features = classifier.features(options.size, options.is_flat)
    draft = edits.resized(base, size, stretches=False).changed({**base.keyed(features)})
    if max(size) < _SMALL_SIDE and not options.size:
        classifier.report.notes.append(f"At {size[0]:g}×{size[1]:g} the map is small: a scout sees across half of it.")
    return draft, classifier.report


def _fallback(options: ImportOptions, draft: MapDraft) -> str | None:
    try:
        return None if options.terrain is None else look_up(options.terrain, draft.map_header.terrains, "")
    except BadFile as error:
        raise UnknownTerrain(error.problems) from error


def _made_playable(draft: MapDraft, report: Report) -> Conversion:
    if cause := draft.exceeded_limit():
        raise BadFile.because(cause)
    placer = ArmyPlacer(draft)
    if off := len(draft.regions.keys() - draft.near((0, 0, *draft.size)).keys()):
        report.notes.append(f"Off the map, and kept with no effect: {count(off, 'area')}.")
    report.notes += placer.notes
    return Conversion(placer.draft, report)


def _title(path: Path) -> str:
    words = " ".join(path.stem.replace("_", " ").replace("-", " ").split())
    return words[:1].upper() + words[1:] or "Untitled"
