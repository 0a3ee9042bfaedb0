"""A game is exported as an animated GIF. Frames are encoded one by one, and hold only the pixels that changed."""

import math
from collections.abc import Callable, Iterator

from PIL import GifImagePlugin, Image, ImageChops
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from qtgames.board.sprites import Picture, Sprite
from qtgames.export.captions import lay_out
from qtgames.export.frames import FrameRenderer, RenderedFrame
from qtgames.export.stills import captioned

MOST_FRAMES = 1500
"""A longer game shows every second frame, or every third, and so on."""
_MOVE_MILLISECONDS, _TURN_MILLISECONDS, _READING_MILLISECONDS = 700, 100, 3000
_TRANSPARENT = 255
_DO_NOT_DISPOSE = 1


def gif(renderer: FrameRenderer, pixels: int, report: Callable[[float], None]) -> bytes:
    stride = math.ceil((renderer.last + 1) / MOST_FRAMES)
    commented = {frame for frame in renderer.record.comments if frame <= renderer.last}
    frames = sorted({*range(0, renderer.last, stride), *commented, renderer.last})
    usual = _TURN_MILLISECONDS if renderer.about.continuous else _MOVE_MILLISECONDS
    chunks: list[bytes] = []
    before: Image.Image | None = None
    for frame, image in zip(frames, _images(renderer, frames, commented, pixels), strict=True):
        if before is None:
            chunks += GifImagePlugin.getheader(Image.new("P", image.size), info={"loop": 0, "optimize": False})[0]
        chunks += _encode(image, before, _READING_MILLISECONDS if frame in (renderer.last, *commented) else usual)
        before = image
        report(frame / max(renderer.last, 1))
    return b"".join([*chunks, b";"])


def _images(renderer: FrameRenderer, frames: list[int], commented: set[int], pixels: int) -> Iterator[Image.Image]:
    size = renderer.render(renderer.last).size(pixels)

    def caption_height(rendered: RenderedFrame) -> int:
        return lay_out(rendered, size.width(), renderer.theme).height

    with_one_line = renderer.render(renderer.last)._replace(comment="A line to spare.")
    height = max(
        caption_height(with_one_line), *(caption_height(renderer.render(frame)) for frame in sorted({0, *commented}))
    )
    scenery: list[Sprite] | None = None
    for frame in frames:
        rendered = renderer.render(frame)
        if rendered.scenery != scenery:
            scenery, background = (
                rendered.scenery,
                Picture(rendered.rect, rendered.scenery, rendered.backdrop).image(size),
            )
        board = background.copy()
        with QPainter(board) as painter:
            Picture(rendered.rect, rendered.sprites).paint(painter, QRectF(board.rect()))
        whole = captioned(
            board, lay_out(rendered, size.width(), renderer.theme)._replace(height=height), renderer.theme
        )
        whole.convertTo(QImage.Format.Format_RGB888)
        yield Image.frombytes(
            "RGB", (whole.width(), whole.height()), whole.constBits(), "raw", "RGB", whole.bytesPerLine()
        )


def _encode(image: Image.Image, before: Image.Image | None, milliseconds: int) -> list[bytes]:
    box = (0, 0, *image.size)
    if before is None:
        patch = image.quantize(_TRANSPARENT, Image.Quantize.MEDIANCUT)
    else:
        difference = ImageChops.difference(image, before)
        box = difference.getbbox() or (0, 0, 1, 1)
        red, green, blue = difference.crop(box).split()
        same = ImageChops.lighter(ImageChops.lighter(red, green), blue).point([255] + [0] * 255)
        patch = image.crop(box)
        patch.paste(0, mask=same)  # So that no colours are spent on what stays.
        patch = patch.quantize(_TRANSPARENT, Image.Quantize.MAXCOVERAGE)
        patch.paste(_TRANSPARENT, mask=same)
    patch.putpalette([*(patch.getpalette() or ()), *[0] * 768][:768])
    settings = {
        "duration": milliseconds,
        "transparency": _TRANSPARENT,
        "disposal": _DO_NOT_DISPOSE,
        "include_color_table": True,
    }
    return GifImagePlugin.getdata(patch, box[:2], **settings)
