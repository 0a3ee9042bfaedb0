import pytest

from qtgames import games
from tests.support.documents import quads_set
from tests.support.perft import count_by_first_move
from tests.support.playing import ending, legal, new_game, play, position, refusal

NEUTRALS = "PPPP@c3 XXXX@e5"


def game(moves="", tile_set=None, **options):
    return play(new_game("quads", tile_set, **options), moves)


def squares(history):
    return {move.partition("@")[2] for move in legal(history)}


def test_light_opens_with_its_neutral_tile_on_any_square():
    assert sorted(legal(game())) == [f"PPPP@{file}{row}" for file in "abcdef" for row in "123456"]


def test_dark_lays_its_neutral_tile_anywhere_that_shares_no_edge_with_the_first():
    history = game("PPPP@c3")
    assert squares(game()) - squares(history) == {"c3", "b3", "d3", "c2", "c4"}
    assert {move[:4] for move in legal(history)} == {"XXXX"}


def test_later_tiles_go_only_beside_laid_ones():
    assert squares(game(NEUTRALS)) == {"b3", "d3", "c2", "c4", "d5", "f5", "e4", "e6"}


def test_a_tile_is_laid_turned_and_leaves_the_hand_of_the_mover():
    before, after = position(game(NEUTRALS)), position(game(f"{NEUTRALS} PLXP@d3"))
    assert after["board"] == {"c3": "PPPP", "e5": "XXXX", "d3": "PLXP"}
    assert set(before["hands"][0]) - set(after["hands"][0]) == {"LXPP"}
    assert after["hands"][1] == before["hands"][1]
    assert (before["to_move"], after["to_move"]) == (0, 1)


def test_a_tile_turns_but_never_flips():
    history = game(NEUTRALS, quads_set(hands=[["LPPX"], ["DPPP"]]))
    assert {move[:4] for move in legal(history)} == {"LPPX", "XLPP", "PXLP", "PPXL"}
    assert refusal(history, "LXPP@d3") == "Light has no LXPP"


def test_turns_and_copies_that_look_alike_are_one_move():
    history = game(NEUTRALS, quads_set(hands=[["LPLP", "PLPL", "LPLP"], ["DPPP"]]))
    assert sorted(legal(history)) == ["LPLP@b3", "LPLP@d3", "PLPL@c2", "PLPL@c4"]


def test_laying_a_repeated_tile_uses_one_copy():
    history = game(f"{NEUTRALS} LPLP@d3", quads_set(hands=[["LPLP", "LPLP"], ["DPPP"]]))
    assert position(history)["hands"][0] == ["LPLP"]


def test_solid_edges_of_one_colour_match():
    assert "PPLP@d4" in legal(game(f"{NEUTRALS} LPXP@d3 DPPP@b3"))


@pytest.mark.parametrize(
    ("moves", "move", "cause"),
    [
        ("", "LPPP@c3", "Light must first lay the neutral tile PPPP"),
        ("", "XXXX@c3", "Light must first lay the neutral tile PPPP"),
        ("PPPP@c3", "DPPP@e5", "Dark must first lay the neutral tile XXXX"),
        ("PPPP@c3", "XXXX@c4", "the second neutral tile may not share an edge with the first"),
        ("PPPP@c3", "XXXX@c3", "that square is taken"),
        (NEUTRALS, "LPPP@c3", "that square is taken"),
        (NEUTRALS, "LPPP@b2", "a tile must share an edge with a laid tile"),
        (NEUTRALS, "DPPP@d3", "Light has no DPPP"),
        (NEUTRALS, "PPPP@d3", "Light has no PPPP"),
        (f"{NEUTRALS} LPPP@d3 DPPP@b3", "PLPP@c2", "Light has no PLPP"),
        (NEUTRALS, "LPPP@c2", "its top edge must show stripes along the edge to match c3"),
        (NEUTRALS, "LPPP@d5", "its right edge must show stripes into the edge to match e5"),
        (NEUTRALS, "LPPX@d3", "its left edge must show stripes along the edge to match c3"),
        (f"{NEUTRALS} LPPP@d3", "PPDP@d4", "its bottom edge must show solid light to match d3"),
        (f"{NEUTRALS} LPPP@d3 DPPP@b3", "PXLP@b4", "its bottom edge must show solid dark to match b3"),
        ("PPPP@c3 XXXX@e3", "LPPP@d3", "its right edge must show stripes into the edge to match e3"),
        ("", "PPPP@g1", "g1 is not on the board, which runs from a1 to f6"),
        ("", "PPPP@a7", "a7 is not on the board, which runs from a1 to f6"),
        ("", "PPPP@a0", "a0 is not on the board, which runs from a1 to f6"),
    ],
)
def test_a_refusal_says_why(moves, move, cause):
    assert refusal(game(moves), move) == cause


