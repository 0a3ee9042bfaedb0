"""A player box offers a person, a friend, the levels and the user's programs."""

from PySide6.QtWidgets import QComboBox

from qtgames.players import roster
from qtgames.players.levels import LEVELS
from qtgames.players.roster import Program
from qtgames.players.seating import FRIEND, PERSON
from qtgames.ui.setup.program_dialog import ProgramDialog

_ADD = "add"


class PlayerBox(QComboBox):
    def __init__(self, game: str, offers_friend: bool) -> None:
        super().__init__()
        self._game, self._offers_friend, self._chosen = game, offers_friend, PERSON
        self.setMaxVisibleItems(16)
        self.fill()
        self.activated.connect(self._add_if_wanted)
        self.currentIndexChanged.connect(lambda: setattr(self, "_chosen", self.player))

    @property
    def player(self) -> str:
        """Returns `PERSON`, `FRIEND`, a level or a program's key."""
        return self._chosen if self.currentData() in (_ADD, None) else str(self.currentData())

    @property
    def player_name(self) -> str:
        return self.itemText(self.findData(self.player)) if roster.is_program(self.player) else self.player.capitalize()

    def choose(self, player: str) -> None:
        self.setCurrentIndex(max(self.findData(player), 0))

    def fill(self) -> None:
        """Lists the programs that there are now."""
        chosen = self.player
        self.blockSignals(True)
        self.clear()
        self.addItem("Person", PERSON)
        if self._offers_friend:
            self.addItem("A friend, by link", FRIEND)
        for level in LEVELS:
            self.addItem(f"Computer: {level}", level)
        self.insertSeparator(self.count())
        for program in roster.programs(self._game):
            self.addItem(program.name, program.key)
        self.addItem("Add a program…", _ADD)
        self.setCurrentIndex(-1)
        self.blockSignals(False)
        self.choose(chosen)

    def showPopup(self) -> None:
        self.fill()
        super().showPopup()

    def _add_if_wanted(self) -> None:
        if self.currentData() == _ADD:
            self.choose(self._chosen)
            dialog = ProgramDialog(self, game=self._game)
            dialog.saved.connect(self._take)
            dialog.open()

    def _take(self, program: Program) -> None:
        self.fill()
        if self.findData(program.key) >= 0:
            self.choose(program.key)
