"""A picture is rendered and saved in the format that its file's suffix names."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from qtgames.board.theme import DARK, LIGHT, Theme
from qtgames.engine.game import Content
from qtgames.export import KINDS_BY_SUFFIX, pdf, stills
from qtgames.export.frames import FrameRenderer, RenderedFrame, content_frame, start_qt
from qtgames.export.webpage import webpage
from qtgames.files.replacing import save_user_file
from qtgames.records.record import Record

_STILL_PIXELS, _GIF_PIXELS = 1200, 720


class RenderOptions(NamedTuple):
    path: Path
    frame: int | None = None
    """A still shows this frame, a GIF ends on it and a web page opens at it."""
    viewer: int | None = None
    is_dark: bool = False
    pixels: int | None = None
    """This is the length of the board's longer side."""
    paper: str = "a4"
    force: bool = False
    """With `force`, a file of another kind may be replaced."""

    @property
    def theme(self) -> Theme:
        return DARK if self.is_dark else LIGHT


def render_record(record: Record, options: RenderOptions, report: Callable[[float], None]) -> Path:
    """Returns the path of the saved picture. Raises BadFile."""
    start_qt()
    record.work_out()
    suffix = options.path.suffix.lower()
    last = record.length if options.frame is None or suffix == ".html" else options.frame
    renderer = FrameRenderer(record, options.viewer, options.theme, last)
    if suffix == ".html":
        data = webpage(renderer, options.frame or 0, report)
    elif suffix == ".gif":
        from qtgames.export.gif import gif  # Late, so that only a GIF loads Pillow.

        data = gif(renderer, options.pixels or _GIF_PIXELS, report)
    else:
        data = _still(renderer.render(last), options)
    return _save(data, options)


def render_content(
    game: str, content: Content, options: RenderOptions, report: Callable[[float], None] = lambda share: None
) -> Path:
    """Returns the path of the saved picture. Raises BadFile."""
    start_qt()
    if options.path.suffix.lower() == ".pdf":
        return _save(pdf.content_pdf(game, content, options.paper, report), options)
    return _save(_still(content_frame(game, content, options.theme), options), options)


def _save(data: bytes, options: RenderOptions) -> Path:
    save_user_file(options.path, data, KINDS_BY_SUFFIX[options.path.suffix.lower()], options.force)
    return options.path


def _still(rendered: RenderedFrame, options: RenderOptions) -> bytes:
    if options.path.suffix.lower() == ".pdf":
        return pdf.frame_pdf(rendered, options.paper)
    encode = stills.svg if options.path.suffix.lower() == ".svg" else stills.png
    return encode(rendered, options.pixels or _STILL_PIXELS, options.theme)
