"""The lab's picture of where pieces fought and fell."""

import math
from functools import lru_cache

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from qtgames.board import paint
from qtgames.board.sprites import Picture, Pose, Sprite, drawing
from qtgames.board.theme import Theme
from qtgames.engine.game import Json
from qtgames.games.hq.content.pieces import Map
from qtgames.games.hq.content.tables import HQ
from qtgames.games.hq.view import art
from qtgames.games.hq.view.sprites import Drawing
from qtgames.games.hq.view.terrain_art import sheet_rect
from qtgames_designer.hq import overlay
from qtgames_designer.hq.playtest import cell_side

TITLE = "Fights and falls"
KEY = "Purple is where pieces fought. A dot is where one fell, in its side’s colour, and a cross is a fallen HQ."
_SHEET_PIXELS = 1400
_MOST_FALLS = 1000


@drawing(lambda image, rect: rect, reusable=False)
def _pixels(painter: QPainter, image: overlay.Tracing, rect: QRectF) -> None:
    painter.drawImage(rect, image.image)


@drawing(paint.square(36))
def _fall(painter: QPainter, seat: int, is_hq: bool) -> None:
    """Round for Alpha and pointed for Beta."""
    if is_hq:
        cross = paint.joined(paint.line([(-11, -11 * lean), (11, 11 * lean)]) for lean in (-1, 1))
        paint.stroke(painter, cross, "#ffffff", 10)
        paint.stroke(painter, cross, art.COLOURS[seat], 6)
    else:
        mark = paint.polygon(paint.polar(90 * corner, 8) for corner in range(4)) if seat else paint.circle(0, 0, 6.5)
        paint.outlined(painter, mark, art.COLOURS[seat], "#ffffff", 1.5)


def picture(field: Map, found: Json, theme: Theme) -> Picture:
    rect, unit = sheet_rect(field.terrain.size), max(field.terrain.size) / 1200
    sprites = [_sheet(field, theme), _heat(field, found["fights"])]
    for fall in sorted(found["falls"][:_MOST_FALLS], key=lambda fall: fall["kind"] == HQ):
        sprites.append(Sprite(_fall(fall["seat"], fall["kind"] == HQ), Pose(fall["x"], -fall["y"], scale=unit)))
    return Picture(rect, sprites)


@lru_cache(maxsize=1)
def _sheet(field: Map, theme: Theme) -> Sprite:
    """As pixels, since the picture is drawn again and again while the games come in."""
    rect = sheet_rect(field.terrain.size)
    scale = _SHEET_PIXELS / max(field.terrain.size)
    image = Picture(rect, Drawing(field).sheet(theme)).image((rect.size() * scale).toSize().expandedTo(QSize(1, 1)))
    return Sprite(_pixels(overlay.Tracing(image), rect))


def _heat(field: Map, fights: list[Json]) -> Sprite:
    side = cell_side(field.terrain.size)
    columns, rows = (int(length // side) + 1 for length in field.terrain.size)
    image, most = QImage(columns, rows, QImage.Format.Format_ARGB32), max((it["drains"] for it in fights), default=1)
    image.fill(0)
    for fight in fights:
        colour = QColor(paint.faded(art.CAPTURE, 0.85 * math.sqrt(fight["drains"] / most)))
        image.setPixelColor(int(fight["x"] // side), rows - 1 - int(fight["y"] // side), colour)
    return Sprite(_pixels(overlay.Tracing(image), sheet_rect((columns * side, rows * side))))
