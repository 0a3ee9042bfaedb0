"""What can be said of a game without loading its rules."""

from collections.abc import Mapping
from dataclasses import dataclass

from qtgames.engine.typed import as_whole, plain_name

Options = Mapping[str, int]
"""Each option's value by name. A switch is a `bool`."""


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
