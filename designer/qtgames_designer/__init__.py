"""The designer holds the editors for tile sets and maps, the map importers and the playtest lab.

The functions here find a game's parts by its name. Each is imported when first asked for, so commands never load Qt.
"""

from importlib import import_module
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from qtgames_designer import parts


def make_workbench(game: str) -> "parts.MakeWorkbench":
    return cast("parts.WorkbenchModule", _load(game, "workbench")).WORKBENCH


def playtest(game: str) -> "parts.Playtest":
    return cast("parts.Playtest", _load(game, "playtest"))


def result_picture(game: str) -> "parts.ResultPicture":
    return cast("parts.ResultPicture", _load(game, "result_picture"))


def _load(game: str, module: str) -> object:
    return import_module(f"{__name__}.{game}.{module}")
