import pytest

from qtgames import games
from tests.support.digging import CORAL, FACES, ONE_SHORT, RIVALS, SPARES, TEAL, dig, game
from tests.support.documents import molerats_set
from tests.support.playing import ending, legal, new_game, play, position, refusal


def home(history, owner=CORAL):
    (network,) = (network for network in position(history)["networks"] if network["owner"] == owner)
    return network


def leaks(history, owner=CORAL):
    return {f"{column},{row}" for column, row in home(history, owner)["leaks"]}


def test_the_first_tile_goes_on_the_centre_in_any_of_eight_ways():
    assert sorted(legal(dig(""))) == [f"{face}{turns}@59,59" for face in "ab" for turns in range(4)]


def test_a_later_tile_shares_an_edge_with_a_laid_one():
    squares = ("59,58", "60,59", "59,60", "58,59")
    expected = [f"{face}{turns}@{square}" for face in "ab" for turns in range(4) for square in squares]
    assert sorted(legal(dig(".@59,59"))) == sorted(expected)


@pytest.mark.parametrize(
    ("layout", "move", "cause"),
    [
        ("", "a0@60,59", "the first tile goes on the centre square, 59,59"),
        (".@59,59", "a0@59,59", "that square is taken"),
        (".@59,59", "a0@60,60", "a tile must share an edge with a laid tile"),
        (".@59,59", "a0@119,59", "the board runs from 0,0 to 118,118"),
        (".@59,59", "discard", "a tile is discarded only when it can be laid nowhere"),
        ("Q@59,59", "a0@60,59", "one network would hold queens of both players"),
        (f"{ONE_SHORT} .@62,59", "a0@63,59", "the game is over"),
    ],
)
def test_a_refusal_says_why(layout, move, cause):
    assert refusal(dig(layout), move) == cause


@pytest.mark.parametrize("text", ["", "c0@59,59", "a4@59,59", "a@59,59", "a0@59", "a0@-1,59"])
def test_what_is_not_a_move_gets_an_example(text):
    assert refusal(dig(""), text).endswith("like b3@60,59")


def test_a_loosely_typed_move_is_recorded_in_the_proper_form():
    history = dig("")
    history.append([" B3 @ 59, 59"])
    assert history.moves == [("b3@59,59",)]


def test_tiles_are_drawn_in_the_order_of_the_stack_and_a_view_stops_at_the_one_in_hand():
    history = play(new_game("molerats", molerats_set(), stack=[4, 8, 2, 0, 1, 3, 5, 6, 7]), "a0@59,59 b1@60,59")
    assert position(history, CORAL)["drawn"] == position(history, TEAL)["drawn"] == [4, 8, 2]
    assert "stack" not in position(history, CORAL)
    assert position(history)["stack"] == [0, 1, 3, 5, 6, 7]


def test_a_queen_belongs_to_whoever_lays_it_and_opens_on_every_side():
    history = dig(".@59,59 Q@60,59")
    assert home(history, TEAL)["tiles"] == 2
    assert leaks(history, TEAL) == {"60,58", "61,59", "60,60"}


@pytest.mark.parametrize(
    ("move", "opens_onto"),
    [("b0", set()), ("b1", set()), ("b2", {"60,60"}), ("b3", {"60,58"}), ("a3", set())],
)
def test_a_quarter_turn_takes_each_door_two_places_clockwise(move, opens_onto):
    history = game([["queen", []], [[], [[1, 2]]], *SPARES], f"a0@59,59 {move}@60,59")
    assert leaks(history) - {"59,58", "58,59", "59,60"} == opens_onto


