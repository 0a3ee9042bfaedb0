"""What a reader finds in another program's file, before anything is decided about it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from shapely.geometry.base import BaseGeometry

Labels = Mapping[str, str]
"""Properties as text, by their names in lower case."""


class Find(NamedTuple):
    place: str
    """Where it is in the file, for the report."""
    geometry: BaseGeometry
    """With y upward. It may cross itself."""
    labels: Labels
    names: tuple[str, ...]
    """What it is called, and then what the layers around it are."""


@dataclass
class Source:
    kind: str
    finds: list[Find] = field(default_factory=list)
    left_out: list[tuple[str, str]] = field(default_factory=list)
    """Each with its place and the reason."""
    size: tuple[float, float] | None = None
    """If it has none, it is fitted to the map."""
    is_geographic: bool = False
    """Its order means nothing, and its names are those of places: Lake Street is no lake."""
    may_be_degrees: bool = False


def as_labels(properties: Mapping[Any, Any]) -> dict[str, str]:
    simple = ((key, value) for key, value in properties.items() if isinstance(value, str | int | float))
    return {str(key).strip().lower(): text for key, value in simple if (text := str(value).strip())}


def as_number(value: object, default: float) -> float:
    try:
        number = float(str(value))
    except ValueError:
        return default
    return number if math.isfinite(number) else default
