"""The small picture of a kept game."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSize

from qtgames.board.theme import LIGHT
from qtgames.engine.problems import BadFile
from qtgames.engine.saving import save_bytes
from qtgames.export.film import Film
from qtgames.export.stills import encode_png
from qtgames.records.record import Record

SIZE = QSize(192, 128)
"""Twice what is shown, for sharp screens."""


def save_thumbnail(record: Record, path: Path) -> None:
    """Of the last frame. It is only a cache, so a failure to save it is no error."""
    picture = Film(record, None, LIGHT, record.length).shot(record.length).picture
    with suppress(BadFile, OSError):
        path.parent.mkdir(exist_ok=True)
        save_bytes(path, encode_png(picture.image(SIZE, corner_radius=8)))
