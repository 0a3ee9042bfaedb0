"""The one way to save a file: write beside it, sync, replace."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from qtgames.engine.problems import BadFile


def save_bytes(path: Path, data: bytes) -> None:
    """Raises BadFile, and then any earlier file is as it was."""
    target = Path(os.path.realpath(path))  # Save through a link, not over it.
    beside = target.parent / f".{os.urandom(6).hex()}.part"
    try:
        with beside.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, beside)
        beside.replace(target)
    except OSError as error:
        raise BadFile.because(f"cannot be saved: {error.strerror or error}").in_file(path) from error
    finally:
        with suppress(OSError):
            beside.unlink()
