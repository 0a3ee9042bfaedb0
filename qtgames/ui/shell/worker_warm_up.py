"""The spare worker loads all that reading a file needs while it waits. This module imports no Qt, to start quickly."""

import gc
from collections.abc import Callable
from importlib import import_module

from qtgames import games
from qtgames.engine.game import Json
from qtgames.records.content import load_content
from qtgames.tasks.child import is_cancelled

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
"""With Python's own setting, a fifth of reading a large file goes to looking for garbage."""


def warm_up_worker(read_draft: Callable[[str, Json], object]) -> None:
    import_module("qtgames.records.open_file")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for game in games.NAMES:
        if not is_cancelled() and (content := load_content(game)):
            read_draft(game, dict(content.document))
