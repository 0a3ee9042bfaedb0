"""The forms that came with version 2, as the app wrote them. Never edit or regenerate those files."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from qtgames.arena import plan
from qtgames.puzzles.collection import Collection
from qtgames.records.open_file import open_file
from qtgames.ui.learn.puzzle_screen import PuzzleScreen
from qtgames.web.tickets import load_ticket
from qtgames_designer.draft import read_draft
from tests.records import test_released
from tests.records.test_released import assert_replays, cut_to, stored
from tests.support.commands import run
from tests.support.friends import kept
from tests.web.server_process import ServerProcess, Table

FOLDER = test_released.FOLDER.with_name("version2")


@pytest.fixture
def old_home(home):
    return shutil.copytree(FOLDER / "home", home)


def continue_game(user, journal):
    user.window.routes.files.open_entry(next(entry for entry in kept(user) if entry.path.stem.endswith(journal)))
    user.wait(lambda: user.front.is_board)


def served(data, tmp_path):
    """The copy's tables are made fresh, since a server lets old ones expire."""
    server = ServerProcess(tmp_path / "server")
    shutil.copytree(data, server.data)
    with closing(sqlite3.connect(server.data / "tables.sqlite")) as database, database:
        database.execute("UPDATE tables SET changed_at = ?", [time.time()])
    return server


@pytest.mark.parametrize("name", ["hq.geojson", "sketches.geojson", "quadrants.qtiles", "molerats.qtiles"])
def test_a_design_opens_whole_for_play_and_in_its_editor(name):
    opened, original = open_file(str(FOLDER / name)), stored(name, FOLDER)
    assert cut_to(original, dict(opened.loaded.document)) == original
    edited = json.loads(json.dumps(read_draft(opened.game, original).to_json()))
    for document in (original, edited) if "chips" in original else ():
        document["chips"] = list(map(set, document["chips"]))  # Their order has no meaning.
    assert cut_to(original, edited) == original


@pytest.mark.parametrize("name", ["hq", "quadrants", "timeout", "side-lines", "puzzle"])
def test_a_record_replays_and_saves_whole(name):
    original = stored(f"{name}.qtgame", FOLDER)
    assert cut_to(original, assert_replays(name, FOLDER).to_json()) == original


def test_roads_curves_and_ellipses_can_still_be_edited():
    regions = read_draft("hq", stored("sketches.geojson", FOLDER)).regions.values()
    assert [type(region.sketch).__name__ for region in regions] == ["CentreLine", "CentreLine", "Boundary", "Ellipse"]
    assert [region.is_locked for region in regions] == [False, True, False, False]


def test_a_bots_circles_and_polygons_are_still_read():
    (note,) = open_file(str(FOLDER / "marks.qtgame")).loaded.notebook.notes
    assert [mark.places for mark in note.marks] == [((2, 2),), ((0, 0), (2, 0), (1, 2))]


def test_side_lines_are_still_side_lines():
    record = assert_replays("side-lines", FOLDER)
    assert len(record.variations.side_lines(record.main_line)) == 2


def test_a_puzzle_opens_as_one_and_progress_still_counts(old_home, new_user):
    user = new_user()
    user.window.routes.open_file(str(FOLDER / "puzzle.qtgame"))
    user.wait(lambda: isinstance(user.front, PuzzleScreen))
    user.window.routes.learn.show_course("quads")
    user.settle()
    assert "3 of 8 done" in user.words() and "1 of 100 solved" in user.words()
    assert len(Collection("quads", "quads:slate").puzzles) == 2


def test_journals_resume_with_their_clocks_and_routes(old_home, new_user):
    user = new_user()
    continue_game(user, "4e85c168")
    assert (user.moves, user.session.state(1).clocks.left[0]) == (["b2-b3"], 93)
    user.window.stack.go_home()
    continue_game(user, "0bfc8235")
    user.press("Make Move")
    user.wait(lambda: user.history.last.number == 2)
    assert "400.0, 300.0" in repr(user.session.state(0).snapshot.standing_orders)


@pytest.mark.slow
def test_a_test_over_a_pool_resumes_with_the_same_openings(tmp_path):
    folder = shutil.copytree(FOLDER / "tournament", tmp_path / "trial")
    tournament, original = plan.read_plan(folder / plan.FILE_NAME)
    assert cut_to(original, plan.to_json(tournament)) == original
    (folder / "game-00004.qtgame").unlink()
    flags = ("--pool=hq:salt-flats", "--pool=hq:deep-woods", "--sprt=0,50", "--games=4", "--nodes=50")
    result = run("tournament", "hq", "novice", "random", *flags, "--option=turn_limit=16", "--out", folder, "--json")
    assert json.loads(result.stdout)["sprt"]["pairs"] == 2
    assert result.stderr.startswith(f"{folder} already holds 3 games.\n")
    again, before = (stored("game-00004.qtgame", each) for each in (folder, FOLDER / "tournament"))
    assert (again["moves"][:8], again["content"]) == (before["moves"][:8], before["content"])


@pytest.mark.slow
def test_a_servers_tables_go_on_with_their_tokens_invitations_and_waiting_orders(tmp_path):
    known = stored("server.seen.json", FOLDER)
    with served(FOLDER / "server", tmp_path) as server:
        tables = {name: Table(server, it["made"], dict(enumerate(it["tokens"]))) for name, it in known.items()}
        for name, table in tables.items():
            seen = {key: value for key, value in known[name]["seen"].items() if key != "clocks"}
            assert cut_to(seen, table.look(0)) == seen
        assert cut_to(known["finished"]["record"], tables["finished"].record()) == known["finished"]["record"]
        assert tables["half_a_turn"].look(0)["clocks"][0] == known["half_a_turn"]["seen"]["clocks"][0]
        tables["waiting"].join(1, "Bo")
        tables["half_a_turn"].move(1, "pass")
        tables["half_a_turn"].resign(1)
        assert tables["half_a_turn"].record()["moves"][3] == ["1 90 0", "pass"]


@pytest.mark.slow
def test_a_ticket_still_holds_its_seat_at_the_game_that_the_window_hosted(old_home, tmp_path):
    ticket = load_ticket("b0756d2aa2b14e45-9b2c870420a3")
    with served(old_home / "hosted" / f"server-{ticket.hosted_in}", tmp_path) as server:
        position = server.call(f"/api/tables/{ticket.table}", token=ticket.token).ok()
    assert (position["names"], position["seat"], position["frame"]) == (["Ada", "Bo"], 0, 2)
