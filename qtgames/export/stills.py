"""One frame is exported as a PNG or an SVG."""

from html import escape

from PySide6.QtCore import QBuffer, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from qtgames.board.sprites import Pose, Sprite
from qtgames.board.svg import DEFAULTS, SvgPainter, number
from qtgames.board.theme import Theme
from qtgames.export.captions import Caption, Line, lay_out
from qtgames.export.frames import RenderedFrame
from qtgames.files.user_text import one_line


def captioned(board: QImage, caption: Caption, theme: Theme) -> QImage:
    image = QImage(board.size() + QSize(0, caption.height), QImage.Format.Format_RGB32)
    image.fill(QColor(theme.card))
    with QPainter(image) as painter:
        painter.drawImage(QRect(board.rect()), board)
        for line in caption.lines:
            painter.setFont(line.font)
            painter.setPen(QColor(line.colour))
            painter.drawText(line.x, board.height() + line.baseline, line.text)
    return image


def encode_png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def png(rendered: RenderedFrame, pixels: int, theme: Theme) -> bytes:
    size = rendered.size(pixels)
    return encode_png(captioned(rendered.picture.image(size), lay_out(rendered, size.width(), theme), theme))


def sprite_markup(painter: SvgPainter, sprite: Sprite, visible: QRectF) -> list[str]:
    """Returns the SVG of a sprite's look about its own origin. An unmoved one, such as the ground, is clipped."""
    painter.setClipRect(visible)
    painter.setClipping(sprite.pose == Pose())
    sprite.look.paint(painter)
    return painter.take()


def svg(rendered: RenderedFrame, pixels: int, theme: Theme) -> bytes:
    size = rendered.size(pixels)
    width, height, caption = size.width(), size.height(), lay_out(rendered, size.width(), theme)
    with SvgPainter(rendered.decimals + 1) as painter:
        shown = (sprite for sprite in rendered.picture.sprites if sprite.pose.opacity)
        shapes = [
            f"<g {pose_attributes(sprite.pose)}>{''.join(sprite_markup(painter, sprite, rendered.rect))}</g>"
            for sprite in shown
        ]
    words = [_text_element(line, height) for line in caption.lines if line.text]
    whole = f'width="{width}" height="{height + caption.height}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {whole} viewBox="0 0 {width} {height + caption.height}" {DEFAULTS}>',
        f"<title>{escape(one_line(rendered.heading))}</title>",
        f"<defs>{''.join(painter.definitions.values())}</defs>",
        f'<rect width="{width}" height="{height}" fill="{rendered.backdrop}"/>',
        f'<g transform="{_fit_transform(rendered.rect, size)}">',
        *shapes,
        "</g>",
        f'<rect y="{height}" width="{width}" height="{caption.height}" fill="{theme.card}"/>',
        *words,
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _text_element(line: Line, top: int) -> str:
    weight = "bold" if line.font.bold() else "normal"
    font = f'font-family="sans-serif" font-size="{line.font.pixelSize()}" font-weight="{weight}"'
    indentation = ' xml:space="preserve"' if line.text.startswith(" ") else ""
    place = f'x="{line.x}" y="{top + line.baseline}"'
    return f'<text {place} {font} fill="{line.colour}"{indentation}>{escape(line.text)}</text>'


def _fit_transform(rect: QRectF, size: QSize) -> str:
    scale = min(size.width() / rect.width(), size.height() / rect.height())
    x, y = size.width() / 2 - scale * rect.center().x(), size.height() / 2 - scale * rect.center().y()
    return f"translate({number(x)} {number(y)}) scale({number(scale, 8)})"


def pose_attributes(pose: Pose) -> str:
    x, y, angle, scale, opacity = (number(value, 4) for value in pose)
    return f'transform="translate({x} {y}) rotate({angle}) scale({scale})" opacity="{opacity}"'
