"""These functions make the compound edits to a map. Each refuses by raising a ValueError that gives the cause."""

from collections.abc import Collection

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from qtgames.games.hq.content.pieces import Point
from qtgames_designer.hq import shapes
from qtgames_designer.hq.draft import MapDraft
from qtgames_designer.hq.features import Changes, Feature, Region, StartingPiece
from qtgames_designer.hq.shapes import Matrix, Shape, plain_number
from qtgames_designer.hq.sketches import Boundary, CentreLine

SQUASHED = "that would squash an area to nothing"
_FITTING_ROUNDS = 8


def moved(draft: MapDraft, keys: Collection[int], matrix: Matrix, held: Point = (0, 0)) -> Changes:
    """Where both halves of a symmetric map are selected, the one nearer `held` moves and the other will follow."""
    changes: Changes = {}
    for key in draft.twins.leaders(keys, held):
        changes[key] = item = draft.items[key].moved(matrix)
        if isinstance(item, Region) and draft.twins.of(key) == key and not draft.symmetry.keeps(item.shape, draft.size):
            side = _nearer_parts(draft, draft.regions[key], held)
            changes[key] = side and side.moved(matrix)
    return changes


def fitted(draft: MapDraft, keys: Collection[int], size: tuple[float, float]) -> Changes:
    """Scales the items to a size. That takes a few rounds for a line, whose width does not simply stretch."""
    corners, matrix = np.reshape(draft.bounds_of(keys), (2, 2)), shapes.shift(0, 0)
    south_west = np.where(centred_axes(draft, keys), corners.mean(axis=0) - np.divide(size, 2), corners[0])
    has_line = any(isinstance(draft.regions[key].sketch, CentreLine) for key in keys if key in draft.regions)
    for _ in range(_FITTING_ROUNDS if has_line else 1):
        spans = corners[1] - corners[0]
        factors = np.divide(size, spans, out=np.ones(2), where=spans > 0)
        matrix = shapes.shift(*south_west) @ shapes.stretch(*factors) @ shapes.shift(*-corners[0]) @ matrix
        trial = {key: draft.items[key].moved(matrix) for key in keys} if has_line else {}
        if not all(trial.values()):
            break
        corners = np.reshape(draft.changed(trial).bounds_of(keys), (2, 2))
    return moved(draft, keys, matrix)


def centred_axes(draft: MapDraft, keys: Collection[int]) -> tuple[bool, bool]:
    """Says for x and for y whether the items are scaled about their middle, as they are if they fill both halves."""
    return draft.symmetry.flips if all(draft.twins.of(key) in keys for key in keys) else (False, False)


def merged(draft: MapDraft, keys: Collection[int]) -> Changes:
    """Merges the areas into the topmost one, whose terrain they take."""
    (top_key, top), rest = _top_and_rest(draft, keys)
    whole = shapely.union_all([top.shape, *_shapes(rest)])
    if any(draft.twins.of(key) in keys for key in (top_key, *rest)):
        whole = draft.symmetry.with_image(whole, draft.size)
    return {top_key: top.reshaped(whole), **dict.fromkeys(rest)}


def subtracted(draft: MapDraft, keys: Collection[int]) -> Changes:
    """Cuts the topmost area out of the others, and removes it."""
    (top_key, top), rest = _top_and_rest(draft, keys)
    both = draft.symmetry.with_image(top.shape, draft.size)
    holes = {key: both if draft.twins.of(key) in rest else top.shape for key in rest}
    changes = {key: _holed(it, holes[key]) for key, it in rest.items() if (it.shape & holes[key]).area}
    if not changes:
        raise ValueError("the topmost of those areas overlaps none of the others")
    return {**changes, top_key: None}


def cut(draft: MapDraft, keys: Collection[int], hole: Shape) -> Changes:
    """Cuts the hole out of the selected areas that it overlaps or, failing those, out of all that it overlaps."""
    holes = draft.symmetry.with_image(hole, draft.size)
    near = {key: region for key, region in draft.regions_near(hole.bounds).items() if region.is_editable}
    near = {key: region for key, region in near.items() if (region.shape & hole).area}
    if not near:
        raise ValueError("there is no area there to cut")
    selected = draft.twins.including(keys)
    chosen = {key: region for key, region in near.items() if key in selected} or near
    return {key: _holed(it, hole if draft.twins.of(key) is None else holes) for key, it in chosen.items()}


def split(draft: MapDraft, keys: Collection[int]) -> MapDraft:
    """Makes each part of an area a separate area, at the same place in the order."""
    items: dict[int, Feature] = {}
    free_key, keys = max(draft.items) + 1, draft.twins.including(keys)
    for key, item in draft.items.items():
        items[key] = item
        if key in keys and isinstance(item, Region) and isinstance(item.shape, shapely.MultiPolygon):
            for place, part in enumerate(filter(None, map(item.reshaped, item.shape.geoms))):
                items[free_key if place else key] = part
                free_key += bool(place)
    if len(items) == len(draft.items):
        raise ValueError("none of those areas has more than one part")
    return draft.with_items(items)


