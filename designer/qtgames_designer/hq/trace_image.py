"""The user may trace over a picture. It is not part of the map, but the settings remember it for the map's file."""

import os
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QImageReader
from PySide6.QtWidgets import QWidget

from qtgames.engine.game import Json
from qtgames.files.problems import BadFile
from qtgames.ui.common import dialogs, settings
from qtgames.ui.common.actions import action
from qtgames.ui.common.widgets import column, control, holder, label, row
from qtgames_designer.editing.fields import slider
from qtgames_designer.hq.overlay import HashableImage
from qtgames_designer.hq.scene import MapScene

_LARGEST = QSize(3000, 3000)
_SETTING, _REMEMBERED = "hq/tracings", 30


def read_picture(path: Path) -> QImage:
    """Raises BadFile."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    if reader.size().boundedTo(_LARGEST) != reader.size():
        reader.setScaledSize(reader.size().scaled(_LARGEST, Qt.AspectRatioMode.KeepAspectRatio))
    if (image := reader.read()).isNull():
        raise BadFile.because(f"cannot be read as a picture: {reader.errorString().lower()}").in_file(path)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


class TraceImagePanel(QWidget):
    def __init__(self, scene: MapScene) -> None:
        super().__init__()
        self._scene = scene
        self._picture: Path | None = None
        self.choose = action(self, "Trace over a &picture…", self._browse)
        self.remove = action(self, "Remove the picture", lambda: self.show_picture(None))
        self.opacity = slider("The picture’s opacity", 10, self._refresh)
        self._controls = holder(row(label("Picture", "muted"), self.opacity, control(self.remove, "quiet", "Remove")))
        self.setLayout(column(control(self.choose), self._controls))
        self._refresh()
        known = settings.recall(_SETTING, Json()).get(str(scene.document.path))
        if isinstance(known, str) and os.path.isfile(known):  # noqa: PTH113 (it never raises)
            self.show_picture(Path(known))

    def show_picture(self, path: Path | None) -> None:
        try:
            self._scene.settings.trace_image = HashableImage(read_picture(path)) if path else None
        except BadFile as error:
            dialogs.show_error(self, error)
            return
        self._picture = path
        self.remember()
        self._refresh()

    def remember(self) -> None:
        if file := self._scene.document.path:
            others = [pair for pair in settings.recall(_SETTING, Json()).items() if pair[0] != str(file)]
            own = [(str(file), str(self._picture))] if self._picture else []
            settings.remember(_SETTING, dict([*others[-_REMEMBERED:], *own]))

    def _browse(self) -> None:
        endings = " ".join(f"*.{bytes(name.data()).decode()}" for name in QImageReader.supportedImageFormats())
        dialogs.choose_file(self, "Choose a picture to trace over", f"Pictures ({endings})", self.show_picture)

    def _refresh(self) -> None:
        settings = self._scene.settings
        settings.trace_opacity = self.opacity.value() / self.opacity.maximum()
        self.remove.setEnabled(settings.trace_image is not None)
        self._controls.setVisible(settings.trace_image is not None)
        self._scene.redraw(glide=False)
