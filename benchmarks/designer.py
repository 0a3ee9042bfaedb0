"""This benchmark opens a map of 3,000 areas in the editor, and drags its vertices."""

import math
import time
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.figures import percentile, report
from benchmarks.stopwatch import Stopwatch, open_window
from qtgames.files.folders import data_folder
from qtgames.games.hq.view.terrain_art import flip_y
from qtgames.ui.shell.app import warm_up
from qtgames.ui.shell.window import Window
from qtgames_designer import plugin
from qtgames_designer.editing.screen import EditorScreen
from qtgames_designer.hq import shapes
from qtgames_designer.hq.features import Region
from qtgames_designer.hq.symmetric_map import SymmetricMapBuilder

AREAS, CORNERS, SIZE = 3000, 12, (6000, 4000)
_LEFT = Qt.MouseButton.LeftButton


def write_map(path: Path) -> None:
    rng, builder = Random(1), SymmetricMapBuilder(size=list(SIZE))
    builder.add_standard_army(90, SIZE[1] / 2)
    regions = []
    for _ in range(AREAS):
        x, y, radius = rng.uniform(400, SIZE[0] - 400), rng.uniform(0, SIZE[1]), rng.uniform(20, 60)
        reaches = [(math.tau * corner / CORNERS, radius * rng.uniform(0.7, 1.2)) for corner in range(CORNERS)]
        shape = shapes.polygon([(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle, reach in reaches])
        regions.append(Region(rng.choice(["forest", "hill", "marsh", "water", "rock"]), shape))
    draft = builder.draft()
    draft.changed(draft.keyed(regions)).save(path)


def open_map(window: Window, path: Path) -> tuple[EditorScreen, float]:
    """Returns the editor, and the seconds until its first frame is drawn."""
    began = time.perf_counter()
    window.routes.files.open_file(str(path))
    while not isinstance(window.stack.front, EditorScreen):
        QApplication.processEvents()
        time.sleep(0.001)
    window.stack.front.workbench.views[0].viewport().repaint()
    return window.stack.front, time.perf_counter() - began


def drag_vertices(editor: EditorScreen, title: str) -> None:
    view = editor.workbench.views[0]
    viewport, draft = view.viewport(), editor.document.draft
    watch, frames, presses, releases = Stopwatch(viewport), [], [], []
    QTest.keyClick(view, "e")
    for key in list(draft.regions_near(shapes.around(shapes.centre_of((0, 0, *SIZE)), 150)))[:5]:
        editor.document.select([key])
        start = view.mapFromScene(QPointF(*flip_y(draft.regions[key].shape.exterior.coords[0])))
        watch.do(partial(QTest.mouseMove, viewport, start), 0.5)
        presses.append(watch.answer(partial(QTest.mousePress, viewport, _LEFT, pos=start)))
        path = [start + QPoint(round(60 * math.sin(step / 9)), step) for step in range(5, 105)]
        frames += [watch.answer(partial(QTest.mouseMove, viewport, point)) for point in path]
        releases.append(watch.answer(partial(QTest.mouseRelease, viewport, _LEFT, pos=path[-1])))
        assert editor.document.draft.regions[key] is not draft.regions[key], "no vertex was moved"
    report(f"{title}: dragging a vertex, 95th percentile", percentile(frames, 0.95), "ms", most=16)
    report(f"{title}: dragging a vertex, slowest frame", max(frames), "ms")
    report(f"{title}: slowest press or release", max(presses + releases), "ms")


if __name__ == "__main__":
    data_folder().mkdir(exist_ok=True)
    write_map(file := data_folder() / "large.geojson")
    main_window = open_window()
    report(f"{AREAS:,} areas, in a window's first moment: opens in", open_map(main_window, file)[1], "s", most=1)
    main_window.stack.go_home()
    warm_up(main_window, plugin)
    QTest.qWait(3000)
    screen, seconds = open_map(main_window, file)
    report(f"{AREAS:,} areas: opens in", seconds, "s", most=1)
    QTest.qWait(2000)
    drag_vertices(screen, "whole map")
    screen.workbench.views[0].zoom(5)
    QTest.qWait(1000)
    drag_vertices(screen, "zoomed in")
    main_window.shut_down()
