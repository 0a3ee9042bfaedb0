import errno
import os
import sys
from functools import reduce

import pytest

from qtgames.files.json_reader import read_json
from qtgames.files.json_writer import write_json
from qtgames.files.problems import BadFile
from qtgames.files.saving import save_bytes


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "game.qtgame").write_bytes(b"old")
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def raising(error):
    def fail(*arguments):
        raise error

    return fail


def test_a_save_replaces_the_file_and_leaves_nothing_beside_it(old):
    save_bytes(old, b"new")
    assert contents(old.parent) == {old.name: b"new"}


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_save_that_fails_names_the_file_and_the_cause_and_keeps_the_old_one(old, monkeypatch, step):
    monkeypatch.setattr(os, step, raising(OSError(errno.ENOSPC, "No space left on device")))
    with pytest.raises(BadFile) as caught:
        save_bytes(old, b"new")
    assert str(caught.value) == f"{old}: cannot be saved: No space left on device"
    assert contents(old.parent) == {old.name: b"old"}


def test_a_save_that_is_interrupted_keeps_the_old_file(old, monkeypatch):
    monkeypatch.setattr(os, "fsync", raising(KeyboardInterrupt()))
    with pytest.raises(KeyboardInterrupt):
        save_bytes(old, b"new")
    assert contents(old.parent) == {old.name: b"old"}


def test_a_save_into_a_missing_folder_names_the_file(tmp_path):
    with pytest.raises(BadFile, match=r"game\.qtgame: cannot be saved"):
        save_bytes(tmp_path / "missing" / "game.qtgame", b"new")


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and permission bits")
def test_a_save_goes_through_a_link_and_keeps_the_permissions(old):
    old.chmod(0o640)
    (link := old.with_name("link")).symlink_to(old)
    save_bytes(link, b"new")
    assert (link.is_symlink(), old.read_bytes(), old.stat().st_mode & 0o777) == (True, b"new", 0o640)


def test_json_reads_back_as_it_was_written(old):
    document = {
        "text": ["Zoë", 'a "quote", [and] \\', "\n", "\ud800"],
        "numbers": [0.1, 1e-9, 2**60, *range(200)],
        "empty": [{}, [], "", None],
        "rows": [{"at": [at, True]} for at in range(50)],
    }
    write_json(old, document)
    assert read_json(old) == document


def test_json_is_laid_out_for_reading_and_diffing(old):
    write_json(old, {"name": "Zoë", "size": [4, 3], "moves": [["2 90 20", "pass"]] * 30})
    lines = old.read_text("utf-8").splitlines()
    assert lines[:5] == ["{", '  "name": "Zoë",', '  "size": [4, 3],', '  "moves": [', '    ["2 90 20", "pass"],']
    assert len(lines) == 30 + 6


@pytest.mark.parametrize(
    ("value", "limit"),
    [(reduce(lambda inner, _: [inner], range(64), 0), "64 levels"), ("x" * 2**20, "1 MB")],
    ids=["too deep", "too large"],
)
def test_what_could_not_be_read_back_is_not_written(old, value, limit):
    with pytest.raises(BadFile, match=rf"game\.qtgame: was not saved: .* limit of {limit}"):
        write_json(old, {"value": value}, max_megabytes=1)
    assert contents(old.parent) == {old.name: b"old"}
