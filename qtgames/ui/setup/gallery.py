"""A gallery is a strip of a game's tile sets or maps, with thumbnails. The user's own come first."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QIcon, QImage, QKeyEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QApplication, QListView, QListWidget, QListWidgetItem

from qtgames import games
from qtgames.board.theme import LIGHT
from qtgames.export import thumbnails
from qtgames.files.problems import BadFile
from qtgames.files.saving import file_stamp
from qtgames.records.content import kind_of, locate, shipped_names
from qtgames.records.design_folders import own_designs
from qtgames.ui.common import settings
from qtgames.ui.common.task_queue import TaskQueue
from qtgames.ui.common.widgets import as_tooltip

_SOURCE = Qt.ItemDataRole.UserRole
_PICTURE = thumbnails.SIZE / 2
_HEAVY_BYTES = 60_000


class Gallery(QListWidget):
    chosen = Signal(str)
    """This gives a path, or `GAME:NAME`."""

    def __init__(self, game: str) -> None:
        super().__init__()
        self.game, self.tasks = game, TaskQueue(self)
        self.setAccessibleName(f"{games.about(game).title} {kind_of(game).noun}s")
        self.setProperty("role", "gallery")
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setWrapping(False)
        self.setIconSize(_PICTURE)
        self.setHorizontalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(self._cell.height() + 14)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.itemClicked.connect(self._choose)

    @property
    def sources(self) -> list[str]:
        return [self.item(row).data(_SOURCE) for row in range(self.count())]

    def fill(self) -> None:
        self.clear()
        for path in own_designs(self.game, settings.noted_designs(self.game)):
            self._add(str(path), path.stem)
        for name in shipped_names(self.game):
            self._add(f"{self.game}:{name}", name.replace("-", " ").title())

    def point_out(self, source: str) -> None:
        if source not in self.sources:
            self._add(source, Path(source).stem)
        self.setCurrentRow(self.sources.index(source))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentRow() >= 0:
            self._choose(self.currentItem())
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.count() and event.reason() != Qt.FocusReason.MouseFocusReason:
            self.setCurrentRow(max(self.currentRow(), 0))
            self.currentItem().setSelected(True)

    def wheelEvent(self, event: QWheelEvent) -> None:
        QApplication.sendEvent(self.horizontalScrollBar(), event)

    @property
    def _cell(self) -> QSize:
        return _PICTURE + QSize(22, self.fontMetrics().height() + 20)

    def _choose(self, item: QListWidgetItem) -> None:
        if self.isVisible():
            self.chosen.emit(item.data(_SOURCE))

    def _add(self, source: str, name: str) -> None:
        item = QListWidgetItem(_icon(games.art(self.game).card(LIGHT).image(thumbnails.SIZE, 8), 0.3), name)
        item.setData(_SOURCE, source)
        item.setSizeHint(self._cell)
        self.addItem(item)
        path = locate(source)
        if cached := thumbnails.cached_preview(path):
            self._show(source, cached)
        else:
            is_heavy = file_stamp(path)[0] > _HEAVY_BYTES
            work = partial(thumbnails.make_preview, self.game, path)
            self.tasks.add(source, work, partial(self._show, source), is_heavy)

    def _show(self, source: str, png: bytes | BadFile) -> None:
        if source not in self.sources:
            return
        item = self.item(self.sources.index(source))
        if isinstance(png, BadFile):
            item.setText(f"{Path(source).stem} (draft)")
            item.setToolTip(as_tooltip(f"{source}\nIt cannot be played yet: {png.problems[0].cause}."))
        else:
            image = QImage.fromData(png)
            item.setIcon(_icon(image))
            item.setText(" ".join(image.text("Title").split()) or item.text())
            item.setToolTip(as_tooltip(f"{item.text()}: {image.text('Description')}\n{source}"))


def _icon(image: QImage, opacity: float = 1) -> QIcon:
    if opacity < 1:
        mask = QImage(image.size(), QImage.Format.Format_Grayscale8)
        mask.fill(round(255 * opacity))
        image.setAlphaChannel(mask)
    icon = QIcon(pixmap := QPixmap.fromImage(image))
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # Or Qt would tint it.
    return icon
