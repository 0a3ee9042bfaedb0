"""The words under a picture, broken into lines."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtGui import QFont, QTextLayout, QTextOption

from qtgames.board.theme import Theme
from qtgames.export.frames import RenderedFrame

_MOST_LINES = 8
_LONGEST_TEXT = 4000


class Line(NamedTuple):
    text: str
    x: int
    baseline: int
    font: QFont
    colour: str


class Caption(NamedTuple):
    lines: list[Line]
    height: int


def lay_out(shot: RenderedFrame, width: int, theme: Theme) -> Caption:
    size = max(round(width / 56), 10)
    lines: list[Line] = []
    for text, colour in ((shot.heading, theme.text), (shot.caption, theme.muted), (shot.comment, theme.text)):
        font = QFont()
        font.setPixelSize(size)
        font.setBold(not lines)
        for part in _wrapped(printable(text[:_LONGEST_TEXT]), font, width - 3 * size):
            lines.append(Line(part, size, round((len(lines) + 1) * 1.45 * size), font, colour))
    return Caption(lines, round((len(lines) + 0.55) * 1.45 * size))


def printable(text: str) -> str:
    """One line, without the control characters that XML forbids."""
    return "".join(letter if letter.isprintable() or letter == "\u200d" else " " for letter in " ".join(text.split()))


def _wrapped(text: str, font: QFont, width: int) -> Iterator[str]:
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
