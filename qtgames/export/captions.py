"""A caption is the heading, the move and the comment under a picture, broken into lines."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtGui import QFont, QTextLayout, QTextOption

from qtgames.board.theme import Theme
from qtgames.export.frames import RenderedFrame
from qtgames.files.user_text import drawable_lines, one_line

_MOST_LINES = 8
_LONGEST_TEXT = 4000
_QT_LINE_BREAK = "\u2028"


class Line(NamedTuple):
    text: str
    x: int
    baseline: int
    font: QFont
    colour: str


class Caption(NamedTuple):
    lines: list[Line]
    height: int


def lay_out(rendered: RenderedFrame, width: int, theme: Theme) -> Caption:
    size = max(round(width / 56), 10)
    lines: list[Line] = []
    heading, caption = one_line(rendered.heading), one_line(rendered.caption)
    for text, colour in ((heading, theme.text), (caption, theme.muted), (rendered.comment, theme.text)):
        font = QFont()
        font.setPixelSize(size)
        font.setBold(not lines)
        for part in wrapped(text, font, width - 3 * size):
            lines.append(Line(part, size, round((len(lines) + 1) * 1.45 * size), font, colour))
    return Caption(lines, round((len(lines) + 0.55) * 1.45 * size))


def wrapped(text: str, font: QFont, width: int) -> Iterator[str]:
    """Yields the first few lines, broken where the text breaks them and where they reach `width`."""
    text = _QT_LINE_BREAK.join(drawable_lines(text[:_LONGEST_TEXT]))
    layout, option = QTextLayout(text, font), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    units = text.encode("utf-16-le")  # Qt counts in UTF-16.
    while text and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start, end = 2 * line.textStart(), 2 * (line.textStart() + line.textLength())
        part = units[start:end].decode("utf-16-le", errors="ignore").rstrip()
        if layout.lineCount() == _MOST_LINES and end < len(units):
            yield part + "…"
            break
        yield part
    layout.endLayout()
