"""A grid is a square board centred on the origin, whose squares are named as in chess."""

import math
from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QPainterPath

from qtgames.board import paint
from qtgames.board.marks import CELL
from qtgames.board.paint import Point
from qtgames.engine.squares import FILES


class Grid(NamedTuple):
    size: int
    flipped: bool = False

    @property
    def side(self) -> float:
        return self.size * CELL

    def centre(self, square: int) -> Point:
        return self.point_of(square % self.size, square // self.size)

    def point_of(self, column: float, row: float) -> Point:
        middle, step = (self.size - 1) / 2, -CELL if self.flipped else CELL
        return (column - middle) * step, (middle - row) * step

    def centres(self) -> dict[int, Point]:
        return {square: self.centre(square) for square in range(self.size**2)}

    def square_at(self, point: Point) -> int | None:
        step = -CELL if self.flipped else CELL
        column, row = math.floor(self.size / 2 + point[0] / step), math.floor(self.size / 2 - point[1] / step)
        return row * self.size + column if 0 <= column < self.size and 0 <= row < self.size else None

    @cache  # noqa: B019 (there are only a few grids)
    def coordinates(self, gap: float, height: float) -> QPainterPath:
        """Returns the letters below the board and the numbers to its left."""
        edge, paths = self.side / 2 + gap, []
        for index in range(self.size):
            x, y = self.centre(index * (self.size + 1))
            paths += [paint.lettering(FILES[index], x, edge, height), paint.lettering(str(index + 1), -edge, y, height)]
        return paint.joined(paths)
