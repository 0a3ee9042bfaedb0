"""These functions work out which terrain or piece a shape's labels and names stand for."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from qtgames.games.hq.content.pieces import SIDES
from qtgames_designer.importing.raw_shapes import Labels, RawShape

_WORDS = {
    "forest": "wood woodland tree jungle",
    "water": "lake river pond sea ocean stream canal reservoir",
    "marsh": "wetland swamp bog fen",
    "rock": "cliff boulder",
    "hill": "mountain",
    "road": "street highway bridge",
    "plain": "grass meadow clearing",
}
_TAGS = {
    "road": {"highway": "*", "area:highway": "*", "man_made": "bridge"},
    "forest": {"natural": "wood tree_row scrub", "landuse": "forest orchard", "landcover": "trees"},
    "marsh": {"natural": "wetland mud marsh", "wetland": "*"},
    "water": {
        "natural": "water bay strait",
        "water": "*",
        "waterway": "river riverbank stream canal ditch drain dock tidal_channel",
        "landuse": "reservoir basin",
    },
    "rock": {"natural": "bare_rock rock stone scree cliff", "landuse": "quarry"},
    "hill": {"natural": "hill ridge fell"},
}
"""These OpenStreetMap keys and values stand for each terrain. The first match counts."""
_NOT_ROADS = ("no", "proposed", "construction", "abandoned", "razed", "platform", "services", "rest_area")
_ROAD_CLASSES = "motorway trunk primary secondary tertiary unclassified residential service track path footway cycleway"

_SYNONYMS = {word: terrain for terrain, words in _WORDS.items() for word in words.split()}


class TerrainMatch(NamedTuple):
    terrain: str
    is_tagged: bool = False
    """This is set if the terrain came from OpenStreetMap's tags."""
    is_stated: bool = False
    """This is set if the terrain came from a `terrain` property."""


def terrain_of(raw_shape: RawShape, terrains: Collection[str], is_geographic: bool) -> TerrainMatch | None:
    """Looks at a `terrain` property first, then at tags, then at whole names, and last at the words in names."""
    known = {**_SYNONYMS, **{_plain(name): name for name in terrains}}
    if stated := _first([raw_shape.labels.get("terrain", "")], known):
        return TerrainMatch(stated, is_stated=True)
    if tagged := _by_tags(raw_shape):
        return TerrainMatch(tagged, is_tagged=True)
    if is_geographic and raw_shape.labels.keys() & {"building", "amenity", "shop", "man_made"}:
        return None
    words = () if is_geographic else (word for name in raw_shape.names for word in reversed(_plain(name).split()))
    named = _first(raw_shape.names, known) or _first(words, known)
    return TerrainMatch(named) if named else None


def piece_of(raw_shape: RawShape, kinds: Collection[str]) -> tuple[int, str] | None:
    """Returns a piece's seat and kind, from the properties `side` and `kind` or from a name such as "Alpha HQ"."""
    words = [word for name in raw_shape.names for word in (name, *_plain(name).split())]
    side = _first([raw_shape.labels.get("side", ""), *words], {side: side for side in SIDES})
    kind = _first([raw_shape.labels.get("kind", ""), *words], {_plain(kind): kind for kind in kinds})
    return (SIDES.index(side), kind) if side and kind else None


def is_underground(labels: Labels) -> bool:
    is_tunnel = labels.get("tunnel", "no").lower() not in ("no", "f", "false", "0", "building_passage")
    return is_tunnel or labels.get("location") == "underground"


def _by_tags(raw_shape: RawShape) -> str | None:
    labels = {key: value.lower() for key, value in raw_shape.labels.items()}
    for terrain, tags in _TAGS.items():
        for key, values in tags.items():
            value = labels.get(key)
            if value and (value not in _NOT_ROADS if values == "*" else value in values.split()):
                return terrain
    extract_class = labels.get("fclass", "").removesuffix("_link")  # Geofabrik's extracts use this key.
    if extract_class in _ROAD_CLASSES.split() and not raw_shape.geometry.area:
        return "road"
    return _first([extract_class], _SYNONYMS | {"riverbank": "water"} | {name: name for name in _TAGS})


def _first(names: Iterable[str], known: dict[str, str]) -> str | None:
    return next((known[form] for name in names for form in _forms(name) if form in known), None)


def _forms(name: str) -> Iterator[str]:
    """Yields the name itself, then without a number at its end, then in the singular."""
    if plain := _plain(name):
        yield plain
        yield (bare := plain.rstrip("0123456789 "))
        yield from (bare.removesuffix("s"), bare.removesuffix("es"))


def _plain(name: str) -> str:
    """Splits a name into lower-case words, so that `DeepWater_2` becomes `deep water 2`."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|HQ)", " ", name[:200]))).lower()