def restacked(draft: MapDraft, keys: Collection[int], step: int, all_the_way: bool) -> MapDraft:
    """Raises the items if `step` is 1 and lowers them if it is −1, all the way or just past the next that matters."""
    order, moving = draft.twins.order()[::step], draft.twins.including(keys)
    start = next((place for place, key in enumerate(order) if key in moving), len(order))
    ahead = [] if all_the_way else [key for key in order[start:] if key not in moving]
    chosen = draft.pick(keys).values()
    return placed(draft, keys, next((it for it in ahead if _is_ordered_against(draft.items[it], chosen)), None), step)


def placed(draft: MapDraft, keys: Collection[int], passed: int | None, step: int) -> MapDraft:
    """Puts the items just above `passed` if `step` is 1 and just below if it is −1, or at that end if it is None."""
    order, keys = draft.twins.order()[::step], draft.twins.including(keys)
    place = len(order) if passed is None else 1 + max(map(order.index, draft.twins.including([passed])))
    before, after = ([key for key in part if key not in keys] for part in (order[:place], order[place:]))
    order = [*before, *(key for key in order if key in keys), *after][::step]
    return draft if order == list(draft.items) else draft.with_items({key: draft.items[key] for key in order})


def resized(draft: MapDraft, size: tuple[float, float], stretches: bool) -> MapDraft:
    """Without stretching, what is on a symmetric map stays about its middle, so that twins remain twins."""
    (width, height), after, symmetry = draft.size, draft.with_header(size=list(map(plain_number, size))), draft.symmetry
    if not stretches:
        matrix = shapes.shift(*np.subtract(size, draft.size) * symmetry.flips / 2)
        return after.changed({key: it.moved(matrix) for key, it in draft.items.items()}) if symmetry.value else after
    matrix, changes = shapes.stretch(size[0] / width, size[1] / height), Changes()
    for key in draft.twins.leaders(draft.items, (0, 0)):  # A stretch would magnify what rounding has left unlike.
        changes[key] = item = draft.items[key].moved(matrix)
        if (twin := draft.twins.of(key)) == key and isinstance(item, Region):
            changes[key] = symmetry.evened(item, size) or symmetry.joined(item, size)
        elif twin is not None:
            changes[twin] = item and symmetry.twin(item, size, draft.items[twin])
    return after.changed(changes)


def _is_ordered_against(item: Feature, others: Collection[Feature]) -> bool:
    """Areas are ordered against those that they overlap, and pieces against the rest of their army."""
    if isinstance(item, StartingPiece):
        return any(isinstance(other, StartingPiece) and other.seat == item.seat for other in others)
    return any(isinstance(other, Region) and other.shape.intersects(item.shape) for other in others)


def _top_and_rest(draft: MapDraft, keys: Collection[int]) -> tuple[tuple[int, Region], dict[int, Region]]:
    regions = {key: region for key, region in draft.regions.items() if key in keys}
    if len(regions) < 2:
        raise ValueError("select at least two areas first")
    return regions.popitem(), regions


def _shapes(regions: dict[int, Region]) -> list[Shape]:
    return [region.shape for region in regions.values()]


def _nearer_parts(draft: MapDraft, region: Region, held: Point) -> Region | None:
    """Of each two parts of a symmetric area that mirror each other, keeps the one that is nearer `held`."""
    parts = shapely.get_parts(region.shape)
    middles = shapely.get_coordinates(shapely.centroid(parts))
    offsets = middles - shapes.mapped(middles, draft.symmetry.matrix(draft.size))
    is_nearer = offsets @ np.subtract(held, shapes.centre_of(region.bounds)) >= 0
    is_kept = is_nearer | (np.hypot(*offsets.T) <= shapes.TOLERANCE)
    return region if is_kept.all() else region.reshaped(shapely.MultiPolygon(list(parts[is_kept])))


def _holed(region: Region, hole: BaseGeometry) -> Region | None:
    """A curve stays a curve if the hole lies wholly inside it."""
    sketch, holes = region.sketch, shapely.get_parts(hole & region.shape)
    if isinstance(sketch, Boundary) and len(sketch.parts) == 1:
        is_inside = shapely.contains_properly(region.shape, holes).all()
        if is_inside and not shapely.get_num_interior_rings(holes).any():
            rings = Boundary.of(shapely.MultiPolygon(list(holes))).paths
            return region.redrawn(Boundary([[*sketch.paths, *map(shapes.rounded, rings)]]))
    return region.reshaped(region.shape - hole)
