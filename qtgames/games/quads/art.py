"""Inlaid wood, in cream and walnut, on green baize."""

from functools import cache
from random import Random

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from qtgames.board import paint
from qtgames.board.grid import Grid
from qtgames.board.marks import CELL
from qtgames.board.sprites import Look, Picture, Pose, Sprite, drawing
from qtgames.board.theme import FORBIDDEN, Theme

COLOURS = CREAM, WALNUT = "#f3e2bd", "#58341c"
RIM = 54
"""The striped border, and the coordinates outside it."""
_SEAM = "#9a7446"
_BAND = CELL / 11
_BORDER_BANDS = 3
_TOP_TRIANGLE = [(-50, -50), (50, -50), (0, 0)]


def baize(theme: Theme) -> str:
    return theme.pick("#5d8672", "#2c4439")


@cache
def _stripes(edge: str) -> QPainterPath:
    """The walnut strips of a top triangle."""
    starts = [-50 + _BAND * band for band in range(1, 11, 2)]
    strips = [QRectF(-50, at, CELL, _BAND) if edge == "P" else QRectF(at, -50, _BAND, CELL) for at in starts]
    return paint.joined(paint.box(strip) for strip in strips).intersected(paint.polygon(_TOP_TRIANGLE))


@cache
def _grain(seed: int) -> QPainterPath:
    """Lines of grain in a top triangle."""
    rng, lines = Random(seed), []
    for step in range(8):
        y = -46 + step * 5 + rng.uniform(-1.5, 1.5)
        reach, sway = -y - 3, rng.uniform(-3, 3)
        lines.append(paint.curve((-reach, y), (-reach / 3, y + sway), (reach / 3, y - sway), (reach, y)))
    return paint.joined(lines)


@drawing(paint.square(CELL + 8))
def tile(painter: QPainter, edges: str, greyed: bool) -> None:
    def tone(colour: str) -> str:
        return paint.mixed(colour, "#747c78", 0.72) if greyed else colour

    outline = paint.box(paint.square(CELL - 2), 1.5)
    paint.fill(painter, outline.translated(0.8, 2.6), "#55000000")
    painter.save()
    painter.scale(0.98, 0.98)
    for side, edge in enumerate(edges):
        paint.fill(painter, paint.polygon(_TOP_TRIANGLE), tone(WALNUT if edge == "D" else CREAM))
        if edge in "PX":
            paint.fill(painter, _stripes(edge), tone(paint.mixed(WALNUT, _SEAM, 0.25)))
        else:
            paint.stroke(painter, _grain(side), "#38200e04" if edge == "D" else "#30b0823f", 1.1)
        painter.rotate(90)
    diagonals = paint.joined([paint.line([(-49, -49), (49, 49)]), paint.line([(-49, 49), (49, -49)])])
    paint.stroke(painter, diagonals, tone(_SEAM), 1.3)
    painter.restore()
    sheen = paint.gradient((-50, -50), (50, 50), "#26ffffff", "#00ffffff", "#14000000")
    paint.outlined(painter, outline, sheen, tone("#3a2212"), 1.3)


@drawing(paint.square(CELL + 8))
def back(painter: QPainter) -> None:
    outline = paint.box(paint.square(CELL - 2), 1.5)
    paint.fill(painter, outline.translated(0.8, 2.6), "#55000000")
    paint.outlined(painter, outline, paint.gradient((-50, -50), (50, 50), "#b98f5b", "#96703f"), "#3a2212", 1.3)
    paint.stroke(painter, paint.polygon(paint.polar(90 * corner, 24) for corner in range(4)), "#60402208", 3)


@drawing(paint.square(CELL))
def hollow(painter: QPainter) -> None:
    paint.fill(painter, paint.box(paint.square(CELL - 4), 4), "#22000000")


@drawing(paint.square(CELL + 20))
def clash(painter: QPainter) -> None:
    """On the top edge."""
    edge = paint.line([(-42, -50), (42, -50)])
    paint.stroke(painter, edge, "#ffffff", 15)
    paint.stroke(painter, edge, FORBIDDEN, 10)


@drawing(lambda grid, theme: paint.square(grid.side + 2 * RIM))
def board(painter: QPainter, grid: Grid, theme: Theme) -> None:
    border = _BORDER_BANDS * _BAND
    paint.shadow(painter, paint.square(grid.side + 2 * border), 2, 5)
    for band in range(_BORDER_BANDS, 0, -1):
        paint.fill(painter, paint.box(paint.square(grid.side + 2 * band * _BAND)), CREAM if band % 2 else WALNUT)
    paint.stroke(painter, paint.box(paint.square(grid.side + 2 * border)), "#3a2212", 2)
    paint.fill(painter, paint.box(paint.square(grid.side)), paint.mixed(baize(theme), "#000000", 0.42))
    felt = paint.mixed(baize(theme), "#000000", 0.2)
    for centre in grid.centres().values():
        paint.fill(painter, paint.box(paint.square(CELL - 3).translated(*centre)), felt)
    paint.fill(painter, grid.coordinates(border + 15, 19), "#e0f3ecdb")


def emblem(seat: int) -> Look:
    return tile("DDDD" if seat else "LLLL", False)


def mosaic(*rows: str) -> list[Sprite]:
    """Tiles from the origin, row by row from the top. A dot is an empty square."""
    return [
        Sprite(hollow() if edges == "." else tile(edges, False), Pose(column * CELL, row * CELL))
        for row, tiles in enumerate(rows)
        for column, edges in enumerate(tiles.split())
    ]


def card(theme: Theme) -> Picture:
    tiles = mosaic(". XPDP DXXP . .", "PLPL DDPX XPXD PLLP .", ". PPPP XXDP LLXX XPPL")
    return Picture(QRectF(-25, -50, 450, 300), tiles, baize(theme))
