"""These tests run levels in real child processes."""

import multiprocessing
import os
import signal
import sys
from contextlib import closing, contextmanager

import pytest

from qtgames import games
from qtgames.players.dispatcher import Dispatcher
from qtgames.players.level_worker import WorkerPlayer
from qtgames.players.levels import LevelChoice, LevelPlayer
from tests.support.playing import ending, new_game, play
from tests.support.processes import wait_until

NOVICE, RANDOM = LevelChoice("novice", nodes=100), LevelChoice("random", nodes=100)


@contextmanager
def dispatcher_with_worker(history, players):
    """Yields the dispatcher and the worker's process, and checks that closing the dispatcher ends the process."""
    before = set(multiprocessing.active_children())
    with closing(Dispatcher(history, players, [1, 2])) as dispatcher:
        (process,) = set(multiprocessing.active_children()) - before
        yield dispatcher, process
    wait_until(lambda: process not in multiprocessing.active_children())


def pump_until(dispatcher, condition):
    wait_until(lambda: dispatcher.pump() or condition())


@pytest.mark.parametrize("name", games.NAMES)
def test_a_worker_plays_the_game_that_its_level_plays_in_this_process(name):
    options = {"turn_limit": 40} if name == "hq" else {}
    here, there = new_game(name, **options), new_game(name, **options)
    Dispatcher(here, [LevelPlayer(RANDOM), LevelPlayer(NOVICE)], [1, 2]).play_out()
    with dispatcher_with_worker(there, [LevelPlayer(RANDOM), WorkerPlayer(NOVICE)]) as (dispatcher, _):
        dispatcher.play_out()
    assert (there.moves, there.result) == (here.moves, here.result)


@pytest.mark.parametrize(("seat", "result", "declined"), [(0, None, [0]), (1, (None, "agreed"), [])])
def test_a_worker_accepts_a_draw_only_when_it_stands_worse(seat, result, declined):
    red_is_two_up = play(new_game("quadrants"), "b2-b3 c5-c4 b3xc4 f5-f4 c4xb5")
    players, heard = [WorkerPlayer(NOVICE) if it == seat else None for it in (0, 1)], []
    with dispatcher_with_worker(red_is_two_up, players) as (dispatcher, _):
        dispatcher.on_draw_declined = heard.append
        dispatcher.offer_draw_to(seat)
        pump_until(dispatcher, lambda: heard or dispatcher.history.result)
    assert (ending(dispatcher.history), heard) == (result, declined)


@pytest.mark.parametrize("has_answered", [False, True])
def test_a_worker_that_is_killed_forfeits(has_answered):
    with dispatcher_with_worker(new_game("quadrants"), [WorkerPlayer(NOVICE), None]) as (dispatcher, process):
        if has_answered:
            pump_until(dispatcher, lambda: dispatcher.referee.can_play)
        process.kill()
        pump_until(dispatcher, lambda: dispatcher.history.result)
    assert ending(dispatcher.history) == (1, "forfeit")
    assert dispatcher.history.result.cause == "Its process stopped unexpectedly."


def test_a_worker_that_was_killed_plays_again_when_its_forfeit_is_taken_back():
    with dispatcher_with_worker(new_game("quadrants"), [WorkerPlayer(NOVICE), None]) as (dispatcher, process):
        process.kill()
        pump_until(dispatcher, lambda: dispatcher.history.result)
        dispatcher.referee.rewind(0)
        pump_until(dispatcher, lambda: dispatcher.referee.can_play or dispatcher.history.result)
        assert dispatcher.history.result is None
        assert dispatcher.referee.play().number == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_worker_leaves_ctrl_c_to_the_app_from_its_first_moment():
    with dispatcher_with_worker(new_game("quadrants"), [WorkerPlayer(NOVICE), None]) as (dispatcher, process):
        os.kill(process.pid, signal.SIGINT)
        pump_until(dispatcher, lambda: dispatcher.referee.can_play or dispatcher.history.result)
    assert dispatcher.history.result is None


def test_closing_a_worker_ends_its_process_and_is_no_forfeit():
    with dispatcher_with_worker(new_game("quadrants"), [None, WorkerPlayer(NOVICE)]) as (dispatcher, process):
        assert process.is_alive()
    dispatcher.pump()
    assert dispatcher.history.result is None
