"""Every editor draws on an EditorScene, and an EditorView turns the mouse and keys into its gestures."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent

from qtgames.board import paint
from qtgames.board.arrow_keys import Direction
from qtgames.board.paint import Point
from qtgames.board.sprites import Sprite, drawing
from qtgames.board.theme import KEYBOARD, Theme
from qtgames.ui.board.camera import ARROWS, Camera
from qtgames.ui.board.sprite_scene import SpriteScene
from qtgames_designer.editing.document import D, Document

_DRAG_POINTS = 4
_Modifier, _Button = Qt.KeyboardModifier, Qt.MouseButton


class Pointer(NamedTuple):
    at: Point
    shift: bool = False
    control: bool = False
    alt: bool = False
    is_typed: bool = False

    @property
    def toggles(self) -> bool:
        """A click with Shift or Ctrl adds to the selection or takes from it, instead of replacing it."""
        return self.shift or self.control


class Drag:
    """A drag lasts from a press to its release. It changes the draft only at the end, so cancelling undoes nothing."""

    def move(self, pointer: Pointer) -> None: ...

    def finish(self) -> None:
        """Handles a release after the pointer has moved."""

    def click(self) -> None:
        """Handles a release at the place of the press."""

    def sprites(self) -> Iterable[Sprite]:
        return ()


@drawing(lambda start, end, unit: paint.grown(_between(start, end), unit), reusable=False)
def rubber_band(painter: QPainter, start: Point, end: Point, unit: float) -> None:
    paint.outlined(painter, paint.box(_between(start, end)), paint.faded(KEYBOARD, 0.15), KEYBOARD, unit)


def _between(start: Point, end: Point) -> QRectF:
    return QRectF(QPointF(*start), QPointF(*end)).normalized()


class RubberBand(Drag):
    """A rubber band is dragged around things to select them."""

    def __init__(
        self, scene: SpriteScene, start: Point, on_end: Callable[[QRectF], object], on_click: Callable[[], object]
    ) -> None:
        self._scene, self._start, self._end, self._on_end, self._on_click = scene, start, start, on_end, on_click

    def move(self, pointer: Pointer) -> None:
        self._end = pointer.at

    def finish(self) -> None:
        # The band is grown a little, since one with no height or width would meet nothing.
        self._on_end(paint.grown(_between(self._start, self._end), self._scene.unit / 2))

    def click(self) -> None:
        self._on_click()

    def sprites(self) -> Iterable[Sprite]:
        return [Sprite(rubber_band(self._start, self._end, self._scene.unit))]


class EditorScene(SpriteScene, Generic[D]):
    """An editor's scene is refreshed after every gesture and after every change to the document."""

    roams = True

    def __init__(self, document: Document[D], theme: Theme) -> None:
        super().__init__(theme)
        self.document = document
        self.drag: Drag | None = None
        self.pointer: Pointer | None = None
        self.aspect = 1.0
        """The aspect is the view's width divided by its height."""
        self.cursor = Qt.CursorShape.ArrowCursor
        document.edited.connect(self._take_edit)
        document.changed.connect(self.update_now)

    @property
    def draft(self) -> D:
        return self.document.draft

    @property
    def is_busy(self) -> bool:
        """The scene is busy while a gesture is unfinished."""
        return self.drag is not None

    def update_now(self) -> None:
        self.refresh(glide=False)

    def cancel(self) -> bool:
        """Drops any unfinished gesture, and returns whether there was one."""
        was_busy, self.drag = self.is_busy, None
        self.drop_unfinished()
        self.update_now()
        return was_busy

    def _take_edit(self) -> None:
        self.drag = None
        self.lay_out()
        self.redraw(glide=False)

    # Each editor overrides the methods below.

    def lay_out(self) -> None:
        """Works out positions again after the draft or the view's shape has changed."""

    def drop_unfinished(self) -> None:
        """Drops an unfinished gesture that is not a drag, such as a half-drawn polygon."""

    def hint(self) -> str:
        return ""

    def press(self, pointer: Pointer) -> Drag | None:
        return None

    def hover(self) -> None:
        """Reacts after `pointer` has moved or has left the view."""

    def double_click(self, pointer: Pointer) -> bool:
        """Returns whether the double click was used. An unused one counts as a press."""
        return False

    def right_click(self, pointer: Pointer) -> bool:
        """Returns whether the click was used. An unused one opens the context menu."""
        return False

    def press_arrow(self, direction: Direction, shift: bool) -> None: ...

    def press_enter(self) -> None: ...

    def press_backspace(self) -> bool:
        """Returns whether the key was used. If it was not, the selection is deleted."""
        return False


