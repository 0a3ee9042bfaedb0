from random import Random

import pytest

from qtgames.engine.result import Result
from qtgames.records import history as history_module
from tests.support.playing import ending, new_game, play, play_at_random, refusal

SHUFFLE = "a3-b3 f4-e4 b3-a3 e4-f4 "


@pytest.fixture(autouse=True)
def short_memory(monkeypatch):
    """So that most frames must be worked out again from a checkpoint."""
    monkeypatch.setattr(history_module, "_RECENT_FRAMES", 5)


def played(count, history=None, seed=1):
    """A game with `count` more moves, and the frame before and after each."""
    history, rng = history or new_game("quadrants"), Random(seed)
    frames = [history.last, *(play_at_random(history, rng, 1).last for _ in range(count))]
    assert not history.result
    return history, frames


def test_every_frame_is_what_it_was_in_whatever_order_it_is_asked_for():
    history, frames = played(40)
    for number in Random(0).choices(range(41), k=200):
        assert history.frame(number) == frames[number]


def test_frames_count_back_from_the_end_and_stop_at_both_ends():
    history, frames = played(3)
    assert (history.frame(-1), history.frame(-4)) == (frames[3], frames[0])
    for number in (4, -5):
        with pytest.raises(IndexError):
            history.frame(number)


@pytest.mark.parametrize("kept", [0, 1, 11, 12, 13, 24, 27, 29, 30])
def test_after_taking_moves_back_no_frame_of_the_old_line_is_left(kept):
    history, old = played(30)
    history.truncate(kept)
    assert (history.last, len(history.moves)) == (old[kept], kept)
    _, new = played(38 - kept, history, seed=2)
    assert [history.frame(number) for number in range(38, -1, -1)] == (old[:kept] + new)[::-1]


def test_a_declared_result_belongs_to_the_last_frame_and_can_be_taken_back():
    history, frames = played(12)
    history.declare(Result(1, "resigned"))
    assert (history.frame(11).result, history.frame(12).result, history.actors) == (None, Result(1, "resigned"), ())
    assert refusal(history, "a2-a3") == "the game is over"
    history.truncate(12)
    assert history.last == frames[12]


def test_a_result_by_the_rules_goes_only_with_the_move_that_brought_it():
    history = play(new_game("quadrants", quiet_limit=4), f"a2-a3 f5-f4 {SHUFFLE}")
    history.truncate(6)
    assert ending(history) == (None, "no_progress")
    history.truncate(5)
    assert (history.result, history.actors) == (None, (1,))


def test_a_snapshot_of_an_earlier_frame_is_through_the_same_eyes():
    history = play_at_random(new_game("molerats"), Random(0), 3)
    recalled = history.snapshot(1, 1, history.snapshot(-1, 1))
    assert (recalled.frame, recalled.viewer, recalled.view.stack) == (1, 1, ())


@pytest.mark.slow
def test_a_game_that_reaches_a_hundred_thousand_moves_is_a_draw():
    history = play(new_game("quadrants", quiet_limit=0), f"a2-a3 f5-f4 {SHUFFLE * 24_999} a3-b3")
    assert history.result is None
    assert ending(play(history, "f4-e4")) == (None, "turn_limit")
