"""From starting a process to its window being drawn, beside a bare window that imports PySide6, numpy and shapely."""

import compileall
import statistics
import subprocess
import sys
import time
from pathlib import Path

import qtgames
from benchmarks.figures import report

_RUNS = 21
_WAIT = """
import os
from PySide6.QtWidgets import QApplication
def wait(*_):
    (window,) = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.processEvents()
    print("up", flush=True)
    os._exit(0)
"""
_BARE = """
import numpy, shapely
from PySide6.QtWidgets import QMainWindow
application, window = QApplication([]), QMainWindow()
window.resize(1280, 800)
window.show()
wait()
"""
_OURS = """
QApplication.exec = wait
from qtgames.cli import main
main()
"""


def seconds(script: str) -> float:
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", _WAIT + script], stdout=subprocess.PIPE) as process:
        assert process.stdout and process.stdout.readline().strip() == b"up"
        return time.perf_counter() - began


if __name__ == "__main__":
    compileall.compile_dir(Path(qtgames.__file__).parent, quiet=1)  # As installing does.
    runs = [(seconds(_BARE), seconds(_OURS)) for _ in range(_RUNS)]
    bare, ours = map(statistics.median, zip(*runs, strict=True))
    report("bare window", bare, "s")
    report("qtgames", ours, "s")
    report("ratio", ours / bare, "×", most=1.5)
