"""Kills, full disks, lost permissions, damaged files and faults: the app starts again, and the last step is there."""

import errno
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from qtgames import games
from qtgames.records.design_folders import autosaves
from qtgames.records.game_store import resume
from qtgames.records.record_reader import load_record
from qtgames.ui.shell.fault_report import report_fault
from qtgames_designer.autosave import read_autosave
from tests.support.screen import history_of, random_record

PREAMBLE = """
import json, sys
from random import Random
from PySide6.QtWidgets import QApplication
from qtgames.players.seating import Seating
from qtgames.ui.play.live_game import LiveGame
from qtgames.ui.shell.window import Window
from qtgames_designer import plugin
from tests.support.screen import history_of
app, rng = QApplication([]), Random(sys.argv[2])
window = Window(plugin)
"""
PLAYING = """
while True:
    history = history_of(sys.argv[1])
    window.routes.play.start(history, Seating(("person", "person"), ("Ada", "Bo")))
    session = window.stack.front.findChild(LiveGame).session
    while not history.result:
        seat = session.awaited[0]
        session.submit(seat, len(history.moves), history.game.random_move(history.view(-1, seat), rng))
        print(json.dumps(history.moves), flush=True)
        app.processEvents()
"""
EDITING = """
from PySide6.QtTest import QTest
window.routes.files.open_file(sys.argv[1] + ":standard")
editor = window.stack.front
while True:
    draft = editor.document.draft
    editor.document.apply("Copy", draft.changed(draft.keyed([rng.choice(list(draft.items.values()))])))
    editor.document.undo() if len(draft.items) > 60 and rng.random() < 0.4 else None
    while not editor.autosaver.is_idle:
        QTest.qWait(1)
    print(len(editor.document.draft.items), flush=True)
"""
SEEDS = range(4)


def killed_at_random(script, game, seed, root):
    """What it last said that it had finished."""
    rng = Random(f"{game} {seed}")
    call = [sys.executable, "-c", PREAMBLE + script, game, str(seed)]
    with subprocess.Popen(call, stdout=subprocess.PIPE, cwd=root) as app:
        lines = [app.stdout.readline() for _ in range(rng.randint(3, 40 if script is PLAYING and seed else 6))]
        time.sleep(rng.uniform(0, 0.2))
        app.kill()
        lines += app.stdout.readlines()
    return json.loads([line for line in lines if line.endswith(b"\n")][-1])


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", games.NAMES)
def test_a_kill_at_any_moment_of_play_loses_no_finished_move(game, seed, home, new_user, pytestconfig):
    moves = list(map(tuple, killed_at_random(PLAYING, game, seed, pytestconfig.rootpath)))
    resumed = [resume(path) for path in home.glob("games/*.qtjournal")]
    kept = [*(it.record for it in resumed), *(load_record(str(path)) for path in home.glob("games/*.qtgame"))]
    assert any(record.history.moves[: len(moves)] == moves for record in kept)
    assert not any(it.loss for it in resumed) and not new_user().boxes()


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["quads", "molerats", "hq"])
def test_a_kill_at_any_moment_of_editing_loses_no_finished_step(game, seed, new_user, pytestconfig):
    items = killed_at_random(EDITING, game, seed, pytestconfig.rootpath)
    user = new_user()
    user.answer("Recover")
    assert len(user.front.document.draft.items) in (items, items + 1)


