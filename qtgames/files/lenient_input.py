"""Names and numbers that a person typed are read leniently, whatever their letter case, spaces or quotes."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,30}(?P<point>\.[0-9]*)?|(?P<bare>\.[0-9]+))(?P<power>[eE][-+]?[0-9]{1,2})?")
_LONGEST_NAME = 1000
_LARGEST_EXACT_FLOAT = 2**53


def plain_name(typed: object) -> str:
    """Returns the name in lower case, without spaces and with its accents composed. Anything but text gives ''."""
    if not isinstance(typed, str):
        return ""
    if len(typed) > _LONGEST_NAME:  # Megabytes of short words would take a gigabyte to split.
        return typed.strip().lower()
    return "".join(unicodedata.normalize("NFC", typed).lower().split())


def spellings(name: object, among: Collection[str]) -> list[str]:
    """Returns the names in `among` that spell `name`. An exact match is returned alone."""
    if not isinstance(name, str):
        return []
    plain = plain_name(name)
    return [name] if name in among else [other for other in among if plain_name(other) == plain]


def respelled(typed: Any, names: Collection[str]) -> Any:
    """Returns the one of `names` that `typed` spells, or else `typed` unchanged."""
    return meant[0] if len(meant := spellings(typed, names)) == 1 else typed


def respelled_keys(table: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
    """Respells the table's keys as in `names`. A name that the table spells in two ways is left as it is."""
    meant = {keys[0]: name for name in names if len(keys := spellings(name, table)) == 1}
    return {meant.get(key, key): value for key, value in table.items()}


def unquoted(value: Any) -> Any:
    """Turns a number in quotes into that number, and returns anything else unchanged."""
    if isinstance(value, str) and (number := _NUMBER.fullmatch(value.strip())):
        return float(number[0]) if any(number.groups()) else int(number[0])
    return value


def as_whole(value: Any) -> Any:
    """Turns 3.0 or "3" into 3, and returns anything else as `unquoted` does."""
    value = unquoted(value)
    return (
        int(value) if isinstance(value, float) and value.is_integer() and abs(value) < _LARGEST_EXACT_FLOAT else value
    )
