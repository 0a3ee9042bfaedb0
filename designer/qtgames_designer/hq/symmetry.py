"""A symmetry repeats each edit on the other half of the map. An item's counterpart there is its twin."""

from collections.abc import Collection
from dataclasses import replace
from enum import Enum

from qtgames_designer.hq import shapes
from qtgames_designer.hq.draft import MapDraft
from qtgames_designer.hq.features import Changes, Feature, Region, StartingPiece, without_position
from qtgames_designer.hq.shapes import Matrix

_TOLERANCE = 0.01


class Symmetry(Enum):
    """A symmetry's value holds the factors by which it scales x and y about the middle of the map."""

    NONE = (1, 1)
    HALF_TURN = (-1, -1)
    LEFT_RIGHT = (-1, 1)
    TOP_BOTTOM = (1, -1)

    def matrix(self, size: tuple[float, float]) -> Matrix:
        return shapes.stretch(*self.value, (size[0] / 2, size[1] / 2))

    def twin(self, item: Feature, size: tuple[float, float]) -> Feature | None:
        """Returns the item's image under the symmetry. A piece's twin belongs to the enemy."""
        twin = item.moved(self.matrix(size))
        return replace(twin, seat=1 - twin.seat) if isinstance(twin, StartingPiece) else twin

    def twins_of(self, keys: Collection[int], draft: MapDraft) -> dict[int, int]:
        """Maps each key to its twin's key. An item is left out if it has no twin outside `keys`."""
        twins: dict[int, int] = {}
        for key in keys if self is not Symmetry.NONE else ():
            if key in draft.items and (image := self.twin(draft.items[key], draft.size)):
                near = draft.near(shapes.around(image.bounds[:2], _TOLERANCE))
                free = (other for other in near if other not in keys and other not in twins.values())
                if (twin := next((other for other in free if _alike(near[other], image)), None)) is not None:
                    twins[key] = twin
        return twins

    def with_twins(self, changes: Changes, draft: MapDraft) -> Changes:
        """Adds the same changes for the twins. A new item gets a new twin, unless it is symmetric itself."""
        if self is Symmetry.NONE:
            return changes
        twins, result = self.twins_of(changes, draft), dict(changes)
        free_key = max([*draft.items, *changes], default=0) + 1
        for key, item in changes.items():
            image = item and self.twin(item, draft.size)
            if key in twins:
                result[twins[key]] = image and replace(image, source=without_position(draft.items[twins[key]].source))
            elif key not in draft.items and item and image and not _alike(item, image):
                result[free_key] = image
                free_key += 1
        return result


def _alike(one: Feature, other: Feature) -> bool:
    if any(abs(ours - theirs) > _TOLERANCE for ours, theirs in zip(one.bounds, other.bounds, strict=True)):
        return False
    if isinstance(one, Region) and isinstance(other, Region):
        return one.terrain == other.terrain and one.shape.hausdorff_distance(other.shape) <= _TOLERANCE
    if isinstance(one, StartingPiece) and isinstance(other, StartingPiece):
        return (one.seat, one.kind) == (other.seat, other.kind)
    return False
