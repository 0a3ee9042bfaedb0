"""The winning chances through a game are drawn under its timeline."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from qtgames.board import paint
from qtgames.board.theme import FORBIDDEN
from qtgames.players import analysis_text
from qtgames.players.analysis import Assessment
from qtgames.session.seat_state import GameInfo
from qtgames.ui.common.widgets import as_tooltip
from qtgames.ui.viewer.findings import NOTHING_FOUND
from qtgames.ui.viewer.timeline import Timeline

_HEIGHT, _MARGIN = 56, 6
_SNAP = 7


class ChanceGraph(QWidget):
    """Seat 0's lead rises above the middle, and seat 1's falls below. A bar on the edge shows where a win is proven."""

    sought = Signal(int)

    def __init__(self, info: GameInfo, colours: Sequence[str], timeline: Timeline) -> None:
        super().__init__()
        self._info, self._colours, self._timeline = info, colours, timeline
        self.findings = NOTHING_FOUND
        self.setFixedHeight(_HEIGHT)
        self.setAccessibleName("Winning chances")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.sought.emit(self._frame_near(event.position().x()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.sought.emit(self._timeline.frame_at(event.position().x()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            text = ""
            if found := self.findings.assessments.get(self._frame_near(event.x())):
                words = analysis_text.mistake if found.is_mistake else analysis_text.chances
                text = f"{found.frame:,}: {words(self._info, found)}"
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, x_of, middle = self._timeline.theme, self._timeline.x_of, _HEIGHT / 2
        left, right = x_of(0), x_of(self._timeline.maximum())
        # A long game has many frames to a pixel, and one of them is enough.
        shown = list({round(x_of(found.frame)): found for found in self.findings.assessments.values()}.values())
        curve = [self._point(found) for found in shown]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint.outlined(
                painter,
                paint.box(QRectF(left, 1, right - left, _HEIGHT - 2), 4),
                theme.pick(theme.hover, theme.line),
                theme.line,
                1,
            )
            if curve:
                area = paint.polygon([(left, middle), *curve, (curve[-1][0], middle)])
                for seat, colour in enumerate(self._colours):
                    painter.setClipRect(QRectF(0, seat * middle, self.width(), middle))
                    paint.fill(painter, area, colour)
                painter.setClipping(False)
            paint.stroke(painter, paint.line([(left, middle), (right, middle)]), paint.faded(theme.muted, 0.5), 1)
            if curve:
                paint.stroke(painter, paint.line(curve), theme.muted, 1.3)
            for found, after in pairwise(shown):
                if found.proven and after.proven and found.value == after.value:
                    paint.stroke(painter, paint.line([self._point(found), self._point(after)]), theme.accent, 4)
            now = x_of(self._timeline.value())
            paint.stroke(painter, paint.line([(now, 2), (now, _HEIGHT - 2)]), theme.accent, 1.5)
            for frame in self.findings.mistakes:
                dot = paint.circle(*self._point(self.findings.assessments[frame]), 4)
                paint.outlined(painter, dot, FORBIDDEN, "#ffffff", 1.5)

    def _point(self, found: Assessment) -> paint.Point:
        return self._timeline.x_of(found.frame), _MARGIN + (1 - found.value) * (_HEIGHT - 2 * _MARGIN)

    def _frame_near(self, x: float) -> int:
        """Returns the frame at `x`, or that of a mistake close by."""
        distances = {frame: abs(self._timeline.x_of(frame) - x) for frame in self.findings.mistakes}
        near = [frame for frame, distance in distances.items() if distance <= _SNAP]
        return min(near, key=distances.__getitem__, default=self._timeline.frame_at(x))
