"""A game as one HTML file. Each piece of markup, look and list of scenery is stored once, and frames refer to them."""

import json
from collections.abc import Callable, Hashable
from dataclasses import asdict
from html import escape
from string import Template
from typing import Generic, TypeVar

from qtgames import games
from qtgames.board.sprites import Look, Pose, Sprite
from qtgames.board.svg import DEFAULTS, SvgPainter, number
from qtgames.export.frames import FrameRenderer, RenderedFrame
from qtgames.export.stills import markup
from qtgames.files.folders import resource
from qtgames.files.user_text import one_line

T = TypeVar("T", bound=Hashable)
_REMEMBERED_LOOKS = 5000


class _Table(Generic[T]):
    def __init__(self) -> None:
        self._places: dict[T, int] = {}

    def place(self, value: T) -> int:
        return self._places.setdefault(value, len(self._places))

    def values(self) -> list[T]:
        return list(self._places)


class _Reel:
    def __init__(self, painter: SvgPainter, framing: RenderedFrame) -> None:
        self._painter, self._framing = painter, framing
        self.parts: _Table[str] = _Table()
        self.looks: _Table[tuple[int, ...]] = _Table()
        self.sprites: _Table[str] = _Table()
        self.sceneries: _Table[tuple[int, ...]] = _Table()
        self._keys: _Table[Hashable] = _Table()
        self._keys.place(None)
        self._drawn: dict[Look, int] = {}
        self._last_scenery: tuple[list[Sprite], int] | None = None

    def frame(self, shot: RenderedFrame) -> list[object]:
        if self._last_scenery is None or shot.scenery != self._last_scenery[0]:
            self._last_scenery = shot.scenery, self.sceneries.place(tuple(map(self._sprite, shot.scenery)))
        sprites = [self._sprite(sprite) for sprite in shot.sprites if sprite.pose.opacity]
        return [self._last_scenery[1], sprites, shot.caption, shot.comment]

    def _sprite(self, sprite: Sprite) -> int:
        """Its look, its key, and its pose without the defaults at the end."""
        if sprite.look not in self._drawn:
            if len(self._drawn) > _REMEMBERED_LOOKS:
                self._drawn.clear()
            parts = markup(self._painter, sprite, self._framing.rect)
            self._drawn[sprite.look] = self.looks.place(tuple(map(self.parts.place, parts)))
        pose, decimals = list(sprite.pose), self._framing.decimals
        while pose and pose[-1] == Pose()[len(pose) - 1]:
            pose.pop()
        terms = map(number, pose, (decimals, decimals, 0, decimals + 2, 2))
        return self.sprites.place(" ".join([str(self._drawn[sprite.look]), str(self._keys.place(sprite.key)), *terms]))


def webpage(film: FrameRenderer, first: int, report: Callable[[float], None]) -> bytes:
    """It opens at frame `first`."""
    framing, frames = film.shot(film.last), []
    with SvgPainter(framing.decimals) as painter:
        reel = _Reel(painter, framing)
        for frame in range(film.last + 1):
            frames.append(reel.frame(film.shot(frame)))
            report(frame / max(film.last, 1))
    colours = games.art(film.about.name).COLOURS
    moments = film.record.history.moments(film.viewer)
    data = {
        "parts": reel.parts.values(),
        "looks": reel.looks.values(),
        "sprites": reel.sprites.values(),
        "sceneries": reel.sceneries.values(),
        "frames": frames,
        "marks": [[frame, colours[highlight.seat], highlight.text] for frame, _, highlight in moments],
        "first": first,
        "continuous": film.about.continuous,
    }
    rect = framing.rect
    view_box = " ".join(map(number, (rect.x(), rect.y(), rect.width(), rect.height())))
    values = asdict(film.theme) | {
        "title": escape(one_line(film.title)),
        "backdrop": framing.backdrop,
        "svg_attributes": f'viewBox="{view_box}" {DEFAULTS}',
        "aspect": number(rect.width() / rect.height()),
        "definitions": "".join(painter.definitions.values()),
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),  # No text can end the script.
        "script": resource("export", "replay.js").read_text(encoding="utf-8"),
    }
    return Template(resource("export", "replay.html").read_text(encoding="utf-8")).substitute(values).encode()
