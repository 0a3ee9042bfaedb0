"""This benchmark sets Quadrants' search beside plain C and OpenSpiel, and plays each level against the one below it."""

import shutil
import statistics
import time
from collections.abc import Callable
from random import Random

import numba

from benchmarks import contests
from benchmarks.figures import report
from benchmarks.simple_quadrants import PlainAlphaBeta, plain_c
from qtgames.cli.perft import count_by_first_move
from qtgames.games.quadrants.ai import bitboards
from qtgames.games.quadrants.ai.bitboards import GOES_ON, STEPS, ending, is_quiet, make_move, move_count, targets
from qtgames.games.quadrants.rules import GAME
from qtgames.search.kernels import bit_count, lowest_bit

_START = GAME.start(GAME.deal({}, None, Random()))
_LEAVES = 784_898_040


def _rates(*counters: Callable[[], float]) -> list[float]:
    """Returns each counter's median rate, in millions a second.

    The counters take turns, so that a busy spell slows all alike, and the first turn is left out.
    """
    rates: list[list[float]] = [[] for _ in counters]
    for _ in range(8):
        for counter, found in zip(counters, rates, strict=True):
            began = time.perf_counter()
            found.append(counter() / (time.perf_counter() - began) / 1e6)
    return [statistics.median(found[1:]) for found in rates]


def counting() -> None:
    def checked(leaves: int) -> int:
        assert leaves == _LEAVES
        return leaves

    ours, plain = _rates(
        lambda: checked(sum(dict(count_by_first_move(GAME, _START, 7)).values())), lambda: checked(plain_c().perft(7))
    )
    report("perft 7 in plain C, millions of leaves", plain, "/s")
    report("perft 7, millions of leaves", ours, "/s", least=round(plain))


@numba.njit
def _play_at_random(first_own: int, first_enemy: int, quiet_limit: int, games: int) -> int:
    """Plays random games, and returns the number of moves. Only this benchmark uses this kernel."""
    total, rng_state = 0, 1
    for _ in range(games):
        own, enemy, to_draw = first_own, first_enemy, quiet_limit
        while ending(own, enemy, to_draw) == GOES_ON:
            rng_state = rng_state * 6364136223846793005 + 1442695040888963407
            place, way, reach = (rng_state >> 32 & 0xFFFFFFFF) * move_count(own, enemy) >> 32, 0, targets(own, enemy)
            while place >= bit_count(reach[way]):
                place, way = place - bit_count(reach[way]), way + 1
            reached = reach[way]
            for _ in range(place):
                reached &= reached - 1
            origin, target = lowest_bit(reached) - STEPS[way], lowest_bit(reached)
            to_draw = to_draw - 1 if is_quiet(enemy, origin, target) else quiet_limit
            own, enemy = make_move(own, enemy, origin, target)
            total += 1
    return total


def random_play() -> None:
    """Compares random play with OpenSpiel's Breakthrough, which is another game on a board of the same size.

    OpenSpiel's games run wholly in C++, as rollouts. Their length is taken from games played a move at a time.
    """
    import pyspiel

    game, rng, rollouts = pyspiel.load_game("breakthrough(rows=6,columns=6)"), Random(0), 20_000
    lengths = []
    for _ in range(2000):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        lengths.append(state.move_number())

    def breakthrough() -> float:
        one_simulation = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(rollouts, 0), 1, 1, 100, False, 0, False)
        one_simulation.mcts_search(game.new_initial_state())
        return rollouts * statistics.mean(lengths)

    ours, theirs = _rates(lambda: _play_at_random(*bitboards.position(_START), 100_000), breakthrough)
    report("random play in OpenSpiel's Breakthrough, millions of moves", theirs, "/s")
    report("random play, millions of moves", ours, "/s", least=round(10 * theirs, 1))


def main() -> None:
    contests.costs("quadrants")
    try:
        random_play()
    except ImportError:
        print("  Random play is left out, since open_spiel is not installed.")
    if shutil.which("cc"):
        counting()
        contests.duel("quadrants", "master", contests.Contestant("plain C", PlainAlphaBeta), 100, least=75)
    else:
        print("  The baselines in C are left out, since there is no compiler named cc.")
    contests.ladder("quadrants")


if __name__ == "__main__":
    main()