@pytest.mark.parametrize(("door", "meets"), [(0, 5), (1, 4), (2, 7), (3, 6), (4, 1), (5, 0), (6, 3), (7, 2)])
def test_a_door_meets_only_the_door_opposite(door, meets):
    across, down = [(0, -1), (1, 0), (0, 1), (-1, 0)][door // 2]
    near, far, beyond = (f"{59 + across * steps},{59 + down * steps}" for steps in (1, 2, 3))
    for entrance in (meets, meets ^ 1):
        tiles = [["queen", []], [[[meets, door]], []], [[[entrance, door]], []], *SPARES]
        assert (beyond in leaks(game(tiles, f"a0@59,59 a0@{near} a0@{far}"))) == (entrance == meets)


def test_rooms_cross_without_joining():
    assert leaks(dig("Q@59,59 +@60,59")) == {"59,58", "58,59", "59,60", "61,59"}


def test_a_tile_with_two_rooms_in_a_network_counts_once():
    assert home(dig("Q@59,59 <@60,59"))["tiles"] == 2


def test_a_tunnel_may_not_join_rival_queens_but_may_lie_between_them():
    history = dig(RIVALS, then=[[FACES["-"], "turnip"], *SPARES])
    assert {move for move in legal(history) if move.endswith("@60,59")} == {"a1@60,59", "a3@60,59"}
    assert refusal(history, "a0@60,59") == "one network would hold queens of both players"


def test_rivals_are_not_joined_by_way_of_a_third_network_either():
    # The U-turn on 60,60 links the two rooms of the new tile, each of which meets one queen.
    tiles = [[face, []] for face in ("queen", [], [], [], [[0, 1]], [], [], "queen", [[5, 6], [3, 4]])]
    moves = "a0@59,59 a0@59,60 a0@59,61 a0@60,61 a0@60,60 a0@61,61 a0@61,60 a0@61,59"
    assert refusal(game(tiles + SPARES, moves), "a0@60,59") == "one network would hold queens of both players"


def test_one_network_may_hold_two_queens_of_one_player():
    assert home(dig("Q@59,59 -@60,59 Q@61,59"))["tiles"] == 3


def test_a_tile_that_can_be_laid_nowhere_is_discarded_and_the_turn_passes():
    history = dig("Q@59,59", then=[["queen", "queen"], *SPARES])
    assert legal(history) == ["discard"]
    after = position(play(history, "discard"))
    assert (after["to_move"], after["drawn"], len(after["laid"])) == (CORAL, [0, 1, 2], 1)


def test_a_burrow_of_nine_tiles_with_no_leak_wins_without_being_a_ring():
    history = dig(ONE_SHORT)
    assert (ending(history), leaks(history)) == (None, {"62,59"})
    assert ending(play(history, "b0@62,59")) == (CORAL, "closed")


def test_a_burrow_wins_for_its_owner_whoever_closes_it():
    assert ending(dig(f"{ONE_SHORT} .@59,57 .@62,59")) == (CORAL, "closed")


def test_eight_tiles_are_no_burrow():
    history = dig(ONE_SHORT.replace("-@61,59", ".@61,59"))
    assert home(history) == {"owner": CORAL, "tiles": 8, "turnip": True, "leaks": []}
    assert ending(history) is None


def test_a_network_with_no_turnip_is_no_burrow():
    history = dig("Q@59,59 .@59,58 .@59,60 .@58,59 -@60,59 -@61,59 -@62,59 -@63,59 ]@64,59")
    assert home(history) == {"owner": CORAL, "tiles": 9, "turnip": False, "leaks": []}
    assert ending(history) is None


def test_a_network_with_no_queen_is_no_burrow():
    assert ending(dig(f"{ONE_SHORT} .@62,59".replace("Q", "T"))) is None


def test_an_empty_square_walled_in_by_the_network_is_no_leak():
    ring = "Q@59,59 T@60,59 T@61,59 T@61,60 T@61,61 T@60,61 T@59,61"
    assert "60,60" in leaks(dig(ring))
    caps = [f".@{along},{edge} .@{edge},{along}" for along in (59, 60, 61) for edge in (58, 62)]
    history = dig(" ".join([ring, "T@59,60", *caps]))
    assert ending(history) == (CORAL, "closed")


def test_tiles_that_touch_only_at_a_corner_still_wall_a_square_in():
    assert "60,60" not in leaks(dig("T@59,59 T@60,59 Q@61,59 T@61,60 T@61,61 T@60,61 T@59,60"))


def test_an_empty_square_walled_in_by_other_tiles_is_still_a_leak():
    history = dig(f"{ONE_SHORT} .@61,58 .@62,58 .@63,58 .@63,59 .@63,60 .@62,60")
    assert leaks(history) == {"62,59"}


@pytest.mark.parametrize(("last", "left_open", "result"), [("-", {"119,59"}, None), (".", set(), (CORAL, "closed"))])
def test_a_door_on_the_rim_is_a_leak(last, left_open, result):
    tunnel = " ".join(f"-@{column},59" for column in range(62, 118))
    history = dig(f"{ONE_SHORT} {tunnel} {last}@118,59")
    assert (leaks(history), ending(history)) == (left_open, result)
    assert not any("@119," in move for move in legal(history))


@pytest.mark.parametrize(("filler", "mover"), [("", TEAL), (".@60,57", CORAL)])
def test_a_tile_that_closes_a_burrow_for_each_player_wins_for_whoever_laid_it(filler, mover):
    history = dig(f"{RIVALS} -@57,59 .@56,59 -@63,59 .@64,59 {filler}")
    assert history.actors == (mover,)
    assert ending(play(history, "b0@60,59")) == (mover, "closed")


WEST = {"one leak": "-@57,59 -@56,59 .@55,59", "two leaks": "-@57,59 -@56,59 -@55,59", "too small": ".@57,59"}
EAST = {"one leak": "-@63,59 -@64,59 .@65,59", "two leaks": "-@63,59 -@64,59 -@65,59", "too small": ".@63,59"}


@pytest.mark.parametrize(
    ("coral", "teal", "result"),
    [
        ("one leak", "two leaks", (CORAL, "fewest_leaks")),
        ("two leaks", "one leak", (TEAL, "fewest_leaks")),
        ("too small", "two leaks", (TEAL, "fewest_leaks")),
        ("two leaks", "two leaks", (None, "stack_empty")),
        ("too small", "too small", (None, "stack_empty")),
    ],
)
def test_when_the_stack_runs_out_the_burrow_with_the_fewest_leaks_wins(coral, teal, result):
    assert ending(dig(f"{RIVALS} {WEST[coral]} {EAST[teal]}", then=[])) == result


def test_without_the_tiebreak_an_empty_stack_is_a_draw():
    history = dig(f"{RIVALS} {WEST['one leak']} {EAST['two leaks']}", then=[], tiebreak=False)
    assert ending(history) == (None, "stack_empty")


def test_the_last_tile_can_still_close_a_burrow():
    assert ending(dig(f"{ONE_SHORT} .@62,59", then=[], tiebreak=False)) == (CORAL, "closed")


def test_discarding_the_last_tile_ends_the_game():
    history = game([["queen", "turnip"], *[["queen", "queen"], ["turnip", "turnip"]] * 4, ["queen", "queen"]])
    play(history, "a0@59,59 discard a0@60,59 discard a0@61,59 discard a0@62,59 discard a0@63,59 discard")
    assert ending(history) == (None, "stack_empty")


def test_the_tiebreak_is_on_by_default():
    assert games.about("molerats").default_options() == {"tiebreak": True}
