"""A board's view, with its zoom buttons and the banner that tells how the game ended."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QWidget

from qtgames.board.camera import ZOOM_STEP
from qtgames.board.scene import BoardScene
from qtgames.board.view import BoardView
from qtgames.board.widgets import column, control, holder, label, row
from qtgames.engine.about import About
from qtgames.ui.actions import action

_INSET = 8


class BoardArea(QWidget):
    def __init__(self, scene: BoardScene[Any], about: About) -> None:
        super().__init__()
        self._scene, self._about = scene, about
        self.view = view = BoardView(scene)
        view.setAccessibleName(f"{about.title} board")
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
        self._zoomers.setVisible(scene.roams)

        self.headline, self.explanation = label(role="heading"), label()
        words = row(self.headline, self.explanation, spacing=12)
        words.setContentsMargins(16, 7, 16, 7)
        self.banner = holder(words, "banner")
        self.banner.setParent(self)
        self.banner.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.banner.hide()
        scene.refreshed.connect(self._show_result)
        self._show_result()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_overlays()

    def _show_result(self) -> None:
        result = self._scene.snapshot.result
        explanation = result.explanation(self._about) if result else ""
        if explanation != self.explanation.text():
            self.headline.setText(result.headline(self._about) if result else "")
            self.explanation.setText(explanation)
            self.banner.setVisible(result is not None)
            self._place_overlays()

    def _place_overlays(self) -> None:
        self._zoomers.adjustSize()
        self._zoomers.move(
            self.width() - self._zoomers.width() - _INSET, self.height() - self._zoomers.height() - _INSET
        )
        self.banner.resize(
            min(self.banner.sizeHint().width(), self.width() - 2 * _INSET), self.banner.sizeHint().height()
        )
        self.banner.move((self.width() - self.banner.width()) // 2, _INSET)
        self.view.set_headroom(0 if self.banner.isHidden() else self.banner.height() + _INSET)
