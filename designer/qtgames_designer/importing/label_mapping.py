"""What terrain or piece a shape's labels and names stand for."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from qtgames.games.hq.content.pieces import SIDES
from qtgames_designer.importing.raw_shapes import Find, Labels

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
"""OpenStreetMap's keys and values. The first match counts."""
_NOT_ROADS = ("no", "proposed", "construction", "abandoned", "razed", "platform", "services", "rest_area")
_ROAD_CLASSES = "motorway trunk primary secondary tertiary unclassified residential service track path footway cycleway"

_SYNONYMS = {word: terrain for terrain, words in _WORDS.items() for word in words.split()}


class Meaning(NamedTuple):
    terrain: str
    is_tagged: bool = False
    """It comes from OpenStreetMap's tags."""
    is_stated: bool = False
    """It comes from a `terrain` property."""


def terrain_of(find: Find, terrains: Collection[str], is_geographic: bool) -> Meaning | None:
    """A `terrain` property comes first, then tags, then whole names, and last the words in names."""
    known = {**_SYNONYMS, **{_plain(name): name for name in terrains}}
    if stated := _first([find.labels.get("terrain", "")], known):
        return Meaning(stated, is_stated=True)
    if tagged := _by_tags(find):
        return Meaning(tagged, is_tagged=True)
    if is_geographic and find.labels.keys() & {"building", "amenity", "shop", "man_made"}:
        return None
    words = () if is_geographic else (word for name in find.names for word in reversed(_plain(name).split()))
    named = _first(find.names, known) or _first(words, known)
    return Meaning(named) if named else None


def piece_of(find: Find, kinds: Collection[str]) -> tuple[int, str] | None:
    """Its seat and kind, from the properties `side` and `kind`, or from names such as "Alpha HQ"."""
    words = [word for name in find.names for word in (name, *_plain(name).split())]
    side = _first([find.labels.get("side", ""), *words], {side: side for side in SIDES})
    kind = _first([find.labels.get("kind", ""), *words], {_plain(kind): kind for kind in kinds})
    return (SIDES.index(side), kind) if side and kind else None


def is_underground(labels: Labels) -> bool:
    is_tunnel = labels.get("tunnel", "no").lower() not in ("no", "f", "false", "0", "building_passage")
    return is_tunnel or labels.get("location") == "underground"


def _by_tags(find: Find) -> str | None:
    labels = {key: value.lower() for key, value in find.labels.items()}
    for terrain, tags in _TAGS.items():
        for key, values in tags.items():
            value = labels.get(key)
            if value and (value not in _NOT_ROADS if values == "*" else value in values.split()):
                return terrain
    extract_class = labels.get("fclass", "").removesuffix("_link")  # As Geofabrik's extracts have it.
    if extract_class in _ROAD_CLASSES.split() and not find.geometry.area:
        return "road"
    return _first([extract_class], _SYNONYMS | {"riverbank": "water"} | {name: name for name in _TAGS})


def _first(names: Iterable[str], known: dict[str, str]) -> str | None:
    return next((known[form] for name in names for form in _forms(name) if form in known), None)


def _forms(name: str) -> Iterator[str]:
    """As it is, then without a number at its end, then in the singular."""
    if plain := _plain(name):
        yield plain
        yield (bare := plain.rstrip("0123456789 "))
        yield from (bare.removesuffix("s"), bare.removesuffix("es"))


def _plain(name: str) -> str:
    """`DeepWater_2` becomes `deep water 2`."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|HQ)", " ", name[:200]))).lower()
