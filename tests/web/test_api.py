"""Programs rely on these routes, statuses and fields."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from qtgames import games
from qtgames.records.record_reader import read_record
from qtgames.web import api
from tests.support.commands import run
from tests.support.documents import hq_map
from tests.support.playing import legal, new_game, position
from tests.web.server_process import PEOPLE

SHORT = {"hq": {"turn_limit": 12}, "quadrants": {"quiet_limit": 4}}


def refused(answer):
    assert list(answer.json) == ["error"] and isinstance(answer.json["error"], str)
    return answer.status


def test_the_first_line_gives_the_address(server):
    assert re.fullmatch(r"Serving on http://127\.0\.0\.1:[1-9]\d*\n", server.first_line)


def test_a_new_table_has_an_invitation_for_each_person(server):
    answer = server.call("/api/tables", {"game": "quads", "players": ["novice", "person"]})
    made = answer.json
    assert answer.status == 201 and made["watch"] == f"{server.url}/tables/{made['id']}"
    assert made["invites"][0] is None and made["links"] == [None, f"{made['watch']}#invite={made['invites'][1]}"]


def test_links_begin_with_the_public_url(serve):
    table = serve(public_url="https://games.example.org/play/").new_table("quads")
    assert all(link.startswith("https://games.example.org/play/tables/") for link in (*table.links, table.watch))


def test_an_invitation_works_once(server):
    table, other = server.new_table("quadrants"), server.new_table("quadrants")
    for wrong in ("", "x", None, 7, other.invites[1]):
        assert refused(table.call("/join", {"invite": wrong})) == 403
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda _: table.call("/join", {"invite": table.invites[1]}), range(4)))
    assert sorted(answer.status for answer in answers) == [200, 403, 403, 403]
    assert [(it.json["seat"], len(it.json["token"])) for it in answers if it.status == 200] == [(1, 32)]


def test_fetching_a_link_does_not_use_the_invitation_up(server):
    table = server.new_table("quads")
    for path in (f"/tables/{table.id}", f"/tables/{table.id}?invite={table.invites[0]}"):
        assert {server.call(path, method=it).status for it in ("GET", "HEAD")} == {200}
    assert table.call(f"/join?invite={table.invites[0]}").status == 405
    table.join(0)


def test_a_caller_with_its_own_token_may_repeat_a_join_whose_answer_was_lost(server):
    table = server.new_table("quadrants")
    body = {"invite": table.invites[0], "token": "a" * 32}
    assert table.call("/join", body).ok() == table.call("/join", body).ok() == {"seat": 0, "token": "a" * 32}
    assert refused(table.call("/join", body | {"token": "b" * 32})) == 403
    assert refused(table.call("/join", body | {"invite": table.invites[1]})) == 400


def test_a_position_is_as_in_the_bot_protocol(server):
    table, history = server.seated_table("quadrants"), new_game("quadrants")
    common = {"game": "quadrants", "players": list(PEOPLE), "frame": 0, "view": position(history), "result": None}
    assert table.look(0).items() >= (common | {"seat": 0, "awaited": True, "legal": legal(history)}).items()
    assert table.look(1).items() >= (common | {"seat": 1, "awaited": False, "legal": []}).items()
    assert table.look().items() >= (common | {"seat": None, "awaited": False, "legal": []}).items()
    assert server.seated_table("hq").look(1)["legal"] is None


def test_each_refusal_of_a_move_has_its_status_and_changes_nothing(server):
    table, other = server.seated_table("quadrants"), server.seated_table("quadrants")
    table.tokens |= {"foreign": other.tokens[0], "invite": table.invites[0]}
    before = table.look(0)
    for seat, frame, move, status in [
        (0, 1, "a2-a3", 409),
        (0, -1, "a2-a3", 409),
        (1, 0, "a5-a4", 409),
        (0, 0, "a2-a5", 422),
        (0, 0, "", 422),
        (None, 0, "a2-a3", 403),
        ("foreign", 0, "a2-a3", 403),
        ("invite", 0, "a2-a3", 403),
    ]:
        assert refused(table.call("/moves", {"frame": frame, "move": move}, seat)) == status
    assert refused(table.call("/moves", {"resign": True})) == refused(table.call(seat="foreign")) == 403
    assert table.look(0) == before


def test_a_move_sent_twice_counts_once(server):
    table = server.seated_table("quadrants")
    with ThreadPoolExecutor(4) as threads:
        assert [it["frame"] for it in threads.map(lambda _: table.move(0, "a2-a3", 0), range(4))] == [1] * 4
    table.move(1, "a5-a4")
    assert table.move(0, "a2-a3", 0)["frame"] == 2
    assert refused(table.call("/moves", {"frame": 0, "move": "b2-b3"}, 0)) == 409
    assert refused(table.call("/moves", {"frame": 0, "move": "a2-a3"}, 1)) == 409


def test_a_resignation_ends_the_game_and_frees_the_record(server):
    table = server.seated_table("molerats")
    assert refused(table.call("/record")) == refused(table.call("/record", seat=0)) == 409
    assert table.resign(1) == table.resign(1) == {"frame": 0, "result": {"winner": 0, "reason": "resigned"}}
    assert refused(table.call("/moves", {"resign": True}, 0)) == 409
    assert refused(table.call("/moves", {"frame": 0, "move": "discard"}, 0)) == 409
    assert (table.record()["players"], table.record()["version"], table.look(0)["awaited"]) == (["Ada", "Bo"], 1, False)


@pytest.mark.parametrize("table", ["0123456789abcdef", "No-Such", "%00"])
def test_an_unknown_table_is_not_found(server, table):
    for path, body in (("", None), ("/record", None), ("/join", {"invite": "x"}), ("/moves", {"resign": True})):
        assert refused(server.call(f"/api/tables/{table}{path}", body, token="x")) == 404


def test_a_wait_ends_with_the_next_frame_or_with_the_game(server):
    table = server.seated_table("quadrants")
    with ThreadPoolExecutor(2) as threads:
        soon, late = (threads.submit(table.look, 1, after) for after in (0, 50))
        table.move(0, "a2-a3")
        assert soon.result()["frame"] == 1 and not late.done()
        table.resign(0)
        assert late.result()["result"]["winner"] == 1


def test_a_wait_that_runs_out_gives_the_position(serve, monkeypatch):
    monkeypatch.setattr(api, "WAIT_SECONDS", 0.01)
    assert serve().seated_table("quadrants").look(0, after=0)["frame"] == 0


def test_content_is_a_shipped_name_or_a_whole_document(server):
    for content in ("standard", "hq:standard", hq_map()):
        sent = server.new_table("hq", content=content).call("?setup").ok()["content"]
        assert (sent["name"] == "Test map") == isinstance(content, dict)


def test_a_game_lost_on_time_says_so_and_its_record_is_of_version_2(server):
    table = server.seated_table("quadrants", clock={"seconds": 0.05, "increment": 0})
    assert table.look(1, after=0)["result"] == {"winner": 1, "reason": "timeout"}
    assert table.record()["version"] == 2 and read_record(table.record()).history.result.reason == "timeout"


def test_two_levels_play_by_themselves(server):
    table = server.new_table("hq", ("random", "novice"), options={"turn_limit": 2})
    assert table.look(after=99)["result"]["reason"] == "turn_limit"


@pytest.mark.parametrize("players", [PEOPLE, pytest.param(("novice", "person"), marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", games.NAMES)
def test_a_game_is_played_to_its_end_and_its_record_replays(server, tmp_path, game, players):
    table = server.seated_table(game, players, options=SHORT.get(game))
    end, path = table.play_at_random(), tmp_path / "game.qtgame"
    path.write_bytes(table.call("/record").body)
    history = read_record(json.loads(path.read_bytes())).history
    assert (history.last.number, history.last.state.result.to_json()) == (end["frame"], end["result"])
    assert run("check", path).exit_code == 0


@pytest.mark.parametrize("level", ["novice", pytest.param("casual", marks=pytest.mark.slow)])
def test_a_level_answers_a_person(server, level):
    table = server.seated_table("quadrants", ("person", level))
    assert table.play_at_random(until_frame=2) and table.look(0).items() >= {"frame": 2, "awaited": True}.items()
