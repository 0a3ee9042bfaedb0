"""Quads' part of the side panel."""

from PySide6.QtWidgets import QWidget

from qtgames.games.quads.view.board import Scene
from qtgames.ui.common.widgets import column, control, row


class Panel(QWidget):
    def __init__(self, scene: Scene) -> None:
        super().__init__()
        buttons = row(control(scene.turn), control(scene.lay), control(scene.take_back))
        self.setLayout(column(buttons, control(scene.shows_fits), spacing=8))
