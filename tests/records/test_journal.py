from random import Random

import pytest

from qtgames import games
from qtgames.engine.result import Result
from qtgames.files.problems import BadFile
from qtgames.records.game_store import GameStore, resume
from qtgames.records.library import Library
from qtgames.records.record import Record
from qtgames.records.record_reader import load_record
from tests.support.screen import history_of, random_record

SEATS = {"players": ["person", "novice"], "seconds": 1.0}


def keeping(record):
    keeper = GameStore(Library(), record, SEATS)
    keeper.keep()
    return keeper


@pytest.mark.parametrize("game", games.NAMES)
def test_the_journal_always_gives_back_the_game_as_it_stands(game):
    record, rng = Record(history_of(game), ("Zoë", "\ud800")), Random(3)
    history, keeper = record.history, keeping(record)
    for _ in range(30):
        roll = rng.random()
        if history.result or roll < 0.15:
            history.truncate(max(len(history.moves) - rng.randrange(3), 0) if not history.last.state.result else 0)
        elif roll < 0.25:
            history.declare(Result(0, "forfeit", "It hung."))
        elif roll < 0.4:
            record.comments[0] = f"Line\n{roll}"
        else:
            views = (history.game.view(history.last.state, seat) for seat in history.actors)
            history.append([history.game.random_move(view, rng) for view in views])
        keeper.keep()
        resumed = resume(keeper.journal_path)
        assert (resumed.record.to_json(), resumed.seats, resumed.loss) == (record.to_json(), SEATS, None)
    keeper.close()


def test_a_move_adds_one_short_line():
    record = Record(history_of("hq"))
    keeper = keeping(record)
    before = keeper.journal_path.read_bytes()
    record.history.append(["2 90 10", "pass"])
    keeper.keep()
    assert keeper.journal_path.read_bytes() == before + b'{"move": ["2 90 10", "pass"]}\n'
    keeper.close()


def test_a_journal_cut_anywhere_in_its_moves_keeps_the_whole_lines():
    record = random_record("quadrants", 4)
    keeper = keeping(record)
    path, data = keeper.journal_path, keeper.journal_path.read_bytes()
    keeper.close()
    for end in range(data.index(b'{"move":'), len(data)):
        path.write_bytes(data[:end])
        resumed = resume(path)
        assert (resumed.record.history.moves, resumed.loss) == (record.history.moves[: data[:end].count(b'"}')], None)


@pytest.mark.parametrize(("damage", "place"), [(b"\0\0\0", "line 4"), (b'{"move": "f1-f6"}', "move 2 (moves[1])")])
def test_damage_in_the_middle_is_told_and_the_journal_is_copied_aside(damage, place):
    keeper = keeping(random_record("quadrants", 4))
    path = keeper.journal_path
    keeper.close()
    lines = path.read_bytes().split(b"\n")
    path.write_bytes(b"\n".join([*lines[:3], damage, *lines[4:]]))
    resumed = resume(path)
    assert (resumed.record.length, resumed.loss.place) == (1, place)
    assert path.with_suffix(".damaged").read_bytes() == path.read_bytes()


def test_a_newer_journal_says_so(tmp_path):
    (path := tmp_path / "a.qtjournal").write_text('{"format": "qtgames.journal", "version": 2}\n')
    with pytest.raises(BadFile, match=r"a\.qtjournal: line 1: is from a newer qtgames"):
        resume(path)


def test_an_ending_that_cannot_be_filed_stays_in_the_journal(monkeypatch):
    record = random_record("quadrants", 3)
    keeper = keeping(record)
    record.history.declare(Result(1, "resigned"))
    keeper.keep()
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", lambda file: (_ for _ in ()).throw(OSError(28, "No space left on device")))
        with pytest.raises(BadFile, match="No space left"):
            keeper.file()
    assert resume(keeper.journal_path).record.history.result == Result(1, "resigned")
    keeper.file()
    assert list(Library().folder.iterdir()) == [keeper.filed_as]
    assert load_record(str(keeper.filed_as)).history.result == Result(1, "resigned")
