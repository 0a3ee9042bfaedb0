"""A camera area is a view that pans and zooms, with the buttons and menu entries for that."""

from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QWidget

from qtgames.ui.board.camera import ZOOM_STEP, Camera
from qtgames.ui.common.actions import action
from qtgames.ui.common.widgets import column, control, holder, row

INSET = 8


class CameraArea(QWidget):
    def __init__(self, view: Camera) -> None:
        super().__init__()
        self.setLayout(column(view))
        self.setFocusProxy(view)
        self.zoom_actions = [
            action(self, "Zoom &in", lambda: view.zoom(ZOOM_STEP), QKeySequence.StandardKey.ZoomIn, "Ctrl+=", "+"),
            action(self, "Zoom &out", lambda: view.zoom(1 / ZOOM_STEP), QKeySequence.StandardKey.ZoomOut, "-"),
            action(self, "&Fit the board", view.fit, "Ctrl+0"),
        ]
        signs = zip(self.zoom_actions, ("+", "−", "Fit"), strict=True)
        self._zoomers = holder(row(*(control(each, "choice", sign) for each, sign in signs), spacing=3))
        self._zoomers.setParent(self)
        self._zoomers.setVisible(view.board.roams)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.place_overlays()

    def place_overlays(self) -> None:
        self._zoomers.adjustSize()
        self._zoomers.move(self.width() - self._zoomers.width() - INSET, self.height() - self._zoomers.height() - INSET)
