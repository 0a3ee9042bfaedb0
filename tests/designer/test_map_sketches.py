"""Roads, curves and ellipses stay editable, also after a save and a trip through another tool."""

import json
import math

import numpy as np
import pytest
import shapely
from shapely.geometry import shape as from_json

from qtgames_designer.hq import curves
from qtgames_designer.hq.centre_lines import centre_line_of
from qtgames_designer.hq.draft import MapDraft
from qtgames_designer.hq.features import Region
from qtgames_designer.hq.sketches import Boundary, CentreLine, Ellipse
from tests.support.designing import SHIFT
from tests.support.documents import area, box, hq_map

BENDS = [(100, 200), (300, 400), (500, 200), (700, 300)]
SKETCHES = {
    "road": CentreLine.through(curves.path_of(BENDS), 26),
    "river": CentreLine.through(curves.path_of(BENDS, is_smooth=True), 60),
    "curve": Boundary.through(curves.path_of([(100, 100), (400, 120), (380, 300), (150, 340)], is_smooth=True)),
    "ellipse": Ellipse.within((100, 100, 401, 250)),
}


@pytest.fixture
def maker(maker, tmp_path):
    maker.edit(tmp_path / "map.geojson", hq_map())
    maker.key("G")
    return maker


def only(maker):
    (region,) = maker.draft.regions.values()
    return region


def nodes(maker):
    return [(x, y) for path in only(maker).sketch.paths for x, y, _ in path.tolist()]


def draw(maker, tool, *points):
    maker.key(tool)
    for point in points:
        maker.click(point)
    maker.key("Return")


def saved(name):
    draft = MapDraft.read(hq_map())
    return json.loads(json.dumps(draft.changed(draft.keyed([Region.drawn("water", SKETCHES[name])])).to_json()))


def test_a_road_is_rerouted_lengthened_and_widened_after_it_is_reopened(maker):
    draw(maker, "L", *BENDS[:3])
    path = maker.document.path
    maker.key("Ctrl+S", "Alt+Home")
    maker.edit(path)
    maker.double_click((200, 300))
    maker.drag((300, 400), (300, 600))
    maker.drag((400, 400), (500, 500))
    maker.drag((500, 200 - 26 * maker.scene.unit), (700, 100))
    maker.enter("Line width", 50)
    route = [(100, 200), (300, 600), (500, 500), (500, 200), (700, 100)]
    assert nodes(maker) == route
    assert only(maker).shape.hausdorff_distance(shapely.LineString(route).buffer(25)) < 0.3
    maker.click((500, 500))
    maker.key("Del")
    assert nodes(maker) == route[:2] + route[3:]


