"""A game lays its content out in pages for printing. Lengths are in millimetres, from the middle of the paper."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from qtgames.board import paint
from qtgames.board.sprites import Picture, Sprite, drawing

INK = "#000000"
_GAP, _MARK = 2.5, 3.5
MARK_ROOM = _GAP + _MARK
"""Cut marks stand out this far from what is to be cut."""


class Page(NamedTuple):
    pictures: Sequence[tuple[Picture, QRectF]]
    """Each picture comes with the place that it fills."""
    sprites: Sequence[Sprite]
    note: str
    """The note says what to do with the page."""
    is_true_size: bool = True
    is_landscape: bool = False


@drawing(lambda xs, ys: paint.grown(QRectF(xs[0], ys[0], xs[-1] - xs[0], ys[-1] - ys[0]), MARK_ROOM))
def cut_marks(painter: QPainter, xs: tuple[float, ...], ys: tuple[float, ...]) -> None:
    """Draws marks outside a block, at both ends of each cut through it. The cuts are in rising order."""
    for end, outward in ((0, -1), (-1, 1)):
        near, far = outward * _GAP, outward * MARK_ROOM
        marks = [paint.line([(x, ys[end] + near), (x, ys[end] + far)]) for x in xs]
        marks += [paint.line([(xs[end] + near, y), (xs[end] + far, y)]) for y in ys]
        paint.stroke(painter, paint.joined(marks), INK, 0.2, flat=True)
