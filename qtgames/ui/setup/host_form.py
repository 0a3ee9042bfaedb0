"""This form chooses where a game with a friend is hosted."""

from PySide6.QtWidgets import QLineEdit, QWidget

from qtgames.ui.common import settings
from qtgames.ui.common.widgets import column, label, row

_HERE = "This computer will listen on the local network while the game is open. For a friend elsewhere, type a server."
_THERE = "That server keeps the game, and is sent its tile set or map. Empty the field to host on this computer."


class HostForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.address = QLineEdit(placeholderText="This computer", clearButtonEnabled=True)
        self.address.setAccessibleName("Host on")
        note = label(_HERE, "small", wrap=True)
        self.setLayout(column(row(label("Host on"), self.address, spacing=12), note, spacing=1))
        self.address.textChanged.connect(lambda: note.setText(_THERE if self.server else _HERE))
        self.address.setText(settings.recall("host_on", ""))

    @property
    def server(self) -> str:
        """Returns the address as it was typed, or nothing for this computer."""
        return self.address.text().strip()

    def remember(self) -> None:
        settings.remember("host_on", self.server)
