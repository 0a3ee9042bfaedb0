"""Names, comments and labels are made safe to show here, with every letter and emoji kept as it was typed.

`str.isprintable` is too strict for this. It refuses joiners, most kinds of space, and emoji newer than Python itself.
"""

import re

_UNSAFE = r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202d\u202e\ud800-\udfff\ufffe\uffff]"
"""These are control characters, line breaks, overrides of the writing direction, and what XML forbids."""
_STRAY = r"(?<![^\x00-\x7f])[\xad\u200b-\u200f\u202a-\u202c\u2060-\u2069\ufeff]+"
"""An invisible character after an ASCII one joins nothing, and may be the very fault that a message is about."""
_PRIVATE_USE = r"[\ue000-\uf8ff\U000f0000-\U0010ffff]"
"""These characters have no agreed shape. They turn up when a damaged file is read in the wrong encoding."""


def escaped(text: str) -> str:
    """Spells unsafe, stray and private-use characters as escapes, for a message or a terminal."""
    return re.sub(f"{_UNSAFE}|{_STRAY}|{_PRIVATE_USE}", lambda found: ascii(found[0])[1:-1], text)


def drawable(text: str) -> str:
    """Puts a space in place of each unsafe character, line breaks included."""
    return re.sub(_UNSAFE, " ", text)


def one_line(text: str) -> str:
    """Returns the drawable text with single spaces between its words."""
    return re.sub(" +", " ", drawable(text)).strip()


def drawable_lines(text: str) -> list[str]:
    """Splits the text at its line breaks, and keeps blank lines and indentation."""
    lines = text.strip().expandtabs(4).splitlines()
    return [re.sub("(?<=[^ ]) +", " ", drawable(line)).rstrip() for line in lines]
