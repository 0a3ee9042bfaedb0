"""Any sequence of edits keeps a symmetric map symmetric. The map is judged as the rules read it from its file."""

import json
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
import pytest
import shapely

from qtgames.records.content import read_document
from qtgames_designer.hq import curves, edits, halves, outline_edits, shapes
from qtgames_designer.hq.draft import MapDraft
from qtgames_designer.hq.features import Region, StartingPiece
from qtgames_designer.hq.halves import Half
from qtgames_designer.hq.sketches import Boundary, CentreLine, Ellipse
from qtgames_designer.hq.symmetric_armies import with_complete_armies
from qtgames_designer.hq.symmetry import Symmetry
from qtgames_designer.hq.vertices import Edge, Vertices
from tests.support.symmetry import assert_symmetric, terrains_at

SYMMETRIES = [each for each in Symmetry if each is not Symmetry.NONE]
TERRAINS = ["forest", "hill", "marsh", "road", "plain"]


def reopened(draft):
    return MapDraft.read(json.loads(json.dumps(draft.to_json())))


class RandomEditor:
    """Each method returns changes or a new draft. Points often lie on a coarse grid, so that things coincide."""

    def __init__(self, draft, rng):
        self.draft, self.rng = draft, rng

    def step(self):
        edit = self.rng.choice([name for name in dir(self) if name.startswith("edit_")] + ["edit_draw"] * 2)
        if len(self.draft.regions) < 2:
            edit = "edit_draw"
        self.keys = set(self.rng.sample(list(self.draft.items), min(self.rng.randint(1, 3), len(self.draft.items))))
        self.keys |= set(self.rng.sample(list(self.draft.regions), min(len(self.draft.regions), 1)))
        if self.rng.random() < 0.3:
            self.keys = self.draft.twins.including(self.keys)
        try:
            result = getattr(self, edit)()
        except ValueError as error:
            assert type(error) is ValueError and str(error).startswith(("th", "select", "none", "only"))
            return edit
        self.draft = result if isinstance(result, MapDraft) else self.draft.twins.applied(result)
        return edit

    def point(self):
        shares = [self.rng.randint(0, 8) / 8 if self.rng.random() < 0.6 else self.rng.random() for _ in "xy"]
        return tuple(round(share * side, 1) for share, side in zip(shares, self.draft.size, strict=True))

    def sketch(self):
        rng, points = self.rng, [self.point() for _ in range(self.rng.randint(2, 4))]
        if rng.random() < 0.3:
            points += [shapes.mapped_point(at, self.draft.symmetry.matrix(self.draft.size)) for at in points[::-1]]
        path = curves.path_of(points, rng.random() < 0.5)
        ellipse = Ellipse.within(shapes.bounds_of(points[0], points[-1]))
        return rng.choice([Boundary.through(path), CentreLine.through(path, rng.choice([10, 26, 70])), ellipse])

    def vertices(self):
        key = min(self.keys & self.draft.regions.keys())
        area = Vertices(self.draft.regions[key], self.draft.twins.mirror_within(key))
        return key, area, [tuple(self.rng.choice(area.points.tolist())) for _ in range(2)]

    def edit_draw(self):
        return self.draft.keyed(filter(None, [Region.drawn(self.rng.choice(TERRAINS), self.sketch())]))

    def edit_place(self):
        return self.draft.keyed([StartingPiece(self.rng.randrange(2), "scout", self.point(), self.rng.randrange(360))])

    def edit_duplicate(self):
        shift = shapes.shift(*self.rng.choice([(0, 0), (20, -20)]))
        return self.draft.keyed(item.moved(shift) for item in self.draft.pick(self.keys).values())

    def edit_delete(self):
        return dict.fromkeys(self.keys)

    def edit_transform(self):
        rng, (x, y) = self.rng, shapes.centre_of(self.draft.bounds_of(self.keys))
        shift, turn = shapes.shift(*np.subtract(self.point(), (x, y))), shapes.turn(rng.choice([90, 33]), (x, y))
        stretch = shapes.stretch(rng.choice([-1, 0.5, 1, 1.7]), rng.choice([-1, 0.8, 1]), (x, y))
        return edits.moved(self.draft, self.keys, rng.choice([shift, turn, stretch, shapes.shift(1, 0)]), self.point())

    def edit_fit(self):
        return edits.fitted(self.draft, self.keys, (300, 200))

    def edit_terrain_or_side(self):
        terrain, items = self.rng.choice(TERRAINS), self.draft.pick(self.keys).items()
        return {
            key: replace(it, **{"terrain": terrain} if isinstance(it, Region) else {"seat": 0}) for key, it in items
        }

    def edit_combine(self):
        return self.rng.choice([edits.merged, edits.subtracted, edits.split])(self.draft, self.keys)

    def edit_cut(self):
        hole = self.sketch().shape()
        return edits.cut(self.draft, self.keys, hole) if hole else {}

    def edit_restack(self):
        return edits.restacked(self.draft, self.keys, self.rng.choice([1, -1]), self.rng.random() < 0.4)

    def edit_drag_in_the_order(self):
        return edits.placed(self.draft, self.keys, self.rng.choice(list(self.draft.items)), self.rng.choice([1, -1]))

    def edit_resize(self):
        size = self.rng.choice([900, 1200, 1333.3]), self.rng.choice([800, 655.5])
        return edits.resized(self.draft, size, self.rng.random() < 0.5)

    def edit_outline(self):
        edit = self.rng.choice([outline_edits.grown, outline_edits.smoothed, outline_edits.simplified])
        distance = self.rng.choice([3, 10, -4 if edit is outline_edits.grown else 5])
        return outline_edits.of_each(self.draft, self.keys, partial(edit, distance=distance))

    def edit_convert(self):
        edit = self.rng.choice([outline_edits.outlined, partial(outline_edits.as_line, size=self.draft.size)])
        return outline_edits.of_each(self.draft, self.keys, edit)

    def edit_move_vertices(self):
        key, area, chosen = self.vertices()
        return {key: area.moved(chosen, (self.rng.uniform(-90, 90), 40), chosen[0])[0]}

    def edit_add_a_vertex(self):
        key, area, _ = self.vertices()
        ends = [Edge(tuple(row[0]), tuple(row[-1])) for row in area.edges] or [Edge(*[tuple(area.points[0])] * 2)]
        return {key: area.with_vertex(self.rng.choice(ends), self.point())}

    def edit_delete_or_curve_vertices(self):
        key, area, chosen = self.vertices()
        return {key: self.rng.choice([area.without, partial(area.with_smoothness, is_smooth=True)])(chosen)}

    def edit_reopen(self):
        return reopened(self.draft)


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 20))])
@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_any_sequence_of_edits_keeps_a_symmetric_map_symmetric(symmetry, seed):
    is_shipped = symmetry is Symmetry.HALF_TURN and seed % 2
    draft = MapDraft.read(read_document("hq:river-crossing")) if is_shipped else MapDraft.blank()
    editor = RandomEditor(with_complete_armies(draft.with_symmetry(symmetry))[0], Random(seed))
    for step in range(50):
        edit = editor.step()
        assert_symmetric(editor.draft, f"step {step}, {edit}")
    again = reopened(editor.draft)
    assert again.symmetry is symmetry
    assert [bool(it.sketch) for it in again.regions.values()] == [
        bool(it.sketch) for it in editor.draft.regions.values()
    ]
    assert not [problem for problem in again.problems() if "halves" in problem.text]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_copying_a_half_keeps_its_terrain_and_makes_any_map_symmetric(symmetry, seed):
    rng = Random(seed)
    editor = RandomEditor(with_complete_armies(MapDraft.blank().with_symmetry(symmetry))[0], rng)
    for step in range(30):
        editor.draft = editor.draft.with_symmetry(symmetry if step < 20 else Symmetry.NONE)
        editor.step()
    before, half = editor.draft, rng.choice([half for half in Half if half.suits(symmetry)])
    after = halves.copied(before, half, symmetry)
    assert_symmetric(after)
    points = np.random.default_rng(seed).random((3000, 2)) * before.size
    points = points[[half.depth(point, before.size) > 0 for point in points]]
    assert terrains_at(after, points) == terrains_at(before, points)


def test_an_area_with_a_spike_too_thin_to_round_is_still_like_its_image():
    rng, draft = Random(0), MapDraft.blank().with_symmetry(Symmetry.HALF_TURN)
    for _ in range(200):
        x, y = 200 + rng.random(), 100 + rng.random()
        foot = [(x + rng.random() / 1000, y + rng.random() / 1000) for _ in "ab"]
        spike = shapely.Polygon([(300, 50), foot[0], (50, 200), foot[1], (100, 50)])
        region = Region.drawn("forest", Ellipse.within((0, 0, 9, 9))).reshaped(spike)
        after = draft.twins.applied(draft.keyed([region]))
        assert all(after.twins.of(key) is not None for key in after.regions)
