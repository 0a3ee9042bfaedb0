"""A visitor finds a game, invites a friend, and uses what every table has."""

import json

import pytest
from playwright.sync_api import expect

from qtgames.records.content import load_content
from tests.browser.gestures import play_quadrants
from tests.browser.visitor import PHONE
from tests.support.documents import quadrants_set_up, write

MARKUP = '<img src=x onerror="x()">&amp;'


@pytest.fixture
def pair(server, visit):
    ada, bo = visit(), visit(PHONE)
    return ada, bo.join(ada.invite(server.url, "Quadrants"))


@pytest.mark.slow
def test_the_rules_have_their_diagrams_and_lead_to_a_game_against_a_level(server, visit):
    page, asked = (ada := visit()).page, []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(server.url)
    page.get_by_role("article", name="Quadrants").get_by_role("link").click()
    page.wait_for_url("**/rules/quadrants")
    assert min(page.locator("figure img").evaluate_all("(all) => all.map((it) => it.naturalWidth)")) > 0
    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_label("Opponent").select_option("random")
    ada.press("Start")
    ada.sees("Your move")
    play_quadrants(ada, 0, "a2-a3")
    ada.reaches(2)
    ada.press("Menu")
    page.get_by_role("link", name="Home").click()
    ada.sees("Quadrants against RandomYour move", "#in-progress")
    assert all(url.startswith(server.url) for url in asked)


def test_an_invitation_lets_one_person_in_and_others_watch(server, visit):
    ada, bo, cy = visit(), visit(), visit()
    link = ada.invite(server.url, "Quadrants", name=MARKUP)
    cy.open(link).sees(f"{MARKUP} invites you to play Quadrants", "#joining")
    bo.join(link).sees(MARKUP, "#seats")
    expect(ada.page.locator("#invitation")).to_be_hidden()
    assert "#" not in bo.page.url
    cy.press("Join the game")
    cy.sees("already been used", "#joining")
    cy.press("Only watch")
    expect(ada.page).to_have_title(f"● Your move · Quadrants: {MARKUP} v Bo")
    play_quadrants(ada, 0, "a2-a3")
    cy.sees("a2 to a3", "#moves")
    expect(ada.page).to_have_title(f"Quadrants: {MARKUP} v Bo")
    expect(cy.button("Resign")).to_be_hidden()


def test_a_move_is_taken_back_a_draw_is_agreed_and_the_rematch_swaps_the_seats(pair):
    ada, bo = pair
    play_quadrants(ada, 0, "a2-a3")
    ada.press("Ask to undo")
    bo.sees("Ada asks to take a move back", "#offer")
    bo.press("Accept")
    ada.reaches(0)
    expect(ada.page.locator("#moves")).to_be_empty()
    bo.press("Menu")
    bo.press("Offer draw")
    ada.press("Decline")
    bo.sees("Ada declines the draw")
    ada.press("Offer draw")
    bo.press("Accept")
    ada.press("Rematch")
    bo.press("Accept the rematch")
    bo.sees("Your move")
    ada.sees("Bo is thinking")
    ada.press("Resign")
    ada.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    bo.sees("You win")


@pytest.mark.slow
def test_two_friends_go_on_to_another_game_with_no_new_link(pair):
    ada, bo = pair
    ada.press("Resign")
    ada.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    for offering, other, title in ((ada, bo, "HQ"), (bo, ada, "Mole Rats")):
        offering.press("Another game")
        offering.press(title)
        other.sees(f"offers a game of {title}")
    ada.press("Play Mole Rats")
    bo.sees("Coral (you)", "#seats")
    ada.sees("Teal (you)", "#seats")


@pytest.mark.slow
def test_a_clock_that_runs_out_ends_the_game(server, visit):
    table = server.new_table("quadrants", clock={"seconds": 1.5, "increment": 0})
    (ada := visit()).open(table.links[0]).sees("clocks of 0:01.5 each", "#joining")
    ada.press("Join the game")
    ada.sees("(you)", "#seats")
    ada.sees("0:01.5", "#seats")
    table.join(1)
    ada.sees("You lose")
    assert ada.page.get_by_role("timer").all_inner_texts() == ["0:00.0", "0:01.5"]


def test_a_tile_set_from_a_file_is_played_and_a_bad_one_is_refused(server, visit, tmp_path):
    document, path = dict(load_content("quads", "quads:slate").document), tmp_path / "mine.qtiles"
    (ada := visit()).set_up(server.url, "Quads")
    ada.page.select_option("#content", label="From a file…")
    refusals = [
        ("{oops", "mine.qtiles is not a tile set"),
        ("null", "does not hold a JSON object"),
        (json.dumps(document | {"size": 0}), "size"),
        ('"slate"', "does not hold a JSON object"),
    ]
    for text, said in refusals:
        path.write_text(text, "utf-8")
        ada.page.get_by_label("File", exact=True).set_input_files([])
        ada.page.get_by_label("File", exact=True).set_input_files(path)
        ada.press("Get the link")
        ada.sees(said, "#setup-problem")
    path.write_text(json.dumps(document | {"name": MARKUP}), "utf-8-sig")
    ada.page.get_by_label("File", exact=True).set_input_files(path)
    ada.press("Get the link")
    ada.reaches(0)
    table = ada.page.url.split("/")[-1]
    assert server.call(f"/api/tables/{table}?setup").ok()["content"]["name"] == MARKUP


def test_the_chooser_shows_a_designs_description_and_author(server, visit, tmp_path):
    (ada := visit()).set_up(server.url, "Quadrants")
    ada.page.select_option("#content", label="Handicap")
    ada.sees("Let the weaker player take Red", "#design-note")
    ada.page.select_option("#content", label="From a file…")
    file = write(tmp_path / "mine.qtiles", quadrants_set_up(author=MARKUP, description={"own": 1}))
    ada.page.get_by_label("File", exact=True).set_input_files(file)
    ada.sees(MARKUP, "#design-note")
    assert ada.page.inner_text("#design-note") == f"By {MARKUP}"
    ada.press("Get the link")
    ada.reaches(0)
    table = ada.page.url.split("/")[-1]
    assert server.call(f"/api/tables/{table}").ok()["view"]["chips"] == quadrants_set_up()["chips"]


def test_a_link_to_no_table_says_so(server, visit):
    (ada := visit()).page.goto(f"{server.url}/tables/nothing#invite=x")
    ada.sees("There is no such table", "#trouble")


@pytest.mark.slow
def test_a_browser_that_blocks_storage_is_told_so_and_can_still_take_a_seat(server, visit):
    ada, bo = visit(), visit(PHONE)
    bo.context.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })")
    bo.page.goto(server.url)
    expect(bo.page.get_by_text("blocks cookies")).to_be_visible()
    bo.join(ada.invite(server.url, "Quadrants"))
    expect(bo.page.get_by_text("blocks cookies")).to_be_visible()
    expect(ada.page.get_by_text("blocks cookies")).to_be_hidden()
