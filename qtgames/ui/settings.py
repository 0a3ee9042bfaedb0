"""What the window remembers. Each value is JSON in an INI file, and a damaged one means the default."""

import json
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSettings
from PySide6.QtGui import QAction

from qtgames.engine.folders import settings_folder

T = TypeVar("T")
_RECENT_FILES = 10


def _store() -> QSettings:
    return QSettings(str(settings_folder() / "settings.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: T) -> T:
    try:
        value = json.loads(str(_store().value(key, "")))
    except (ValueError, RecursionError):
        return default
    return value if type(value) is type(default) else default


def remember(key: str, value: object) -> None:
    _store().setValue(key, json.dumps(value))


def keep_checked(action: QAction, key: str) -> None:
    """Make a switch start as it was left."""
    if recall(key, action.isChecked()) != action.isChecked():
        action.trigger()
    action.toggled.connect(lambda checked: remember(key, checked))


def recent_files() -> list[str]:
    return [file for file in recall("recent_files", list[object]()) if isinstance(file, str)]


def note_recent(path: Path) -> None:
    file = str(path.absolute())
    remember("recent_files", [file, *(other for other in recent_files() if other != file)][:_RECENT_FILES])
