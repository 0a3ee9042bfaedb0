"""A replay's timeline is a slider with marks for what mattered, for comments and for programs that were late."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSlider, QToolTip

from qtgames.board import paint
from qtgames.board.theme import Theme
from qtgames.engine.about import About
from qtgames.records import narration
from qtgames.session.review import ReviewState
from qtgames.ui.common.widgets import as_tooltip

_INSET = 10
_MARK_Y, _TRACK_Y, _LATE_Y = 10, 27, 33
_SNAP = 6


class Timeline(QSlider):
    sought = Signal(int)

    def __init__(self, about: About, colours: Sequence[str], theme: Theme, state: ReviewState) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._about, self._colours, self.theme = about, colours, theme
        self.setFixedHeight(42)
        self.setAccessibleName("Timeline")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.valueChanged.connect(self.sought)
        self.show_state(state)

    def show_state(self, state: ReviewState) -> None:
        self._state = state
        self.blockSignals(True)
        self.setRange(0, state.length)
        self.setValue(state.frame)
        self.blockSignals(False)
        self.update()

    def x_of(self, frame: int) -> float:
        return _INSET + (self.width() - 2 * _INSET) * (frame / self._state.length if self._state.length else 1)

    def frame_at(self, x: float) -> int:
        return round((x - _INSET) / (self.width() - 2 * _INSET) * self._state.length)

    def late_spans(self) -> set[tuple[int, int, int]]:
        """Each span is a left pixel, a right pixel and a seat. In a simultaneous game it covers the lost turns."""
        spans = set()
        for note in self._state.notes:
            if note.late:
                end = min(note.frame + note.late * self._about.simultaneous, self._state.length)
                left = round(self.x_of(min(note.frame, end))) - 2
                spans.add((left, round(self.x_of(end)) + 2, note.seat))
        return spans

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x, y = event.position().x(), event.position().y()
        marks = self._marks_near(x) if y < (_MARK_Y + _TRACK_Y) / 2 else []
        self.sought.emit(marks[0][0] if marks else self.frame_at(x))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.sought.emit(self.frame_at(event.position().x()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            lines = [f"{frame:,}: {text}" for frame, text in sorted(self._marks_near(event.x())[:6])]
            QToolTip.showText(event.globalPos(), as_tooltip("\n".join(lines)), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, state = self.theme, self._state
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for frame, colour in (
                (state.length, theme.hover),
                (len(state.moves), theme.line),
                (state.frame, theme.accent),
            ):
                paint.stroke(painter, paint.line([(_INSET, _TRACK_Y), (self.x_of(frame), _TRACK_Y)]), colour, 6)
            marks = {(round(self.x_of(frame)), mark.is_major, mark.seat): None for frame, mark in state.moments}
            for x, is_major, seat in sorted(marks, key=lambda mark: mark[1]):
                paint.outlined(painter, _mark(x, 6 if is_major else 4, seat), self._colours[seat], theme.muted, 1)
            for left, right, seat in self.late_spans():
                span = paint.box(QRectF(left, _LATE_Y + 3 * seat, right - left, 4), 1)
                paint.outlined(painter, span, self._colours[seat], theme.warning, 1)
            for frame in state.comments:
                note = paint.box(QRectF(self.x_of(min(frame, state.length)) - 2, _TRACK_Y - 9, 4, 18), 2)
                paint.fill(painter, note, theme.text)
            paint.outlined(painter, paint.circle(self.x_of(state.frame), _TRACK_Y, 7), theme.card, theme.accent, 2.5)

    def _marks_near(self, x: float) -> list[tuple[int, str]]:
        """Returns the marks close to `x`, nearest first."""
        marks = [(moment.frame, moment.highlight.text) for moment in self._state.moments]
        marks += [(frame, "A comment") for frame in self._state.comments]
        marks += [(note.frame, narration.lateness(self._about, note)) for note in self._state.notes if note.late]
        near = (mark for mark in marks if abs(self.x_of(mark[0]) - x) <= _SNAP)
        return sorted(near, key=lambda mark: abs(self.x_of(mark[0]) - x))


def _mark(x: float, radius: float, seat: int) -> QPainterPath:
    if seat == 0:
        return paint.circle(x, _MARK_Y, radius)
    return paint.polygon(paint.polar(90 * corner, 1.25 * radius) for corner in range(4)).translated(x, _MARK_Y)
