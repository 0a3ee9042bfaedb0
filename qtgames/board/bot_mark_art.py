"""A bot's marks keep their size in a zoom, and have a contrasting edge so as to show on any board."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from qtgames.board import marks, paint
from qtgames.board.paint import Point
from qtgames.board.sprites import Pose, Sprite, drawing

_LETTER_HEIGHT, _LIFT = 13, -17


@drawing(paint.square(20))
def bot_point(painter: QPainter, colour: str) -> None:
    paint.outlined(painter, paint.circle(0, 0, 6), colour, _contrast(colour), 2)


@drawing(lambda start, end, colour, unit: marks.span(start, end, colour, 4 * unit), reusable=False)
def bot_line(painter: QPainter, start: Point, end: Point, colour: str, unit: float) -> None:
    paint.stroke(painter, paint.line([start, end]), _contrast(colour), 5.5 * unit)
    paint.stroke(painter, paint.line([start, end]), colour, 3 * unit)
    paint.outlined(painter, paint.circle(*end, 4 * unit), colour, _contrast(colour), 1.2 * unit)


def _plate(text: str) -> QRectF:
    width = paint.lettering(text, 0, 0, _LETTER_HEIGHT).boundingRect().width() + 12
    return QRectF(-width / 2, _LIFT - 10, width, 20)


@drawing(lambda text, colour: paint.grown(_plate(text), 2).adjusted(0, 0, 0, 12))
def bot_label(painter: QPainter, text: str, colour: str) -> None:
    paint.outlined(painter, paint.circle(0, 0, 3), colour, _contrast(colour), 1.2)
    paint.outlined(painter, paint.box(_plate(text), 5), colour, _contrast(colour), 1.2)
    paint.fill(painter, paint.lettering(text, 0, _LIFT, _LETTER_HEIGHT), _contrast(colour))


def sprite(points: Sequence[Point], label: str, colour: str, unit: float) -> Sprite:
    if len(points) == 2:
        return Sprite(bot_line(points[0], points[1], colour, unit))
    return Sprite(bot_label(label, colour) if label else bot_point(colour), Pose(*points[0], scale=unit))


def _contrast(colour: str) -> str:
    return "#000000" if QColor(colour).lightness() > 150 else "#ffffff"
