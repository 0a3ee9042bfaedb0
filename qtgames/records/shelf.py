"""Where the user's own tile sets and maps are kept, with the work on them that has not been saved."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from qtgames.engine.folders import data_folder
from qtgames.records.content import kind_of

AUTOSAVE_SUFFIX = ".qtautosave"


def designs_folder(game: str) -> Path:
    return data_folder() / "designs" / game


def own_designs(game: str, elsewhere: Iterable[str]) -> list[Path]:
    """The files in that folder, and those of `elsewhere` that still exist, newest first."""
    return _newest_first({*_files_in(designs_folder(game), kind_of(game).suffix), *map(Path, elsewhere)})


def autosave_folder() -> Path:
    return data_folder() / "unsaved"


def autosaves() -> list[Path]:
    return _newest_first(_files_in(autosave_folder(), AUTOSAVE_SUFFIX))


def _files_in(folder: Path, suffix: str) -> list[Path]:
    with suppress(OSError), os.scandir(folder) as listing:
        return [Path(file.path) for file in listing if file.name.lower().endswith(suffix) and file.is_file()]
    return []


def _newest_first(paths: Iterable[Path]) -> list[Path]:
    times = {}
    for path in paths:
        with suppress(OSError, ValueError):
            times[path] = path.stat().st_mtime_ns
    return sorted(times, key=lambda path: (-times[path], path))
