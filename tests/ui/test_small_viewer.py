"""The viewer stays truthful and readable in the smallest window."""

import pytest
from PySide6.QtGui import QColor

from qtgames.records.record import Record
from qtgames.ui.common import settings
from tests.support.playing import THROWN_AWAY
from tests.support.screen import history_of, random_record


def shrink(user):
    user.window.resize(user.window.minimumSize())
    user.settle()


@pytest.mark.slow
def test_the_graph_gives_a_lead_the_leaders_colour_at_any_height(user, tmp_path):
    settings.remember("analyse", True)
    user.open(Record(history_of("quadrants", *THROWN_AWAY.split())), tmp_path / "game.qtgame")
    user.wait(lambda: "Mistakes: Red" in user.words())
    graph = user.front.analysis.graph
    for size in ((1024, 640), (900, 460)):
        user.window.resize(*size)
        user.settle()
        image, middle = graph.grab().toImage(), graph.height() // 2
        for colour, rows in zip(graph.colours, (range(middle), range(middle, graph.height())), strict=True):
            pixels = ((x, y) for x in range(graph.width()) for y in range(graph.height()))
            filled = {y for x, y in pixels if image.pixelColor(x, y) == QColor(colour)}
            assert filled and filled <= set(rows)


def test_two_logs_take_turns_where_both_would_be_too_short_to_read(user, tmp_path):
    record = random_record("hq", 3)
    record.seeds = (1, 2)
    for seat in (0, 1):
        record.notebook.add(0, seat, 0.1, 0, log=f"plan {seat}")
    user.open(record, tmp_path / "logged.qtgame")
    user.front.analysis.analyse.setChecked(True)  # This takes the analysis's room, and starts no search.
    user.key("Home")
    shrink(user)
    logs = [box.log for box in user.front.strip.boxes.values()]

    def on_show():
        return [log.toPlainText().split("\n")[-1] for log in logs if log.isVisible()]

    assert user.front.analysis.graph.isVisible() and on_show() == ["plan 0"]
    assert logs[0].viewport().height() >= 8 * logs[0].fontMetrics().lineSpacing()
    user.press("Show Beta’s log")
    assert on_show() == ["plan 1"]
    user.key("Ctrl+1")
    assert on_show() == ["plan 0"]
    user.key("Ctrl+3")
    user.window.resize(1280, 800)
    user.settle()
    assert on_show() == ["plan 0", "plan 1"] and "Show Beta’s log" not in user.buttons()
