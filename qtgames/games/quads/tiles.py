"""Quads tiles: four letters, clockwise from the top edge."""

from dataclasses import dataclass
from functools import cache

from qtgames.engine.game import Content

EDGE_NAMES = {"L": "solid light", "D": "solid dark", "P": "stripes along the edge", "X": "stripes into the edge"}
SIDE_NAMES = ("top", "right", "bottom", "left")


@dataclass(frozen=True, eq=False)
class TileSet(Content):
    size: int
    neutrals: tuple[str, ...]
    hands: tuple[tuple[str, ...], ...]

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
