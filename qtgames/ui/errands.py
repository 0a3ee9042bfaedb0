"""The far end of a job or a clerk. It imports no Qt, so its process starts quickly."""

import copyreg
import gc
from collections.abc import Callable
from importlib import import_module
from multiprocessing.connection import Connection
from types import MappingProxyType
from typing import Any

from qtgames import games
from qtgames.engine.problems import BadFile
from qtgames.players.child import give_way
from qtgames.records.content import load_content

Report = Callable[[float], None]
Work = Callable[[Report], Any]
"""It must be picklable. It reports the share that it has done, and may raise BadFile."""

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
"""With Python's own setting, a fifth of reading a large file goes to looking for garbage."""

DIED = BadFile.because("the process that was doing the work stopped unexpectedly")


def serve(pipe: Connection) -> None:
    """Answers each piece of work with shares, then with its result in a tuple, or with its BadFile."""
    while True:
        work = pipe.recv()
        try:
            pipe.send((work(lambda share: pipe.send(float(share))),))
        except BadFile as error:
            pipe.send(error)


def serve_prepared(pipe: Connection) -> None:
    """While it waits for its work, it reads each game's standard content, which loads all that reading needs."""
    import_module("qtgames.records.opening")
    for game in games.NAMES:
        if not pipe.poll() and (content := load_content(game)):
            import_module("qtgames.ui.designer_link").read_draft(game, dict(content.document))
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    serve(pipe)


def serve_gently(pipe: Connection) -> None:
    give_way()
    serve(pipe)


def without_progress(function: Callable[[], Any], report: Report) -> Any:
    return function()


def _read_only(mapping: dict[Any, Any]) -> MappingProxyType[Any, Any]:
    return MappingProxyType(mapping)


# States hold read-only mappings, which must cross between processes too.
copyreg.pickle(MappingProxyType, lambda proxy: (_read_only, (dict(proxy),)))
