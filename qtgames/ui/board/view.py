"""The widget that shows a board: it sorts the mouse and keys into gestures for the scene, and pans and zooms."""

from enum import Enum, auto
from typing import Any

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QInputEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from qtgames.board.scene import ARROWS, BoardScene
from qtgames.ui.board.camera import Camera


class _Press(Enum):
    NONE = auto()
    UNDECIDED = auto()
    """A click if the button comes up here, a pan if the pointer moves first."""
    PANNING = auto()
    DRAGGING = auto()


class BoardView(Camera):
    board: BoardScene[Any]

    def __init__(self, board: BoardScene[Any]) -> None:
        super().__init__(board)
        self._press = _Press.NONE
        self._button = Qt.MouseButton.NoButton
        self._pointer = QPointF()
        self.setAccessibleName("Board")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._press is not _Press.NONE:
            return
        point, self._pointer, self._button = self.on_scene(event.position()), event.position(), event.button()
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
            follow(self.on_scene(event.position()))
            self.board.refresh(glide=False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != self._button:
            return
        press, self._press = self._press, _Press.NONE
        self.viewport().unsetCursor()
        if press is _Press.DRAGGING:
            self.board.drop(self.on_scene(event.position()))
        elif press is _Press.UNDECIDED:
            self.board.click(self.on_scene(self._pointer))
        self.board.refresh()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.board.hover(None)
            self.board.refresh(glide=False)
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in ARROWS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan_by_key(ARROWS[key])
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


def _with_shift(event: QInputEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
