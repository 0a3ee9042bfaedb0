"""The widget that shows a board: it sorts the mouse and keys into gestures for the scene, and pans and zooms."""

from enum import Enum, auto
from typing import Any

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QInputEvent, QKeyEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from qtgames.board.camera import ZOOM_STEP, Camera
from qtgames.board.paint import Point
from qtgames.board.scene import ARROWS, BoardScene

_WHEEL_NOTCH = 120
_KEY_PAN = 80


class _Press(Enum):
    NONE = auto()
    UNDECIDED = auto()
    """A click if the button comes up here, a pan if the pointer moves first."""
    PANNING = auto()
    DRAGGING = auto()


class BoardView(Camera):
    def __init__(self, board: BoardScene[Any]) -> None:
        super().__init__(board)
        self._press = _Press.NONE
        self._button = Qt.MouseButton.NoButton
        self._pointer = QPointF()
        self.viewport().setMouseTracking(True)
        self.setAcceptDrops(False)  # Files dropped on the board are for the window.
        self.setAccessibleName("Board")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._press is not _Press.NONE:
            return
        point, self._pointer, self._button = self._on_scene(event.position()), event.position(), event.button()
        self.board.complaint = ""
        if event.button() == Qt.MouseButton.RightButton:
            self.board.right_click(point, _with_shift(event))
        elif event.button() == Qt.MouseButton.MiddleButton:
            self._press = _Press.PANNING
        elif event.button() == Qt.MouseButton.LeftButton:
            if self.board.grab(point):
                self._press = _Press.DRAGGING
            elif self.board.roams:
                self._press = _Press.UNDECIDED
            else:
                self.board.click(point)
        self.board.refresh()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        travel = event.position() - self._pointer
        if self._press is _Press.UNDECIDED and travel.manhattanLength() >= QApplication.startDragDistance():
            self._press = _Press.PANNING
        if self._press is _Press.PANNING:
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self._pointer = event.position()
            self.pan(travel)
        elif self._press is not _Press.UNDECIDED:
            follow = self.board.drag if self._press is _Press.DRAGGING else self.board.hover
            follow(self._on_scene(event.position()))
            self.board.refresh(glide=False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != self._button:
            return
        press, self._press = self._press, _Press.NONE
        self.viewport().unsetCursor()
        if press is _Press.DRAGGING:
            self.board.drop(self._on_scene(event.position()))
        elif press is _Press.UNDECIDED:
            self.board.click(self._on_scene(self._pointer))
        self.board.refresh()

    def wheelEvent(self, event: QWheelEvent) -> None:
        with_control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if self.board.roams and event.phase() != Qt.ScrollPhase.NoScrollPhase and not with_control:
            self.pan(QPointF(event.pixelDelta()))  # Two fingers on a touchpad.
        elif self.board.roams or with_control:
            self.zoom(ZOOM_STEP ** (event.angleDelta().y() / _WHEEL_NOTCH), event.position())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.board.hover(None)
            self.board.refresh(glide=False)
        elif isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in ARROWS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan(QPointF(*ARROWS[key]) * -_KEY_PAN)
            return
        complaint, self.board.complaint = self.board.complaint, ""
        if key in ARROWS:
            self.board.press_arrow(ARROWS[key], _with_shift(event))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.board.press_enter()
        elif Qt.Key.Key_0 <= key <= Qt.Key.Key_9:
            self.board.press_digit(key - Qt.Key.Key_0)
        else:
            self.board.complaint = complaint
            event.ignore()
        self.board.refresh()

    def _on_scene(self, position: QPointF) -> Point:
        point = self.viewportTransform().inverted()[0].map(position)
        return point.x(), point.y()


def _with_shift(event: QInputEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
