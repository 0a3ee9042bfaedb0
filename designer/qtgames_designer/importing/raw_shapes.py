"""Raw shapes are what a reader finds in another program's file, before they are classified."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from shapely.geometry.base import BaseGeometry

from qtgames.files.problems import BadFile

MOST_OBJECTS = 500_000

Labels = Mapping[str, str]
"""Labels are a shape's properties as text, keyed by their names in lower case."""


class RawShape(NamedTuple):
    place: str
    """The place tells the report's reader where the shape is in the file."""
    geometry: BaseGeometry
    """The geometry has y pointing up, and may cross itself."""
    labels: Labels
    names: tuple[str, ...]
    """The shape's own names come first, and then those of the layers around it."""


@dataclass
class Source:
    kind: str
    raw_shapes: Iterable[RawShape] = ()
    """The shapes are read lazily and only once, so that a file with too many areas is refused early."""
    left_out: list[tuple[str, str]] = field(default_factory=list)
    """Each entry is a place in the file and a reason. The list grows as the shapes are read."""
    size: tuple[float, float] | None = None
    """A source with no size is fitted to the map."""
    is_geographic: bool = False
    """In a geographic source the order means nothing, and names are those of places: Lake Street is not a lake."""
    may_be_degrees: bool = False
    objects: int = 0

    def count_objects(self, objects: int) -> None:
        """Counts a list's objects before they are read. Raises BadFile past the limit."""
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
