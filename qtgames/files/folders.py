"""Where the app's own files are, and where the user's go."""

import hashlib
import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def resource(*parts: str) -> Path:
    """A shipped file: inside the package once installed, beside it in a checkout."""
    installed = _PACKAGE / "_resources"
    return (installed if installed.is_dir() else _PACKAGE.parent / "resources").joinpath(*parts)


def settings_folder() -> Path:
    return Path(os.environ.get("QTGAMES_HOME") or platformdirs.user_config_dir("qtgames", appauthor=False))


def data_folder() -> Path:
    return Path(os.environ.get("QTGAMES_HOME") or platformdirs.user_data_dir("qtgames", appauthor=False))


def cache_folder() -> Path:
    """All that is in it can be made again."""
    return data_folder() / "cache"


def cache_file(about: Path, prefix: str, suffix: str) -> Path:
    """A place for something worked out from the file `about`."""
    return cache_folder() / f"{prefix}-{hashlib.sha256(os.fsencode(about.absolute())).hexdigest()[:20]}{suffix}"
