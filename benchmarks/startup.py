"""Times a start until Home is drawn, and until a first game is, each beside a bare window with the same libraries."""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import qtgames
from benchmarks.figures import report

_RUNS = 21
_PRELUDE = """
import os
from PySide6.QtWidgets import QApplication
def shown_window():
    (window,) = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.processEvents()
    return window
def finish(*_):
    shown_window()
    print("up", flush=True)
    os._exit(0)
"""
_BARE = """
from PySide6.QtWidgets import QMainWindow
application, window = QApplication([]), QMainWindow()
window.resize(1280, 800)
window.show()
finish()
"""
_HOME = """
QApplication.exec = finish
from qtgames.cli import main
main()
"""
_FIRST_GAME = """
def start_hq(*_):
    window = shown_window()
    window.home.cards["hq"].play.click()
    QApplication.processEvents()
    window.stack.front.start.click()
    assert window.stack.front.board.snapshot.actor == 0
    window.stack.front.repaint()
    finish()
QApplication.exec = start_hq
from qtgames.cli import main
main()
"""


def seconds(script: str) -> float:
    with tempfile.TemporaryDirectory() as home:  # A game that is left behind would be listed at the next start.
        command, environment = [sys.executable, "-c", _PRELUDE + script], os.environ | {"QTGAMES_HOME": home}
        began = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
            assert process.stdout and process.stdout.readline().strip() == b"up"
            return time.perf_counter() - began


def compare(goal: str, ours: str, baseline: str, bare: str, most: float | None = None) -> None:
    runs = [(seconds(bare), seconds(ours)) for _ in range(_RUNS)]
    theirs, own = map(statistics.median, zip(*runs, strict=True))
    report(baseline, theirs, "s")
    report(goal, own, "s")
    report("ratio", own / theirs, "×", most=most)


if __name__ == "__main__":
    compileall.compile_dir(Path(qtgames.__file__).parent, quiet=1)  # Installing does this too.
    compare("Home is drawn", _HOME, "a bare window", _BARE, most=1.5)
    compare("HQ is ready to play", _FIRST_GAME, "a bare window with numpy and shapely", "import numpy, shapely" + _BARE)
