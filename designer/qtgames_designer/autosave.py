"""Unsaved work, kept in a file of its own until it is saved or given up. A crash leaves that file behind."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from qtgames.files.json_reader import read_json
from qtgames.files.json_writer import write_json
from qtgames.files.problems import BadFile
from qtgames.files.saving import Lock, make_folder
from qtgames.files.schema import Schema, check_header, validate
from qtgames.records.content import read_game_name
from qtgames.records.design_folders import AUTOSAVE_SUFFIX, autosave_folder, autosaves
from qtgames_designer.draft import AnyDraft, read_draft

FORMAT = "qtgames.autosave"


class _AutosaveFile(Schema):
    file: str | None = None
    content: dict[str, Any]


class Recovered(NamedTuple):
    draft: AnyDraft
    file: Path | None
    """Where the work belongs, if it has ever been saved."""


def write_autosave(path: Path, draft: AnyDraft, file: Path | None) -> None:
    """Raises BadFile."""
    heading = {"format": FORMAT, "version": 1, "game": draft.game, "file": file and str(file)}
    write_json(path, heading | {"content": draft.to_json()})


def read_autosave(path: Path) -> Recovered:
    """Raises BadFile."""
    try:
        document = read_json(path)
        check_header(document, FORMAT)
        found = validate(_AutosaveFile, document)
        draft = read_draft(read_game_name(document.get("game")), found.content)
    except BadFile as error:
        raise error.in_file(path) from error
    return Recovered(draft, Path(found.file) if found.file else None)


class Autosave:
    """One editor's file. A lock, which a kill frees, tells other windows that it is in use."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or autosave_folder() / f"{os.urandom(6).hex()}{AUTOSAVE_SUFFIX}"
        self._lock = Lock(self.path)

    def claim(self) -> bool:
        """Whether it is ours to write. Raises BadFile."""
        make_folder(self.path.parent)
        return self._lock.take()

    def release(self) -> None:
        self._lock.release()

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self._lock.remove()


def abandoned() -> list[Path]:
    """The files that no editor is using, newest first."""
    return [path for path in autosaves() if Lock(path).is_free()]
