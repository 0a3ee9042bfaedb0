"""These functions draw the crowned mole rat and the turnip, each about 60 units across."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from qtgames.board import paint

_INK = "#4a2a20"
_SKIN, _PINK, _GOLD = "#f8d3c2", "#e59a90", "#ffcf3f"


def queen(painter: QPainter, seat: int | None) -> None:
    """Coral's queen faces right under a pointed crown, and Teal's faces left under a round one."""
    painter.save()
    painter.scale(-1 if seat == 1 else 1, 1)
    painter.translate(0, 4)
    tail = paint.curve((-23, 7), (-31, 9), (-31, 1), (-28, -4))
    paint.stroke(painter, tail, _INK, 4)
    paint.stroke(painter, tail, _PINK, 2)
    for x in (-13, 7):
        paint.outlined(painter, paint.circle(x, 16, 5.5, 3), _PINK, _INK, 1.1)
    paint.outlined(painter, paint.box(QRectF(20.5, 4, 5.5, 10), 1.5), "#ffffff", _INK, 1)
    paint.stroke(painter, paint.line([(23.2, 7), (23.2, 13.5)]), _INK, 0.7)
    back = ((-25, -12), (-8, -13), (2, -10), (10, -14), (24, -11), (28, 0))
    belly = ((29, 6), (20, 8), (15, 10), (8, 17), (-25, 21), (-25, 3))
    skin = paint.gradient((0, -12), (0, 17), _SKIN, _SKIN, _PINK)
    paint.outlined(painter, paint.curve((-25, 3), *back, *belly), skin, _INK, 1.4)
    for x in (-13, -7, -1):
        paint.stroke(painter, paint.curve((x, -7), (x - 3, -2), (x - 3, 3), (x - 1, 7)), "#c98377", 1)
    paint.outlined(painter, paint.circle(7.5, -4, 2.1), _PINK, _INK, 0.8)
    paint.fill(painter, paint.circle(18, -3.5, 1.7), "#20120c")
    paint.outlined(painter, paint.circle(27, 0.5, 2.6), "#dc6f78", _INK, 0.9)
    painter.translate(11, -10)
    painter.rotate(7)
    crown(painter, seat)
    painter.restore()


def crown(painter: QPainter, seat: int | None) -> None:
    """Draws a crown that stands on the origin."""
    if seat == 1:
        paint.outlined(painter, paint.circle(0, -17, 2.4), _GOLD, _INK, 1)
        dome = paint.curve((-8, 0), (-16, -13), (-6, -15), (0, -14), (6, -15), (16, -13), (8, 0))
        paint.outlined(painter, dome, "#0f8b8d", _INK, 1.1)
        paint.stroke(painter, paint.line([(0, -13), (0, -2)]), _GOLD, 3)
        paint.outlined(painter, paint.box(QRectF(-9, -4, 18, 4.5), 1.5), _GOLD, _INK, 1)
    else:
        points = [(-8, 0), (-12, -14), (-5, -8), (0, -18), (5, -8), (12, -14), (8, 0)]
        paint.outlined(painter, paint.polygon(points), _GOLD, _INK, 1.1)
        paint.fill(painter, paint.circle(0, -4.5, 2.3), "#e0482f" if seat == 0 else "#b98a10")


def turnip(painter: QPainter) -> None:
    for angle, green in ((-36, "#3f8f3a"), (36, "#3f8f3a"), (0, "#62b34c")):
        painter.save()
        painter.translate(0, -7)
        painter.rotate(angle)
        leaf = paint.curve((0, 0), (-9, -9), (-8, -20), (0, -23), (8, -20), (9, -9), (0, 0))
        paint.outlined(painter, leaf, green, "#1f4d1d", 1.1)
        paint.stroke(painter, paint.line([(0, 0), (0, -17)]), "#b9e39a", 1)
        painter.restore()
    right = ((14, -12), (21, -2), (17, 8), (14, 17), (3, 17), (1, 29))
    left = ((-2, 17), (-14, 17), (-17, 8), (-21, -2), (-14, -12), (0, -10))
    flesh = paint.gradient((0, -10), (0, 18), "#8a2f8f", "#b964b4", "#fff7ea", "#f5e8d2")
    paint.outlined(painter, paint.curve((0, -10), *right, *left), flesh, _INK, 1.3)
    paint.stroke(painter, paint.curve((-13, 1), (-13, -3), (-11, -5), (-7, -6)), "#a0ffffff", 2)
