"""The cache of compiled kernels, in real processes. Quadrants' counter is the quickest to compile."""

import os
import signal
import subprocess
import sys
import time

import pytest

from qtgames.players.compiler import compile_all, compile_in_background
from qtgames.players.levels import ready_search
from qtgames.search import kernel_cache
from tests.support.commands import run_for_real, running
from tests.support.processes import PATIENCE, wait_until


def count_with(cache):
    result = run_for_real("perft", "quadrants", 3, env=os.environ | {"QTGAMES_KERNELS": str(cache)})
    assert (result.stdout, result.stderr) == ("4800\n", "")


@pytest.mark.slow
def test_a_kernel_is_compiled_once_and_again_if_its_file_is_damaged(tmp_path):
    def stamps():
        return {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.nb?")}

    count_with(tmp_path)
    first = stamps()
    count_with(tmp_path)
    assert stamps() == first != {}
    for path in first:
        path.write_bytes(path.read_bytes()[:40])
    count_with(tmp_path)
    assert all(path.stat().st_size > 40 for path in first)


@pytest.mark.slow
def test_it_runs_uncached_where_the_cache_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    count_with(tmp_path / "file" / "cache")


@pytest.mark.slow
def test_the_background_compiles_what_is_missing_and_then_has_nothing_to_do():
    compile_all()
    assert compile_in_background() is None
    (kernel_cache.folder("quads") / "complete").unlink()
    assert compile_in_background()
    wait_until(lambda: kernel_cache.is_complete("quads"))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("call", ["perft quadrants 30", "match quadrants master master --time 600"])
def test_ctrl_c_stops_a_kernel(call):
    ready_search("quadrants")
    with running(*call.split()) as process:
        time.sleep(5)  # Nothing shows that the kernel has begun.
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(PATIENCE) == 1


def test_the_window_never_imports_numba():
    script = """if True:
        import sys
        from PySide6.QtWidgets import QApplication
        from qtgames.players import compiler
        from qtgames.ui.shell import app
        from qtgames_designer import plugin
        compiler.compile_in_background = lambda: None
        application = QApplication([])
        list(app._preparations(app.Window(plugin), plugin))
        print("numba" in sys.modules, "qtgames.ui.viewer.replay_analysis" in sys.modules)"""
    result = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=PATIENCE, check=True
    )
    assert result.stdout == "False True\n"
