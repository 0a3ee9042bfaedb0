"""Writing a picture in the format that its file's ending names."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from qtgames.board.theme import DARK, LIGHT, Theme
from qtgames.engine.game import Content
from qtgames.engine.saving import save_bytes
from qtgames.export import pdf, stills
from qtgames.export.film import Film, Shot, content_shot, start_qt
from qtgames.export.webpage import webpage
from qtgames.records.record import Record

_STILL_PIXELS, _GIF_PIXELS = 1200, 720


class Wishes(NamedTuple):
    path: Path
    frame: int | None = None
    """A still shows this frame, a GIF ends on it and a web page opens at it."""
    viewer: int | None = None
    is_dark: bool = False
    pixels: int | None = None
    """The longer side of the board."""
    paper: str = "a4"

    @property
    def theme(self) -> Theme:
        return DARK if self.is_dark else LIGHT


def render_record(record: Record, wishes: Wishes, report: Callable[[float], None]) -> Path:
    """Raises BadFile."""
    start_qt()
    record.work_out()
    suffix = wishes.path.suffix.lower()
    last = record.length if wishes.frame is None or suffix == ".html" else wishes.frame
    film = Film(record, wishes.viewer, wishes.theme, last)
    if suffix == ".html":
        data = webpage(film, wishes.frame or 0, report)
    elif suffix == ".gif":
        from qtgames.export.gif import gif  # Late, so that only a GIF loads Pillow.

        data = gif(film, wishes.pixels or _GIF_PIXELS, report)
    else:
        data = _still(film.shot(last), wishes)
    save_bytes(wishes.path, data)
    return wishes.path


def render_content(
    game: str, content: Content, wishes: Wishes, report: Callable[[float], None] = lambda share: None
) -> Path:
    """Raises BadFile."""
    start_qt()
    if wishes.path.suffix.lower() == ".pdf":
        save_bytes(wishes.path, pdf.content_pdf(game, content, wishes.paper, report))
    else:
        save_bytes(wishes.path, _still(content_shot(game, content, wishes.theme), wishes))
    return wishes.path


def _still(shot: Shot, wishes: Wishes) -> bytes:
    if wishes.path.suffix.lower() == ".pdf":
        return pdf.shot_pdf(shot, wishes.paper)
    encode = stills.svg if wishes.path.suffix.lower() == ".svg" else stills.png
    return encode(shot, wishes.pixels or _STILL_PIXELS, wishes.theme)
