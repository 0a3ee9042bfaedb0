"""A strip by the board shows each program's time and log."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from qtgames.engine.about import About, possessive
from qtgames.files.problems import count, duration_text
from qtgames.records.program_notes import Note
from qtgames.session.session import LOG_LETTERS
from qtgames.ui.common.actions import literal
from qtgames.ui.common.widgets import STRETCH, ElidedLabel, choice, column, holder, row, shortened

_LOGS_SHOWN = 8
_LONGEST_LINE = 400
_NARROWEST = 200
_SIDE_ROOM = 70
_ONE_LOG_BELOW = 360
"""An upright strip that is lower than this shows one log at a time, since two would have too few lines to read."""


class _ProgramBox(QWidget):
    def __init__(self, side: str, name: str, has_log: bool) -> None:
        super().__init__()
        self.clock = ElidedLabel(role="small")
        self.log = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.log.setAccessibleName(f"{possessive(side)} log")
        self.log.setProperty("role", "log")
        self.log.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.log.setMinimumHeight(66)
        self._text, self._new_lines, self._scrolled_to = "", 1, 0
        title = ElidedLabel(f"{side}: {name}" if name else side, "strong")
        self.setLayout(column(title, self.clock, self.log if has_log else STRETCH, spacing=1))

    def show_log(self, text: str | None, new_lines: int = 1) -> None:
        """The text is None if it is a secret. Its last `new_lines` are shown from their start."""
        self.log.setPlaceholderText("Hidden from this side’s view" if text is None else "Nothing logged")
        bar, text = self.log.verticalScrollBar(), (text or "").rstrip()
        is_being_read = text and self.log.underMouse() and bar.value() < min(self._scrolled_to, bar.maximum())
        if text != self._text and not is_being_read:
            self._text, self._new_lines = text, new_lines
            self.log.setPlainText("\n".join(line[:_LONGEST_LINE] for line in text.split("\n")[-200:]))
            self._scroll_to_new_lines()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._scroll_to_new_lines()

    def _scroll_to_new_lines(self) -> None:
        document = self.log.document()
        first = document.findBlockByNumber(max(document.blockCount() - self._new_lines, 0))
        self.log.moveCursor(QTextCursor.MoveOperation.End)
        if self._new_lines > 1:
            self.log.setTextCursor(QTextCursor(first))
        self._scrolled_to = self.log.verticalScrollBar().value()


class ProgramStrip(QWidget):
    def __init__(
        self, about: About, names: Sequence[str], seats: Collection[int], logging: Collection[int], is_upright: bool
    ) -> None:
        """`logging` are those of `seats` that have a log. An upright strip stands beside the board."""
        super().__init__()
        self._about, self.is_upright = about, is_upright
        self.boxes = {seat: _ProgramBox(about.seats[seat], names[seat], seat in logging) for seat in sorted(seats)}
        self._has_two_upright_logs = is_upright and len(logging) > 1
        self._chosen, self._known = min(seats), set(seats)
        self._choices = {
            seat: choice(literal(shortened(self, about.seats[seat], _SIDE_ROOM)), partial(self._choose, seat))
            for seat in self.boxes
        }
        for seat, each in self._choices.items():
            each.setAccessibleName(f"Show {possessive(about.seats[seat])} log")
        self._chooser = holder(row(*self._choices.values(), spacing=4))
        self._chooser.hide()
        self.setLayout(layout := (column if is_upright else row)(self._chooser, *self.boxes.values(), spacing=6))
        self.setMinimumWidth(_NARROWEST)
        layout.setContentsMargins(10, 2, 10, 6)
        for seat, box in self.boxes.items():
            layout.setStretchFactor(box, 5 if seat in logging else 0 if is_upright else 3)
        if not logging:
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_times(self, notes: Sequence[Note]) -> None:
        for seat, box in self.boxes.items():
            own = [note for note in notes if note.seat == seat]
            box.clock.setText(self._times(own) if own else "No answer yet")

    def show_noted_logs(self, notes: Sequence[Note], known: Collection[int]) -> None:
        if (readable := set(known) & set(self.boxes)) != self._known:
            self._known = readable
            self._choose(self._chosen if self._chosen in readable else min(readable, default=self._chosen))
        for seat, box in self.boxes.items():
            logged = [note for note in notes if note.seat == seat and note.log][-_LOGS_SHOWN:]
            text = "\n".join(f"— frame {note.frame:,} —\n{note.log.rstrip()}" for note in logged)
            latest_lines = logged[-1].log.rstrip().count("\n") + 2 if logged else 1
            box.show_log(text[-LOG_LETTERS:] if seat in known else None, latest_lines)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._choose(self._chosen)

    def _choose(self, chosen: int) -> None:
        self._chosen, shows_one = chosen, self._has_two_upright_logs and self.height() < _ONE_LOG_BELOW
        self._chooser.setVisible(shows_one)
        for seat, box in self.boxes.items():
            box.setVisible(seat == chosen or not shows_one)
            self._choices[seat].setChecked(seat == chosen)

    def _times(self, notes: Sequence[Note]) -> str:
        late = [note.late for note in notes if note.late]
        lateness = (
            f"{count(sum(late), 'turn')} lost" if self._about.simultaneous else f"late {count(len(late), 'time')}"
        )
        parts = [
            f"Last {duration_text(notes[-1].seconds)}",
            f"{duration_text(sum(note.seconds for note in notes))} in all",
        ]
        return " · ".join(parts + [lateness] * bool(late))
