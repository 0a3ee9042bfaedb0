"""This times the window on libraries of 1,000 and 10,000 games, first with no cache and then with one."""

import gc
import os
import shutil
import time
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.figures import report
from benchmarks.games import random_game
from benchmarks.stopwatch import Stopwatch, open_window
from qtgames import games
from qtgames.files.folders import cache_folder
from qtgames.records.library import Library
from qtgames.records.record import SUFFIX
from qtgames.ui.shell.window import Window
from qtgames_designer import plugin

_HOME = Path(os.environ["QTGAMES_HOME"])
_KEYS = [*"mole wins", *[Qt.Key.Key_Backspace] * 9]
_SECONDS_BETWEEN_KEYS = 0.05


def use_library(size: int) -> None:
    """The games are copies of one game of each kind, dated an hour apart."""
    os.environ["QTGAMES_HOME"] = str(_HOME / str(size))
    library = Library()
    if not library.folder.exists():
        for name in games.NAMES:
            random_game(name).save(_HOME / name)
        for number, name in zip(range(size), cycle(games.NAMES)):
            path = shutil.copyfile(_HOME / name, library.new_path(name, SUFFIX))
            os.utime(path, (time.time() - 3600 * number,) * 2)


def milliseconds(act: Callable[[], object]) -> float:
    began = time.perf_counter()
    act()
    return 1000 * (time.perf_counter() - began)


def stalls(seconds: float = 0, during: Callable[[], object] = lambda: False) -> Iterator[float]:
    """Runs the event loop, and yields how long each pass took."""
    until = time.perf_counter() + seconds
    while time.perf_counter() < until or during():
        yield milliseconds(QApplication.processEvents)
        time.sleep(0.001)


def new_window() -> Window:
    window = Window(plugin)
    window.resize(1916, 920)  # This is about the size that `open_window` gives.
    window.show()
    QTest.qWaitForWindowExposed(window)
    return window


def close(window: Window) -> None:
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()  # Otherwise the next window would pay for freeing this one.


def open_library(window: Window) -> float:
    began = time.perf_counter()
    window.home.library_wanted.emit()
    Stopwatch(window.stack.front.list.viewport()).answer(lambda: None)
    return 1000 * (time.perf_counter() - began)


def read_afresh(size: int) -> tuple[float, float]:
    """Returns the seconds from making a window until its library lists every game, and the longest stall."""
    use_library(size)
    shutil.rmtree(cache_folder(), ignore_errors=True)
    began = time.perf_counter()
    window = new_window()
    open_library(window)
    longest = max(stalls(during=lambda: len(window.stack.front.list.entries) < size))
    seconds = time.perf_counter() - began
    close(window)
    return seconds, longest


def slowest_key(window: Window) -> float:
    """Types in the filter from the moment that the library opens until every game is listed."""
    open_library(window)
    search, times = window.stack.front.search, []
    watch = Stopwatch(search)
    while not times or window.library_model.unread:
        for key in _KEYS:
            times.append(watch.answer(lambda key=key: QTest.keyClick(search, key)))
            watch.do(lambda: None, then_wait=_SECONDS_BETWEEN_KEYS)
    return max(times)


if __name__ == "__main__":
    window = open_window()
    open_library(window)
    close(window)
    gc.freeze()  # Just after it starts, the app also imports its screens and then does this.

    (large, longest), (small, _) = read_afresh(10_000), read_afresh(1000)
    report("first reading of 1,000 games", small, "s")
    report("first reading of 10,000 games", large, "s")
    report("ratio", large / small, "×", most=12)
    report("longest stall in the first reading of 10,000", longest, "ms", most=50)

    window = new_window()
    list(stalls(1))
    report("opening a cached library of 1,000", open_library(window), "ms")
    assert len(window.stack.front.list.entries) == 1000
    watch = Stopwatch(window.stack.front.list.viewport())
    report("filtering it by a word", watch.answer(lambda: window.stack.front.search.setText("mole")), "ms")
    assert len(window.stack.front.list.entries) == 250
    close(window)

    use_library(10_000)
    window = new_window()
    report("longest stall at Home as 10,000 cached games are listed", max(stalls(2)), "ms", most=50)
    report("opening a cached library of 10,000", open_library(window), "ms")
    assert len(window.stack.front.list.entries) == 10_000
    report("longest stall on going back to Home", max(milliseconds(window.stack.go_home), *stalls(1)), "ms", most=50)
    report("slowest key in the filter of 10,000", slowest_key(window), "ms", most=50)
    close(window)

    shutil.rmtree(cache_folder())
    window = new_window()
    report("slowest key during their first reading", slowest_key(window), "ms", most=50)
    close(window)
