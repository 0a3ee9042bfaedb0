"""Only a game with clocks, a loss on time and a game on a server need version 2."""

import os

import pytest

from qtgames.engine.result import TIMEOUT, Result
from qtgames.files.problems import BadFile
from qtgames.records import journal
from qtgames.records.game_store import GameStore, resume
from qtgames.records.library import Library, summarise
from qtgames.records.record_reader import read_record
from qtgames.records.remote_store import RemoteStore, stubs, ticket_name
from qtgames.web import tickets
from qtgames.web.tickets import Ticket
from tests.support.screen import random_record


def journal_of(clocks):
    record = random_record("quadrants", 2)
    record.clocks = clocks
    store = GameStore(Library(), record, {})
    store.keep()
    path = store.journal_path
    store.close()
    return path


@pytest.mark.parametrize(("clocks", "version"), [(None, 1), ((61.5, 7), 2)])
def test_a_journal_keeps_the_clocks_and_is_version_2_only_with_them(clocks, version):
    record = resume(path := journal_of(clocks)).record
    assert (journal.read_heading(path)["version"], record.clocks) == (version, clocks)
    assert record.to_json()["version"] == 1 and ticket_name(path) is None


@pytest.mark.parametrize("times", ["[NaN, 1]", "[1, -1]", "[1e999, 1]", "[1]", '["1", 1]'])
def test_times_that_cannot_be_are_damage(times):
    with (path := journal_of((5, 6))).open("a") as file:
        file.write(f'{{"clocks": {times}}}\n{{"undo": 0}}\n')
    resumed = resume(path)
    assert resumed.record.clocks == (5, 6) and resumed.loss.cause == "is damaged"


@pytest.mark.parametrize("winner", [0, 1, None])
def test_a_loss_on_time_ends_a_record_only_in_version_2(winner):
    record = random_record("hq", 2)
    record.history.declare(result := Result(winner, TIMEOUT))
    document = record.to_json()
    assert document["version"] == 2 and read_record(document).history.result == result
    old = read_record(document | {"version": 1})
    assert old.history.result is None and [warning.place for warning in old.warnings] == ["result"]
    assert old.to_json()["version"] == 1


def test_a_game_on_a_server_has_one_stub_which_one_window_holds():
    store = RemoteStore(library := Library(), "quads", "table-seat")
    store.keep(("Ada", "Bo"), 7)
    with pytest.raises(BadFile, match="open for play"):
        RemoteStore(library, "quads", "table-seat")
    store.close()
    path = stubs(library)["table-seat"]
    assert journal.read_heading(path)["version"] == 2 and summarise(path).summary[:3] == ("quads", ("Ada", "Bo"), 7)
    RemoteStore(library, "quads", "table-seat").discard()
    assert library.file_names() == []


def test_old_tickets_and_their_folders_are_swept_unless_a_game_needs_them(home):
    made = {name: Ticket("http://127.0.0.1:1/", name, "token", hosted_in=name) for name in ("done", "going", "new")}
    for name, ticket in made.items():
        ticket.save()
        tickets.hosting_folder(name).mkdir(parents=True)
    for path in [*home.rglob("server-*"), *home.rglob("done-*"), *home.rglob("going-*")]:
        os.utime(path, (0, 0))
    tickets.sweep([made["going"].name])
    assert {ticket.table for ticket in tickets.all_tickets()} == {"going", "new"}
    assert {path.name for path in home.rglob("server-*")} == {"server-going", "server-new"}
