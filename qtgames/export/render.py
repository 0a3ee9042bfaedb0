"""Writing a picture in the format that its file's ending names."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from qtgames.board.theme import DARK, LIGHT, Theme
from qtgames.engine.game import Content
from qtgames.export import pdf, stills
from qtgames.export.frames import FrameRenderer, RenderedFrame, content_frame, start_qt
from qtgames.export.webpage import webpage
from qtgames.files.saving import save_bytes
from qtgames.records.record import Record

_STILL_PIXELS, _GIF_PIXELS = 1200, 720


class RenderOptions(NamedTuple):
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


def render_record(record: Record, options: RenderOptions, report: Callable[[float], None]) -> Path:
    """Raises BadFile."""
    start_qt()
    record.work_out()
    suffix = options.path.suffix.lower()
    last = record.length if options.frame is None or suffix == ".html" else options.frame
    film = FrameRenderer(record, options.viewer, options.theme, last)
    if suffix == ".html":
        data = webpage(film, options.frame or 0, report)
    elif suffix == ".gif":
        from qtgames.export.gif import gif  # Late, so that only a GIF loads Pillow.

        data = gif(film, options.pixels or _GIF_PIXELS, report)
    else:
        data = _still(film.shot(last), options)
    save_bytes(options.path, data)
    return options.path


def render_content(
    game: str, content: Content, options: RenderOptions, report: Callable[[float], None] = lambda share: None
) -> Path:
    """Raises BadFile."""
    start_qt()
    if options.path.suffix.lower() == ".pdf":
        save_bytes(options.path, pdf.content_pdf(game, content, options.paper, report))
    else:
        save_bytes(options.path, _still(content_frame(game, content, options.theme), options))
    return options.path


def _still(shot: RenderedFrame, options: RenderOptions) -> bytes:
    if options.path.suffix.lower() == ".pdf":
        return pdf.shot_pdf(shot, options.paper)
    encode = stills.svg if options.path.suffix.lower() == ".svg" else stills.png
    return encode(shot, options.pixels or _STILL_PIXELS, options.theme)
