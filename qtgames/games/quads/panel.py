"""Quads' part of the side panel."""

from PySide6.QtWidgets import QWidget

from qtgames.board.widgets import column, control, row
from qtgames.games.quads.scene import Scene


class Panel(QWidget):
    def __init__(self, scene: Scene) -> None:
        super().__init__()
        buttons = row(control(scene.turn), control(scene.lay), control(scene.take_back))
        self.setLayout(column(buttons, control(scene.shows_fits), spacing=8))
