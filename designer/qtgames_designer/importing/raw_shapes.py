"""What a reader finds in another program's file, before anything is decided about it."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from shapely.geometry.base import BaseGeometry

from qtgames.files.problems import BadFile

MOST_OBJECTS = 500_000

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
    finds: Iterable[Find] = ()
    """Read only as they are asked for, and once, so that a file with too many areas is refused early."""
    left_out: list[tuple[str, str]] = field(default_factory=list)
    """Each with its place and the reason. It grows as the finds are read."""
    size: tuple[float, float] | None = None
    """If it has none, it is fitted to the map."""
    is_geographic: bool = False
    """Its order means nothing, and its names are those of places: Lake Street is no lake."""
    may_be_degrees: bool = False
    objects: int = 0

    def expect(self, objects: int) -> None:
        """Count a list before it is read. Raises BadFile at the limit."""
        self.objects += objects
        if self.objects > MOST_OBJECTS:
            raise BadFile.because(f"holds more than the limit of {MOST_OBJECTS:,} objects")


def as_labels(properties: Mapping[Any, Any]) -> dict[str, str]:
    simple = ((key, value) for key, value in properties.items() if isinstance(value, str | int | float))
    return {str(key).strip().lower(): text for key, value in simple if (text := str(value).strip())}


def as_number(value: object, default: float) -> float:
    try:
        number = float(str(value))
    except ValueError:
        return default
    return number if math.isfinite(number) else default
