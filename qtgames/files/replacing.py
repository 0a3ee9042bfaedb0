"""A save to a path that the user names replaces only a file of the kind that it writes."""

import os
from pathlib import Path

from qtgames.files.file_kinds import FileKind, read_kind
from qtgames.files.problems import BadFile, Problem
from qtgames.files.saving import check_writable, save_bytes


class WrongKind(BadFile):
    """The file in the way is not known to be of the kind that would replace it. `force` overrides this refusal."""


def save_user_file(path: Path, data: bytes, kind: FileKind, force: bool = False) -> None:
    """Saves atomically, if `check_replaceable` allows it. Raises BadFile."""
    check_replaceable(path, kind, force)
    save_bytes(path, data)


def check_replaceable(path: Path, kind: FileKind, force: bool = False) -> FileKind:
    """Returns the kind of the file at `path`, which is EMPTY if there is none. Raises BadFile.

    A read-only file is always refused, and a file of another kind unless `force` is set.
    """
    check_writable(path)
    try:
        found = read_kind(path) if os.path.exists(path) else FileKind.EMPTY  # noqa: PTH110 (it never raises)
        cause = f"is {found}, not {kind}"
    except OSError as error:
        found, cause = FileKind.OTHER, f"cannot be read to see what it is ({error.strerror})"
    if found not in (kind, FileKind.EMPTY) and not force:
        raise WrongKind([Problem("", f"{cause}, so it was not replaced; choose another name")], str(path))
    return found
