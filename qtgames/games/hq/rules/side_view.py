"""A view holds the pieces that one side knows of, or all of them."""

from typing import NamedTuple

from qtgames.engine.result import Result
from qtgames.games.hq.content.pieces import Map, Piece


class View(NamedTuple):
    map: Map
    seat: int | None
    turn: int
    pieces: tuple[Piece, ...]
    result: Result | None = None

    def army(self, seat: int) -> list[Piece]:
        return [piece for piece in self.pieces if piece.seat == seat]
