"""A game is exported as one HTML file. Each piece of markup, look and scenery is stored once, for frames to share."""

import json
import re
from collections.abc import Callable, Hashable
from dataclasses import asdict
from html import escape
from string import Template
from typing import Generic, TypeVar

from qtgames import games
from qtgames.board.sprites import Look, Pose, Sprite
from qtgames.board.svg import DEFAULTS, SvgPainter, number
from qtgames.export.frames import FrameRenderer, RenderedFrame
from qtgames.export.stills import sprite_markup
from qtgames.files.folders import resource
from qtgames.files.user_text import one_line

T = TypeVar("T", bound=Hashable)
_MOST_CACHED_LOOKS = 5000


class _IndexedSet(Generic[T]):
    """An indexed set numbers each distinct value in the order in which it is first seen."""

    def __init__(self) -> None:
        self._indices: dict[T, int] = {}

    def index(self, value: T) -> int:
        return self._indices.setdefault(value, len(self._indices))

    def values(self) -> list[T]:
        return list(self._indices)


class _FrameEncoder:
    """The encoder turns frames into indices into its tables, which replay.js looks up."""

    def __init__(self, painter: SvgPainter, last_frame: RenderedFrame) -> None:
        self._painter, self._last_frame = painter, last_frame
        self.parts: _IndexedSet[str] = _IndexedSet()
        self.looks: _IndexedSet[tuple[int, ...]] = _IndexedSet()
        self.sprites: _IndexedSet[str] = _IndexedSet()
        self.sceneries: _IndexedSet[tuple[int, ...]] = _IndexedSet()
        self._keys: _IndexedSet[Hashable] = _IndexedSet()
        self._keys.index(None)
        self._drawn: dict[Look, int] = {}
        self._last_scenery: tuple[list[Sprite], int] | None = None

    def encode(self, rendered: RenderedFrame) -> list[object]:
        if self._last_scenery is None or rendered.scenery != self._last_scenery[0]:
            self._last_scenery = rendered.scenery, self.sceneries.index(tuple(map(self._sprite, rendered.scenery)))
        sprites = [self._sprite(sprite) for sprite in rendered.sprites if sprite.pose.opacity]
        return [self._last_scenery[1], sprites, rendered.caption, rendered.comment]

    def _sprite(self, sprite: Sprite) -> int:
        """Returns the index of the sprite's entry: its look, its key, and its pose without trailing defaults."""
        if sprite.look not in self._drawn:
            if len(self._drawn) > _MOST_CACHED_LOOKS:
                self._drawn.clear()
            parts = sprite_markup(self._painter, sprite, self._last_frame.rect)
            self._drawn[sprite.look] = self.looks.index(tuple(map(self.parts.index, parts)))
        pose, decimals = list(sprite.pose), self._last_frame.decimals
        while pose and pose[-1] == Pose()[len(pose) - 1]:
            pose.pop()
        terms = map(number, pose, (decimals, decimals, 0, decimals + 2, 2))
        return self.sprites.index(" ".join([str(self._drawn[sprite.look]), str(self._keys.index(sprite.key)), *terms]))


def webpage(renderer: FrameRenderer, first: int, report: Callable[[float], None]) -> bytes:
    """Returns the page, which opens at frame `first`."""
    last_frame, frames = renderer.render(renderer.last), []
    with SvgPainter(last_frame.decimals) as painter:
        encoder = _FrameEncoder(painter, last_frame)
        for frame in range(renderer.last + 1):
            frames.append(encoder.encode(renderer.render(frame)))
            report(frame / max(renderer.last, 1))
    colours = games.art(renderer.about.name, renderer.record.history.setup.content).COLOURS
    moments = renderer.record.history.moments(renderer.viewer)
    data = {
        "parts": encoder.parts.values(),
        "looks": encoder.looks.values(),
        "sprites": encoder.sprites.values(),
        "sceneries": encoder.sceneries.values(),
        "frames": frames,
        "marks": [[frame, colours[highlight.seat], highlight.text] for frame, highlight in moments],
        "first": first,
        "continuous": renderer.about.continuous,
    }
    rect = last_frame.rect
    view_box = " ".join(map(number, (rect.x(), rect.y(), rect.width(), rect.height())))
    values = asdict(renderer.theme) | {
        "title": escape(one_line(renderer.title)),
        "backdrop": last_frame.backdrop,
        "svg_attributes": f'viewBox="{view_box}" {DEFAULTS}',
        "aspect": number(rect.width() / rect.height()),
        "definitions": "".join(painter.definitions.values()),
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),  # No text can end the script.
        "script": _script(),
    }
    return Template(resource("export", "replay.html").read_text(encoding="utf-8")).substitute(values).encode()


def _script() -> str:
    """Joins replay.js and the modules that it shares with the live page into one script."""
    own = resource("export", "replay.js").read_text(encoding="utf-8")
    shared = (resource("web", name).read_text(encoding="utf-8") for name in re.findall(r'from "\.\./web/(.+)"', own))
    modules = "\n".join([*shared, own])
    return '"use strict";\n' + re.sub(r"^import .*\n|^export ", "", modules, flags=re.MULTILINE)
