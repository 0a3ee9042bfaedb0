"""A game as an animated GIF. Frames are encoded one by one, and hold only the pixels that changed."""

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
_CLEAR = 255
_KEEP_PIXELS = 1


def gif(film: FrameRenderer, pixels: int, report: Callable[[float], None]) -> bytes:
    stride = math.ceil((film.last + 1) / MOST_FRAMES)
    commented = {frame for frame in film.record.comments if frame <= film.last}
    frames = sorted({*range(0, film.last, stride), *commented, film.last})
    usual = _TURN_MILLISECONDS if film.about.continuous else _MOVE_MILLISECONDS
    chunks: list[bytes] = []
    before: Image.Image | None = None
    for frame, image in zip(frames, _images(film, frames, commented, pixels), strict=True):
        if before is None:
            chunks += GifImagePlugin.getheader(Image.new("P", image.size), info={"loop": 0, "optimize": False})[0]
        chunks += _encode(image, before, _READING_MILLISECONDS if frame in (film.last, *commented) else usual)
        before = image
        report(frame / max(film.last, 1))
    return b"".join([*chunks, b";"])


def _images(film: FrameRenderer, frames: list[int], commented: set[int], pixels: int) -> Iterator[Image.Image]:
    size = film.shot(film.last).size(pixels)

    def caption_height(shot: RenderedFrame) -> int:
        return lay_out(shot, size.width(), film.theme).height

    roomy = film.shot(film.last)._replace(comment="A line to spare.")
    height = max(caption_height(roomy), *(caption_height(film.shot(frame)) for frame in sorted({0, *commented})))
    scenery: list[Sprite] | None = None
    for frame in frames:
        shot = film.shot(frame)
        if shot.scenery != scenery:
            scenery, ground = shot.scenery, Picture(shot.rect, shot.scenery, shot.backdrop).image(size)
        board = ground.copy()
        with QPainter(board) as painter:
            Picture(shot.rect, shot.sprites).paint(painter, QRectF(board.rect()))
        whole = captioned(board, lay_out(shot, size.width(), film.theme)._replace(height=height), film.theme)
        whole.convertTo(QImage.Format.Format_RGB888)
        yield Image.frombytes(
            "RGB", (whole.width(), whole.height()), whole.constBits(), "raw", "RGB", whole.bytesPerLine()
        )


def _encode(image: Image.Image, before: Image.Image | None, milliseconds: int) -> list[bytes]:
    box = (0, 0, *image.size)
    if before is None:
        patch = image.quantize(_CLEAR, Image.Quantize.MEDIANCUT)
    else:
        difference = ImageChops.difference(image, before)
        box = difference.getbbox() or (0, 0, 1, 1)
        red, green, blue = difference.crop(box).split()
        same = ImageChops.lighter(ImageChops.lighter(red, green), blue).point([255] + [0] * 255)
        patch = image.crop(box)
        patch.paste(0, mask=same)  # So that no colours are spent on what stays.
        patch = patch.quantize(_CLEAR, Image.Quantize.MAXCOVERAGE)
        patch.paste(_CLEAR, mask=same)
    patch.putpalette([*(patch.getpalette() or ()), *[0] * 768][:768])
    settings = {"duration": milliseconds, "transparency": _CLEAR, "disposal": _KEEP_PIXELS, "include_color_table": True}
    return GifImagePlugin.getdata(patch, box[:2], **settings)
