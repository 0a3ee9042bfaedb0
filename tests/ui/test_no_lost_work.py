"""Moves, comments and designs reach the disk, or the user is asked before they go."""

import json
import os
import shutil
import sys
import threading
from functools import partial

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qtgames.files.folders import resource
from qtgames.records.design_folders import autosaves
from qtgames.records.game_store import resume
from qtgames.records.record_reader import load_record
from qtgames.ui.common import settings, slow_work
from qtgames.ui.shell.fault_report import report_faults_in
from tests.support import tasks
from tests.support.processes import needs_posix
from tests.support.screen import history_of, random_record


def block_library(home):
    shutil.rmtree(home / "games", ignore_errors=True)
    home.mkdir(exist_ok=True)
    (home / "games").write_text("in the way")


def start_from_set_up(user):
    user.window.routes.setup.set_up("quads").start.click()


def play_again(user):
    user.session.resign(0)
    user.press("Play again")


@pytest.mark.parametrize("start_another", [start_from_set_up, play_again])
def test_a_game_that_could_not_be_kept_is_asked_about_before_another_starts(user, home, tmp_path, start_another):
    block_library(home)
    user.sit(history := history_of("quadrants", "a2-a3"))
    user.answer()
    screen = user.front
    start_another(user)
    assert "Save it somewhere else?" in user.answer("Cancel")
    assert screen in user.window.stack.screens
    user.press("Play again" if history.result else "Start")
    user.answer("Save as…")
    user.pick_file(tmp_path / "rescued.qtgame")
    assert load_record(str(tmp_path / "rescued.qtgame")).history.moves == [("a2-a3",)]
    assert user.moves == []


def test_a_comment_that_could_not_be_saved_is_asked_about_before_the_viewer_closes(user, home, tmp_path):
    block_library(home)
    user.window.routes.files.open_example("quadrants")
    user.key("Right")
    user.front.comment.setPlainText("Mine")
    user.window.routes.files.open_example("quads")
    assert "Your last comments" in user.answer("Save as…")
    user.pick_file(tmp_path / "rescued.qtgame")
    assert (load_record(str(tmp_path / "rescued.qtgame")).comments[1], user.front.game) == ("Mine", "quads")


def type_until(user, is_saved):
    def press_a_key():
        QTest.keyClick(user.front.comment, "x")
        return is_saved()

    user.wait(press_a_key)


def test_a_comment_typed_without_a_pause_reaches_its_file(user, tmp_path):
    user.open(random_record("quadrants", 2), path := tmp_path / "a.qtgame")
    type_until(user, lambda: load_record(str(path)).comments)
    assert set(load_record(str(path)).comments[0]) == {"x"}


def test_a_comment_typed_without_a_pause_reaches_the_journal_and_outlives_undo_and_redo(user, home):
    user.sit(history_of("quadrants", "a2-a3"))
    (journal,) = home.glob("games/*.qtjournal")
    user.press("Review")
    type_until(user, lambda: resume(journal).record.comments)
    typed = user.front.comment.toPlainText()
    user.press("‹ Back")
    user.press("Undo")
    assert resume(journal).record.comments == {}
    user.press("Redo")
    assert resume(journal).record.comments == {1: typed}


@needs_posix  # Windows lets nobody replace a file that is open.
def test_a_journal_that_is_put_back_to_an_older_copy_is_mended_while_nobody_moves(user, home, tmp_path):
    user.sit(history_of("quadrants"))
    (journal,) = home.glob("games/*.qtjournal")
    shutil.copyfile(journal, tmp_path / "older")
    user.play("a2-a3")
    (tmp_path / "older").replace(journal)
    user.wait(lambda: resume(journal).record.length)
    assert resume(journal).record.history.moves == [("a2-a3",)]


def duplicate_a_tile(user):
    user.front.document.select(list(user.front.document.draft.items)[-1:])
    user.key("Ctrl+D")


@pytest.mark.parametrize("has_stamp", [True, False], ids=["new autosave", "released autosave"])
def test_recovered_work_asks_before_it_replaces_newer_work(new_user, tmp_path, has_stamp):
    path = shutil.copyfile(resource("content", "quads", "standard.qtiles"), tmp_path / "mine.qtiles")
    settings.note_design("quads", path)
    user = new_user()
    user.window.routes.open_file(str(path))
    duplicate_a_tile(user)
    user.window.shut_down()
    (autosave,) = autosaves()
    if not has_stamp:
        autosave.write_text(
            json.dumps({k: v for k, v in json.loads(autosave.read_text("utf-8")).items() if k != "file_stamp"})
        )
        os.utime(autosave, ns=(path.stat().st_mtime_ns,) * 2)

    user = new_user()
    assert "as you last saved it" in user.answer("Later")
    user.window.routes.open_file(str(path))
    for _ in range(2):
        duplicate_a_tile(user)
    user.key("Ctrl+S")
    newer = path.read_bytes()
    user.window.stack.go_home()
    user.window.routes.designer.offer_recovery()
    assert "has been changed since" in user.answer("Recover")
    user.key("Ctrl+S")
    assert "has changed this file" in user.answer("Cancel")
    assert path.read_bytes() == newer


def crash_in_a_worker(user):
    slow_work.run(user.front, "Working", partial(tasks.crash, 0), print)


def crash_in_a_thread(user):
    tasks.crash_in_a_thread()


@pytest.mark.parametrize("crash", [crash_in_a_worker, crash_in_a_thread])
def test_a_fault_in_background_work_gives_a_report_with_its_traceback(user, monkeypatch, crash):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    report_faults_in(user.window.stack)
    crash(user)
    assert "KeyError: 'lost'" in user.answer("Copy the report")
    assert "in crash\n" in QApplication.clipboard().text()
    user.wait(lambda: not any(it.isVisible() for it in user.window.findChildren(slow_work.ProgressDialog)))
    assert not user.boxes()
