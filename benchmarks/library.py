"""Opening and filtering a library of 1,000 games whose summaries are cached."""

import shutil
import time

from benchmarks.figures import report
from benchmarks.games import random_game
from benchmarks.stopwatch import Stopwatch, open_window
from qtgames import games
from qtgames.records.library import Library, summarise
from qtgames.records.record import SUFFIX

if __name__ == "__main__":
    library = Library()
    for name in games.NAMES:
        random_game(name).save(first := library.new_path(name, SUFFIX))
        for _ in range(1000 // len(games.NAMES) - 1):
            shutil.copyfile(first, library.new_path(name, SUFFIX))
    began = time.perf_counter()
    library.learn({path: summarise(path) for path in library.scan()[1]})
    report("making the summaries afresh, as a worker would", time.perf_counter() - began, "s")

    window = open_window()
    began = time.perf_counter()
    window.navigator.show_library()
    screen = window.front
    watch = Stopwatch(screen.list.viewport())
    watch.answer(lambda: None)
    report("opening the library", 1000 * (time.perf_counter() - began), "ms")
    assert len(screen.list.entries) == 1000
    report("filtering it by a word", watch.answer(lambda: screen.search.setText("mole")), "ms")
    assert len(screen.list.entries) == 250
    window.close()
