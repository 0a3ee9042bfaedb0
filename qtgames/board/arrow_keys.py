"""The arrow keys move a cursor among places that need not lie in a grid."""

import math
from collections.abc import Mapping
from typing import TypeVar

from qtgames.board.paint import Point

Place = TypeVar("Place")
Direction = tuple[int, int]
"""A direction is a step to the right and a step down."""


def next_place(places: Mapping[Place, Point], current: Place, direction: Direction) -> Place:
    """Returns the nearest place in that direction, keeping as straight as may be."""
    origin = places[current]

    def detour(place: Place) -> float:
        across, down = places[place][0] - origin[0], places[place][1] - origin[1]
        ahead = across * direction[0] + down * direction[1]
        return ahead + 3 * abs(across * direction[1] - down * direction[0]) if ahead > 1 else math.inf

    best = min(places, key=detour)
    return best if detour(best) < math.inf else current
