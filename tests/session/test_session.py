"""A session is played here with no window."""

import json
from random import Random

import pytest

from qtgames import games
from qtgames.engine.game import IllegalMove
from qtgames.files.folders import resource
from qtgames.players.seating import PERSON, Seating, TimeControl
from qtgames.records.record import Record
from qtgames.records.record_reader import load_record
from qtgames.session.offers import OfferKind
from qtgames.session.seat_state import Action
from qtgames.session.session import NotAllowed, Session
from qtgames.session.shared_screen import Handover, SharedScreen
from qtgames.session.state_json import state_from_json, state_to_json
from tests.support.playing import new_game, play, play_at_random


def between_people(history):
    session = Session(Record(history), Seating((PERSON, PERSON), ("Ada", "Bo")))
    session.advance()
    return session


def assert_survives_json(session):
    for viewer in (0, 1, None) if session.is_open_to_all else (0, 1):
        state = session.state(viewer)
        text = json.dumps(state_to_json(state, session.info))
        assert state_from_json(json.loads(text), session.info) == state


@pytest.mark.parametrize("game", games.NAMES)
def test_a_seat_state_survives_json_at_every_frame_and_at_the_end(game):
    whole = load_record(str(resource("examples", f"{game}.qtgame"))).history
    session, events = between_people(whole.branch(0)), set()
    session.record.set_comment(0, "Zoë’s “start”")
    session.record.notebook.add(0, 1, 0.25, 1, log="a line")
    for frame, moves in enumerate(whole.moves):
        if game != "hq" or frame % 6 == 0:
            assert_survives_json(session)
        events |= {type(event) for event in session.history.last.events}
        for seat, move in zip(session.history.actors, moves, strict=True):
            session.submit(seat, frame, move)
    assert session.history.last.state.result and events <= set(whole.game.event_types)
    assert_survives_json(session)


@pytest.mark.parametrize(("game", "options"), [*((it, {}) for it in games.NAMES), ("quads", {"hidden_hands": True})])
@pytest.mark.parametrize("length", [3, 200])
def test_a_seat_state_survives_json_after_a_resignation_or_any_other_ending(game, options, length):
    limit = {"turn_limit": 20} if game == "hq" else {}
    session = between_people(play_at_random(new_game(game, **options, **limit), Random(1), length))
    session.resign(1)
    assert_survives_json(session)


def test_a_move_out_of_turn_for_another_frame_or_against_the_rules_changes_nothing():
    session = between_people(new_game("quadrants"))
    before = session.state(0)
    for seat, frame, move, refusal in [
        (1, 0, "a5-a4", NotAllowed),
        (0, 1, "a2-a3", NotAllowed),
        (0, 0, "?", IllegalMove),
    ]:
        with pytest.raises(refusal):
            session.submit(seat, frame, move)
    assert session.state(0) == before


def test_only_the_other_seat_can_accept_a_draw_and_a_move_declines_it():
    session = between_people(play(new_game("quadrants"), "a2-a3"))
    session.make_offer(0, OfferKind.DRAW)
    session.answer_offer(0, OfferKind.DRAW, accepts=True)
    assert session.history.result is None and Action.ANSWER_DRAW in session.state(1).actions
    session.submit(1, 1, "a5-a4")
    assert Action.ANSWER_DRAW not in session.state(1).actions


def test_redo_brings_back_the_comments_and_notes_that_undo_took_away():
    session = between_people(play(new_game("quadrants"), "a2-a3 a5-a4"))
    record = session.record
    record.set_comment(1, "First")
    record.set_comment(2, "Second", private_to=1)
    record.notebook.add(1, 1, 0.5, 0, log="thought")
    before = record.to_json()
    session.undo()
    session.undo()
    assert (record.comments_for(None), record.notebook.notes) == ({}, [])
    session.redo()
    session.redo()
    assert record.to_json() == before


def test_both_sides_private_comments_are_shown_once_the_game_is_over():
    session = between_people(new_game("hq"))
    for seat, text in enumerate(("North", "South")):
        session.record.set_comment(0, text, private_to=seat)
    assert [session.state(seat).comments for seat in (0, 1)] == [{0: "North"}, {0: "South"}]
    session.resign(0)
    assert session.state(0).comments == {0: "Alpha: North\nBeta: South"}


def test_a_shared_screen_is_handed_over_again_after_an_ending_is_taken_back():
    session = between_people(new_game("hq"))
    screen = SharedScreen(session)
    screen.take()
    assert screen.shown().snapshot.viewer == 0
    session.resign(0)
    session.undo()
    assert screen.shown() == Handover(0, 0)


def test_at_one_screen_only_the_clock_of_the_person_who_has_taken_it_runs():
    now, seating = [0], Seating((PERSON, PERSON), ("Ada", "Bo"), clock=TimeControl(60, 2))
    session = Session(Record(new_game("hq")), seating, now=lambda: now[0])
    screen = SharedScreen(session)
    session.advance()
    for seat in (0, 1):
        assert screen.shown() == Handover(seat, 0)
        now[0] += 100
        screen.take()
        screen.shown()
        now[0] += 10
        session.submit(seat, 0, "pass")
    screen.shown()
    assert session.read_clocks(0) == ((52, 52), ())
