"""These tests cover steps 1 to 3 of a turn in docs/hq.md: orders, acceleration and movement."""

import pytest

from qtgames.games.hq.rules.orders import Order
from tests.support.battles import ALPHA, BETA, battle, find, turn, wait
from tests.support.documents import area, box, hq_map, piece
from tests.support.playing import new_game, position, refusal

INSTANT = {"raider": {"acceleration": 100}}


def raider(x=300, y=300, **fields):
    return battle([("raider", x, y)], **fields)


def read(history, *names):
    return tuple(find(history, ALPHA, 2)[name] for name in names)


def speeds(history, order, turns):
    return [find(turn(history, order if at == 0 else "pass"), ALPHA, 2)["speed"] for at in range(turns)]


def test_pieces_are_numbered_in_the_order_of_the_map_and_start_at_rest_with_full_energy():
    document = hq_map([("scout", 100, 100), ("hq", 200, 100)])
    document["features"].append(piece("alpha", "raider", 300, 100, heading=45))
    at_rest = {"seat": 0, "y": 100, "speed": 0, "desired": 0}
    assert position(new_game("hq", document), ALPHA)["pieces"] == [
        at_rest | {"number": 1, "kind": "scout", "x": 100, "heading": 0, "energy": 40},
        at_rest | {"number": 2, "kind": "hq", "x": 200, "heading": 0, "energy": 200},
        at_rest | {"number": 3, "kind": "raider", "x": 300, "heading": 45, "energy": 100},
    ]


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("3 90 7", "Alpha’s pieces are numbered 1 to 2"),
        ("0 90 7", "Alpha’s pieces are numbered 1 to 2"),
        ("2 90 10", 'piece 2 is of the kind "raider", whose speeds are 0, 7, 14, 20'),
        ("2 90 -7", 'piece 2 is of the kind "raider", whose speeds are 0, 7, 14, 20'),
        *(
            (text, "an order is a piece’s number, a heading and a speed, like 3 47.5 14, or else pass")
            for text in ("", "2 90", "2 east 7", "2 nan 7", "2 1e999 7", "2.5 90 7", "2 90 7 1")
        ),
    ],
)
def test_a_refusal_says_why(order, cause):
    assert refusal(raider(), order, "pass") == cause


def test_an_order_is_judged_by_the_army_of_its_own_side():
    assert refusal(raider(), "2 90 7", "2 90 7") == 'piece 2 is of the kind "battery", whose speeds are 0, 4, 8'


def test_an_order_is_carried_out_exactly_as_its_string_is_recorded():
    history = turn(raider(), " 2  47.123456 14", "PASS")
    assert history.moves == [("2 47.123456 14", "pass")]
    assert read(history, "heading", "desired") == (47.123456, 14)


def test_an_order_made_by_the_app_is_written_briefly():
    assert [str(Order(3, heading, 14.0)) for heading in (47.5012, 359.99)] == ["3 47.5 14", "3 0 14"]


@pytest.mark.parametrize(
    ("heading", "place"),
    [(0, (300, 305)), (90, (305, 300)), (180, (300, 295)), (270, (295, 300)), (-90, (295, 300)), (450, (305, 300))],
)
def test_a_heading_is_in_degrees_clockwise_from_north(heading, place):
    assert read(turn(raider(), f"2 {heading} 7"), "x", "y", "heading") == (*place, heading % 360)


def test_positions_are_rounded_to_seven_decimals():
    assert read(turn(raider(), "2 30 7"), "x", "y") == (302.5, 304.330127)


def test_a_new_heading_is_taken_at_once_at_full_speed():
    history = wait(turn(raider(), "2 90 20"), 3)
    assert read(turn(history, "2 270 20"), "x", "speed") == (300 + 5 + 10 + 15 + 20 - 20, 20)


