"""The library screen lists every kept game, with filters."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QComboBox, QLineEdit

from qtgames import games
from qtgames.board.theme import Theme
from qtgames.files.problems import BadFile, count
from qtgames.records.library import Entry
from qtgames.ui.common import dialogs
from qtgames.ui.common.actions import Menus, action
from qtgames.ui.common.screen import Screen, page
from qtgames.ui.common.widgets import STRETCH, column, control, label, row
from qtgames.ui.library.entry_text import describe
from qtgames.ui.library.game_list import GameList
from qtgames.ui.library.model import LibraryModel

_RESULTS: dict[str, Callable[[Entry], bool]] = {
    "Any result": lambda entry: True,
    "Won by the first seat": lambda entry: entry.summary.winner == 0,
    "Won by the second seat": lambda entry: entry.summary.winner == 1,
    "Drawn": lambda entry: bool(entry.summary.reason) and entry.summary.winner is None,
    "Not finished": lambda entry: not entry.summary.reason,
}


class LibraryScreen(Screen):
    entry_chosen = Signal(object)
    title = "Library"
    lists_games = True

    def __init__(self, library_model: LibraryModel, theme: Theme) -> None:
        super().__init__()
        self._library_model = library_model
        self.list = GameList("Games", library_model, theme, "")
        self.search = QLineEdit(placeholderText="Filter by player, result or date", clearButtonEnabled=True)
        self.game_filter, self.result_filter = QComboBox(), QComboBox()
        self.game_filter.addItem("All games", "")
        for game in games.NAMES:
            self.game_filter.addItem(games.about(game).title, game)
        self.result_filter.addItems(list(_RESULTS))
        for widget, name in ((self.search, "Filter"), (self.game_filter, "Game"), (self.result_filter, "Result")):
            widget.setAccessibleName(name)
        self.tally = label(role="muted")
        self.open = action(self, "Open the &game", lambda: self.list.choose(self.list.currentIndex()))
        self.delete = action(self, "&Delete the game…", self._ask_to_delete, QKeySequence.StandardKey.Delete)
        self._find = action(self, "&Filter", self.search.setFocus, QKeySequence.StandardKey.Find)

        top = self.top_row(self.title)
        bottom = row(self.tally, STRETCH, control(self.delete, text="Delete…"), control(self.open, "primary", "Open"))
        filters = row(self.search, self.game_filter, self.result_filter)
        self.setLayout(column(page(column(top, filters, self.list, bottom, spacing=10, margin=16), 900)))

        self.list.chosen.connect(self.entry_chosen)
        self.list.selectionModel().currentChanged.connect(self._enable_actions)
        self.search.returnPressed.connect(self.list.setFocus)
        for signal in (self.search.textChanged, self.game_filter.currentIndexChanged, library_model.changed):
            signal.connect(self._filter)
        self.result_filter.currentIndexChanged.connect(self._filter)

    def menus(self) -> Menus:
        return {"&Game": [self.open, self.delete, self._find]}

    def set_theme(self, theme: Theme) -> None:
        self.list.theme = theme

    def enter(self) -> None:
        self._library_model.refresh()
        self._filter()
        self.list.setFocus()

    def _filter(self) -> None:
        everything, unread = self._library_model.entries, self._library_model.unread
        game, has_result = self.game_filter.currentData(), _RESULTS[self.result_filter.currentText()]
        entries = list(filter(has_result, self._library_model.matching(self.search.text())))
        if game:
            entries = [entry for entry in entries if entry.summary.game == game]
        self.list.when_empty = "No game matches" if everything else "Every game that you play is kept here"
        self.list.show_entries(entries)
        if entries and self.list.current is None:
            self.list.setCurrentIndex(self.list.model().index(0, 0))
        shown = "" if len(entries) == len(everything) else f"{len(entries):,} of "
        self.tally.setText(
            shown + count(len(everything), "game") + (f", and reading {unread:,} more…" if unread else "")
        )
        self._enable_actions()

    def _enable_actions(self) -> None:
        for each in (self.open, self.delete):
            each.setEnabled(self.list.current is not None)

    def _ask_to_delete(self) -> None:
        if entry := self.list.current:
            question = "Delete this game for good?\n\n" + "\n".join(describe(entry))
            dialogs.ask(self, "Delete", question, "Delete", lambda: self._delete(entry))

    def _delete(self, entry: Entry) -> None:
        try:
            self._library_model.library.delete(entry.path)
        except BadFile as error:
            dialogs.show_error(self, error, "The game was not deleted")
        self._library_model.refresh()
