"""What the referee adds to a bot's move, what a second job gains, and memory over a long tournament."""

import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

import psutil

from benchmarks.figures import report
from qtgames import games
from qtgames.players.dispatcher import Dispatcher
from qtgames.players.entrants import read_entrant
from qtgames.records.history import History

_BOT = "cmd:" + shlex.join([sys.executable, "-IS", str(Path(__file__).with_name("quick_bot.py"))])
_TOURNAMENT = [sys.executable, "-m", "qtgames", "tournament", "quadrants"]


def referee() -> None:
    """All that a move takes between two bots, from the first question to the end: their own work is counted too."""
    rules, times = games.rules("quadrants"), []
    for seed in range(60):
        history = History(rules, rules.deal({}, None, Random(seed)))
        with closing(
            Dispatcher(history, [read_entrant(_BOT).new_player() for _ in range(2)], [seed, seed + 100])
        ) as table:
            table.play_out(until=lambda: not table.is_starting)
            began = time.perf_counter()
            table.play_out()
            times.append((time.perf_counter() - began) / len(history.moves))
    report("a whole move of an outside bot in Quadrants", 1000 * statistics.median(times), "ms", most=1)


def jobs(title: str, arguments: list[str]) -> None:
    """The whole command, with its start-up and its records. The runs take turns."""
    times: dict[int, list[float]] = {1: [], 2: []}
    for count in (1, 2) * 3:
        with tempfile.TemporaryDirectory() as out:
            began = time.perf_counter()
            subprocess.run([*_TOURNAMENT, *arguments, f"--jobs={count}", "--out", out], check=True, capture_output=True)
            times[count].append(time.perf_counter() - began)
    report(f"{title}: one job", statistics.median(times[1]), "s")
    report("two jobs are faster by", statistics.median(times[1]) / statistics.median(times[2]), "×", least=1.7)


def memory(total: int = 10_000) -> None:
    """Of the command and its jobs together, after a tenth of the games and near the end."""
    readings = []
    with tempfile.TemporaryDirectory() as out:
        call = [*_TOURNAMENT, _BOT, "random", f"--games={total}", "--jobs=2", "--out", out]
        with subprocess.Popen(call, stdout=subprocess.DEVNULL) as running:
            for game in (total // 10, total - 100):
                while not (Path(out) / f"game-{game:05}.qtgame").exists():
                    assert running.poll() is None
                    time.sleep(0.1)
                command = psutil.Process(running.pid)
                readings.append(sum(each.memory_info().rss for each in (command, *command.children())) / 2**20)
    report(f"memory after {total // 10:,} games of a bot against random", readings[0], "MB")
    report(f"its growth by the end of {total:,}", readings[1] - readings[0], "MB", most=5)


if __name__ == "__main__":
    referee()
    jobs("levels", ["master", "strong", "--nodes=100000", "--games=60"])
    jobs("bots", [str(Path(__file__).parent.parent / "resources/bots/quadrants_bot.py"), _BOT, "--games=60"])
    memory()
