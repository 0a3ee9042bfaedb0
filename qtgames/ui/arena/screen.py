"""The arena screen lists the user's programs beside their tournaments."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QPaintEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QPushButton, QWidget

from qtgames import games
from qtgames.arena import archive
from qtgames.arena.plan import FILE_NAME
from qtgames.files.problems import BadFile
from qtgames.players import roster
from qtgames.players.bots.command import PREFIX
from qtgames.ui.common import dialogs
from qtgames.ui.common.actions import SEPARATOR, Entry, Menus, Submenu, action, fill_menu
from qtgames.ui.common.screen import Screen
from qtgames.ui.common.widgets import STRETCH, Part, column, control, holder, label, paint_placeholder, row
from qtgames.ui.setup.program_dialog import ProgramDialog

_MOST_LISTED = 100


class _List(QListWidget):
    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__()
        self.placeholder = placeholder
        self.setAccessibleName(name)
        self.setProperty("role", "roomy")
        self.setWordWrap(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_lines(self, lines: list[str], chosen: int = 0) -> None:
        self.clear()
        for line in lines:
            self.addItem(QListWidgetItem(line))
        self.setCurrentRow(min(chosen, len(lines) - 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.count():
            paint_placeholder(self, self.placeholder)


class ArenaScreen(Screen):
    setup_wanted = Signal(str)
    tournament_chosen = Signal(object)
    """The signal carries the tournament's folder."""
    title = "Arena"

    def __init__(self) -> None:
        super().__init__()
        self.programs = _List("Programs", "Add a bot that you or someone else has written,\nor start a new one.")
        self.tournaments = _List("Tournaments", "Pit levels and programs against each other,\nand see their ratings.")
        self._add = action(self, "&Add a program…", partial(self._edit, None))
        self._change = action(self, "&Edit or test…", lambda: self._edit(self._programs[self.programs.currentRow()]))
        self._remove = action(self, "&Remove", self._ask_to_remove)
        self._new = [action(self, games.about(it).title, partial(self.setup_wanted.emit, it)) for it in games.NAMES]
        self._open = action(
            self, "&Open", lambda: self.tournament_chosen.emit(self._paths[self.tournaments.currentRow()])
        )
        self._browse = action(self, "Open a &file…", self._choose_file)
        self._delete = action(self, "&Delete", self._ask_to_delete)
        self.programs.itemActivated.connect(self._change.trigger)
        self.tournaments.itemActivated.connect(self._open.trigger)
        self._build()

    def menus(self) -> Menus:
        tournaments: list[Entry] = [Submenu("&New tournament", self._new), self._open, self._browse, self._delete]
        return {"&Tools": [self._add, self._change, self._remove, SEPARATOR, *tournaments]}

    def enter(self) -> None:
        self._list_programs()
        self._list_tournaments()
        self.programs.setFocus()

    def _build(self) -> None:
        def buttons(first: QWidget, *rest: QAction) -> Part:
            return row(first, STRETCH, *map(control, rest))

        new = QPushButton("New tournament", autoDefault=True)
        new.setProperty("role", "primary")
        new.setMenu(menu := QMenu(new))
        fill_menu(menu, self._new)
        self._note = label(role="muted", wrap=True)
        programs = (self._note, self.programs, buttons(control(self._add, "primary"), self._change, self._remove))
        about = label("Each is kept with all its games, and can be paused and resumed.", "muted", wrap=True)
        tournaments = (about, self.tournaments, buttons(new, self._open, self._browse, self._delete))
        cards = row(spacing=14)
        for title, parts in (("Programs", programs), ("Tournaments", tournaments)):
            cards.addWidget(holder(column(label(title, "heading"), *parts, spacing=8, margin=14), "card"), 1)
        self.setLayout(column(self.top_row("Arena"), cards, spacing=14, margin=20))

    def _list_programs(self, chosen: roster.Program | None = None) -> None:
        self._programs = roster.programs()
        lines = [
            f"{it.name} · {games.about(it.game).title if it.game in games.NAMES else 'all games'}\n"
            + it.command.text.removeprefix(PREFIX)
            for it in self._programs
        ]
        self.programs.show_lines(lines, self._programs.index(chosen) if chosen in self._programs else 0)
        self._note.setText(str(roster.read_error() or "They can be chosen as players wherever a level can."))
        for each in (self._change, self._remove):
            each.setEnabled(bool(lines))

    def _list_tournaments(self) -> None:
        self._paths = archive.paths()[:_MOST_LISTED]
        self.tournaments.show_lines([archive.describe(path) for path in self._paths])
        for each in (self._open, self._delete):
            each.setEnabled(bool(self._paths))

    def _edit(self, program: roster.Program | None) -> None:
        dialog = ProgramDialog(self, program)
        dialog.saved.connect(self._list_programs)
        dialog.open()

    def _choose_file(self) -> None:
        def take(file: Path) -> None:
            self.tournament_chosen.emit(file.parent)

        dialogs.choose_file(self, "Open a tournament", f"Tournaments ({FILE_NAME})", take)

    def _ask_to_remove(self) -> None:
        program = self._programs[self.programs.currentRow()]
        text = f"Remove {program.name} from the list? Its files stay where they are."
        dialogs.ask(
            self, "Remove the program", text, "Remove", partial(self._attempt, partial(roster.remove, program.key))
        )

    def _ask_to_delete(self) -> None:
        path = self._paths[self.tournaments.currentRow()]
        text = f"Delete this tournament and all its games?\n\n{archive.describe(path)}"
        dialogs.ask(
            self, "Delete the tournament", text, "Delete", partial(self._attempt, partial(archive.delete, path))
        )

    def _attempt(self, change: Callable[[], None]) -> None:
        try:
            change()
        except BadFile as error:
            dialogs.show_error(self, error, "Nothing was changed")
        self.enter()
