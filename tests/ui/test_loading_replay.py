"""A frame can be sought in a long record before it has been worked out."""

import json

import pytest

from qtgames.ui.viewer import replay
from tests.support.screen import random_record

TURNS = 60


@pytest.fixture
def open_stalled(user, tmp_path, monkeypatch):
    """Opens a record whose turns are not worked out until the function that this returns is called."""

    def open_document(document):
        (path := tmp_path / "long.qtgame").write_text(json.dumps(document))
        seconds = replay._SLICE_SECONDS
        monkeypatch.setattr(replay, "_SLICE_SECONDS", -1)
        user.window.routes.files.open_file(str(path))
        user.wait(lambda: user.front.game)
        assert user.record.backlog
        return lambda: monkeypatch.setattr(replay, "_SLICE_SECONDS", seconds)

    return open_document


@pytest.mark.parametrize(("keys", "turn"), [(["End"], TURNS), (["End", "Left", "Left"], TURNS - 2)])
def test_the_viewer_says_where_it_is_going_and_arrives(user, open_stalled, keys, turn):
    go_on = open_stalled(random_record("hq", TURNS).to_json())
    user.record.work_out(20)
    user.key(*keys)
    assert f"Going to turn {turn}…" in user.words() and f"up to there: {2000 // turn}%" in user.words()
    assert user.board.snapshot.frame == 0
    go_on()
    user.wait(lambda: not user.record.backlog)
    assert f"Turn {turn} of {TURNS}" in user.words() and user.board.snapshot.frame == turn


@pytest.mark.slow
def test_the_wait_for_the_end_stops_at_an_illegal_move(user, open_stalled):
    go_on = open_stalled(random_record("hq", TURNS).to_json())
    user.record.backlog.extend([("1 90 999", "pass")] * 2)  # Like an order to a captured piece, it is found late.
    user.key("Home", "End")
    assert f"Going to turn {TURNS + 2}…" in user.words()
    go_on()
    assert "illegal" in user.answer()
    assert f"Turn {TURNS} of {TURNS}" in user.words()
