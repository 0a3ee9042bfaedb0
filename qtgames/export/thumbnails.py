"""Saved games, tile sets and maps have thumbnails. They are only a cache, so a failure to save one is no error."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from qtgames import __version__
from qtgames.board.theme import LIGHT
from qtgames.export.frames import FrameRenderer, content_frame, start_qt
from qtgames.export.stills import encode_png
from qtgames.files.folders import cache_file
from qtgames.files.problems import BadFile
from qtgames.files.saving import file_stamp, make_folder, save_bytes
from qtgames.records.content import load_content
from qtgames.records.record import Record

SIZE = QSize(192, 128)
"""A thumbnail is twice the size at which it is shown, for high-density screens."""


def save_thumbnail(record: Record, path: Path) -> None:
    """Saves a picture of the game's last frame."""
    picture = FrameRenderer(record, None, LIGHT, record.length).render(record.length).picture
    _save_to_cache(path, encode_png(picture.image(SIZE, corner_radius=8)))


def make_preview(game: str, file: Path) -> bytes:
    """Returns a PNG of a tile set or map, with its `Title` and `Description` as text fields. Raises BadFile."""
    start_qt()
    stamp, content = _source_stamp(file), load_content(game, str(file))
    assert content is not None
    image = content_frame(game, content, LIGHT).picture.image(SIZE, corner_radius=8)
    for key, text in {"Title": content.name[:200], "Description": content.summary, "Source": stamp}.items():
        image.setText(key, text)
    _save_to_cache(_preview_path(file), png := encode_png(image))
    return png


def cached_preview(file: Path) -> bytes | None:
    with suppress(OSError):
        png = _preview_path(file).read_bytes()
        if QImage.fromData(png).text("Source") == _source_stamp(file):
            return png
    return None


def _source_stamp(file: Path) -> str:
    return f"{__version__} {file_stamp(file)}"


def _preview_path(file: Path) -> Path:
    return cache_file(file, "preview", ".png")


def _save_to_cache(path: Path, png: bytes) -> None:
    with suppress(BadFile):
        make_folder(path.parent)
        save_bytes(path, png)