class EditorView(Camera):
    """The view pans with the middle button, or with the left button while Space is held."""

    menu_wanted = Signal(QPoint)
    delete_wanted = Signal()

    board: EditorScene[Any]

    def __init__(self, scene: EditorScene[Any], name: str) -> None:
        scene.lay_out()
        scene.redraw(glide=False)
        super().__init__(scene)
        scene.setParent(self)
        self.setAccessibleName(name)
        self._origin, self._has_moved = QPointF(), False
        self._is_panning = self._holds_space = False
        self._fitted_to = scene.focus()
        scene.scenery_changed.connect(self._keep_fitted)
        scene.refreshed.connect(self._show_cursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        scene, pointer, button = self.board, self._pointer(event), event.button()
        scene.document.tell("")
        if scene.drag or self._is_panning:
            scene.cancel()  # A second button cancels a drag.
        elif button == _Button.MiddleButton or (button == _Button.LeftButton and self._holds_space):
            self._origin, self._is_panning = event.position(), True
        elif button == _Button.LeftButton:
            self._origin, self._has_moved = event.position(), False
            if not (event.type() == QEvent.Type.MouseButtonDblClick and scene.double_click(pointer)):
                scene.drag = scene.press(pointer)
        elif button == _Button.RightButton and not scene.right_click(pointer):
            self.menu_wanted.emit(event.globalPosition().toPoint())
        scene.update_now()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        scene, travel = self.board, event.position() - self._origin
        if self._is_panning:
            self._origin = event.position()
            self.pan(travel)
            return
        pointer = self._pointer(event)
        self._has_moved |= travel.manhattanLength() >= _DRAG_POINTS
        if not scene.drag:
            scene.hover()
        elif self._has_moved:
            scene.drag.move(pointer)
        scene.update_now()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        scene, self._is_panning = self.board, False
        if event.button() == _Button.LeftButton and (drag := scene.drag):
            scene.drag = None
            (drag.finish if self._has_moved else drag.click)()
            scene.hover()
        scene.update_now()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.board.pointer = None
            self.board.hover()
            self.board.update_now()
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        scene, key, modifiers = self.board, event.key(), event.modifiers()
        if key == Qt.Key.Key_Space:
            self._holds_space = True
        elif key in ARROWS and modifiers & _Modifier.ControlModifier:
            self.pan_by_key(ARROWS[key])
        elif key in ARROWS:
            scene.press_arrow(ARROWS[key], bool(modifiers & _Modifier.ShiftModifier))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            scene.press_enter()
        elif key != Qt.Key.Key_Backspace:
            event.ignore()
        elif not scene.press_backspace():
            self.delete_wanted.emit()
        scene.update_now()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._holds_space = False
            self._show_cursor()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Ends all gestures, because a dialog may swallow the release of a key or a button."""
        self._is_panning = self._holds_space = False
        self.board.drag = None
        self.board.update_now()
        super().focusOutEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.board.aspect = self.viewport().width() / max(self.viewport().height(), 1)
        self.board.lay_out()
        self._fitted_to = self.board.focus()
        self.board.redraw(glide=False)
        super().resizeEvent(event)

    def _pointer(self, event: QMouseEvent) -> Pointer:
        keys = (_Modifier.ShiftModifier, _Modifier.ControlModifier, _Modifier.AltModifier)
        self.board.pointer = Pointer(self.on_scene(event.position()), *(bool(event.modifiers() & key) for key in keys))
        return self.board.pointer

    def _keep_fitted(self) -> None:
        if self.is_fitted and self.board.focus() != self._fitted_to:
            self._fitted_to = self.board.focus()
            self.fit()

    def _show_cursor(self) -> None:
        shape = Qt.CursorShape.OpenHandCursor if self._is_panning or self._holds_space else self.board.cursor
        if shape != self.viewport().cursor().shape():
            self.viewport().setCursor(shape)
