import pytest

from qtgames import games
from qtgames.engine.game import IllegalMove, Setup
from tests.support.perft import count_by_first_move
from tests.support.playing import ending, new_game, play, position

GAME = games.rules("quadrants")
RED, BLUE = 0, 1


def board(red, blue, to_move=RED, quiet=0, quiet_limit=40):
    given = {"chips": [red.split(), blue.split()], "to_move": to_move, "quiet": quiet}
    return GAME.view_from_json(given, Setup({"quiet_limit": quiet_limit}))


def after(state, moves):
    for move in moves.split():
        state = GAME.step(state, [move]).state
    return state


def moves_from(state, square):
    return {move for move in GAME.legal(state) if move.startswith(square)}


def test_each_side_starts_with_twelve_chips_on_its_first_two_rows():
    start = position(new_game("quadrants"))
    assert [set(chips) for chips in start["chips"]] == [
        {file + row for file in "abcdef" for row in rows} for rows in ("12", "56")
    ]
    assert start["to_move"] == RED


def test_a_chip_moves_one_square_forward_diagonally_forward_or_sideways():
    assert moves_from(board("c3 a1", "f6 e6"), "c3") == {"c3-b4", "c3-c4", "c3-d4", "c3-b3", "c3-d3"}
    assert moves_from(board("a1 b1", "c4 f6", BLUE), "c4") == {"c4-b3", "c4-c3", "c4-d3", "c4-b4", "c4-d4"}


def test_a_chip_does_not_wrap_round_the_side_of_the_board():
    assert set(GAME.legal(board("a4 f3", "c6 d6"))) == {"a4-a5", "a4-b5", "a4-b4", "f3-f4", "f3-e4", "f3-e3"}


def test_a_chip_captures_in_every_direction_in_which_it_moves():
    state = board("c3 a1", "b4 c4 d4 b3 d3 b2 c2 d2")
    assert moves_from(state, "c3") == {"c3xb4", "c3xc4", "c3xd4", "c3xb3", "c3xd3"}


def test_a_capture_takes_the_chip_off_and_is_not_compulsory():
    state = board("b3 a1", "c4 f6 e6")
    assert [set(it) for it in GAME.view_to_json(after(state, "b3xc4"))["chips"]] == [{"a1", "c4"}, {"e6", "f6"}]
    assert {"b3-b4", "a1-a2"} <= set(GAME.legal(state))


@pytest.mark.parametrize(("seat", "row", "forward"), [(RED, 1, 2), (RED, 2, 3), (BLUE, 6, 5), (BLUE, 5, 4)])
def test_on_its_own_first_two_rows_a_chip_moves_sideways_only_to_capture(seat, row, forward):
    own, enemy = f"c{row} f3", f"d{row} f4"
    state = board(own, enemy) if seat == RED else board(enemy, own, BLUE)
    assert moves_from(state, f"c{row}") == {f"c{row}xd{row}", *(f"c{row}-{file}{forward}" for file in "bcd")}


def test_on_the_far_rows_a_chip_moves_sideways_freely():
    assert moves_from(board("c6 a1", "f4 f3"), "c6") == {"c6-b6", "c6-d6"}
    assert moves_from(board("f4 f3", "c1 a6", BLUE), "c1") == {"c1-b1", "c1-d1"}


@pytest.mark.parametrize(
    ("state", "move", "cause"),
    [
        (board("c3 a1", "f6 e6"), "c3-c2", "a chip moves one square forward, diagonally forward or sideways"),
        (board("c3 a1", "b2 e6"), "c3xb2", "a chip moves one square forward, diagonally forward or sideways"),
        (board("c3 a1", "f6 e6"), "c3-c5", "a chip moves one square forward, diagonally forward or sideways"),
        (board("c3 a1", "f6 e6"), "c3-c3", "a chip moves one square forward, diagonally forward or sideways"),
        (board("c3 c4", "f6 e6"), "c3-c4", "a chip cannot move onto one of its own side"),
        (board("c2 a1", "f6 e6"), "c2-d2", "on your first two rows a sideways step must be a capture"),
        (board("a6 c3", "f6 e6"), "a6-b6", "a chip on its goal corner is locked and cannot move"),
        (board("c3 d3", "f1 e6", BLUE), "f1-e1", "a chip on its goal corner is locked and cannot move"),
        (board("a6 c3", "b6 e6", BLUE), "b6xa6", "a chip on its goal corner is locked and cannot be captured"),
        (board("b1 c3", "a1 e6"), "b1xa1", "a chip on its goal corner is locked and cannot be captured"),
        (board("c3 a1", "f6 e6"), "c3xc4", "there is nothing to capture on c4"),
        (board("c3 a1", "f6 e6"), "d3-d4", "Red has no chip on d3"),
        (board("c3 a1", "f6 e6", BLUE), "c3-c4", "Blue has no chip on c3"),
        (board("f3 a1", "f6 e6"), "f3-g4", "g4 is not on the board, which runs from a1 to f6"),
        (board("c3 a1", "f6 e6"), "pass", "a move is written like b2-b3, or b3xc4 for a capture"),
        (after(board("a6 e5", "c4 c3"), "e5-f6"), "c3-c2", "the game is over"),
    ],
)
def test_a_refusal_says_why(state, move, cause):
    with pytest.raises(IllegalMove) as caught:
        after(state, move)
    assert str(caught.value) == cause
    assert move not in GAME.legal(state)


