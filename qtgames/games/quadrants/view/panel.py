"""Quadrants' part of the side panel."""

from PySide6.QtWidgets import QWidget

from qtgames.games.quadrants.view.board import Scene
from qtgames.ui.common.widgets import column, control, label

_WARNS_WITHIN = 10


class Panel(QWidget):
    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene
        self._countdown = label(role="muted", wrap=True)
        self.setLayout(column(self._countdown, control(scene.shows_legal), control(scene.shows_last)))
        scene.refreshed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        state = self._scene.snapshot.view
        left = state.quiet_limit - state.quiet
        self._countdown.setText(f"Sideways moves left before a draw: {left}")
        self._countdown.setVisible(state.quiet > 0 and 0 < left <= _WARNS_WITHIN)
