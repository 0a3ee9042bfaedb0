"""A tile sheet is a canvas of tiles, which are selected by a click, a rubber band or the arrow keys."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from qtgames.board import paint
from qtgames.board.arrow_keys import Direction, next_place
from qtgames.board.marks import CELL
from qtgames.board.paint import Point
from qtgames.board.sprites import Pose, Sprite, drawing
from qtgames.board.theme import CHOSEN, Theme
from qtgames_designer.editing.canvas import Drag, EditorScene, Pointer, RubberBand
from qtgames_designer.editing.document import D, Document


@drawing(lambda width, colour, weight: paint.grown(QRectF(-width / 2, -CELL / 2, width, CELL), 2 * weight))
def outline(painter: QPainter, width: float, colour: str, weight: float) -> None:
    path = paint.box(paint.grown(QRectF(-width / 2, -CELL / 2, width, CELL), weight), 8)
    paint.stroke(painter, path, "#80000000", 1.5 * weight)
    paint.stroke(painter, path, colour, weight)


@drawing(paint.square(CELL))
def plus(painter: QPainter, colour: str) -> None:
    paint.stroke(painter, paint.box(paint.square(CELL - 10), 8), paint.faded(colour, 0.6), 3, dashes=(3, 3))
    paint.stroke(painter, paint.joined([paint.line([(-18, 0), (18, 0)]), paint.line([(0, -18), (0, 18)])]), colour, 6)


def pose_in(rect: QRectF) -> Pose:
    return Pose(rect.center().x(), rect.center().y())


class TileSheet(EditorScene[D]):
    click_margin = 0
    """A click this far outside a tile still hits it."""

    def __init__(self, document: Document[D], theme: Theme) -> None:
        super().__init__(document, theme)
        self.places: dict[int, QRectF] = {}
        """`lay_out` fills this in with each tile's rectangle."""
        self._cursor: int | None = None

    @property
    def current(self) -> int | None:
        """The current tile is the selected one that was pointed at last."""
        selection = self.document.selection
        return self._cursor if self._cursor in selection else next(iter(self.draft.pick(selection)), None)

    def tile_at(self, point: Point) -> int | None:
        spot = paint.square(2 * self.click_margin + 1e-6).translated(*point)
        return next((key for key, rect in self.places.items() if rect.intersects(spot)), None)

    def choose(self, key: int, toggles: bool) -> None:
        self._cursor = key
        self.document.choose(key, toggles)
        self.document.changed.emit()  # `current` may have changed even if the selection is the same.

    def reveal_selection(self) -> None:
        if self.current is not None:
            self.attention_drawn.emit(self.places[self.current])

    def selection_marks(self) -> Iterator[Sprite]:
        for key in self.document.selection:
            yield Sprite(
                outline(self.places[key].width(), CHOSEN, 6 + self.click_margin / 3), pose_in(self.places[key])
            )
        yield from self.drag.sprites() if self.drag else ()

    def press(self, pointer: Pointer) -> Drag | None:
        kept = self.document.selection if pointer.toggles else frozenset()
        key = self.tile_at(pointer.at)
        return RubberBand(
            self,
            pointer.at,
            lambda band: self.document.select(kept | {key for key, it in self.places.items() if it.intersects(band)}),
            lambda: self.document.select(kept) if key is None else self.choose(key, pointer.toggles),
        )

    def right_click(self, pointer: Pointer) -> bool:
        if (key := self.tile_at(pointer.at)) is not None and key not in self.document.selection:
            self.choose(key, toggles=False)
        return False

    def press_arrow(self, direction: Direction, shift: bool) -> None:
        centres = {key: (rect.center().x(), rect.center().y()) for key, rect in self.places.items()}
        if centres:
            self._cursor = next(iter(centres)) if self.current is None else next_place(centres, self.current, direction)
            self.document.select({self._cursor, *(self.document.selection if shift else ())})
            self.reveal_selection()