def test_a_chip_on_a_corner_of_its_own_first_row_is_not_locked():
    assert "a1-a2" in GAME.legal(board("a1 c3", "f6 e6"))
    assert "b2xa1" in GAME.legal(board("a1 c3", "b2 e6", BLUE))


def test_a_capture_is_recorded_with_an_x_however_it_was_typed():
    assert play(new_game("quadrants"), "B2-B3 c5-c4 b3-c4").moves == [("b2-b3",), ("c5-c4",), ("b3xc4",)]


@pytest.mark.parametrize(
    ("state", "move", "result"),
    [
        pytest.param(board("a6 e5", "c4 c3"), "e5-f6", (RED, "corners"), id="red corners"),
        pytest.param(board("c4 c3", "b1 f1", BLUE), "b1-a1", (BLUE, "corners"), id="blue corners"),
        pytest.param(board("b5 e5", "c4 c3"), "e5-f6", None, id="one corner is not enough"),
        pytest.param(board("a6 e5", "f6"), "e5xf6", (RED, "corners"), id="corners before no chips"),
        pytest.param(board("c3 a1", "c4"), "c3xc4", (RED, "no_chips"), id="no chips"),
        pytest.param(board("c3", "c4", BLUE), "c4xc3", (BLUE, "no_chips"), id="no chips, with one left"),
        pytest.param(board("c3", "c4 f6"), "c3xc4", (None, "too_few_chips"), id="one each"),
        pytest.param(board("c3 b1", "c4 f6"), "c3xc4", None, id="two against one goes on"),
        pytest.param(board("c3", "c4 a1"), "c3xc4", (None, "too_few_chips"), id="one each before no moves"),
        pytest.param(board("c3 f2", "c4 a1"), "c3xc4", (RED, "no_moves"), id="only a locked chip"),
        pytest.param(board("c3 f2", "a1", quiet=39), "c3-d3", (RED, "no_moves"), id="no moves before no progress"),
        pytest.param(board("a6 e6", "c4 c3", quiet=39), "e6-f6", (RED, "corners"), id="corners before no progress"),
    ],
)
def test_the_first_ending_that_holds_decides(state, move, result):
    assert ending(after(state, move)) == result


def test_forty_sideways_moves_of_both_sides_draw_by_default():
    shuffle = "a3-b3 f4-e4 b3-a3 e4-f4 "
    history = play(new_game("quadrants"), "a2-a3 f5-f4 " + shuffle * 9 + "a3-b3 f4-e4 b3-a3")
    assert ending(history) is None
    assert ending(play(history, "e4-f4")) == (None, "no_progress")


@pytest.mark.parametrize("interruption", ["c3-c4", "c3-b4", "c3xd3"])
def test_a_move_forward_or_a_capture_starts_the_count_again(interruption):
    state = after(board("c3 a3", "d3 f4 f6", quiet=2, quiet_limit=3), f"{interruption} f4-e4 a3-b3")
    assert ending(state) is None
    assert ending(after(state, "e4-f4")) == (None, "no_progress")


def test_a_quiet_limit_of_zero_never_draws():
    history = play(new_game("quadrants", quiet_limit=0), "a2-a3 f5-f4 " + "a3-b3 f4-e4 b3-a3 e4-f4 " * 30)
    assert ending(history) is None


@pytest.mark.parametrize(
    ("depth", "count"),
    [
        (1, 16),
        (2, 256),
        (3, 4800),
        (4, 89654),
        pytest.param(5, 1817104, marks=pytest.mark.slow),
        pytest.param(6, 36745824, marks=pytest.mark.slow),
    ],
)
def test_move_sequences_from_the_start(depth, count):
    start = new_game("quadrants").last.state
    assert sum(dict(count_by_first_move(GAME, start, depth)).values()) == count
