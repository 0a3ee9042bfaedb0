"""The far end of a job or a clerk. It imports no Qt, so its process starts quickly."""

import copyreg
from collections.abc import Callable
from importlib import import_module
from multiprocessing.connection import Connection
from types import MappingProxyType
from typing import Any

from qtgames.engine.problems import BadFile
from qtgames.players.child import give_way

Report = Callable[[float], None]
Work = Callable[[Report], Any]
"""It must be picklable. It reports the share that it has done, and may raise BadFile."""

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
    """While it waits for its work, it loads what reads files."""
    for module in ("qtgames.records.opening", "shapely"):
        import_module(module)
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
