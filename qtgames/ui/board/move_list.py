"""The moves so far, in a column for each seat."""

from collections.abc import Set
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from qtgames.engine.game import SEATS
from qtgames.records.history import History
from qtgames.ui.common.widgets import Index, paint_placeholder

_ROOT = QModelIndex()
_SECRET, _MISTAKE = "?", "??"
_TEXT = Qt.ItemDataRole.DisplayRole.value


class _Moves(QAbstractTableModel):
    def __init__(self, history: History) -> None:
        super().__init__()
        self._history = history
        self._together = history.game.about.simultaneous
        self.length = 0
        self.viewer: int | None = None
        self.mistakes: Set[tuple[int, int | None]] = set()

    def frame_at(self, index: Index) -> int:
        """The frame that a cell's move leads to."""
        return index.row() + 1 if self._together else 2 * index.row() + index.column() + 1

    def cell_of(self, frame: int) -> QModelIndex:
        return self.index(frame - 1, self.viewer or 0) if self._together else self.index(*divmod(frame - 1, 2))

    def resize(self, length: int) -> None:
        old, new = self._rows_for(self.length), self._rows_for(length)
        if new > old:
            self.beginInsertRows(_ROOT, old, new - 1)
        elif new < old:
            self.beginRemoveRows(_ROOT, new, old - 1)
        self.length = length
        if new != old:
            (self.endInsertRows if new > old else self.endRemoveRows)()

    def _rows_for(self, length: int) -> int:
        return length if self._together else (length + 1) // 2

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._rows_for(self.length)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> Any:
        """A row is numbered by its first frame, as the viewer and the commands count."""
        return (section + 1 if self._together else 2 * section + 1) if role == _TEXT else None

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(SEATS)

    def data(self, index: Index, role: int = _TEXT) -> Any:
        if role != _TEXT or (frame := self.frame_at(index)) > min(self.length, len(self._history.moves)):
            return None
        moves = self._history.moves[frame - 1]
        if self._together and self.viewer not in (None, index.column()):
            return _SECRET
        move = moves[index.column() if self._together else 0]
        return f"{move} {_MISTAKE}" if (frame, index.column()) in self.mistakes else move


class _Numbers(QHeaderView):
    def sizeHint(self) -> QSize:
        """From the last row alone. Qt would measure two hundred after every move."""
        return self.sectionSizeFromContents(max(self.count() - 1, 0))


class MoveList(QTableView):
    frame_chosen = Signal(int)

    def __init__(self, history: History) -> None:
        super().__init__()
        self._history, self._moves = history, _Moves(history)
        self.setVerticalHeader(numbers := _Numbers(Qt.Orientation.Vertical))
        self.setModel(self._moves)
        self.setAccessibleName("Moves")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setMinimumHeight(52)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        if history.game.about.simultaneous:
            self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        numbers.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        numbers.setDefaultSectionSize(self.fontMetrics().height() + 7)
        numbers.setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        numbers.setMinimumWidth(36)
        self.clicked.connect(lambda index: self.frame_chosen.emit(self._moves.frame_at(index)))

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._moves.length:
            paint_placeholder(self, "No moves yet")

    def show_frame(self, frame: int, viewer: int | None) -> None:
        """In a simultaneous game, a seat is shown only its own moves."""
        self.catch_up()
        if viewer != self._moves.viewer:
            self._moves.viewer = viewer
            self.viewport().update()
        self.setCurrentIndex(self._moves.cell_of(frame))
        self.scrollTo(self._moves.cell_of(max(frame, 1)))

    def mark_mistakes(self, mistakes: Set[tuple[int, int | None]]) -> None:
        """Each by the frame that it leads to, and its seat."""
        self._moves.mistakes = mistakes
        self.viewport().update()

    def catch_up(self) -> None:
        """With the history's length."""
        if self._moves.length != len(self._history.moves):
            self._moves.resize(len(self._history.moves))
            self.updateGeometries()
            self.viewport().update()
