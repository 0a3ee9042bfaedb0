"""Tile sets, maps and bots' marks spell a colour as `#rrggbb`."""

import re


def read_colour(value: object) -> str | None:
    """Returns None for anything but `#rrggbb`, since a file may use a field of that name for its own ends."""
    text = str(value).strip().lower()
    return text if re.fullmatch("#[0-9a-f]{6}", text) else None
