"""This page of the side panel lists the map's areas, topmost first, and then its pieces."""

from itertools import groupby
from typing import Any

from PySide6.QtCore import QAbstractListModel, QItemSelection, QItemSelectionModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QLayout, QListView, QSizePolicy, QWidget

from qtgames.games.hq.view import art
from qtgames.ui.common.widgets import Index, column, label
from qtgames_designer.hq.features import Region
from qtgames_designer.hq.scene import MapScene

_ROOT = QModelIndex()


class _Rows(QAbstractListModel):
    def __init__(self, scene: MapScene, parent: QWidget) -> None:
        super().__init__(parent)
        self._scene = scene
        self.keys: list[int] = []

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        item = self._scene.draft.items.get(self.keys[index.row()])
        if item and role == Qt.ItemDataRole.DisplayRole:
            west, south, east, north = item.bounds
            return f"{item.title} at {(west + east) / 2:.0f}, {(south + north) / 2:.0f}"
        if item and role == Qt.ItemDataRole.DecorationRole:
            styles = self._scene.layers.styles
            return QColor(styles[item.terrain].colour if isinstance(item, Region) else art.COLOURS[item.seat])
        return None


class OrderPage(QWidget):
    picked = Signal()

    def __init__(self, scene: MapScene, buttons: QLayout) -> None:
        super().__init__()
        self._scene, self._rows, self._is_following = scene, _Rows(scene, self), False
        self.list = QListView()
        self.list.setAccessibleName("Areas and pieces")
        self.list.setModel(self._rows)
        self.list.setUniformItemSizes(True)
        self.list.setIconSize(QSize(14, 14))
        self.list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.list.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.list.selectionModel().selectionChanged.connect(self._pick)
        self.setLayout(
            layout := column(label("An area covers those below it in this list.", "small"), self.list, buttons)
        )
        layout.setStretch(1, 1)
        scene.document.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible() or self._is_following:
            return
        self._is_following, rows, draft = True, self._rows, self._scene.draft
        keys = [*reversed(draft.regions), *sorted(draft.pieces, key=lambda key: draft.pieces[key].seat)]
        if keys != rows.keys:
            rows.beginResetModel()
            rows.keys = keys
            rows.endResetModel()
        chosen = [rows.index(place) for place, key in enumerate(keys) if key in self._scene.document.selection]
        selection = QItemSelection()
        for _, run in groupby(enumerate(chosen), key=lambda pair: pair[1].row() - pair[0]):
            indexes = [index for _, index in run]
            selection.select(indexes[0], indexes[-1])
        self.list.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if chosen:
            self.list.selectionModel().setCurrentIndex(chosen[0], QItemSelectionModel.SelectionFlag.NoUpdate)
        self.list.viewport().update()
        self._is_following = False

    def _pick(self) -> None:
        if not self._is_following:
            self._is_following = True
            self._scene.document.select(self._rows.keys[index.row()] for index in self.list.selectedIndexes())
            self._is_following = False
            self.picked.emit()
