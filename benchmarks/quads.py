"""This benchmark measures Quads' solver, and plays each level against the one below it."""

import statistics
from random import Random

from benchmarks import contests
from benchmarks.figures import report
from qtgames.games.quads.rules import GAME
from qtgames.players.analysis import Analysis
from qtgames.records.content import load_content
from qtgames.records.history import History

_POSITIONS, _SECONDS = 100, 2


def solving(laid: int, least: float | None) -> None:
    """Analyses random positions as `qtgames analyse --time 2` does, each with an empty table."""
    rng, found = Random(laid), []
    while len(found) < _POSITIONS:
        history = History(GAME, GAME.deal({}, load_content("quads"), rng))
        while len(history.moves) < laid and not history.result:
            history.append([GAME.random_move(history.last.state, rng)])
        if not history.result:
            found.append(Analysis(history).assess(laid, _SECONDS))
    share = 100 * sum(it.proven for it in found) / len(found)
    report(f"positions with {laid} random tiles proven within {_SECONDS} s", share, "%", least=least)
    report("the median time", statistics.median(it.seconds for it in found), "s")


if __name__ == "__main__":
    contests.costs("quads")
    solving(14, least=80)
    contests.ladder("quads")
