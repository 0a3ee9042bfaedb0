"""This dialog adds or changes a program, and tests it."""

import os
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from qtgames import games
from qtgames.files.problems import BadFile, CannotStart
from qtgames.players import roster
from qtgames.players.bot_check import CheckResult, check_bot
from qtgames.players.bots.command import PREFIX, Command
from qtgames.players.bots.template import write_template
from qtgames.players.roster import Program
from qtgames.players.seating import LONGEST_PLAYER_NAME
from qtgames.ui.common import dialogs, slow_work
from qtgames.ui.common.widgets import STRETCH, button, column, label, resize_within_screen, row, set_role

_WARNING = "A program runs with your own rights, and can read and change your files. Add only one that you trust."
_LOG_SHOWN = 6000


class ProgramDialog(QDialog):
    saved = Signal(object)

    def __init__(self, parent: QWidget, program: Program | None = None, game: str | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Edit the program" if program else "Add a program")
        self._key = program.key if program else roster.new_key()
        self.command = QLineEdit(placeholderText="A Python file, or a command such as: node bot.js")
        self.folder = QLineEdit(placeholderText="Optional")
        self.name = QLineEdit(maxLength=LONGEST_PLAYER_NAME, placeholderText="As it is shown in games")
        self.game = QComboBox()
        self.game.addItem("All four games", None)
        for each in games.NAMES:
            self.game.addItem(games.about(each).title, each)
        self.game.setCurrentIndex(max(self.game.findData(program.game if program else game), 0))
        self.verdict = label("Test plays a few moves in each seat, and says what goes wrong.", "muted", wrap=True)
        self.report = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.report.setProperty("role", "log")
        self.report.setAccessibleName("What the test found")
        self._build("Save" if program else "Add")
        if program:
            self._show(program.command)
            self.name.setText(program.name)

    def _build(self, verb: str) -> None:
        form = QFormLayout()
        fields = {"Runs": self.command, "In the folder": self.folder, "Name": self.name, "Plays": self.game}
        browse, new = button("Choose a file…", self._browse), button("New Python bot…", self._start_anew)
        new.setToolTip("Write a short bot that works, to start from")
        for text, field in fields.items():
            field.setAccessibleName(text)
            form.addRow(text, field)
        form.insertRow(1, "", row(browse, new, STRETCH))
        test, save = button("Test", self._test), button(verb, self._save, "primary")
        buttons = row(test, STRETCH, button("Cancel", self.reject), save)
        layout = column(form, label(_WARNING, wrap=True), self.verdict, self.report, buttons, spacing=10)
        layout.setContentsMargins(16, 16, 16, 16)
        self.setLayout(layout)
        save.setDefault(True)
        for before, after in pairwise((self.command, browse, new, self.folder)):
            self.setTabOrder(before, after)
        resize_within_screen(self, QSize(700, 480))

    def _entered(self) -> Command | None:
        """Returns None if the command could not be started, and then the verdict says why."""
        text, folder = self.command.text().strip(), os.path.expanduser(self.folder.text().strip())  # noqa: PTH111
        if not text:
            self._say("Choose a file, or type the command that starts the program.", is_bad=True)
            return None
        if text[0] in "'\"" and text[0] == text[-1] and text[0] not in text[1:-1]:  # As a file manager copies a path.
            text = text[1:-1].strip() or text
        command = Command.typed(text, folder)
        try:
            command.check()
        except CannotStart as error:
            self._say(str(error), is_bad=True)
            return None
        return command

    def _show(self, command: Command) -> None:
        self.command.setText(command.text.removeprefix(PREFIX))
        self.folder.setText(command.folder)

    def _say(self, text: str, is_bad: bool) -> None:
        self.verdict.setText(text)
        set_role(self.verdict, "warning" if is_bad else "strong")
        self.report.clear()

    def _browse(self) -> None:
        dialogs.choose_file(self, "Choose a program", "Python files (*.py)", self._take_file)

    def _take_file(self, file: Path) -> None:
        self._show(Command.for_file(file))
        self.name.setText(self.name.text() or file.stem)

    def _start_anew(self) -> None:
        if game := self.game.currentData():
            dialogs.choose_target(self, "New bot", f"my_{game}_bot.py", "Python file", partial(self._write, game))
        else:
            self._say("First choose the game that the new bot plays.", is_bad=True)
            self.game.setFocus()

    def _write(self, game: str, file: Path) -> None:
        try:
            write_template(game, file)
        except BadFile as error:
            self._say(str(error), is_bad=True)
        else:
            self._take_file(file)
            self._say("The bot is written, and plays as it is. Change it in any text editor.", is_bad=False)

    def _test(self) -> None:
        if command := self._entered():
            names = [self.game.currentData()] if self.game.currentData() else games.NAMES
            slow_work.run(self, "Testing the program…", partial(check_bot, command, names), self._tell, is_slow=True)

    def _tell(self, findings: Sequence[CheckResult]) -> None:
        failures = [finding for finding in findings if not finding.works]
        self._say(failures[0].words if failures else "It works.", is_bad=bool(failures))
        if failures and len(findings) - len(failures) == 1:
            self.game.setCurrentIndex(1 + next(place for place, finding in enumerate(findings) if finding.works))
            self._say(f"It works in {self.game.currentText()} alone, so it is set to play that.", is_bad=False)
            self.report.setPlainText("\n".join(finding.words for finding in findings))
            return
        lines = [finding.words for finding in findings if finding not in failures[:1]]
        if log := (failures or findings)[0].log.strip()[-_LOG_SHOWN:]:
            lines += [""] * bool(lines) + ["Its log:", log]
        self.report.setPlainText("\n".join(lines))

    def _save(self) -> None:
        if command := self._entered():
            name = self.name.text().strip() or Path(command.words()[-1]).stem[:LONGEST_PLAYER_NAME] or "Program"
            program = Program(self._key, name, command, self.game.currentData())
            try:
                roster.save(program)
            except BadFile as error:
                self._say(str(error), is_bad=True)
            else:
                self.saved.emit(program)
                self.accept()
