"""The parts of the set-up screen: the game's options, and its tile set or map."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from qtgames.board.widgets import STRETCH, button, column, label, row
from qtgames.engine.about import About, Option
from qtgames.engine.game import Content, Json
from qtgames.engine.problems import BadFile
from qtgames.records.content import load_content, locate, shipped_names
from qtgames.ui import dialogs, jobs, settings


class OptionsForm(QWidget):
    def __init__(self, about: About) -> None:
        super().__init__()
        chosen = settings.recall(f"{about.name}/options", Json())
        self._about = about
        self.fields = {option.name: _field(option, chosen.get(option.name, option.default)) for option in about.options}
        self.original = QCheckBox("Original rules")
        layout = column(spacing=8)
        self.setLayout(layout)
        for option in about.options:
            field = self.fields[option.name]
            line = row(field, STRETCH) if option.is_switch else row(label(option.label), STRETCH, field)
            layout.addLayout(column(line, label(option.help, "small", wrap=True), spacing=1))
            if option.our_addition:
                self.original.toggled.connect(field.setDisabled)
        if added := [option.label for option in about.options if option.our_addition]:
            note = f"Turns off “{'” and “'.join(added)}”, which is our addition."
            layout.addLayout(column(self.original, label(note, "small", wrap=True), spacing=1))
            self.original.setChecked(settings.recall(f"{about.name}/original", False))

    def remember(self) -> None:
        settings.remember(f"{self._about.name}/options", self._entered())
        settings.remember(f"{self._about.name}/original", self.original.isChecked())

    def _entered(self) -> dict[str, int]:
        return {
            name: field.isChecked() if isinstance(field, QCheckBox) else field.value()
            for name, field in self.fields.items()
        }

    def options(self) -> dict[str, int]:
        additions = {option.name: option.off for option in self._about.options if option.our_addition}
        return self._entered() | (additions if self.original.isChecked() else {})


def _field(option: Option, chosen: object) -> QCheckBox | QSpinBox:
    try:
        value = option.read(chosen)
    except ValueError:
        value = option.default
    if option.is_switch:
        box = QCheckBox(option.label)
        box.setChecked(bool(value))
        return box
    spinner = QSpinBox(minimum=0, maximum=100_000)
    spinner.setSpecialValueText("No limit")
    spinner.setAccessibleName(option.label)
    spinner.setValue(min(value, spinner.maximum()))
    return spinner


class ContentForm(QWidget):
    """`content` is always playable: a file that is not leaves the choice as it was."""

    changed = Signal()

    def __init__(self, about: About) -> None:
        super().__init__()
        assert about.content is not None
        self._game, self._kind = about.name, about.content
        self.choices = QComboBox()
        self.choices.setAccessibleName(self._kind.noun.capitalize())
        self.choices.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for name in shipped_names(about.name):
            self.choices.addItem(name.replace("-", " ").capitalize(), f"{about.name}:{name}")
        self.source: str = self.choices.currentData()
        self.content = load_content(about.name, self.source)
        self.choices.activated.connect(lambda: self.load(self.choices.currentData()))
        layout = row(label(self._kind.noun.capitalize()), self.choices, button("Open…", self._browse), spacing=8)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def recall(self) -> None:
        source = settings.recall(f"{self._game}/content", "")
        if self.choices.findData(source) > 0 or (source and os.path.isfile(source)):  # noqa: PTH113 (it never raises)
            self.load(source)

    def remember(self) -> None:
        settings.remember(f"{self._game}/content", self.source)

    def load(self, source: str) -> None:
        self.choices.setCurrentIndex(self.choices.findData(self.source))
        try:
            path = locate(source)
        except BadFile as error:
            dialogs.tell_of(self, error.in_file(source))
        else:
            jobs.read_file(self, path, partial(load_content, self._game, source), partial(self.take, source))

    def take(self, source: str, content: Content | None) -> None:
        if self.choices.findData(source) < 0:
            self.choices.addItem(Path(source).name, source)
        self.source, self.content = source, content
        self.choices.setCurrentIndex(self.choices.findData(source))
        self.changed.emit()

    def _browse(self) -> None:
        filters = f"{self._kind.noun.capitalize()}s (*{self._kind.suffix})"
        dialogs.choose_file(self, f"Open a {self._kind.noun}", filters, lambda path: self.load(str(path)))
