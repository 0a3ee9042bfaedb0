"""Every lesson and scenario is played in the window, and a wrong move is answered."""

import pytest

from qtgames import games
from qtgames.games.hq.view.terrain_art import flip_y
from qtgames.session.coach import Coach
from qtgames.session.lessons import course
from qtgames.session.pacing import Pacing
from qtgames.ui.learn.lesson_screen import LessonScreen

TURN_GAMES = ("quads", "quadrants", "molerats")


def each(exercises):
    return pytest.mark.parametrize("exercise", exercises, ids=lambda it: f"{it.game}-{it.name}")


def open_course(user, game):
    user.window.home.cards[game].learn.click()
    user.settle()


def run_until_judged(user):
    user.front.turn_controls.pace.setValue(60)
    while not user.front.judgement:
        user.press("Continue")
        user.wait(lambda: not user.session.pacing.is_running)


def judged_at_once(exercise, monkeypatch, instructions):
    """Plays an HQ exercise without a window, and without the pauses of Continue."""
    monkeypatch.setattr(Pacing, "_has_waited", lambda self, seconds: True)
    session = (coach := Coach(exercise)).session
    session.advance()
    session.instruct(0, instructions)
    while not coach.judgement:
        session.submit(0, session.history.last.number, "pass")
        assert session.history.last.number < 300 and (coach.judgement or not session.history.result)
    return coach.judgement


@pytest.mark.parametrize("game", games.NAMES)
def test_a_game_has_six_to_ten_lessons_with_names_of_their_own(game):
    lessons, scenarios = course(game)
    assert 6 <= len(lessons) <= 10 and len(scenarios) == (5 if game == "hq" else 0)
    assert len({it.name for it in lessons + scenarios}) == len(lessons + scenarios)


@pytest.mark.parametrize("game", TURN_GAMES)
def test_the_lessons_are_offered_once_and_played_through_by_gestures(user, game):
    user.window.home.cards[game].play.click()
    user.press("Take the lessons")
    for exercise in course(game).lessons:
        assert exercise.task in user.words()
        user.play(exercise.solution)
        assert exercise.praise in user.words()
        user.key("Return")
    assert "8 of 8 done" in user.words() and "Play novice" in user.buttons()
    user.press("Play novice")
    assert "Take the lessons" not in user.buttons()
    assert user.window.library_model.entries == []


@each([it for game in TURN_GAMES for it in course(game).lessons])
def test_every_move_is_answered_and_every_correction_can_be_earned(exercise):
    history, said = exercise.history(), set()
    for move in history.game.legal(history.last.state):
        session = (coach := Coach(exercise)).session
        session.advance()
        session.submit(0, history.last.number, move)
        said.add(coach.judgement.words)
        reply = next((it.reply for it in exercise.wrong if it.why == coach.judgement.words), None)
        assert not reply or session.history.game.read_move(
            session.history.frame(history.last.number + 1).state, 1, reply
        )
    assert said == {exercise.praise, *(it.why for it in exercise.wrong)}


def test_a_wrong_move_is_refuted_on_the_board_and_can_be_tried_again(user):
    open_course(user, "quadrants")
    user.press("4.  Take what is not guarded")
    user.play("c3xd4")
    user.wait(lambda: user.moves[-1] == "e5xd4")
    assert "That is only a trade" in user.words() and not user.board.can_act()
    user.press("Try again")
    user.press("Show me")
    assert user.drawn("advice")
    user.play("e2xf3")
    user.press("‹ Back")
    assert "1 of 8 done" in user.words()


def test_hq_is_learnt_by_a_drag_and_by_an_order(user):
    open_course(user, "hq")
    user.press("Take lesson 1")
    user.wait(user.board.can_act)
    user.drag(flip_y((150, 230)), flip_y((450, 230)))
    run_until_judged(user)
    user.press("Next")
    user.wait(user.board.can_act)
    user.press("Make Move")
    assert "That was a pass" in user.words()
    user.press("Try again")
    user.click(flip_y((220, 120)))
    user.press("30")
    user.click(flip_y((230, 300)))
    user.press("Make Move")
    user.press("Next")
    user.press("Show me")
    run_until_judged(user)
    assert isinstance(user.front, LessonScreen) and user.front.judgement.is_right


@each([it for it in [*course("hq").lessons, *course("hq").scenarios] if isinstance(it.solution, list)])
def test_an_hq_exercise_is_won_by_its_solution_and_not_by_waiting(exercise, monkeypatch):
    assert judged_at_once(exercise, monkeypatch, exercise.solution).words == exercise.praise
    assert not judged_at_once(exercise, monkeypatch, []).is_right


@pytest.mark.parametrize(
    ("name", "pieces", "place"),
    [
        ("needle", [2, 3], [590, 250]),
        ("escort", [1], [600, 240]),
        ("batteries", [2, 3], [585, 290]),
        ("siege", [2, 3, 4, 5], [590, 250]),
    ],
)
def test_a_scenario_is_not_won_by_going_straight_there(name, pieces, place, monkeypatch):
    exercise = next(it for it in course("hq").scenarios if it.name == name)
    assert not judged_at_once(exercise, monkeypatch, [{"number": it, "stops": [place]} for it in pieces]).is_right


@pytest.mark.slow
def test_a_scenario_that_is_under_way_is_not_left_without_a_question(user):
    open_course(user, "hq")
    user.front.exercise_chosen.emit(scenario := course("hq").scenarios[0])
    user.press("‹ Back")
    assert not user.boxes()
    user.front.exercise_chosen.emit(scenario)
    user.front.turn_controls.pace.setValue(10)
    user.press("Continue")
    user.wait(lambda: user.board.snapshot.frame >= 10)
    user.press("‹ Back")
    assert "will start again" in user.answer("Stay")
    assert isinstance(user.front, LessonScreen) and not user.session.pacing.is_running
    user.press("‹ Back")
    user.answer("Leave")
    assert "0 of 5 done" in user.words()
