"""JSON is written so that a person can read, edit and diff it."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from qtgames.files.file_kinds import KINDS_BY_FORMAT
from qtgames.files.json_reader import MAX_MEGABYTES, check_shape, check_size, format_of
from qtgames.files.problems import BadFile
from qtgames.files.replacing import check_replaceable
from qtgames.files.saving import save_bytes

_WIDTH = 120
_ITEMS_A_LINE = 10


def write_json(
    path: Path, document: Mapping[str, Any], max_megabytes: int = MAX_MEGABYTES, force: bool = False
) -> None:
    """Saves atomically. Raises BadFile, also for a document that is too large or deep to be read back.

    A record, tile set, map or tournament replaces only a file of its own kind, unless `force` is set.
    """
    if kind := KINDS_BY_FORMAT.get(format_of(document)):
        check_replaceable(path, kind, force)
    # A lone surrogate, which JSON can spell and UTF-8 cannot, goes back to its escape.
    data = (_lay_out(dict(document), "") + "\n").encode(errors="backslashreplace")
    try:
        check_size(len(data), max_megabytes)
        check_shape(data)
    except BadFile as error:
        raise BadFile.because(f"was not saved: it {error}").in_file(path) from error
    save_bytes(path, data)


def _one_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _lay_out(value: object, indent: str) -> str:
    """Gives each member of an object and each item of a list its own line, unless the whole fits on one."""
    if not isinstance(value, dict | list | tuple) or not value:
        return _one_line(value)
    if indent and len(value) < _WIDTH and len(indent) + len(line := _one_line(value)) <= _WIDTH:
        return line
    inner = indent + "  "
    if isinstance(value, dict):
        lines = [f"{_one_line(key)}: {_lay_out(member, inner)}" for key, member in value.items()]
    elif any(isinstance(item, dict | list | tuple) for item in value):
        lines = [_one_line(item) for item in value]
    else:
        lines = [_one_line(value[at : at + _ITEMS_A_LINE])[1:-1] for at in range(0, len(value), _ITEMS_A_LINE)]
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return f"{opening}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{closing}"
