"""The page explains a finished game of HQ, and gives hints against the computer."""

import pytest
from playwright.sync_api import expect

from qtgames.players.analysis import report_on
from tests.browser.visitor import DESKTOP, PHONE
from tests.support.lost_game import BLOCKED, ONE_AT_A_TIME, TURNS, lost_game
from tests.support.playing import new_game
from tests.web.lost_table import lost_table


@pytest.mark.parametrize("device", [DESKTOP, PHONE])
@pytest.mark.slow
def test_the_review_appears_when_the_game_ends_and_leads_to_its_turning_points(server, visit, device):
    table = lost_table(server)
    visitor = visit(device).open(table.watch)
    review = visitor.page.get_by_role("region", name="Review")
    expect(review).to_be_hidden()
    table.resign(0)
    for words in (BLOCKED, ONE_AT_A_TIME, "Beta has won", "Energy: Alpha 340, Beta 570"):
        expect(review).to_contain_text(words)

    charge = review.get_by_role("listitem").filter(has_text=ONE_AT_A_TIME)
    charge.tap() if visitor.has_touch else charge.click()
    visitor.reaches(report_on(lost_game()).turning_points[1].start)
    expect(charge).to_have_attribute("aria-current", "true")

    graph = review.get_by_role("img", name="Energy")
    spot = {"x": graph.bounding_box()["width"] * 5 / TURNS, "y": 20}
    graph.tap(position=spot) if visitor.has_touch else graph.click(position=spot)
    visitor.reaches(5)
    expect(review).to_contain_text("Energy: Alpha 640, Beta 570")
    visitor.page.select_option("#viewer", label="Alpha")
    expect(review).to_contain_text("as Alpha saw it")


@pytest.mark.slow
def test_a_hint_gives_its_reason_and_drafts_its_order(server, visit):
    table, history = server.new_table("hq", ["person", "novice"]), new_game("hq")
    ada = visit().join(table.links[0])
    ada.press("Hint")
    ada.sees("Hint: Master orders")
    order, reason = ada.page.inner_text("#message").split("Hint: Master ")[1].split(". ")[:2]
    assert reason.startswith(("It ", "That "))
    expect(ada.button("Hint")).to_be_disabled()
    ada.press("Make Move")
    ada.reaches(1)
    expect(ada.button("Hint")).to_be_enabled()
    expect(ada.page.locator("#message")).not_to_contain_text("Hint:")
    ada.press("Resign")
    ada.page.click("#really-resign")
    expect(ada.page.get_by_role("region", name="Review")).to_contain_text("Alpha resigned")
    played = table.record()["moves"][0][0]
    assert order == history.game.narrate(played, 0, history.setup)


def test_there_is_no_hint_against_a_person(server, visit):
    table = server.new_table("hq")
    table.join(1)
    ada = visit().join(table.links[0])
    expect(ada.button("Resign")).to_be_visible()
    expect(ada.button("Hint")).to_be_hidden()


@pytest.mark.slow
def test_a_review_is_asked_for_again_while_the_server_is_busy_and_a_refusal_is_shown(server, visit):
    table, visitor = lost_table(server), visit()
    answers = iter([(429, "busy"), (422, "the game is too long")])

    def refuse(route):
        status, cause = next(answers)
        route.fulfill(status=status, json={"error": cause})

    visitor.page.route("**/report", refuse)
    table.resign(0)
    expect(visitor.open(table.watch).page.get_by_role("region", name="Review")).to_have_text("The game is too long.")
