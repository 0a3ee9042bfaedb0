"""These edits work on each selected area by itself. They keep its sketch wherever that can follow."""

from collections.abc import Callable, Collection

import numpy as np
import shapely

from qtgames_designer.hq import curves, shapes
from qtgames_designer.hq.centre_lines import centre_line_of
from qtgames_designer.hq.draft import MapDraft
from qtgames_designer.hq.edits import SQUASHED
from qtgames_designer.hq.features import Changes, Region
from qtgames_designer.hq.shapes import Matrix
from qtgames_designer.hq.sketches import Boundary, CentreLine, Ellipse
from qtgames_designer.hq.vertices import Vertices

Edit = Callable[[Vertices], Region | None]
EditByDistance = Callable[[Vertices, float], Region | None]


def of_each(draft: MapDraft, keys: Collection[int], edit: Edit) -> Changes:
    """Returns the changes to those areas that the edit changes. Raises ValueError."""
    changes: Changes = {}
    for key in draft.twins.leaders(draft.regions.keys() & keys, (0, 0)):
        region = edit(Vertices(draft.regions[key], mirror := draft.twins.mirror_within(key)))
        if region and mirror is not None:
            region = draft.symmetry.evened(region, draft.size) or draft.symmetry.joined(region, draft.size)
        if region is None:
            raise ValueError(SQUASHED)
        if region is not draft.regions[key]:
            changes[key] = region
    return changes


def grown(vertices: Vertices, distance: float) -> Region | None:
    """A negative distance shrinks the area."""
    region = vertices.region
    offset = region.reshaped(region.shape.buffer(distance, join_style="mitre", mitre_limit=2))
    redrawn = offset and region.sketch and region.redrawn(region.sketch.grown(distance))
    if offset and redrawn and (redrawn.shape ^ offset.shape).area <= abs(distance) * offset.shape.length / 3:
        return redrawn
    return offset


def smoothed(vertices: Vertices, distance: float) -> Region | None:
    """Rounds off a plain outline's corners by about this distance. A sketch becomes a curve, and then a gentler one."""
    region, sketch = vertices.region, vertices.sketch
    if isinstance(sketch, Ellipse):
        return region
    if isinstance(sketch, Boundary) and sketch.is_plain:
        shape = sketch.with_paths([curves.blurred(ring, 2 * distance) for ring in sketch.paths]).shape()
        return region.reshaped(shape.simplify(max(distance / 30, shapes.TOLERANCE))) if shape else None
    if not vertices.are_smooth():
        return vertices.with_smoothness(None, True)
    return region.redrawn(sketch.with_paths([curves.relaxed(it, sketch.is_closed, distance) for it in sketch.paths]))


def simplified(vertices: Vertices, distance: float) -> Region | None:
    return vertices.region if isinstance(vertices.sketch, Ellipse) else vertices.simplified(distance)


def as_line(vertices: Vertices, size: tuple[float, float]) -> Region | None:
    """Raises ValueError."""
    if isinstance(vertices.sketch, CentreLine):
        return vertices.region
    if not (line := centre_line_of(vertices.region.shape, size)):
        raise ValueError("only one strip of even width, with no branches, can become a line")
    return vertices.region.redrawn(line if vertices.mirror is None else _evened(line, vertices.mirror))


def outlined(vertices: Vertices) -> Region | None:
    """Forgets the sketch, so that each corner of the outline can be edited."""
    region = vertices.region
    return region.reshaped(region.shape) if region.sketch else region


def _evened(line: CentreLine, mirror: Matrix) -> CentreLine:
    """Makes a line that is nearly its own image exactly so. It either lies along the mirror or crosses the middle."""
    image = line.moved(mirror).path
    if np.hypot(*(image[0, :2] - line.path[0, :2])) < line.width:
        return line.with_paths([(line.path + image) / 2])
    route = shapely.LineString(line.path[:, :2])
    is_early = shapely.line_locate_point(route, shapely.points(line.path[:, :2])) < (route.length - line.width) / 2
    return line.with_paths([np.concatenate([line.path[is_early], image[is_early][::-1]])])
