"""The Quads tile set file."""

from typing import Annotated

from pydantic import AfterValidator, Field

from qtgames.engine.game import Json
from qtgames.engine.problems import quote
from qtgames.engine.schema import NamedSchema, Whole, validate
from qtgames.games.quads.tiles import EDGE_NAMES, TileSet

_RULEBOOK_HAND = "SPPP SPPX SPXP SPXX SXPP SXPX SXXP SXXX SSPP SSPX SSXP SSXX SPSP SPSX SXSX SSSP SSSX"

IMPLIED: Json = {"format": "qtgames.tileset", "version": 1, "game": "quads", "name": "Standard"}
"""What a record with no `content` is played on: every default."""


def _tile(text: str) -> str:
    tile = text.strip().upper()
    if len(tile) != 4 or not set(tile) <= set(EDGE_NAMES):
        raise ValueError(f"a tile is four of the letters L, D, P and X, not {quote(text)}")
    return tile


_Tile = Annotated[str, AfterValidator(_tile)]
_Hand = Annotated[list[_Tile], Field(min_length=1, max_length=32)]


class _TileSetFile(NamedSchema):
    size: Whole = Field(6, ge=3, le=8)
    neutrals: list[_Tile] = Field(["PPPP", "XXXX"], min_length=2, max_length=2)
    hands: list[_Hand] = Field([_RULEBOOK_HAND.replace("S", own).split() for own in "LD"], min_length=2, max_length=2)


def read(document: Json) -> TileSet:
    file = validate(_TileSetFile, document)
    complete = document | file.model_dump(exclude={"author"})
    return TileSet(file.name, complete, file.size, tuple(file.neutrals), tuple(map(tuple, file.hands)))
