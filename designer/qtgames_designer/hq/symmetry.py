"""Doing to one half of a map what is done to the other."""

from collections.abc import Collection
from dataclasses import replace
from enum import Enum

from qtgames_designer.hq import shapes
from qtgames_designer.hq.draft import MapDraft
from qtgames_designer.hq.features import Changes, Feature, Post, Region, without_place
from qtgames_designer.hq.shapes import Matrix

_ALIKE = 0.01


class Symmetry(Enum):
    """By what it does to x and y, about the middle of the map."""

    NONE = (1, 1)
    HALF_TURN = (-1, -1)
    LEFT_RIGHT = (-1, 1)
    TOP_BOTTOM = (1, -1)

    def matrix(self, size: tuple[float, float]) -> Matrix:
        return shapes.stretch(*self.value, (size[0] / 2, size[1] / 2))

    def twin(self, item: Feature, size: tuple[float, float]) -> Feature | None:
        """A piece's twin is the enemy's."""
        twin = item.moved(self.matrix(size))
        return replace(twin, seat=1 - twin.seat) if isinstance(twin, Post) else twin

    def twins_of(self, keys: Collection[int], draft: MapDraft) -> dict[int, int]:
        """The key of each one's twin, where it has one that is not among `keys`."""
        twins: dict[int, int] = {}
        for key in keys if self is not Symmetry.NONE else ():
            if key in draft.items and (image := self.twin(draft.items[key], draft.legend.size)):
                near = draft.near(shapes.around(image.bounds[:2], _ALIKE))
                free = (other for other in near if other not in keys and other not in twins.values())
                if (twin := next((other for other in free if _alike(near[other], image)), None)) is not None:
                    twins[key] = twin
        return twins

    def completed(self, changes: Changes, draft: MapDraft) -> Changes:
        """The changes, and the same for the twins. What is new gets a twin, unless it is its own."""
        if self is Symmetry.NONE:
            return changes
        twins, completed = self.twins_of(changes, draft), dict(changes)
        free_key = max([*draft.items, *changes], default=0) + 1
        for key, item in changes.items():
            image = item and self.twin(item, draft.legend.size)
            if key in twins:
                completed[twins[key]] = image and replace(image, source=without_place(draft.items[twins[key]].source))
            elif key not in draft.items and item and image and not _alike(item, image):
                completed[free_key] = image
                free_key += 1
        return completed


def _alike(one: Feature, other: Feature) -> bool:
    if any(abs(ours - theirs) > _ALIKE for ours, theirs in zip(one.bounds, other.bounds, strict=True)):
        return False
    if isinstance(one, Region) and isinstance(other, Region):
        return one.terrain == other.terrain and one.shape.hausdorff_distance(other.shape) <= _ALIKE
    return isinstance(one, Post) and isinstance(other, Post) and (one.seat, one.kind) == (other.seat, other.kind)
