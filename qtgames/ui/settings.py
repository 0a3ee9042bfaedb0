"""What the window remembers. Each value is JSON in an INI file, and a damaged one means the default."""

import json
from typing import TypeVar

from PySide6.QtCore import QSettings
from PySide6.QtGui import QAction

from qtgames.engine.folders import settings_folder

T = TypeVar("T")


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
