"""Colours in tile sets and maps."""

import re


def read_colour(value: object) -> str | None:
    """`#rrggbb`. Anything else is no fault, since a file may have had a field of the same name for its own ends."""
    text = str(value).strip().lower()
    return text if re.fullmatch("#[0-9a-f]{6}", text) else None