@pytest.mark.parametrize("text", ["", "pass", "PPP@c3", "PPPQ@c3", "PPPP c3", "PPPP@c3 XXXX@e5"])
def test_what_is_not_a_move_gets_an_example(text):
    assert refusal(game(), text) == "a move is a tile as it lies and its square, like PLXP@c3"


def test_a_loosely_typed_move_is_recorded_in_the_proper_form():
    history = game()
    history.append([" pppp @ C3 "])
    assert history.moves == [("PPPP@c3",)]


@pytest.mark.parametrize(
    ("hands", "moves", "winner"),
    [
        ([["LLLL"], ["DPPP"]], NEUTRALS, 1),
        ([["LPPP", "LPPX"], ["DDDD"]], f"{NEUTRALS} LPPP@d3", 0),
        ([["LPPP"], ["DPPP", "DPPX"]], f"{NEUTRALS} LPPP@d3 DPPP@b3", 1),
    ],
    ids=["nothing of Light fits", "nothing of Dark fits", "an empty hand"],
)
def test_a_player_who_cannot_lay_a_tile_loses(hands, moves, winner):
    history = game(moves, quads_set(hands=hands))
    assert ending(history) == (winner, "no_moves")
    assert legal(history) == []
    assert refusal(history, "DPPX@c4") == "the game is over"


def test_the_player_to_move_on_a_full_board_loses():
    plain = quads_set(size=3, neutrals=["PPPP"] * 2, hands=[["PPPP"] * 9] * 2)
    history = game(" ".join(f"PPPP@{square}" for square in ("a1", "c3", "a2", "a3", "b1", "b2", "b3", "c1")), plain)
    assert ending(history) is None
    assert ending(play(history, "PPPP@c2")) == (0, "no_moves")


def test_the_board_has_the_size_of_the_tile_set():
    assert "PPPP@h8" in legal(game("", quads_set(size=8)))
    assert refusal(game("", quads_set(size=3)), "PPPP@d1") == "d1 is not on the board, which runs from a1 to c3"


def test_a_custom_neutral_tile_can_be_turned():
    history = game("", quads_set(neutrals=["LPPX", "XXXX"]))
    assert {move for move in legal(history) if move.endswith("a1")} == {"LPPX@a1", "XLPP@a1", "PXLP@a1", "PPXL@a1"}


def test_any_edge_may_lie_on_the_rim_by_default():
    assert position(game("PPPP@a1 XXXX@f6 PPLP@b1"))["board"]["b1"] == "PPLP"


def test_with_match_border_an_edge_on_the_rim_must_run_along_it():
    history = game("PPPP@a1 XXXX@e5", match_border=True)
    assert refusal(history, "PPLP@b1") == "its bottom edge must show stripes along the edge to match the border"
    assert "LPPP@b1" in legal(history)


def test_match_border_binds_the_neutral_tiles_too():
    history = game("PPPP@a1", match_border=True)
    assert squares(history) == {file + row for file in "bcde" for row in "2345"}
    assert refusal(history, "XXXX@f3") == "its right edge must show stripes along the edge to match the border"


def test_dark_loses_if_its_neutral_tile_fits_nowhere():
    assert ending(game("PPPP@b2", quads_set(size=3), match_border=True)) == (0, "no_moves")


def test_hidden_hands_changes_the_screen_and_not_the_play():
    hidden, shown = game(NEUTRALS, hidden_hands=True), game(NEUTRALS)
    assert legal(hidden) == legal(shown)
    assert position(hidden, 0) == position(hidden, 1) == position(shown)
    assert hidden.game.needs_privacy(hidden.setup.options)
    assert not shown.game.needs_privacy(shown.setup.options)


def test_both_options_are_off_by_default():
    assert games.about("quads").default_options() == {"match_border": False, "hidden_hands": False}


@pytest.mark.parametrize(("match_border", "counts"), [(False, [36, 1140, 134024]), (True, [36, 496, 44624])])
def test_move_sequences_from_the_start(match_border, counts):
    history = game(match_border=match_border)
    by_depth = [dict(count_by_first_move(history.game, history.last.state, depth)) for depth in (1, 2, 3)]
    assert [sum(found.values()) for found in by_depth] == counts
