"""Each game, from the home screen to its result, by real clicks."""

from random import Random

import pytest

from qtgames import games
from qtgames.games.hq.view.terrain_art import flip_y
from qtgames.records.record_reader import load_record
from qtgames.ui.play.autosaver import GameAutosaver

TURN_GAMES = ["quads", "quadrants", "molerats"]


def begin(user, game, *players):
    user.press(f"Play {games.about(game).title}")
    for form, player in zip(user.front.players.seats, players, strict=True):
        form.player.setCurrentText(player)
    user.press("Start")
    return user.front


def assert_result_is_shown_and_kept(user, play):
    result, about = user.history.result, play.about
    assert play.area.banner.isVisible()
    assert (play.area.headline.text(), play.area.explanation.text()) == (
        result.headline(about),
        result.explanation(about),
    )
    user.wait(lambda: play.findChild(GameAutosaver).store.filed_as)
    (kept,) = user.window.library_model.library.folder.iterdir()
    assert load_record(str(kept)).history.moves == user.history.moves


@pytest.mark.parametrize("game", TURN_GAMES)
@pytest.mark.parametrize("players", [("Person", "Person"), ("Computer: novice", "Person")], ids=["people", "computer"])
@pytest.mark.slow
def test_a_game_of_turns_is_played_to_its_end(user, game, players):
    play, rng = begin(user, game, *players), Random(4)
    while True:
        user.wait(lambda: user.history.result or play.board.snapshot.actor is not None)
        if user.history.result:
            break
        made, move = len(user.moves), rng.choice(user.history.game.legal(play.board.snapshot.view))
        user.play(move)
        assert user.moves[made] == move
    assert not user.history.result.can_be_declared
    assert_result_is_shown_and_kept(user, play)


@pytest.mark.slow
def test_hq_is_played_to_its_end_against_the_computer(user):
    play = begin(user, "hq", "Person", "Computer: novice")
    for number in (4, 5, 6):
        user.wait(lambda: play.board.snapshot.actor == 0)
        user.click(flip_y(play.board.snapshot.view.army(0)[number - 1].at))
        user.press("Desired speed 20")
        user.click(flip_y((1100, 400)))
        user.press("Make Move")
    play.turn_controls.pace.setValue(60)
    while not user.history.result:
        user.wait(lambda: user.history.result or "Continue" in user.buttons())
        if not user.history.result:
            user.press("Continue")
    assert [turn[0].split()[0] for turn in user.moves[:4]] == ["4", "5", "6", "pass"]
    assert user.history.result.reason in ("hq_captured", "turn_limit")
    assert_result_is_shown_and_kept(user, play)


def test_hq_is_played_to_its_end_by_two_people(user):
    user.press("Play HQ")
    user.front.players.seats[1].player.setCurrentText("Person")
    user.front.options.fields["turn_limit"].setValue(3)
    user.press("Start")
    for side in ["Alpha", "Beta"] * 3:
        user.press(f"I am {side}: show the board")
        user.press("Make Move")
    assert user.history.result.reason == "turn_limit"
    assert_result_is_shown_and_kept(user, user.front)


@pytest.mark.parametrize("game", ["quadrants", "hq"])
def test_two_programs_wait_for_make_move_and_continue(user, game):
    play = begin(user, game, "Computer: random", "Computer: random")
    user.wait(lambda: not user.session._referee.waiting_for())
    assert user.moves == []
    user.press("Make Move")
    user.wait(lambda: user.moves and not user.session._referee.waiting_for())
    assert len(user.moves) == 1
    play.turn_controls.pace.setValue(30)
    user.press("Continue")
    user.wait(lambda: len(user.moves) > 4)
    user.press("Stop")
    stopped_at = len(user.moves)
    user.qtbot.wait(150)
    assert len(user.moves) == stopped_at


def test_play_again_swaps_the_seats(user):
    begin(user, "quadrants", "Person", "Computer: random")
    user.press("Resign")
    user.answer("Resign")
    user.press("Play again")
    assert user.session.seating.players == ("random", "person")
    assert user.board.flip.is_on
