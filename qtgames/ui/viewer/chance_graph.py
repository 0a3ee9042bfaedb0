"""The winning chances through a game are drawn under its timeline."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from qtgames.board import paint
from qtgames.board.theme import FORBIDDEN
from qtgames.engine.report import TurningPoint
from qtgames.session.seat_state import GameInfo
from qtgames.ui.viewer.graph import Graph
from qtgames.ui.viewer.timeline import Timeline

_HEIGHT = 56
_SNAP = 7
_TAG_HEIGHT = 14


class ChanceGraph(Graph):
    """Seat 0's lead rises above the middle, and seat 1's falls below. A bar on the edge shows where a win is proven.

    A turning point is a numbered tag as long as its stretch, on the edge of the seat that it went against.
    """

    def __init__(self, info: GameInfo, colours: Sequence[str], timeline: Timeline) -> None:
        super().__init__(info, colours, timeline, _HEIGHT)
        self.setAccessibleName("Winning chances")

    def words_at(self, frame: int) -> str:
        if frame in self.findings.mistakes:
            return self.findings.mistake_in_words(self.info, frame)
        point = self.findings.turning_point_at(frame)
        return point.sentence if point and point.start == frame else self.findings.chances_in_words(self.info, frame)

    def frame_near(self, x: float, y: float) -> int:
        """Returns the frame at `x`, or that of a mistake close by, or the start of a turning point's tag."""
        distances = {frame: abs(self.timeline.x_of(frame) - x) for frame in self.findings.mistakes}
        near = [frame for frame, distance in distances.items() if distance <= _SNAP]
        tagged = [point.start for _, point, tag in self._tags() if tag.contains(x, y)]
        return tagged[-1] if tagged else min(near, key=distances.__getitem__, default=self.frame_at(x))

    def draw(self, painter: QPainter) -> None:
        theme, findings, middle = self.timeline.theme, self.findings, self.height() / 2
        left, right = self.timeline.x_of(0), self.timeline.x_of(self.timeline.maximum())
        chances = findings.chances
        if curve := self.curve(chances):
            area = paint.polygon([(left, middle), *curve, (curve[-1][0], middle)])
            for seat, colour in enumerate(self.colours):
                painter.setClipRect(QRectF(0, seat * middle, self.width(), middle))
                paint.fill(painter, area, colour)
            painter.setClipping(False)
            paint.stroke(painter, paint.line(curve), theme.muted, 1.3)
        paint.stroke(painter, paint.line([(left, middle), (right, middle)]), paint.faded(theme.muted, 0.5), 1)
        for found, after in pairwise(findings.assessments.values()):
            if found.proven and after.proven and found.value == after.value:
                ends = [self.point(found.frame, found.value), self.point(after.frame, after.value)]
                paint.stroke(painter, paint.line(ends), theme.accent, 4)
        self.draw_cursor(painter)  # The areas have covered it.
        self._draw_tags(painter)
        for frame in findings.mistakes:
            paint.outlined(painter, paint.circle(*self.point(frame, chances[frame]), 4), FORBIDDEN, "#ffffff", 1.5)

    def _draw_tags(self, painter: QPainter) -> None:
        theme, tags, radius = self.timeline.theme, self._tags(), _TAG_HEIGHT / 2
        current = self.findings.turning_point_at(self.timeline.value())
        for number, _, tag in tags:
            y = tag.center().y() + (2 if number % 2 else -2)  # Stretches that overlap can then be told apart.
            paint.stroke(painter, paint.line([(tag.left() + radius, y), (tag.right() - 1, y)]), theme.text, 2)
        for number, point, tag in tags:
            x, y = tag.left() + radius, tag.center().y()
            ground, ink = (theme.accent, theme.on_accent) if point == current else (theme.card, theme.text)
            paint.outlined(painter, paint.circle(x, y, radius), ground, theme.text, 1)
            paint.fill(painter, paint.lettering(str(number), x, y, 10), ink)

    def _tags(self) -> list[tuple[int, TurningPoint, QRectF]]:
        """A tag is moved along if it would hide the number of the one before."""
        tags, free_from = [], [0.0, 0.0]
        for number, point in enumerate(self.findings.turning_points, 1):
            left = max(self.timeline.x_of(point.start), free_from[point.seat])
            left = min(left, self.width() - _TAG_HEIGHT - 1)
            top, width = self.height() - _TAG_HEIGHT - 2 if point.seat else 2, self.timeline.x_of(point.last) - left
            tags.append((number, point, QRectF(left, top, max(width, _TAG_HEIGHT), _TAG_HEIGHT)))
            free_from[point.seat] = left + _TAG_HEIGHT
        return tags
