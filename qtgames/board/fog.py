"""Fog is a sheet of colour with soft-edged holes in it."""

from collections.abc import Sequence
from functools import cached_property

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from qtgames.board import paint
from qtgames.board.sprites import drawing

_BLOCKY = 6
_SMOOTHLY = (Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)


class Fog:
    def __init__(self, rect: QRectF, colour: str, holes: Sequence[QPainterPath], softness: float) -> None:
        self.rect, self.colour, self.holes, self.softness = rect, colour, holes, softness

    @cached_property
    def image(self) -> QImage:
        """The fog is drawn small and then stretched, which makes its edges soft."""
        rect = self.rect
        width, height = (max(round(side / self.softness), 2) for side in (rect.width(), rect.height()))
        image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(QColor(self.colour))
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
            painter.scale(width / rect.width(), height / rect.height())
            painter.translate(-rect.topLeft())
            for hole in self.holes:
                paint.fill(painter, hole, "#000000")
        return image.scaled(image.size() * 0.6, *_SMOOTHLY).scaled(image.size() * 2.5, *_SMOOTHLY)


@drawing(lambda sheet: sheet.rect, reusable=False)
def fog_sheet(painter: QPainter, sheet: Fog) -> None:
    if hasattr(painter, "fog_sheet"):  # The SVG painter has a way of its own.
        painter.fog_sheet(sheet.rect, sheet.colour, sheet.holes, sheet.softness)
    else:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        # Smoothing is costly, and shows only close up.
        is_close = paint.magnification(painter) * sheet.rect.width() > _BLOCKY * sheet.image.width()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, is_close)
        painter.drawImage(sheet.rect, sheet.image)