def test_a_long_road_stays_on_show_while_the_stretch_that_is_dragged_is_previewed(maker):
    route = [(x, 400 + 40 * (x // 40 % 2)) for x in range(40, 1200, 40)]
    road = Region.drawn("road", CentreLine.through(curves.path_of(route, is_smooth=True), 10))
    maker.scene.commit("draw", maker.draft.keyed([road]), selects=True)
    maker.key("E")
    maker.hold((600, 440), (600, 600))
    (stretch,) = maker.drawn("part_of_shape")
    west, _, east, north = stretch.look.arguments[2]
    assert 500 < west < 560 and 640 < east < 700 and north > 605 and len(maker.drawn("area")) == 2
    maker.let_go((600, 600))
    assert (600, 600) in nodes(maker)


def test_a_curve_runs_through_its_points_and_one_of_them_can_be_a_corner(maker):
    corners = [(400, 200), (600, 400), (400, 600), (200, 400)]
    maker.key("U")
    draw(maker, "P", *corners)
    assert only(maker).shape.area == pytest.approx(math.pi * 200**2, rel=0.01)
    assert shapely.dwithin(only(maker).shape.exterior, shapely.points(corners), 0.001).all()
    maker.key("E")
    maker.click((600, 400))
    maker.key("Shift+U")
    assert only(maker).sketch.paths[0][:, 2].tolist() == [1, 0, 1, 1]
    maker.key("Esc", "Shift+U", "Shift+U")
    assert only(maker).sketch is None and only(maker).shape.equals(shapely.Polygon(corners))


def test_an_ellipse_keeps_its_axes_when_it_is_turned_and_stretched(maker):
    maker.key("C")
    maker.drag((400, 300), (800, 500))
    maker.key("E")
    maker.drag((800, 400), (600, 700))
    assert only(maker).shape.bounds == (500, 100, 700, 700)
    maker.key("Esc")
    maker.enter("Second axis", 100)
    assert only(maker).shape.bounds == (550, 100, 650, 700)
    maker.enter("Turn by", 30)
    maker.enter("Width", 500)
    assert only(maker).sketch.axes[0] @ only(maker).sketch.axes[1] == pytest.approx(0, abs=1)
    assert only(maker).bounds[2] - only(maker).bounds[0] == pytest.approx(500, abs=1.5)


def test_a_road_that_is_made_longer_stays_as_wide(maker):
    draw(maker, "L", (100, 200), (300, 200))
    maker.enter("Width", 600)
    assert only(maker).bounds == pytest.approx((87, 187, 687, 213), abs=0.01)


def test_an_edge_is_moved_and_shift_keeps_it_square(maker):
    draw(maker, "P", (200, 200), (600, 200), (600, 500), (200, 500))
    maker.key("E")
    maker.drag((300, 500), (340, 600))
    assert only(maker).shape.equals(shapely.Polygon([(200, 200), (600, 200), (640, 600), (240, 600)]))
    maker.key("Ctrl+Z")
    maker.hold((600, 280), (640, 300), modifier=SHIFT)
    maker.scene.drag.move(maker.scene.pointer._replace(shift=True))
    maker.let_go((640, 300))
    assert only(maker).shape.equals(shapely.box(200, 200, 640, 500))


def test_an_outline_is_grown_shrunk_smoothed_and_simplified(maker):
    square = shapely.box(200, 200, 400, 400)
    draw(maker, "P", *square.exterior.coords[:4])
    maker.enter("Distance", 10)
    maker.press("Grow")
    assert only(maker).shape.equals(shapely.box(190, 190, 410, 410))
    maker.press("Shrink")
    maker.press("Smooth")
    smooth = only(maker)
    assert smooth.bounds == square.bounds and 5 < smooth.shape.hausdorff_distance(square) < 15
    maker.press("Simplify")
    assert maker.draft.vertex_count < len(smooth.shape.exterior.coords) / 2
    maker.enter("Distance", 150)
    maker.press("Shrink")
    assert "squash" in maker.status


def test_a_road_stays_a_line_when_it_is_grown_smoothed_and_simplified(maker):
    draw(maker, "L", (100, 200), (200, 200), (300, 200), (500, 400))
    for command in ("Grow", "Simplify", "Smooth"):
        maker.press(command)
    assert only(maker).sketch.width == 36
    assert only(maker).sketch.path.tolist() == [[100, 200, 1], [300, 200, 1], [500, 400, 1]]
    maker.press("To outline")
    assert only(maker).sketch is None and "plain outline" in maker.status


def test_a_shipped_river_is_given_a_centre_line_that_still_runs_off_the_map(maker):
    maker.edit("hq:river-crossing")
    maker.click((705, 760))
    (before,) = maker.selected
    maker.press("To line")
    (after,) = maker.selected
    assert after.sketch.width == pytest.approx(74, abs=1.5) and len(after.sketch.path) < 10
    assert before.shape.hausdorff_distance(after.shape & shapely.box(0, 0, 1200, 800)) < 8


@pytest.mark.parametrize("name", ["road", "river"])
def test_the_centre_line_of_an_outline_is_the_line_that_it_was_drawn_from(name):
    drawn = SKETCHES[name]
    found = centre_line_of(drawn.shape(), (1200, 800))
    assert found.width == pytest.approx(drawn.width, rel=0.02) and found.path[0, 2] == drawn.path[0, 2]
    assert found.shape().hausdorff_distance(drawn.shape()) < drawn.width / 5


def test_a_branching_road_has_no_centre_line():
    cross = shapely.box(100, 390, 700, 410) | shapely.box(390, 100, 410, 700)
    assert centre_line_of(cross, (1200, 800)) is None


def test_an_island_cut_from_a_curve_leaves_it_a_curve(maker):
    maker.key("U")
    draw(maker, "P", (400, 200), (600, 400), (400, 600), (200, 400))
    whole = only(maker).shape
    maker.key("X", "R")
    maker.drag((360, 360), (440, 440))
    assert len(nodes(maker)) == 8 and only(maker).shape.equals(whole - shapely.box(360, 360, 440, 440))


@pytest.mark.parametrize("target", [(447, 154), (380, 140)])
def test_a_hole_that_is_left_outside_its_outline_goes(maker, tmp_path, target):
    pond = area("water", box(200, 100, 400, 300), box(270, 170, 330, 230))
    maker.edit(tmp_path / "pond.geojson", hq_map(areas=[pond]))
    maker.double_click((230, 130))
    maker.drag((200, 300), target)
    assert not only(maker).shape.intersects(shapely.box(270, 170, 330, 230))


def reversed_and_restarted(feature):
    feature["geometry"]["coordinates"] = [(ring[5:] + ring[1:6])[::-1] for ring in feature["geometry"]["coordinates"]]


def rounded_to(decimals):
    def change(feature):
        rings = feature["geometry"]["coordinates"]
        feature["geometry"]["coordinates"] = [np.round(ring, decimals).tolist() for ring in rings]

    return change


def flattened(feature):
    properties = feature["properties"]
    properties |= {"drawn_as": json.dumps(properties["drawn_as"]), "name": None, "editor_locked": None}
    feature["geometry"] = {"type": "MultiPolygon", "coordinates": [feature["geometry"]["coordinates"]]}


@pytest.mark.parametrize("trip", [reversed_and_restarted, rounded_to(0), rounded_to(2), flattened])
@pytest.mark.parametrize("name", SKETCHES)
def test_a_sketch_survives_a_tool_that_leaves_the_outline_as_it_is(name, trip):
    document = saved(name)
    trip(document["features"][-1])
    (region,) = MapDraft.read(document).regions.values()
    assert all(map(np.array_equal, region.sketch.paths, SKETCHES[name].paths)) and region.is_editable


@pytest.mark.parametrize("change", ["vertex", "hole", "shift"])
@pytest.mark.parametrize("name", SKETCHES)
def test_a_sketch_is_dropped_if_another_tool_has_changed_the_outline(name, change):
    document = saved(name)
    geometry = document["features"][-1]["geometry"]
    rings, (x, y) = geometry["coordinates"], from_json(geometry).point_on_surface().coords[0]
    if change == "hole":
        rings.append(box(x - 2, y - 2, x + 2, y + 2))
    else:
        for position in rings[0] if change == "shift" else [max(rings[0][1:-1], key=lambda position: position[1])]:
            position[1] += 1
    written = MapDraft.read(document).to_json()["features"][-1]
    assert written["properties"] == {"terrain": "water"} and from_json(written["geometry"]).equals(from_json(geometry))


def test_a_sketch_with_far_too_many_nodes_is_dropped_without_being_traced():
    document = saved("road")
    scribble = np.random.default_rng(0).integers(0, 700, (50_000, 3)) * (1, 1, 0)
    document["features"][-1]["properties"]["drawn_as"]["nodes"] = scribble.tolist()
    assert [region.sketch for region in MapDraft.read(document).regions.values()] == [None]


@pytest.mark.parametrize("value", ["by hand", {"type": "line"}, {"type": "line", "width": -1, "nodes": []}, [1], 7])
def test_a_users_own_properties_under_the_editors_names_are_kept(value):
    document = hq_map(areas=[area("water", box(200, 100, 400, 300))], symmetry=value)
    own = {"terrain": "water", "drawn_as": value, "name": value, "editor_locked": value}
    document["features"][-1]["properties"] = own
    written = MapDraft.read(document).to_json()
    assert (written["features"][-1]["properties"], written["symmetry"]) == (own, value)


@pytest.mark.parametrize("height", [[], [12]])
@pytest.mark.parametrize("step", [1, -1])
def test_outlines_are_written_anticlockwise_and_holes_clockwise(height, step):
    rings = [[[*at, *height] for at in ring[::step]] for ring in (box(200, 100, 400, 300), box(270, 170, 330, 230))]
    written = from_json(MapDraft.read(hq_map(areas=[area("water", *rings)])).to_json()["features"][-1]["geometry"])
    assert written.exterior.is_ccw and not written.interiors[0].is_ccw and written.has_z == bool(height)
