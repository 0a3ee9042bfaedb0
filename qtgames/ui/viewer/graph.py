"""A graph lies under the timeline and shares its scale. A click on it goes to that frame."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from qtgames.board import paint
from qtgames.session.seat_state import GameInfo
from qtgames.ui.common.widgets import as_tooltip
from qtgames.ui.viewer.findings import NOTHING_FOUND
from qtgames.ui.viewer.timeline import Timeline

_MARGIN = 6
_COMPACT_HEIGHT = 34


class Graph(QWidget):
    sought = Signal(int)

    def __init__(self, info: GameInfo, colours: Sequence[str], timeline: Timeline, height: int) -> None:
        super().__init__()
        self.info, self.colours, self.timeline = info, colours, timeline
        self.findings = NOTHING_FOUND
        self._usual_height = height
        self.set_compact(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def set_compact(self, is_compact: bool) -> None:
        self.setFixedHeight(_COMPACT_HEIGHT if is_compact else self._usual_height)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def words_at(self, frame: int) -> str:
        raise NotImplementedError

    def frame_near(self, x: float, y: float) -> int:
        return self.frame_at(x)

    def frame_at(self, x: float) -> int:
        return min(max(self.timeline.frame_at(x), 0), self.timeline.maximum())

    def point(self, frame: int, share: float) -> paint.Point:
        return self.timeline.x_of(frame), _MARGIN + (1 - share) * (self.height() - 2 * _MARGIN)

    def curve(self, shares: Sequence[float]) -> list[paint.Point]:
        """A long game has many frames to a pixel, and one of them is enough."""
        frames = range(0, len(shares), max(len(shares) // self.width(), 1))
        return [self.point(frame, shares[frame]) for frame in (*frames, len(shares) - 1)] if shares else []

    def draw_cursor(self, painter: QPainter) -> None:
        x = self.timeline.x_of(self.timeline.value())
        paint.stroke(painter, paint.line([(x, 2), (x, self.height() - 2)]), self.timeline.theme.accent, 1.5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.sought.emit(self.frame_near(event.position().x(), event.position().y()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.sought.emit(self.frame_at(event.position().x()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            words = self.words_at(frame := self.frame_near(event.x(), event.y()))
            QToolTip.showText(event.globalPos(), as_tooltip(words and f"{frame:,}: {words}"), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, now = self.timeline.theme, self.timeline.value()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ground = paint.box(self._band(0, self.timeline.maximum()), 4)
            paint.outlined(painter, ground, theme.pick(theme.hover, theme.line), theme.line, 1)
            if point := self.findings.turning_point_at(now):
                paint.fill(painter, paint.box(self._band(point.start, point.last)), paint.faded(theme.accent, 0.2))
            self.draw_cursor(painter)
            self.draw(painter)

    def _band(self, first: int, last: int) -> QRectF:
        left, right = self.timeline.x_of(first), self.timeline.x_of(last)
        return QRectF(left, 1, right - left, self.height() - 2)