def test_both_orders_are_carried_out_in_one_turn_each_for_its_own_side():
    history = turn(battle([("raider", 300, 300)], [("scout", 800, 300)]), "2 90 7", "2 270 10")
    assert (find(history, ALPHA, 2)["x"], find(history, BETA, 2)["x"], find(history, ALPHA, 1)["x"]) == (305, 790, 10)


def test_an_order_for_a_captured_piece_is_a_pass():
    def after_the_capture(order):
        history = wait(battle([("scout", 300, 300), ("scout", 50, 50)], [("raider", 350, 300)]), 3)
        assert find(history, ALPHA, 2) is None
        return position(turn(history, order))

    assert after_the_capture("2 90 30") == after_the_capture("pass")


def test_speed_moves_toward_the_desired_speed_by_the_acceleration_and_no_further():
    history = raider()
    assert speeds(history, "2 90 14", 4) == [5, 10, 14, 14]
    assert speeds(history, "2 90 0", 4) == [9, 4, 0, 0]


def test_acceleration_is_scaled_by_the_terrain_where_the_piece_stands_before_it_moves():
    history = raider(areas=[area("marsh", box(200, 200, 300, 400))])
    assert speeds(history, "2 90 20", 2) == [5 * 0.4, 5 * 0.4 + 5]


def test_a_piece_moves_until_the_cost_equals_its_speed():
    areas = [area("forest", box(304, 200, 309, 400)), area("road", box(309, 200, 400, 400))]
    assert read(turn(raider(areas=areas, kinds=INSTANT), "2 90 20"), "x", "speed") == (309 + (20 - 4 - 10) * 1.5, 20)


@pytest.mark.parametrize(
    ("shore", "x", "speed"),
    [
        pytest.param(310, 309.5, 0, id="would end past it"),
        pytest.param(320, 319.5, 0, id="would end on it"),
        pytest.param(320.25, 319.75, 0, id="would end within a half"),
        pytest.param(320.5, 320, 0, id="would end just a half away"),
        pytest.param(320.51, 320, 20, id="ends clear"),
        pytest.param(300.25, 300, 0, id="is nearer already"),
    ],
)
def test_a_piece_stops_a_half_before_terrain_that_it_cannot_enter(shore, x, speed):
    history = raider(areas=[area("water", box(shore, 200, shore + 0.1, 400))], kinds=INSTANT)
    assert read(turn(history, "2 90 20"), "x", "speed", "desired") == (x, speed, 20)


@pytest.mark.parametrize(
    ("start", "heading", "end"),
    [
        ((300, 790), 0, (300, 799.5)),
        ((1190, 300), 90, (1199.5, 300)),
        ((300, 10), 180, (300, 0.5)),
        ((10, 300), 270, (0.5, 300)),
        ((0, 300), 270, (0, 300)),
        ((300, 795), 60, (308.2272413, 799.75)),
    ],
)
def test_a_piece_stops_a_half_before_the_rim_measured_along_its_line(start, heading, end):
    history = turn(raider(*start, kinds=INSTANT), f"2 {heading} 20")
    assert read(history, "x", "y", "speed") == (*end, 0)


def test_a_blocked_piece_stays_until_it_is_turned_away():
    history = wait(turn(raider(3, 300), "2 270 20"), 3)
    assert read(history, "x", "speed", "desired") == (0.5, 0, 20)
    assert read(turn(history, "2 90 20"), "x", "speed") == (5.5, 5)


def test_a_piece_passes_water_that_it_touches_at_a_single_point():
    tip = area("water", [[310, 300], [320, 350], [300, 350]])
    assert read(turn(raider(areas=[tip], kinds=INSTANT), "2 90 20"), "x", "speed") == (320, 20)


def test_pieces_do_not_block_each_other():
    history = battle([("raider", 300, 300), ("hq", 310, 300)], [("battery", 320, 300)], kinds=INSTANT)
    assert find(turn(history, "1 90 20"), ALPHA, 1)["x"] == find(history, BETA, 2)["x"] == 320
