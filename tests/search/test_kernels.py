"""The cache of compiled kernels, in real processes. Quadrants' counter is the quickest to compile."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from qtgames.files.folders import resource
from qtgames.players.compiler import BackgroundCompiler, compile_all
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
def test_a_copy_of_the_app_uses_the_kernels_that_were_shipped_in_it(tmp_path):
    built, installed = tmp_path / "built", tmp_path / "installed elsewhere"
    for package in (resource().parent / "qtgames", resource().parent / "designer" / "qtgames_designer"):
        shutil.copytree(package, built / package.name)
    shutil.copytree(resource(), built / "qtgames" / "_resources")
    environment = {name: value for name, value in os.environ.items() if name != "QTGAMES_KERNELS"}
    only_quadrants = "import qtgames.games as g; g.NAMES = ('quadrants',)\n"
    with (built / "qtgames" / "players" / "compiler.py").open("r+") as compiler:
        source = compiler.read()
        compiler.seek(0)
        compiler.write(only_quadrants + source)
    subprocess.run([sys.executable, "-m", "qtgames.players.ship_kernels"], cwd=built, env=environment, check=True)
    shutil.copytree(built, installed, copy_function=shutil.copyfile)
    shutil.rmtree(built)

    call = [sys.executable, "-m", "qtgames", "match", "quadrants", "master", "random", "--nodes=100"]
    environment["NUMBA_DEBUG_CACHE"] = "1"
    said = subprocess.run(call, cwd=installed, env=environment, capture_output=True, text=True, check=True).stdout
    assert "data loaded" in said and "data saved" not in said


@pytest.mark.slow
def test_it_runs_uncached_where_the_cache_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    count_with(tmp_path / "file" / "cache")


@pytest.mark.slow
def test_the_background_compiles_what_is_missing_and_then_has_nothing_to_do():
    compile_all()
    (compiler := BackgroundCompiler()).start()
    assert compiler.queue == []
    (kernel_cache.folder("quads") / "complete").unlink()
    compiler.start()
    assert compiler.queue == ["quads"]
    wait_until(lambda: kernel_cache.is_complete("quads"))


@pytest.mark.slow
def test_the_game_that_the_user_opens_is_compiled_first(tmp_path):
    script = """if True:
        import time
        from PySide6.QtWidgets import QApplication
        from qtgames import games
        from qtgames.search.kernel_cache import is_complete
        from qtgames.ui.shell import app
        from qtgames_designer import plugin
        application, window = QApplication([]), app.Window(plugin)
        list(app._preparations(window, plugin))
        window.home.rules_wanted.emit("molerats")
        while not any(map(is_complete, games.NAMES)):
            time.sleep(0.1)
        print(*filter(is_complete, games.NAMES))"""
    environment = os.environ | {"QTGAMES_KERNELS": str(tmp_path)}
    result = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, timeout=5 * PATIENCE)
    assert result.stdout.split() == [b"molerats"]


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
        compiler.BackgroundCompiler.start = lambda self, first: None
        application = QApplication([])
        list(app._preparations(app.Window(plugin), plugin))
        print("numba" in sys.modules, "qtgames.ui.viewer.replay_analysis" in sys.modules)"""
    command = [sys.executable, "-X", "faulthandler", "-c", script]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (result.returncode, result.stdout) == (0, "False True\n"), result.stderr
