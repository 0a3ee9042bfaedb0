"""This dialog takes a link that a friend has sent, and the name to play under."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from qtgames.files.problems import sentence
from qtgames.players.seating import LONGEST_PLAYER_NAME
from qtgames.ui.common import settings
from qtgames.ui.common.widgets import STRETCH, button, column, label, row, set_role
from qtgames.web.links import Link


class JoinDialog(QDialog):
    chosen = Signal(str)

    def __init__(self, parent: QWidget, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Join a friend")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(560)
        self.link = QLineEdit(text, placeholderText="http://…")
        self.link.setAccessibleName("Link")
        self.link.selectAll()
        self.name = QLineEdit(
            settings.recall(settings.OWN_NAME, ""), placeholderText="Optional", maxLength=LONGEST_PLAYER_NAME
        )
        self.name.setAccessibleName("Your name")
        self._note = label("To invite someone yourself, set up a game with “A friend, by link”.", "small", wrap=True)
        self._note.setMinimumHeight(2 * self._note.fontMetrics().lineSpacing())
        buttons = row(STRETCH, button("Join", self._join, "primary"), button("Cancel", self.reject))
        fields = [label("Paste the link that your friend sent"), self.link, label("Your name"), self.name]
        self.setLayout(column(*fields, self._note, STRETCH, buttons, margin=16))

    def _join(self) -> None:
        try:
            Link.parse(self.link.text())
        except ValueError as error:
            self._note.setText(sentence(str(error)))
            set_role(self._note, "small-warning")
            self.link.setFocus()
        else:
            settings.remember(settings.OWN_NAME, self.name.text().strip())
            self.accept()
            self.chosen.emit(self.link.text())
