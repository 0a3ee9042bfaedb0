"""This form chooses whether people play against a clock, and how much time they have."""

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from qtgames.players.seating import TimeControl
from qtgames.ui.common import settings
from qtgames.ui.common.widgets import STRETCH, column, label, row


class ClockForm(QWidget):
    def __init__(self, game: str) -> None:
        super().__init__()
        self._game = game
        self.is_on = QCheckBox("Clock")
        self.minutes = QSpinBox(minimum=1, maximum=999, suffix=" min")
        self.minutes.setAccessibleName("Minutes for the game")
        self.increment = QSpinBox(minimum=0, maximum=999, prefix="+ ", suffix=" s a move")
        self.increment.setAccessibleName("Seconds gained with each move")
        self._fields = {"minutes": (self.minutes, 10), "increment": (self.increment, 5)}
        note = label("Each person has this long for the game, and loses if it runs out.", "small", wrap=True)
        self.setLayout(column(row(self.is_on, STRETCH, self.minutes, self.increment), note, spacing=1))
        for key, (field, usual) in self._fields.items():
            field.setValue(min(max(settings.recall(f"{game}/clock_{key}", usual), 0), field.maximum()))
            field.setEnabled(False)
            self.is_on.toggled.connect(field.setEnabled)
        note.hide()
        self.is_on.toggled.connect(note.setVisible)
        self.is_on.setChecked(settings.recall(f"{game}/clock", False))

    def time_control(self) -> TimeControl | None:
        return TimeControl(60 * self.minutes.value(), self.increment.value()) if self.is_on.isChecked() else None

    def remember(self) -> None:
        settings.remember(f"{self._game}/clock", self.is_on.isChecked())
        for key, (field, _) in self._fields.items():
            settings.remember(f"{self._game}/clock_{key}", field.value())
