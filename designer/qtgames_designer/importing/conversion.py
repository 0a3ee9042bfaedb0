"""Making a playable map of a Tiled map, of plain GeoJSON, or of one of our own maps that needs mending."""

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
from qtgames_designer.hq.armies import Muster
from qtgames_designer.hq.draft import MapDraft
from qtgames_designer.importing.classify import Sorter
from qtgames_designer.importing.placing import Size
from qtgames_designer.importing.plain_geojson import is_geojson, read_geojson
from qtgames_designer.importing.raw_shapes import Source
from qtgames_designer.importing.report import Report
from qtgames_designer.importing.tiled import is_tiled, read_either, read_tiled

_OWN_KIND = "qtgames map"
_SMALL = 500
"""A scout sees across half of such a map."""


class ImportOptions(NamedTuple):
    terrain: str | None = None
    """For the areas that name none."""
    size: Size | None = None
    is_flat: bool = False
    """The coordinates are not degrees, though they could be."""


class Conversion(NamedTuple):
    draft: MapDraft
    report: Report

    @property
    def is_of_own_map(self) -> bool:
        return self.report.kind == _OWN_KIND


class UnknownTerrain(BadFile):
    """The wishes are at fault, and not the file."""


def convert(path: Path, wishes: ImportOptions, onto: MapDraft | None = None) -> Conversion:
    """With `onto`, what is taken is added to that map. Raises BadFile."""
    try:
        document = read_either(path)
        if format_of(document) == MAP.format:
            draft, report = _mended(document, wishes)
            if onto:
                draft = edits.with_entries_for(onto, draft).changed({**onto.keyed(draft.items.values())})
        else:
            base = onto or MapDraft.blank().with_header(name=_title(path))
            wishes = wishes._replace(size=onto.legend.size) if onto else wishes
            draft, report = _taken(_source(document, path), base, wishes)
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


def _mended(document: Json, wishes: ImportOptions) -> tuple[MapDraft, Report]:
    """It keeps its coordinates, its tables and the fields that the app does not know."""
    document = check_meant_for(MapDraft.game, document)
    base = MapDraft.read(document | {"features": []})
    source = read_geojson(document | {"name": None})
    source.kind, source.size, source.is_geographic = _OWN_KIND, base.legend.size, False
    with suppress(BadFile):  # Some features are faulty, so each must be judged as a stranger's would be.
        draft = MapDraft.read(document)
        _fallback(wishes, draft)
        report = Report(_OWN_KIND, Counter(region.terrain for region in draft.regions.values()), len(draft.posts))
        report.notes += filter(None, [draft.repairs])
        return edits.resized(draft, wishes.size, stretches=True) if wishes.size else draft, report
    return _taken(source, base, wishes)


def _taken(source: Source, base: MapDraft, wishes: ImportOptions) -> tuple[MapDraft, Report]:
    sorter = Sorter(source, base.legend, _fallback(wishes, base))
    size, features = sorter.features(wishes.size, wishes.is_flat)
    draft = edits.resized(base, size, stretches=False).changed({**base.keyed(features)})
    if max(size) < _SMALL and not wishes.size:
        sorter.report.notes.append(f"At {size[0]:g}×{size[1]:g} the map is small: a scout sees across half of it.")
    return draft, sorter.report


def _fallback(wishes: ImportOptions, draft: MapDraft) -> str | None:
    try:
        return None if wishes.terrain is None else look_up(wishes.terrain, draft.legend.terrains, "")
    except BadFile as error:
        raise UnknownTerrain(error.problems) from error


def _made_playable(draft: MapDraft, report: Report) -> Conversion:
    if cause := draft.excess():
        raise BadFile.because(cause)
    muster = Muster(draft)
    if off := len(draft.regions.keys() - draft.near((0, 0, *draft.legend.size)).keys()):
        report.notes.append(f"Off the map, and kept with no effect: {count(off, 'area')}.")
    report.notes += muster.notes
    return Conversion(muster.draft, report)


def _title(path: Path) -> str:
    words = " ".join(path.stem.replace("_", " ").replace("-", " ").split())
    return words[:1].upper() + words[1:] or "Untitled"