@pytest.fixture(params=[errno.ENOSPC, errno.EACCES], ids=["a full disk", "no permission"])
def disk(request, monkeypatch, home):
    """While it `is_broken`, files in the user's folders take half of each write, or cannot be opened for one."""

    class Disk:
        is_broken = False

    class Failing:
        def __init__(self, file):
            self._file = file

        def __getattr__(self, name):
            return getattr(self._file, name)

        def __enter__(self):
            return self

        def __exit__(self, *details):
            self._file.close()

        def write(self, data):
            if Disk.is_broken:
                self._file.write(data[: len(data) // 2])
                raise OSError(request.param, os.strerror(request.param))
            return self._file.write(data)

    def opened(path, mode="r", *rest, **named):
        if "r" in mode or not path.is_relative_to(home):
            return really_open(path, mode, *rest, **named)
        if Disk.is_broken and request.param == errno.EACCES:
            raise OSError(request.param, os.strerror(request.param))
        return Failing(really_open(path, mode, *rest, **named))

    really_open = Path.open
    monkeypatch.setattr(Path, "open", opened)
    return Disk


def test_a_broken_disk_harms_no_kept_move_and_the_rest_are_kept_once_it_works_again(disk, user, home):
    user.sit(history_of("quadrants"))
    user.play("b2-b3")
    disk.is_broken = True
    user.play("c5-c4")
    assert "You can play on" in user.answer()
    user.play("a2-a3")
    (journal,) = home.glob("games/*.qtjournal")
    assert (resume(journal).record.history.moves, resume(journal).loss) == ([("b2-b3",)], None)
    user.press("Home")
    assert "Save it somewhere else?" in user.answer("Cancel")
    disk.is_broken = False
    user.press("Home")
    assert len(resume(journal).record.history.moves) == 3
    assert not list(home.rglob("*.part"))


def test_a_broken_disk_leaves_the_last_autosave_whole(disk, user):
    user.window.routes.files.open_file("quads:standard")
    document = user.front.document
    for disk.is_broken in (False, True):
        document.select(list(document.draft.items)[-1:])
        user.key("Ctrl+D")
        user.wait(lambda: user.front.autosaver.is_idle)
    assert "not being autosaved" in user.words()
    assert len(read_autosave(*autosaves()).draft.items) == len(document.draft.items) - 1
    disk.is_broken = False
    user.window.shut_down()
    assert len(read_autosave(*autosaves()).draft.items) == len(document.draft.items)


def test_a_fault_keeps_the_work_and_shows_one_report_that_can_be_copied(user, tmp_path, capsys):
    user.open(random_record("quads"), tmp_path / "a.qtgame")
    user.front.comment.setPlainText("Not yet saved")
    for _ in range(2):
        report_fault(user.window.stack, KeyError, KeyError("lost"), None)
    assert load_record(str(tmp_path / "a.qtgame")).comments == {0: "Not yet saved"}
    assert "KeyError: 'lost'" in user.answer("Copy the report")
    assert QApplication.clipboard().text().startswith("qtgames 0.")
    assert "KeyError: 'lost'" in QApplication.clipboard().text() and "KeyError" in capsys.readouterr().err


ODD_VALUES = [
    "-1",
    "1e999",
    "NaN",
    "9" * 30,
    "-1e300",
    '\\"\\"',
    '\\"\\\\u0000\\"',
    "[[]]",
    '[\\"\\\\u0000\\"]',
    "{}",
    "true",
]


@pytest.mark.parametrize("odd", [None, *(pytest.param(odd, marks=pytest.mark.slow) for odd in ODD_VALUES)])
def test_whatever_is_in_the_settings_every_screen_opens(odd, new_user, home, pytestconfig):
    """With each setting spoilt in the same way, or with random bytes spoilt."""
    shutil.copytree(pytestconfig.rootpath / "tests" / "released" / "version1" / "home", home)
    text, rng = (home / "settings.ini").read_bytes(), Random(1)
    if odd:
        lines = [line.partition(b"=")[0] + f'="{odd}"'.encode() * (b"=" in line) for line in text.splitlines()]
        (home / "settings.ini").write_bytes(b"\n".join(lines))
    else:
        (home / "settings.ini").write_bytes(bytes(rng.randrange(256) if rng.random() < 0.03 else it for it in text))
    user = new_user()
    window = user.window
    for game in games.NAMES:
        window.routes.arena.set_up(game)
        window.routes.setup.set_up(game).start.click()
        assert user.history.game.about.name == game
    window.routes.designer.show_start_screen()
    window.routes.files.open_file("hq:standard")
    window.stack.front.lab_wanted.emit()
    window.routes.files.open_example("quads")
    window._menu_bar._recent.aboutToShow.emit()
    window.routes.files.browse()
    assert not user.boxes()
