"""Opening, seeking and exporting long HQ games."""

import gc
import time
import tracemalloc
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.figures import report
from benchmarks.games import patrols
from benchmarks.stopwatch import Stopwatch, open_window
from qtgames.export.render import RenderOptions, render_record
from qtgames.files.folders import data_folder
from qtgames.records.record_reader import load_record
from qtgames.ui.shell.window import Window


def measure(window: Window, path: Path, turns: int) -> float:
    """Returns the seconds until every frame is ready."""
    began = time.perf_counter()
    window.routes.files.open_file(str(path))
    viewer = window.stack.front
    watch = Stopwatch(viewer.area.view.viewport())
    watch.answer(lambda: None)
    report(f"{turns:,} turns: first frame", time.perf_counter() - began, "s", most=0.5)
    while len(viewer.move_list.model().moves) < turns:
        watch.do(lambda: None, 0.01)
    report(f"{turns:,} turns: all frames ready", ready := time.perf_counter() - began, "s")
    for place, view in enumerate(("Alpha's view", "everything")):
        watch.do(viewer.view_actions[-place].trigger, 0.3)
        frames = Random(place).sample(range(1, turns + 1), 100)
        slowest = max(watch.answer(partial(viewer.bar.sought.emit, frame)) for frame in frames)
        report(f"{turns:,} turns, {view}: slowest of 100 seeks", slowest, "ms", most=50 if turns == 600 else None)
    window.stack.go_home()
    return ready


def megabytes_held(path: Path) -> float:
    gc.collect()
    tracemalloc.start()
    record = load_record(str(path))
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert record.history.result
    return held / 2**20


if __name__ == "__main__":
    paths = {turns: data_folder() / f"{turns}.qtgame" for turns in (600, 6000)}
    for length, file in paths.items():
        patrols(length).save(file)
    main_window = open_window()
    short, long = (measure(main_window, file, length) for length, file in paths.items())
    report("ten times the turns: time", long / short, "×", most=11)
    short, long = map(megabytes_held, paths.values())
    report("600 turns: memory of the open game", short, "MB")
    report("ten times the turns: memory", long / short, "×", most=11)
    for seat, title in ((None, "everything"), (0, "Alpha's view")):
        page = render_record(
            load_record(str(paths[600])), RenderOptions(data_folder() / "a.html", viewer=seat), lambda _: None
        )
        report(f"600 turns as HTML, {title}", page.stat().st_size / 1e6, "MB", most=5)
    main_window.close()
