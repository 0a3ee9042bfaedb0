"""A tile set is printed on both sides of the paper: a page of fronts, and then a page of their backs."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from qtgames.board import paint
from qtgames.board.marks import CELL
from qtgames.board.pages import Page, cut_marks
from qtgames.board.sprites import Picture, Sprite, drawing
from qtgames.games.molerats.content.tiles import Tile, TileSet
from qtgames.games.molerats.view import art

TILE_MILLIMETRES = 40
_BLEED = 1.5
"""The earth runs this far beyond the cut, since a printer never puts the back exactly behind the front."""
_PITCH = TILE_MILLIMETRES + 2 * _BLEED + 1
_ACROSS, _DOWN = 4, 5
_NOTES = (
    f"Fronts. Print on both sides, flipping on the long edge. Cut at the marks, into {TILE_MILLIMETRES} mm squares.",
    "Backs of the page before. Each lies behind its own front.",
)


@drawing(paint.square(CELL + 10))
def _corners(painter: QPainter) -> None:
    """Draws cut marks in the bleed, for when those in the margin have been cut away."""
    for _ in range(4):
        paint.stroke(painter, paint.line([(50, 55), (50, 50), (55, 50)]), "#ffffff", 0.6, flat=True)
        painter.rotate(90)


def pages(tile_set: TileSet, upright: QSizeF, sideways: QSizeF) -> Iterator[Page]:
    """Yields the pages. The grid is centred and suits every paper, so the sizes of a page are not used."""
    for first in range(0, len(tile_set.tiles), _ACROSS * _DOWN):
        for side in (0, 1):
            yield _page(tile_set.tiles[first : first + _ACROSS * _DOWN], side)


def _page(tiles: Sequence[Tile], side: int) -> Page:
    pictures = []
    for place, tile in enumerate(tiles):
        row, column = divmod(place, _ACROSS)
        x, y = (column - (_ACROSS - 1) / 2) * _PITCH, (row - (_DOWN - 1) / 2) * _PITCH
        printed = TILE_MILLIMETRES + 2 * _BLEED
        sprites = [Sprite(art.face_look(tile[side])), Sprite(_corners())]
        face = Picture(paint.square(CELL * printed / TILE_MILLIMETRES), sprites, art.SOIL)
        pictures.append((face, paint.square(printed).translated(-x if side else x, y)))
    spots = [paint.grown(spot, -_BLEED) for _, spot in pictures]
    xs = sorted({x for spot in spots for x in (spot.left(), spot.right())})
    ys = sorted({y for spot in spots for y in (spot.top(), spot.bottom())})
    return Page(pictures, [Sprite(cut_marks(tuple(xs), tuple(ys)))], _NOTES[side])
