"""Quads tiles: four letters, clockwise from the top edge."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from qtgames.engine.game import Content

EDGE_NAMES = {"L": "solid light", "D": "solid dark", "P": "stripes along the edge", "X": "stripes into the edge"}
SIDE_NAMES = ("top", "right", "bottom", "left")


class Colours(NamedTuple):
    """Each is `#rrggbb`."""

    light: str = "#f3e2bd"
    dark: str = "#58341c"
    table: str = "#5d8672"


WOOD = Colours()


@dataclass(frozen=True, eq=False)
class TileSet(Content):
    size: int
    neutrals: tuple[str, ...]
    hands: tuple[tuple[str, ...], ...]
    colours: Colours = WOOD

    @property
    def summary(self) -> str:
        return f"{self.size}×{self.size} board, hands of {len(self.hands[0])} and {len(self.hands[1])}"


def turned(tile: str) -> str:
    """The tile after a quarter turn clockwise."""
    return tile[-1] + tile[:-1]


@cache
def turns(tile: str) -> tuple[str, ...]:
    """The different ways in which the tile can lie."""
    return tuple(dict.fromkeys(tile[4 - quarter :] + tile[: 4 - quarter] for quarter in range(4)))


def pattern(tile: str) -> str:
    """The same for all the turns of a tile."""
    return min(turns(tile))
