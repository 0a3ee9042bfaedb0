"""Each limit has its refusal, and one table's trouble is not another's."""

import multiprocessing
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from qtgames.web import new_table, store
from qtgames.web.limits import DAY, Rate
from qtgames.web.table import Table
from tests.support.documents import hq_map
from tests.support.processes import PATIENCE, wait_until
from tests.web.proxy import Proxy
from tests.web.screen import Screen
from tests.web.server_process import PEOPLE

QUADS = {"game": "quads", "players": PEOPLE}
LARGE_MAP = hq_map(description="x" * 200_000)
NO_REFILL = 1e-6


def refusal(answer):
    return answer.status, answer.json["error"]


def unfinished_post(site, length):
    connection = socket.create_connection(("127.0.0.1", site.port), PATIENCE)
    connection.sendall(f"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n{{".encode())
    return closing(connection)


@pytest.mark.parametrize(
    ("limits", "status", "cause"),
    [
        ({"tables": 1}, 429, "limit of 1 tables"),
        ({"stored_megabytes": 0.15}, 429, "limit of 0.15 MB"),
        ({"tables_an_address": Rate(NO_REFILL, 1)}, 429, "too many new tables"),
        ({"is_one_game": True}, 403, "one game only"),
    ],
)
def test_a_table_past_a_limit_is_refused(serve, limits, status, cause):
    site = serve(**limits)
    table = site.seated_table("hq", content=LARGE_MAP)
    answer = site.call("/api/tables", QUADS)
    assert answer.status == status and cause in answer.json["error"]
    assert table.move(0, "pass")


def test_calls_are_counted_by_address_and_a_seats_by_its_token(serve):
    table = serve(calls_an_address=Rate(NO_REFILL, 6), calls_a_seat=Rate(NO_REFILL, 3)).seated_table("quadrants")
    table.tokens["guess"] = "x"
    assert [table.call(seat=seat).status for seat in (None, "guess", None, None, "guess")] == [200, 403, 200, 429, 429]
    assert [table.call(seat=seat).status for seat in (0, 0, 0, 0, 1)] == [200, 200, 200, 429, 200]
    assert table.call().headers["Retry-After"] == "1"


def test_a_program_is_not_refused_for_playing_fast(serve):
    table = serve(calls_a_seat=Rate(NO_REFILL, 4)).seated_table("quadrants")
    assert table.play_at_random(until_frame=12)["frame"] == 12


@pytest.mark.parametrize(("public_url", "status"), [(None, 429), ("https://games.example.org/", 201)])
def test_a_forwarded_address_counts_only_behind_a_proxy(serve, public_url, status):
    site = serve(public_url, tables_an_address=Rate(NO_REFILL, 1))
    answers = [site.call("/api/tables", QUADS, headers={"X-Forwarded-For": f"192.0.2.{it}"}) for it in (1, 2)]
    assert [answer.status for answer in answers] == [201, status]


def test_onlookers_cannot_crowd_a_seat_out(serve):
    table = serve(connections_a_seat=1, onlookers_a_table=1).seated_table("quadrants")
    with Screen(table), Screen(table, 0) as red, Screen(table) as onlooker, Screen(table, 0) as tab:
        assert red.frame == 0
        refused = {"cause": "too many connections to this table", "may_pass": True}
        assert onlooker.latest == tab.latest == {"refusal": refused}
        assert table.call("?after=0").status == 429


def test_a_server_takes_only_so_many_connections(serve):
    table = serve(connections=1).seated_table("quadrants")
    with Screen(table, 0):
        assert refusal(table.call("?after=0", seat=1)) == (429, "too many connections to this server")
    wait_until(lambda: table.call("?after=-1", seat=1).status == 200)


def test_a_waiting_call_that_is_cut_frees_its_place(serve, monkeypatch):
    monkeypatch.setattr("qtgames.web.api.WAIT_SECONDS", 10 * PATIENCE)
    site = serve(onlookers_a_table=1)
    table = site.seated_table("quadrants")
    with Proxy(site.port) as proxy, ThreadPoolExecutor(1) as threads:
        threads.submit(wait_until, lambda: table.through(proxy).call("?after=0").status != 429)
        wait_until(lambda: table.call("?after=-1").status == 429)
        proxy.cut()
        wait_until(lambda: table.call("?after=-1").status == 200)


def test_a_socket_that_sends_too_often_or_too_much_is_closed(serve):
    table = serve(messages_a_socket=Rate(NO_REFILL, 1)).seated_table("quadrants")
    with Screen(table, 0) as chatty, Screen(table, 1) as wordy:
        chatty.send(do="stop")
        chatty.send(do="stop")
        wordy.send(do="resign", padding="x" * 20_000)
        wait_until(lambda: chatty.is_closed and wordy.is_closed)
    assert "too many messages" in chatty.latest["refusal"]["cause"] and table.look()["result"] is None


