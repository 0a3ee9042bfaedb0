"""Copied items are a small tile set or map in JSON, so they can be pasted into another editor, window or program."""

import json
from typing import Any

from PySide6.QtGui import QGuiApplication

from qtgames import games
from qtgames.files.json_reader import parse_json
from qtgames.files.problems import BadFile
from qtgames_designer.draft import read_draft
from qtgames_designer.editing.workbench import Workbench


def copy(workbench: Workbench[Any]) -> None:
    QGuiApplication.clipboard().setText(json.dumps(workbench.draft.excerpt(workbench.document.selection)))


def cut(workbench: Workbench[Any]) -> None:
    copy(workbench)
    workbench.delete_selection()


def paste(workbench: Workbench[Any]) -> None:
    game = workbench.draft.game
    try:
        other = read_draft(game, parse_json(QGuiApplication.clipboard().text().encode(errors="replace")))
    except BadFile:
        workbench.document.refuse(
            f"the clipboard holds nothing that was copied from a {games.about(game).title} design"
        )
    else:
        workbench.paste(other)
