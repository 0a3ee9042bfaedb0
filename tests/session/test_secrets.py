"""Change what is hidden from a seat, and nothing that the seat is sent changes."""

import json
from dataclasses import replace
from random import Random

import pytest

from qtgames.board.bot_marks import Mark
from qtgames.players.seating import PERSON, Seating
from qtgames.records.record import Record
from qtgames.session.offers import OfferKind
from qtgames.session.review import Review
from qtgames.session.session import NotAllowed, Session
from qtgames.session.state_json import state_to_json
from tests.session.twins import hq_twins, molerats_twins, quads_twins
from tests.support.playing import new_game

TWO_PEOPLE = Seating((PERSON, PERSON), ("Ada", "Bo"))


def sent(session, seat):
    """Returns the seat's state as it would go over a network, and its review of every frame."""
    state, review, frames = session.state(seat), Review(session.record, only_viewer=seat), []
    for frame in range(state.snapshot.frame + 1):
        review.seek(frame)
        shown = review.state()
        frames.append((state_to_json(replace(state, snapshot=shown.snapshot), session.info), shown[1:]))
    return json.dumps(state_to_json(state, session.info)), frames


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("twins", [hq_twins, molerats_twins, quads_twins])
def test_nothing_that_a_seat_is_sent_depends_on_what_is_hidden_from_it(twins, seat, seed):
    rng, other = Random(seed), 1 - seat
    sessions = [Session(Record(history), TWO_PEOPLE) for history in twins(seat, rng)]
    for secret, session in zip(("left", "right"), sessions, strict=True):
        session.advance()
        record, frame = session.record, session.history.last.number
        if session.info.has_secrets:
            record.set_comment(rng.randrange(frame + 1), f"Go {secret}", private_to=other)
            record.set_comment(0, "Mine", private_to=seat)
            record.notebook.add(0, other, 0.5, 0, [Mark(((1, 1),), secret)], f"thinking of {secret}")
        if session.info.about.simultaneous:
            session.submit(other, frame, f"1 {rng.randrange(360)} 2", then_continue=secret == "left")
    assert sessions[0].history.last.state != sessions[1].history.last.state
    assert sent(sessions[0], seat) == sent(sessions[1], seat)
    for session in sessions:
        session.make_offer(other, OfferKind.DRAW)
    assert sent(sessions[0], seat) == sent(sessions[1], seat)
    if sessions[0].info.has_secrets:
        assert sent(sessions[0], other) != sent(sessions[1], other)


def test_nobody_is_given_the_view_of_everything_until_the_game_is_over():
    session = Session(Record(new_game("molerats")), TWO_PEOPLE)
    with pytest.raises(NotAllowed):
        session.state(None)
    assert session.info.setup.stack == ()
    session.resign(0)
    assert len(session.state(None).snapshot.view.stack) == 59
