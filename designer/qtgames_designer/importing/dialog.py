"""The import dialog previews the map that a file would give, beside the report, before the user accepts it."""

from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QDialog, QPlainTextEdit, QWidget

from qtgames.board.theme import LIGHT
from qtgames.export.frames import content_frame, start_qt
from qtgames.export.stills import encode_png
from qtgames.games.hq.content.tables import kind_title
from qtgames.ui.common import dialogs, slow_work
from qtgames.ui.common.widgets import STRETCH, button, column, label, row
from qtgames_designer.editing.document import Document
from qtgames_designer.editing.fields import ChoiceField
from qtgames_designer.hq.draft import MapDraft
from qtgames_designer.importing.conversion import Conversion, ImportOptions, convert
from qtgames_designer.importing.placing import USUAL_SIZE

_PICTURE_POINTS = 450
_DEFAULT_TERRAIN = "forest"


class Preview(NamedTuple):
    options: ImportOptions
    conversion: Conversion
    png: bytes


def choose_source(parent: QWidget, effect: Callable[[Path], object]) -> None:
    dialogs.choose_file(parent, "Import a map", "Tiled maps and GeoJSON (*.tmx *.tmj *.json *.geojson *.xml)", effect)


def import_into(parent: QWidget, document: Document[MapDraft]) -> None:
    def take(draft: MapDraft) -> None:
        document.apply("import", draft, draft.items.keys() - document.draft.items.keys())

    choose_source(parent, lambda path: propose(parent, path, take, document.draft))


def propose(parent: QWidget, path: Path, take: Callable[[MapDraft], object], onto: MapDraft | None = None) -> None:
    _load_preview(parent, path, None, onto, lambda preview: ImportDialog(parent, path, onto, preview, take).open())


def _load_preview(
    parent: QWidget, path: Path, options: ImportOptions | None, onto: MapDraft | None, show: Callable[[Preview], object]
) -> None:
    work = partial(_make_preview, path, options, onto)
    slow_work.run(parent, f"Reading {path.name}…", work, show, is_slow=True, failure="The file cannot be imported")


def _make_preview(path: Path, options: ImportOptions | None, onto: MapDraft | None) -> Preview:
    """Converts and draws the file. Before any options are chosen, a file that names no terrain is shown as forest."""
    conversion = convert(path, options or ImportOptions(), onto)
    if options is None and conversion.report.nameless and not conversion.report.areas:
        return _make_preview(path, ImportOptions(_DEFAULT_TERRAIN), onto)
    start_qt()
    frame = content_frame(MapDraft.game, conversion.draft.compiled(), LIGHT)
    image = frame.picture.image(frame.size(2 * _PICTURE_POINTS), corner_radius=10)
    return Preview(options or ImportOptions(), conversion, encode_png(image))


class ImportDialog(QDialog):
    def __init__(
        self, parent: QWidget, path: Path, onto: MapDraft | None, preview: Preview, take: Callable[[MapDraft], object]
    ) -> None:
        super().__init__(parent)
        self._path, self._onto = path, onto
        self.setWindowTitle(f"Import {path.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        draft, report = preview.conversion
        self.picture, self.report = label(), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.picture.setFixedWidth(_PICTURE_POINTS)
        self.picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.report.setAccessibleName("What was taken and left out")
        self.fallback = ChoiceField("Areas that name no terrain", lambda name: self._retry(terrain=name))
        self.fallback.offer(
            [(None, "Leave them out", None), *((it, kind_title(it), None) for it in draft.map_header.terrains)]
        )
        self.fallback.setMinimumContentsLength(11)
        self.resizes = QCheckBox(f"Fit it to the usual {USUAL_SIZE[0]}×{USUAL_SIZE[1]}")
        self.resizes.clicked.connect(lambda checked: self._retry(size=USUAL_SIZE if checked else None))
        side = column(self.report)
        if report.nameless:
            side.addLayout(row(label(self.fallback.accessibleName()), self.fallback, STRETCH))
        if onto is None and draft.size != USUAL_SIZE:
            side.addWidget(self.resizes)
        accept = button("Import", self.accept, "primary")
        buttons = row(STRETCH, button("Cancel", self.reject), accept)
        self.setLayout(column(row(self.picture, side, spacing=12), buttons, spacing=10, margin=12))
        self.accepted.connect(lambda: take(self._draft))
        self._show(preview)
        accept.setFocus()
        self.resize(880, 400)

    def _retry(self, **changes: Hashable) -> None:
        options = self._options._replace(**changes)  # type: ignore[arg-type]
        self._show_options()  # The old options must show if the task is cancelled.
        _load_preview(self, self._path, options, self._onto, self._show)

    def _show(self, preview: Preview) -> None:
        self._options, (self._draft, report), png = preview
        pixmap = QPixmap()
        pixmap.loadFromData(png)
        pixmap.setDevicePixelRatio(2)
        self.picture.setPixmap(pixmap)
        self.report.setPlainText("\n\n".join(report.lines()))
        self._show_options()

    def _show_options(self) -> None:
        self.fallback.show_value(self._options.terrain)
        self.resizes.setChecked(self._options.size is not None)
