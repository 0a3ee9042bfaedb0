"""A gauge under a tile shows how often it was laid."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from qtgames.board import marks, paint
from qtgames.board.marks import CELL
from qtgames.board.sprites import Look, Pose, Sprite, drawing
from qtgames.board.theme import CHOSEN, FORBIDDEN

_GAUGE = QRectF(-CELL / 2, CELL / 2 + 7, CELL, 13)


@drawing(_GAUGE)
def _gauge(painter: QPainter, share: float) -> None:
    paint.fill(painter, paint.box(_GAUGE, 4), "#60000000")
    paint.fill(painter, paint.box(_GAUGE.adjusted(0, 0, (share - 1) * CELL, 0), 4), CHOSEN)


def used_tile(look: Look, x: float, y: float, share: float | None) -> list[Sprite]:
    """Returns a tile with its gauge. `share` is None if there was never a chance to lay the tile."""
    pose = Pose(x, y)
    if share is None:
        return [Sprite(look, pose._replace(opacity=0.4))]
    never = [Sprite(marks.frame(FORBIDDEN), pose), Sprite(marks.cross(), pose)]
    return [Sprite(look, pose), Sprite(_gauge(share), pose), *([] if share else never)]
