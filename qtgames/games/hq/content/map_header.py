"""A map's header is all of its file but the features: its name, its size, its ground and its two tables."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, ValidationInfo, field_validator

from qtgames.engine.game import Json
from qtgames.files.problems import BadFile, quote
from qtgames.files.schema import NamedSchema, Number, Schema, validate
from qtgames.games.hq.content.geojson import MAX_COORDINATE
from qtgames.games.hq.content.tables import KINDS, TERRAINS, Factors, Kind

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


class MapHeader(NamedTuple):
    document: Json
    """This is the document with every default written in, and without its features."""
    size: tuple[float, float]
    ground: str
    terrains: dict[str, Factors]
    kinds: dict[str, Kind]


def read_header(document: Json) -> MapHeader:
    """Reads a header whose names are spelled in the standard way, or raises BadFile."""
    file = validate(_MapFile, document)
    terrains = {name: Factors(**entry.model_dump()) for name, entry in file.terrains.items()}
    kinds = {
        name: Kind(tuple(entry.speeds), **entry.model_dump(exclude={"speeds"})) for name, entry in file.kinds.items()
    }
    ground = look_up(file.ground, terrains, "ground")
    return MapHeader(_header(document, file), (file.size[0], file.size[1]), ground, terrains, kinds)


def look_up(name: str, names: Collection[str], place: str) -> str:
    """Returns the entry that `name` means, in any letter case, or raises BadFile."""
    meant = [name] if name in names else [known for known in names if known.strip().lower() == name.strip().lower()]
    if len(meant) != 1:
        known = ", ".join(quote(known) for known in list(names)[:12])
        raise BadFile.because(f"must be one of {known}, not {quote(name)}", place)
    return meant[0]


def _with_defaults(table: Json, name: str) -> Json:
    defaults = {key: entry._asdict() for key, entry in _DEFAULT_TABLES[name].items()}
    given = {key: defaults.get(key, {}) | entry if isinstance(entry, dict) else entry for key, entry in table.items()}
    return defaults | given


def _header(document: Json, file: _MapFile) -> Json:
    header = {"type": file.type, **document, "name": file.name}
    header |= {"size": document.get("size", file.size), "ground": file.ground}
    header |= {name: _with_defaults(document.get(name, {}), name) for name in _DEFAULT_TABLES}
    header["terrains"] = {name: Factors()._asdict() | entry for name, entry in header["terrains"].items()}
    del header["features"]
    return header
