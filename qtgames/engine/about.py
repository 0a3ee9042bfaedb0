"""What can be said of a game without loading its rules, and what a person means by a typed name or number."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

Options = Mapping[str, int]
"""Each option's value by name. A switch is a `bool`."""

_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,30}(?P<point>\.[0-9]*)?|(?P<bare>\.[0-9]+))(?P<power>[eE][-+]?[0-9]{1,2})?")
_LONGEST_NAME = 1000
_EXACT = 2**53


def plain_name(typed: object) -> str:
    """Less what does not tell names apart: letter case, spaces, and how accents are stored. Empty if it is no text."""
    if not isinstance(typed, str):
        return ""
    if len(typed) > _LONGEST_NAME:  # Megabytes of short words would take a gigabyte to split.
        return typed.strip().lower()
    return "".join(unicodedata.normalize("NFC", typed).lower().split())


def spellings(name: object, among: Collection[str]) -> list[str]:
    """Those that are the same name. If it is there exactly, only that one."""
    if not isinstance(name, str):
        return []
    plain = plain_name(name)
    return [name] if name in among else [other for other in among if plain_name(other) == plain]


def respelled(typed: Any, names: Collection[str]) -> Any:
    """The one of `names` that it means, or else itself."""
    return meant[0] if len(meant := spellings(typed, names)) == 1 else typed


def respelled_keys(table: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
    """A name that the table spells in two ways is left as it is."""
    meant = {keys[0]: name for name in names if len(keys := spellings(name, table)) == 1}
    return {meant.get(key, key): value for key, value in table.items()}


def unquoted(value: Any) -> Any:
    """A number in quotes as JSON would have read it without them. Anything else is itself."""
    if isinstance(value, str) and (number := _NUMBER.fullmatch(value.strip())):
        return float(number[0]) if any(number.groups()) else int(number[0])
    return value


def as_whole(value: Any) -> Any:
    """3 for 3.0 or "3". Anything else is itself."""
    value = unquoted(value)
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < _EXACT else value


@dataclass(frozen=True)
class Option:
    """A switch, if its default is a `bool`, or else a count where 0 means "no limit"."""

    name: str
    default: int
    label: str
    help: str
    our_addition: bool = False
    """It is no part of the original game, so "Original rules" turns it off."""

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def off(self) -> int:
        return False if self.is_switch else 0

    def read(self, value: object) -> int:
        """The value meant by JSON or by typed text. Raises ValueError."""
        text = str(as_whole(value)).strip().lower()
        if self.is_switch:
            if text in ("true", "yes", "on", "1"):
                return True
            if text in ("false", "no", "off", "0"):
                return False
            raise ValueError("must be true or false")
        if not (text.isascii() and text.isdigit() and len(text) < 16):
            raise ValueError("must be a whole number, 0 or more")
        return int(text)


@dataclass(frozen=True)
class ContentKind:
    """A kind of file that a game is played on."""

    format: str
    noun: str
    suffix: str
    max_megabytes: int


TILE_SET = ContentKind("qtgames.tileset", "tile set", ".qtiles", 64)
MAP = ContentKind("qtgames.map", "map", ".geojson", 32)


@dataclass(frozen=True)
class About:
    name: str
    title: str
    blurb: str
    seats: tuple[str, str]
    endings: Mapping[str, str]
    """A sentence for each reason, which may hold `{winner}` and `{loser}`."""
    options: tuple[Option, ...] = ()
    content: ContentKind | None = None
    simultaneous: bool = False
    """Both seats move at once, and neither learns the other's move."""
    usual_opening: int = 0
    """The random moves that start a tournament's games, where the game has no luck of its own to vary them."""

    def default_options(self) -> dict[str, int]:
        return {option.name: option.default for option in self.options}

    def option(self, name: str) -> Option:
        """Raises ValueError, naming the options that there are."""
        for option in self.options:
            if option.name == name:
                return option
            if option.name == plain_name(name):
                raise ValueError(f"is one of several spellings of {option.name}")
        names = ", ".join(option.name for option in self.options)
        raise ValueError(f"is not an option of {self.title}, which has {names}")
