"""Saving a game, and exporting pictures of it, from the window."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from qtgames.engine.problems import BadFile
from qtgames.export import STILL_FORMATS
from qtgames.records.record import SUFFIX, Record
from qtgames.ui import dialogs
from qtgames.ui.jobs import Job

KINDS = {
    ".png": "This frame as PNG",
    ".svg": "This frame as SVG",
    ".gif": "The game as an animated GIF",
    ".html": "The game as a web page",
}


def save_as(parent: QWidget, record: Record, on_saved: Callable[[Path], object]) -> None:
    def save(path: Path) -> None:
        try:
            record.save(path)
        except BadFile as error:
            dialogs.tell_of(parent, error, "The game was not saved")
        else:
            on_saved(path)

    dialogs.choose_target(parent, "Save the game", _name(record) + SUFFIX, "Games", save)


def export(
    parent: QWidget,
    record: Record,
    suffix: str,
    frame: int,
    viewer: int | None,
    is_dark: bool,
    on_saved: Callable[[Path], object],
) -> None:
    """`frame` matters only to a still."""
    from qtgames.export.render import Wishes, render_record  # Late, to keep it out of the start-up.

    def write(path: Path) -> None:
        if path.suffix.lower() not in KINDS:
            cause = f"must end in one of {', '.join(KINDS)}"
            dialogs.tell_of(parent, BadFile.because(cause).in_file(path), "Nothing was exported")
            return
        wishes = Wishes(path, frame if path.suffix.lower() in STILL_FORMATS else None, viewer, is_dark)
        Job(parent, f"Writing {path.name}…", partial(render_record, record.copy(), wishes), on_saved)

    name = _name(record) + (f"-frame-{frame}" if suffix in STILL_FORMATS else "") + suffix
    dialogs.choose_target(parent, "Export", name, suffix[1:].upper(), write)


def _name(record: Record) -> str:
    return f"{record.history.game.about.name}-{time.strftime('%Y-%m-%d')}"
