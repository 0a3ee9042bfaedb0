"""The Mole Rats tile set file."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, PlainValidator

from qtgames.engine.game import Json
from qtgames.engine.problems import BadFile, Problem, quote
from qtgames.engine.schema import NamedSchema, validate
from qtgames.games.molerats.tiles import DOORS, QUEEN, TURNIP, Face, Tile, TileSet, tunnels
from qtgames.games.molerats.warren import BURROW_TILES

IMPLIED = None
MAX_TILES = 240
MAX_DOORS = 4
"""In a room of a tunnel face."""
_NAMED_FACES = {"queen": QUEEN, "turnip": TURNIP}
_DOOR_SPELLINGS = {spelling: door for door in DOORS for spelling in (f"{door}", f"{door}.0")}


def _door(value: object) -> int:
    door = _DOOR_SPELLINGS.get(str(value).strip())
    if door is None:
        raise ValueError(f"a door is a number from 0 to 7, not {quote(value)}")
    return door


def _face(value: object) -> Face:
    if isinstance(value, str) and (named := _NAMED_FACES.get(value.strip().lower())):
        return named
    if not isinstance(value, list) or not all(isinstance(room, list) for room in value):
        raise ValueError(f'a face is "queen", "turnip" or a list of rooms like [[0, 5], [2, 3]], not {quote(value)}')
    seen = set()
    for room in value:
        if len(room) > MAX_DOORS:
            raise ValueError(f"a room has at most four doors, and {quote(room)} has {len(room)}")
        for door in map(_door, room):
            if door in seen:
                raise ValueError(f"door {door} is listed twice")
            seen.add(door)
    return tunnels(*(map(_door, room) for room in value if room))


_Tile = Annotated[list[Annotated[Face, PlainValidator(_face)]], Field(min_length=2, max_length=2)]


class _TileSetFile(NamedSchema):
    tiles: list[_Tile] = Field(max_length=MAX_TILES)


def read(document: Json) -> TileSet:
    tile_set = read_unfinished(document)
    if problems := obstacles(tile_set.tiles):
        raise BadFile(problems)
    return tile_set


def read_unfinished(document: Json) -> TileSet:
    """It may have `obstacles`."""
    file = validate(_TileSetFile, document)
    return TileSet(file.name, document | {"name": file.name}, tuple((a, b) for a, b in file.tiles))


def obstacles(tiles: Sequence[Tile]) -> list[Problem]:
    """What keeps a set from being played."""
    problems = []
    if len(tiles) < BURROW_TILES:
        problems.append(Problem("tiles", f"a playable set needs at least {BURROW_TILES} tiles, not {len(tiles)}"))
    queens, turnips = ({at for at, tile in enumerate(tiles) if face in tile} for face in (QUEEN, TURNIP))
    if not (queens and turnips and len(queens | turnips) > 1):
        problems.append(Problem("tiles", "a playable set needs a queen and a turnip, on two different tiles"))
    return problems


def face_to_json(face: Face) -> str | list[list[int]]:
    return [list(room) for room in face.rooms if len(room) > 1] if face.kind == "tunnel" else face.kind
