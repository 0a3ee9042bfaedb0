"""The Preferences dialog holds the player's name, the theme, sound and the games' aids. A change counts at once."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QLineEdit, QWidget

from qtgames import games
from qtgames.players.seating import LONGEST_PLAYER_NAME
from qtgames.ui.common import settings, speaker
from qtgames.ui.common.widgets import STRETCH, button, column, holder, row
from qtgames.ui.shell.appearance import MODES, Appearance


class PreferencesDialog(QDialog):
    def __init__(self, parent: QWidget, appearance: Appearance) -> None:
        super().__init__(parent)
        self.setWindowTitle("Preferences")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.name = QLineEdit(
            settings.recall(settings.OWN_NAME, ""), placeholderText="Optional", maxLength=LONGEST_PLAYER_NAME
        )
        self.name.textEdited.connect(lambda name: settings.remember(settings.OWN_NAME, name.strip()))
        self.theme = QComboBox()
        for mode, text in MODES.items():
            self.theme.addItem(text, mode)
        self.theme.setCurrentIndex(self.theme.findData(appearance.mode))
        self.theme.currentIndexChanged.connect(lambda: appearance.choose(self.theme.currentData()))
        sound = _tick_box("Play quiet sounds", speaker.SETTING)
        sound.toggled.connect(lambda: speaker.play("move"))

        form = QFormLayout(horizontalSpacing=16, verticalSpacing=10)
        form.addRow("Your &name", self.name)
        form.addRow("&Theme", self.theme)
        form.addRow("&Sound", sound)
        for about in map(games.about, games.NAMES):
            aids = [_tick_box(aid.text.replace("&", ""), f"{about.name}/{aid.name}") for aid in about.aids]
            form.addRow(about.title, holder(column(*aids, spacing=3)))
        self.setLayout(column(form, row(STRETCH, button("Close", self.reject)), spacing=14, margin=18))


def _tick_box(text: str, key: str) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(settings.recall(key, True))
    box.toggled.connect(partial(settings.remember, key))
    return box
