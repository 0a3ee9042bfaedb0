"""The problem list shows what is wrong with a draft while it is edited."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QWidget

from qtgames.board import marks, paint
from qtgames.board.sprites import drawing
from qtgames.board.theme import CHOSEN
from qtgames.files.problems import count
from qtgames.ui.common.widgets import column, label, set_role
from qtgames_designer.draft import DraftProblem
from qtgames_designer.editing.fields import icon_of

_ROW_HEIGHT, _MOST_HEIGHT = 42, 140


@drawing(paint.square(44))
def _caution(painter: QPainter) -> None:
    paint.outlined(painter, paint.polygon([(0, -16), (18, 16), (-18, 16)]), CHOSEN, CHOSEN, 5)
    paint.fill(painter, paint.lettering("!", 0, 4, 26), "#26221d")


class ProblemList(QWidget):
    culprits_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.problems: list[DraftProblem] = []
        self.heading = label("Checking…", "muted")
        self.list = QListWidget()
        self.list.setAccessibleName("Problems")
        self.list.setWordWrap(True)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.hide()
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        self.setLayout(column(self.heading, self.list, spacing=3))

    def show_problems(self, problems: list[DraftProblem]) -> None:
        obstacles = sum(finding.stops_play for finding in problems)
        if obstacles:
            self.heading.setText(f"{count(obstacles, 'problem')} to mend before play")
        else:
            self.heading.setText("Ready to play" + (f", with {count(len(problems), 'warning')}" if problems else ""))
        set_role(self.heading, "warning" if obstacles else "strong")
        self.list.setFixedHeight(min((len(problems) + 1) * _ROW_HEIGHT - 20, _MOST_HEIGHT))
        self.list.setVisible(bool(problems))
        if problems != self.problems:
            self.problems, icons = problems, (icon_of(_caution()), icon_of(marks.cross()))
            self.list.clear()
            for finding in problems:
                self.list.addItem(QListWidgetItem(icons[finding.stops_play], finding.text))

    def _choose(self, item: QListWidgetItem) -> None:
        self.culprits_wanted.emit(self.problems[self.list.row(item)].culprits)
