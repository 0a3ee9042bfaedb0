from functools import cache
from itertools import takewhile
from random import Random

import numba
import pytest

from qtgames.engine.level import Budget
from qtgames.games.quads.ai.board import complete_position, list_moves, make_move, unmake_move
from qtgames.games.quads.ai.encoding import Encoding
from qtgames.games.quads.ai.levels import LAYOUT
from qtgames.games.quads.ai.search import count_sequences
from qtgames.games.quads.rules import GAME, moves, play
from qtgames.players.levels import new_level
from qtgames.search.kernels import as_int64, new_struct
from tests.support.documents import quads_set
from tests.support.generated import random_quads_set
from tests.support.perft import count_by_first_move
from tests.support.playing import new_game, play_at_random, view


def verdict(history, state, nodes=3_000_000, played=None):
    return new_level("master", GAME, history.setup, state.to_move).analyse(state, Random(0), Budget(0, nodes), played)


@cache
def mover_wins(state):
    return not state.result and not all(mover_wins(play(state, move)) for move in moves(state))


def late_frames(history, most):
    """Returns the frames back from the end, for as long as brute force would have few enough lines to try."""

    def is_small(frame):
        return all(count_sequences(frame.state, depth) < most for depth in (2, 4, 6, 8, 10))

    return list(takewhile(is_small, map(history.frame, reversed(range(len(history.moves))))))


def small_game(rng):
    def tiles(count):
        return ["".join(rng.choices(letters, k=4)) for _ in range(count)]

    letters, size = rng.choice(["LDPX", "PX", "PPPL", "DPX"]), rng.choice([3, 3, 4])
    document = quads_set(size=size, neutrals=tiles(2), hands=[tiles(rng.randint(2, 9)) for _ in range(2)])
    return play_at_random(new_game("quads", document, match_border=rng.random() < 0.2), rng)


def test_the_kernel_counts_as_the_plain_rules_do_on_random_sets():
    for seed in range(16):
        rng = Random(seed)
        history = new_game("quads", random_quads_set(rng) if seed > 3 else None, match_border=seed % 4 == 0)
        play_at_random(history, rng)
        for frame in {0, *rng.choices(range(len(history.moves)), k=2)} if history.moves else ():
            state = history.frame(frame).state
            depth = 3 if len(GAME.legal(state)) < 8 else 2 if len(GAME.legal(state)) < 40 else 1
            assert count_sequences(state, depth) == sum(dict(count_by_first_move(GAME, state, depth)).values())


@pytest.mark.parametrize("count", [10, pytest.param(100, marks=pytest.mark.slow)])
def test_what_is_proven_is_what_brute_force_on_the_plain_rules_finds(count):
    rng, values = Random(count), []
    for number in range(count):
        history = small_game(rng) if number % 2 else play_at_random(new_game("quads"), rng)
        for frame in late_frames(history, 2000)[-1:]:
            played = history.moves[frame.number][0]
            found = verdict(history, frame.state, played=played)
            assert found.proven
            assert found.value == mover_wins(frame.state) != mover_wins(GAME.step(frame.state, [found.best]).state)
            assert found.played_value != mover_wins(history.frame(frame.number + 1).state)
            values.append(found.value)
    mover_wins.cache_clear()
    assert set(values) == {0, 1}


@numba.njit
def tries_everything(board, ply):
    """Solves by brute force, with the kernel's moves and none of the solver's short cuts."""
    wins = False
    for place in range(list_moves(board, ply, True)):
        move = board.moves[ply, place]
        make_move(board, ply, move)
        wins = not tries_everything(board, ply + 1)
        unmake_move(board, ply, move)
        if wins:
            return True
    return False


@pytest.mark.slow
def test_what_is_proven_early_is_what_a_compiled_brute_force_finds():
    solve = numba.njit(lambda board: (complete_position(board, as_int64(0)), tries_everything(board, as_int64(0)))[1])
    for seed in range(30):
        rng = Random(seed)
        history = play_at_random(new_game("quads", match_border=seed % 4 == 0), rng)
        master, board = new_level("master", GAME, history.setup, 0), new_struct(LAYOUT)
        for _, state, _, _ in late_frames(history, 3_000_000):  # One table serves all, so it is checked too.
            Encoding(board, state).set_up(state)
            found = master.analyse(state, rng, Budget(0, 10_000_000))
            assert (found.proven, found.value) == (True, solve(board))


def test_a_search_that_is_stopped_at_any_point_proves_nothing_false():
    history = play_at_random(new_game("quads"), Random(3), 19)
    truth = verdict(history, view(history))
    stopped = [verdict(history, view(history), nodes) for nodes in (1, 10, 100, 300, 1000, 3000, 10_000, 100_000)]
    assert {found.value for found in stopped if found.proven} == {truth.value}
    assert 0 < stopped[0].value < 1


def test_a_game_on_the_smallest_board_is_solved_from_its_first_move():
    history = new_game("quads", quads_set(size=3, hands=[["LPPP", "PXPX"], ["DXXX", "DPPP"]]))
    assert verdict(history, view(history))[1:3] == (mover_wins(view(history)), True)
