"""Two people who are apart share a session, with clocks that the test moves by hand."""

import json

import pytest

from qtgames.engine.game import ONLOOKER, IllegalMove
from qtgames.players.seating import PERSON, Seating, TimeControl
from qtgames.records.record import Record
from qtgames.session.clocks import clock_text
from qtgames.session.offers import OfferKind
from qtgames.session.seat_state import Action
from qtgames.session.session import NotAllowed, Session
from qtgames.session.state_json import state_to_json
from tests.support.documents import hq_map
from tests.support.playing import ending, new_game, play

DRAW, TAKE_BACK = OfferKind


class Now:
    seconds = 0

    def __call__(self):
        return self.seconds


@pytest.fixture
def now():
    return Now()


def apart(history, now=None, stored=None):
    seating = Seating((PERSON, PERSON), ("Ada", "Bo"), clock=now and TimeControl(60, 2))
    session = Session(Record(history), seating, is_apart=True, now=now or Now())
    session.pacing.paces = dict.fromkeys((0, 1), float("inf"))
    if stored:
        session.restore_turn(json.loads(json.dumps(stored)))
    session.advance()
    return session


def sent(session, *viewers):
    return [state_to_json(session.state(viewer), session.info) for viewer in viewers]


def test_a_clock_starts_when_both_are_present(now):
    session = apart(new_game("quadrants"), now)
    session.present = set()
    session.advance()
    now.seconds += 500
    session.submit(0, 0, "a2-a3")
    assert session.read_clocks(0) == ((60, 60), ()) and session.seconds_to_wait() is None
    session.present = {0, 1}
    session.advance()
    now.seconds += 10
    assert session.read_clocks(0) == ((60, 50), (1,)) and session.seconds_to_wait() == 50


def test_only_a_legal_move_stops_a_clock_and_earns_the_increment(now):
    session = apart(new_game("quadrants"), now)
    now.seconds += 10
    with pytest.raises(IllegalMove):
        session.submit(0, 0, "a2-a6")
    session.submit(0, 0, "a2-a3")
    now.seconds += 5
    assert session.read_clocks(ONLOOKER) == ((52, 55), (1,))


@pytest.mark.parametrize("act", ["advance", "move", "resign", "accept"])
def test_nothing_saves_a_seat_whose_time_has_run_out(now, act):
    session = apart(new_game("quadrants"), now)
    session.make_offer(1, DRAW)
    now.seconds += 61
    if act == "move":
        with pytest.raises(NotAllowed):
            session.submit(0, 0, "a2-a3")
    elif act == "resign":
        session.resign(1)
    elif act == "accept":
        session.answer_offer(0, DRAW, accepts=True)
    session.advance()
    assert ending(session.history) == (1, "timeout") and session.read_clocks(0) == ((0, 60), ())


def test_clocks_stop_with_the_game(now):
    session = apart(new_game("quadrants"), now)
    now.seconds += 5
    session.resign(0)
    now.seconds += 500
    assert session.read_clocks(0) == ((55, 60), ())


def test_in_hq_both_clocks_run_and_only_a_seat_that_waits_sees_the_other_run(now):
    session = apart(new_game("hq"), now)
    now.seconds += 10
    session.submit(0, 0, "pass")
    now.seconds += 10
    readings = [session.read_clocks(viewer) for viewer in (0, 1, ONLOOKER)]
    assert readings == [((52, 40), (1,)), ((60, 40), (1,)), ((60, 60), ())]
    session.submit(1, 0, "pass")
    now.seconds += 1
    assert [session.read_clocks(viewer) for viewer in (0, ONLOOKER)] == [((51, 42), (0,)), ((52, 42), ())]


def test_in_hq_the_first_to_run_out_loses_and_both_at_once_draw(now):
    level, uneven = apart(new_game("hq"), now), apart(new_game("hq"), now)
    uneven.submit(0, 0, "pass")
    now.seconds += 1
    uneven.submit(1, 0, "pass")
    now.seconds += 500
    for session in (level, uneven):
        session.advance()
    assert (ending(level.history), ending(uneven.history)) == ((None, "timeout"), (0, "timeout"))