def test_a_body_past_the_limit_is_refused_before_it_is_sent(server):
    with unfinished_post(server, 5_000_000) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"
    assert refusal(server.call("/api/tables", b" " * 5_000_000)) == (413, "the body is larger than the limit of 4 MB")
    assert server.seated_table("quads").call("/moves", b" " * 20_000, 0).status == 413


def test_a_body_of_unstated_length_is_held_to_the_limit_too(server):
    chunks = b"%x\r\n%s\r\n0\r\n\r\n" % (20_000, b" " * 20_000)
    answer = server.new_table("quads").call("/join", chunks, headers={"Transfer-Encoding": "chunked"})
    assert refusal(answer) == (413, "the body is larger than the limit of 16 kB")


def test_a_body_that_never_comes_is_given_up(serve):
    with unfinished_post(serve(body_seconds=0.01), 50) as connection:
        assert connection.recv(12) == b"HTTP/1.1 408"


def test_only_so_many_large_maps_are_read_or_open_at_once(serve):
    site = serve(large_uploads=1, large_tables_open=1)
    site.seated_table("hq", content=LARGE_MAP)
    assert refusal(site.new_table("hq", content=LARGE_MAP).call()) == (429, "too many games on large maps are open")
    with unfinished_post(site, 200_000):
        site.seated_table("quads")
        assert site.call("/api/tables", {"game": "hq", "players": PEOPLE, "content": LARGE_MAP}).status == 429


def test_many_levels_take_turns_in_one_worker(serve):
    site, before = serve(levels_thinking=1), set(multiprocessing.active_children())
    tables = [site.seated_table("hq", ("person", "novice")) for _ in range(8)]
    for frame in range(2):
        for table in tables:
            table.move(0, "pass", frame)
        assert all(table.look(after=frame).items() >= {"frame": frame + 1, "result": None}.items() for table in tables)
    assert len(set(multiprocessing.active_children()) - before) == 1


def test_a_game_against_a_level_is_refused_while_too_many_wait(serve):
    site = serve(levels_waiting=0)
    assert site.call("/api/tables", QUADS | {"players": ["person", "random"]}).status == 429
    assert site.new_table("quads")


@pytest.mark.parametrize(
    ("owner", "name", "size"),
    [(new_table, "compile_content", 200_000), (Table, "move", 200_000), (Table, "move", 30_000)],
)
def test_work_on_large_maps_holds_up_no_other_table(serve, monkeypatch, owner, name, size):
    site, begun, may_end, real = serve(), [], threading.Event(), getattr(owner, name)
    heavy = [site.seated_table("hq", content=hq_map(description="x" * size)) for _ in range(3)]

    def endless(*arguments):
        if "hq" in arguments or "pass" in arguments:
            begun.append(name)
            may_end.wait(PATIENCE)
        return real(*arguments)

    def work(table):
        return table.move(0, "pass", 0) if name == "move" else site.new_table("hq", content=LARGE_MAP)

    monkeypatch.setattr(owner, name, endless)
    with ThreadPoolExecutor(3) as threads, ExitStack() as stack:
        stack.callback(may_end.set)
        calls = [threads.submit(work, table) for table in heavy]
        wait_until(lambda: len(begun) >= 2)
        assert site.seated_table("quads").play_at_random(until_frame=2)["frame"] == 2
        assert not any(call.done() for call in calls)
    assert all(call.result() for call in calls)


def test_a_table_that_has_left_the_memory_is_read_again_and_in_the_end_expires(serve, monkeypatch):
    loads, load = [], store.TableStore.load
    monkeypatch.setattr(store.TableStore, "load", lambda *arguments: loads.append(1) or load(*arguments))
    site = serve(open_seconds=0, unjoined_seconds=0.001)
    unjoined, table = site.new_table("hq", content=LARGE_MAP), site.seated_table("hq")
    table.move(0, "1 90 2")
    before, loaded = table.look(0), len(loads)
    wait_until(lambda: table.look(0) == before and len(loads) > loaded)
    wait_until(lambda: unjoined.call().status == 404)
    assert table.look(0) == before


def test_unjoined_tables_expire_before_idle_ones_and_take_their_maps_along(tmp_path, monkeypatch):
    kept, began = store.TableStore(tmp_path), store.time.time()
    for name in ("unjoined", "idle", "open"):
        kept.add(name, {}, (name, "{}"), {}, is_joined=name != "unjoined")
    for days, left in [(6, 3), (8, 2), (61, 1)]:
        monkeypatch.setattr(store.time, "time", lambda days=days: began + days * DAY)
        kept.expire(7 * DAY, 60 * DAY, in_use=["open"])
        assert kept.count() == kept._value("SELECT count(*) FROM contents") == left
    assert kept.load("open")
    kept.close()
