"""The generator makes a fair map from a seed."""

import math
from random import Random

import shapely

from qtgames.games.hq.content.pieces import Point
from qtgames.games.hq.content.terrain import Floats
from qtgames_designer.hq import curves
from qtgames_designer.hq.draft import MapDraft
from qtgames_designer.hq.sketches import Boundary, CentreLine, Sketch
from qtgames_designer.hq.symmetric_map import SymmetricMapBuilder
from qtgames_designer.hq.symmetry import Symmetry

_BASE_RADIUS = 190
"""The ground is kept clear within this radius of a point just ahead of each HQ."""
# Each terrain, lowest first, has a range for the number of areas that a side gets and a range for their radius.
_SCATTER = {
    "hill": ((1, 2), (65, 115)),
    "marsh": ((0, 2), (55, 100)),
    "forest": ((2, 4), (50, 110)),
    "water": ((1, 2), (45, 95)),
    "rock": ((2, 5), (16, 34)),
}


def generate(seed: int) -> MapDraft:
    """Returns a map that is the same for both sides after a half-turn, and on which each HQ can be reached."""
    rng = Random(seed)
    while (draft := _attempt(f"Map {seed}", rng)).problems():
        pass
    return draft.with_symmetry(Symmetry.HALF_TURN)


def _attempt(name: str, rng: Random) -> MapDraft:
    builder = SymmetricMapBuilder(name=name)
    width, height = builder.size
    x, y = rng.randint(70, 110), rng.randint(180, round(height) - 180)
    bases = shapely.MultiPoint([(x + 50, y), (width - x - 50, height - y)])
    flank = rng.uniform(0.12, 0.4) * height
    bends = [(width * share, flank + rng.uniform(-70, 70)) for share in (0.3, 0.48, 0.66)]
    highway = CentreLine.through(_path([(x + 70, y), *bends, (width * 0.8, (flank + height - y) / 2)], True), 26)
    taken: list[shapely.Geometry] = []

    def add(terrain: str, sketch: Sketch) -> None:
        builder.add_sketch(terrain, sketch)
        if shape := sketch.shape():
            taken.append(Symmetry.HALF_TURN.with_image(shape, builder.size))

    for terrain, (numbers, radii) in _SCATTER.items():
        if terrain == "rock":
            add("road", highway)
        for _ in range(rng.randint(*numbers)):
            radius = rng.uniform(*radii)
            places = [shapely.Point(rng.uniform(0, width), rng.uniform(0, height)) for _ in range(12)]
            if clear := [place for place in places if place.distance(bases) > _BASE_RADIUS + radius]:
                roomiest = max(clear, key=lambda place: min(map(place.distance, taken), default=0))
                corners = _corners((roomiest.x, roomiest.y), radius, rng)
                add(terrain, Boundary.through(_path(corners, is_smooth=terrain != "rock")))
    builder.add_standard_army(x, y)
    return builder.draft()


def _path(points: list[Point], is_smooth: bool) -> Floats:
    return curves.path_of(points, is_smooth).round()


def _corners(centre: Point, radius: float, rng: Random) -> list[Point]:
    lean, length = rng.uniform(0, math.pi), rng.uniform(0.1, 0.45)
    angles = [math.tau * (step + rng.uniform(-0.3, 0.3)) / 8 for step in range(8)]
    reaches = [radius * rng.uniform(0.75, 1.05) * (1 + length * math.cos(2 * (angle - lean))) for angle in angles]
    return [(centre[0] + r * math.cos(a), centre[1] + r * math.sin(a)) for a, r in zip(angles, reaches, strict=True)]