def test_a_turn_is_restored_with_its_order_its_offer_its_clocks_and_continue(now):
    session = apart(new_game("hq"), now)
    session.pacing.paces = {0: 8, 1: 4}
    now.seconds += 10
    session.submit(0, 0, "1 90 2", then_continue=True)
    session.make_offer(1, DRAW)
    now.seconds += 10
    restored = apart(new_game("hq"), now, session.unfinished_turn())
    assert sent(restored, 0, 1, ONLOOKER) == sent(session, 0, 1, ONLOOKER)
    restored.submit(1, 0, "pass")
    assert restored.history.moves == [("1 90 2", "pass")] and restored.awaited == [1]


def test_a_seat_that_continues_uses_no_time_and_can_stop_to_give_this_turns_order(now):
    session = apart(new_game("hq"), now)
    session.submit(0, 0, "pass", then_continue=True)
    for frame in range(3):
        now.seconds += 10
        session.submit(1, frame, "pass")
    assert (session.history.last.number, session.read_clocks(0)) == (3, ((62, 36), (1,)))
    session.stop(0)
    session.submit(0, 3, "1 90 2")
    session.submit(1, 3, "pass")
    assert session.history.moves[3] == ("1 90 2", "pass")


def test_news_stops_only_the_seat_that_has_it_and_the_other_is_not_told_why():
    armies = hq_map(alpha=[("scout", 300, 400)], beta=[("battery", 900, 400)], kinds={"battery": {"sight": 1}})
    alerted, by_choice = apart(new_game("hq", armies)), apart(new_game("hq", armies))
    by_choice.pacing.stops_for_alerts[0] = False
    for session in (alerted, by_choice):
        session.submit(0, 0, "2 90 10", then_continue=True)
        session.submit(1, 0, "pass", then_continue=True)
    for _ in range(200):
        alerted.advance()
    while by_choice.history.last.number < alerted.history.last.number:
        by_choice.advance()
    by_choice.stop(0)
    assert alerted.awaited == [0] and alerted.state(0).news and Action.STOP in alerted.actions(1)
    assert sent(alerted, 1, ONLOOKER) == sent(by_choice, 1, ONLOOKER)


def test_an_offer_that_an_order_passes_over_stands_until_the_turn_is_played():
    session = apart(new_game("hq"))
    session.make_offer(0, DRAW)
    before = session.state(0)
    session.submit(1, 0, "pass")
    assert session.state(0) == before
    session.submit(0, 0, "pass")
    assert session.offer is None


def test_ones_own_offer_of_a_draw_outlasts_ones_move():
    session = apart(new_game("quadrants"))
    session.make_offer(0, DRAW)
    session.submit(0, 0, "a2-a3")
    assert Action.ANSWER_DRAW in session.actions(1)


def test_a_declined_offer_cannot_be_made_again_before_the_next_move():
    session = apart(play(new_game("quadrants"), "a2-a3"))
    for kind in OfferKind:
        session.make_offer(0, kind)
        session.answer_offer(1, kind, accepts=False)
        assert kind.offering not in session.actions(0)
    session.submit(1, 1, "a5-a4")
    assert {Action.OFFER_DRAW, Action.OFFER_TAKE_BACK} <= set(session.actions(0))


@pytest.mark.parametrize(("seat", "frame"), [(0, 0), (1, 1)])
def test_a_take_back_goes_to_before_the_askers_own_last_move(seat, frame):
    session = apart(play(new_game("quadrants"), "a2-a3 a5-a4"))
    assert not {Action.UNDO, Action.HINT} & set(session.actions(seat))
    session.make_offer(seat, TAKE_BACK)
    session.answer_offer(seat, TAKE_BACK, accepts=True)
    session.answer_offer(1 - seat, DRAW, accepts=True)
    assert session.history.last.number == 2
    session.answer_offer(1 - seat, TAKE_BACK, accepts=True)
    assert (session.history.last.number, session.awaited) == (frame, [seat]) and Action.REDO not in session.actions(0)


def test_an_order_that_waits_can_be_taken_back():
    session = apart(new_game("hq"))
    assert Action.OFFER_TAKE_BACK not in session.actions(0)
    session.submit(0, 0, "1 90 2")
    session.make_offer(0, TAKE_BACK)
    session.answer_offer(1, TAKE_BACK, accepts=True)
    assert session.awaited == [0, 1]


def test_a_time_is_written_as_on_a_chess_clock():
    assert list(map(clock_text, (3900, 247.9, 9.59, -1))) == ["1:05:00", "4:07", "0:09.5", "0:00.0"]
