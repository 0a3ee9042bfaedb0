"""A page comes back to the same position by itself, whatever has happened to its connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import play_quadrants
from tests.web.proxy import DOWN, Proxy


def test_a_reload_and_a_second_tab_keep_the_seat(server, visit):
    table = server.new_table("quadrants")
    ada = visit().join(table.links[0], "Ada")
    ada.page.reload()
    ada.sees("Red (you)", "#seats")
    first_tab = ada.page
    ada.new_tab()
    play_quadrants(ada.open(table.links[0]), 0, "a2-a3")
    expect(first_tab.locator("#moves")).to_contain_text("a2 to a3")


def test_a_cut_is_shown_to_both_and_mends_itself(server, visit):
    table = server.new_table("quadrants")
    with Proxy(server.port) as proxy:
        ada, bo = visit().join(table.links[0], "Ada"), visit().join(table.links[1].replace(server.url, proxy.url))
        proxy.cut(stay_offline=True)
        bo.sees("Reconnecting", "#trouble")
        ada.sees("offline", "#seats")
        play_quadrants(ada, 0, "a2-a3")
        ada.sees("Waiting for Bo to come back")
        proxy.resume()
        bo.reaches(1)
        ada.sees("Bo is thinking")
        expect(bo.page.locator("#trouble")).to_be_hidden()
        play_quadrants(bo, 1, "f5-f4")
        ada.sees("f5 to f4", "#moves")


@pytest.mark.slow
def test_a_move_whose_answer_stalls_is_played_once(server, visit):
    table = server.new_table("quadrants")
    with Proxy(server.port, delay=0.075) as proxy:
        ada = visit().join(table.links[0].replace(server.url, proxy.url), "Ada")
        proxy.stall(DOWN)
        play_quadrants(ada, 0, "a2-a3")
        table.join(1)
        table.look(after=0)
        table.move(1, "f5-f4")
        play_quadrants(ada, 0, "b2-b3")  # The page still shows the first position, so this is too late.
        ada.sees("Reconnecting", "#trouble")
        proxy.resume()
        ada.reaches(2)
        assert table.look()["moves"] == ["a2-a3", "f5-f4"]


def test_a_waiting_order_outlasts_a_killed_server(server, visit):
    table = server.new_table("hq")
    table.join(1)
    ada = visit().join(table.links[0], "Ada")
    ada.keys("2", "ArrowUp", "Enter")
    ada.sees("Your order is in")
    server.kill()
    ada.sees("Reconnecting", "#trouble")
    server.start()
    expect(ada.page.locator("#trouble")).to_be_hidden()
    ada.sees("Your order is in")
    table.move(1, "pass")
    ada.sees("Scout 2", "#moves")
