"""The bar under a replay holds first, back, play, forward and last, the timeline, and the speed."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from qtgames.board import paint
from qtgames.board.paint import Point
from qtgames.board.sprites import drawing
from qtgames.board.theme import Theme
from qtgames.engine.about import About
from qtgames.session.review import ReviewState
from qtgames.ui.common.actions import SEPARATOR, Entry, action
from qtgames.ui.common.widgets import control, portrait, row
from qtgames.ui.viewer.timeline import Timeline

_SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_FORWARD = ((-2, -5), (3, 0), (-2, 5))
_LAST = (((-4, -5), (1, 0), (-4, 5)), ((5, -5), (5, 5)))
_PLAY = (((-3, -5), (5, 0), (-3, 5), (-3, -5), (-1, 0), (-2, 3), (2, 0), (-1, -2)),)
_PAUSE = (((-3, -5), (-3, 5)), ((3, -5), (3, 5)))

Strokes = tuple[tuple[Point, ...], ...]


@drawing(paint.square(16))
def _sign(painter: QPainter, strokes: Strokes, mirrored: bool, colour: str) -> None:
    painter.scale(-1 if mirrored else 1, 1)
    paint.stroke(painter, paint.joined(map(paint.line, strokes)), colour, 2.6)


def _icon(strokes: Strokes, colour: str, mirrored: bool = False) -> QIcon:
    return QIcon(QPixmap.fromImage(portrait(_sign(strokes, mirrored, colour)).image(QSize(64, 64))))


class PlaybackBar(QWidget):
    sought = Signal(int)
    stepped = Signal(int)
    playing_wanted = Signal(bool)
    speed_chosen = Signal(float)

    def __init__(self, about: About, colours: Sequence[str], theme: Theme, state: ReviewState) -> None:
        super().__init__()
        self._state = state
        self.timeline = Timeline(about, colours, theme, state)
        self.timeline.sought.connect(self.sought)
        self.speed = QComboBox()
        self.speed.setAccessibleName("Speed")
        self.speed.setToolTip("Speed")
        self.speed.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.speed.addItems([f"{speed:g}×" for speed in _SPEEDS])
        self.speed.setCurrentIndex(_SPEEDS.index(1))
        self.speed.currentIndexChanged.connect(lambda place: self.speed_chosen.emit(_SPEEDS[place]))

        self.first = action(self, "F&irst", lambda: self.sought.emit(0), "Home")
        self.back = action(self, "&Back", lambda: self.stepped.emit(-1), "Left")
        self.play = action(self, "&Play or pause", lambda: self.playing_wanted.emit(not self._state.pace), "Space")
        self.forward = action(self, "&Forward", lambda: self.stepped.emit(1), "Right")
        self.last = action(self, "&Last", lambda: self.sought.emit(self._state.length), "End")
        moves = (self.first, self.back, self.play, self.forward, self.last)
        self._buttons = {each: control(each, "primary" if each is self.play else "", text="") for each in moves}
        for each in (self.back, self.forward):
            self._buttons[each].setAutoRepeat(True)
        self.entries: list[Entry] = [
            *moves,
            SEPARATOR,
            action(self, "P&revious mark", partial(self._seek_mark, -1), "Up"),
            action(self, "&Next mark", partial(self._seek_mark, 1), "Down"),
            action(self, "Fas&ter", partial(self._change_speed, 1), "]"),
            action(self, "&Slower", partial(self._change_speed, -1), "["),
        ]
        self.grid = grid = QGridLayout(self)
        grid.setContentsMargins(10, 2, 10, 6)
        grid.setHorizontalSpacing(4)
        grid.setVerticalSpacing(0)
        grid.addLayout(row(*self._buttons.values(), spacing=4), 0, 0)
        grid.addWidget(self.timeline, 0, 1)
        grid.addWidget(self.speed, 0, 2)
        grid.setColumnStretch(1, 1)
        self.set_theme(theme)

    def set_theme(self, theme: Theme) -> None:
        self.timeline.theme = theme
        self._play_icons = (_icon(_PLAY, theme.on_accent), _icon(_PAUSE, theme.on_accent))
        signs = {self.first: _LAST, self.back: (_FORWARD,), self.forward: (_FORWARD,), self.last: _LAST}
        for each, strokes in signs.items():
            self._buttons[each].setIcon(_icon(strokes, theme.text, mirrored=each in (self.first, self.back)))
        self.show_state(self._state)

    def show_state(self, state: ReviewState) -> None:
        self._state = state
        self.timeline.show_state(state)
        self._buttons[self.play].setIcon(self._play_icons[state.pace is not None])

    def seek_among(self, frames: Iterable[int], direction: int) -> None:
        """Goes to the nearest of the frames in that direction."""
        now = self._state.frame
        ahead = [frame for frame in frames if (frame - now) * direction > 0]
        self.sought.emit(min(ahead, key=lambda frame: abs(frame - now), default=now))

    def _seek_mark(self, direction: int) -> None:
        state = self._state
        marked = [*(moment.frame for moment in state.moments), *(note.frame for note in state.notes if note.late)]
        self.seek_among({0, state.length, *state.comments, *marked}, direction)

    def _change_speed(self, step: int) -> None:
        self.speed.setCurrentIndex(min(max(self.speed.currentIndex() + step, 0), len(_SPEEDS) - 1))
