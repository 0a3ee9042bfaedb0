"""No button or seat's label on a table's page is cut off, on a desktop or a phone."""

import pytest
from playwright.sync_api import expect

from qtgames import games
from qtgames.games.own_names import LONGEST_NAME
from tests.browser.visitor import PHONE, SIDEWAYS_PHONE
from tests.support.documents import quads_set

DESKTOPS = [(1024, 640), (1280, 620), (1366, 650), (1180, 750), (1440, 790), (1536, 730), (1600, 870), (1920, 950)]
PHONES = [(360, 640), tuple(PHONE["viewport"].values()), tuple(SIDEWAYS_PHONE["viewport"].values())]
CLIPPED = """(mayScroll) => [...document.querySelectorAll(":is(main, aside) :is(button, .button, select, .switch)")]
  .filter((it) => it.checkVisibility({ visibilityProperty: true }) && !it.closest("#moves, #events, .roster"))
  .filter((it) => {
    if (mayScroll) it.scrollIntoView({ block: "center" });
    const { left, right, top, bottom } = it.getBoundingClientRect(), [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [[left + 1, y], [right - 1, y], [x, top + 1], [x, bottom - 1]];
    return it.scrollWidth > it.clientWidth + 1 || edges.some((at) => !it.contains(document.elementFromPoint(...at)));
  })
  .map((it) => it.textContent)"""
WHOLE_WORDS = """(within) => [...document.querySelectorAll(`${within} :not(:has(*))`)]
  .filter((it) => {
    const words = new Range();
    words.selectNodeContents(it);
    const { right, top, bottom } = words.getBoundingClientRect();
    return document.elementFromPoint(right - 1, (top + bottom) / 2) === it;
  })
  .map((it) => it.textContent.trim())"""


@pytest.mark.parametrize("on_phone", [False, pytest.param(True, marks=pytest.mark.slow)], ids=["desktop", "phone"])
@pytest.mark.parametrize("game", [it if it == "hq" else pytest.param(it, marks=pytest.mark.slow) for it in games.NAMES])
def test_every_button_is_whole(server, visit, game, on_phone):
    """A desktop shows all of them at once. A phone's panel scrolls."""
    table = server.new_table(game, clock={"seconds": 600, "increment": 5})
    table.join(1)
    ada = (visit(PHONE) if on_phone else visit()).join(table.links[0], "Ada")
    if game == "hq":
        ada.keys("5")
        ada.sees("Raider 5", "#panel")
    clipped = {}
    for width, height in PHONES if on_phone else DESKTOPS:
        ada.page.set_viewport_size({"width": width, "height": height})
        ada.page.evaluate("new Promise(requestAnimationFrame)")
        clipped[width, height] = ada.page.evaluate(CLIPPED, on_phone)
    assert {size: names for size, names in clipped.items() if names} == {}


@pytest.mark.slow
def test_a_small_phone_shows_the_tiles_buttons_without_scrolling(server, visit):
    table = server.new_table("molerats")
    table.join(1)
    ada = visit(PHONE | {"viewport": {"width": 360, "height": 640}}).join(table.links[0], "Ada")
    expect(ada.button("Flip")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
@pytest.mark.parametrize("size", PHONES[::2])
def test_a_phone_can_start_a_game_without_scrolling_and_read_every_pieces_number(server, visit, size):
    ada = visit(PHONE | {"viewport": {"width": size[0], "height": size[1]}})
    ada.page.goto(server.url)
    for title in ("Quads", "Quadrants"):
        card = ada.page.get_by_role("article", name=title, exact=True)
        expect(card.get_by_role("button", name="Play the computer")).to_be_in_viewport(ratio=1)
    ada.set_up(server.url, "HQ")
    ada.page.get_by_label("Play with clocks").check()
    assert ada.page.locator("#content option").all_inner_texts()[:2] == ["Three Lanes", "Deep Woods"]
    expect(ada.button("Get the link")).to_be_in_viewport(ratio=1)
    ada.press("Get the link")
    expect(names := ada.page.locator(".roster .name")).to_have_count(8)
    shown = names.evaluate_all("all => all.map((it) => it.scrollWidth <= it.clientWidth && it.dataset.number)")
    assert shown == list("12345678")


@pytest.mark.slow
@pytest.mark.parametrize("side", ["Light", "W" * LONGEST_NAME])
def test_a_phone_with_clocks_says_which_seat_is_yours(server, visit, side):
    """A side's name is cut short only if it could never fit, and “(you)” is not cut even then."""
    content = quads_set(style={"names": {"light": side}})
    table = server.new_table("quads", content=content, clock={"seconds": 5400, "increment": 5})
    ada = visit(PHONE).join(table.links[0], "Ada")
    for width, height in PHONES:
        ada.page.set_viewport_size({"width": width, "height": height})
        whole = ada.page.evaluate(WHOLE_WORDS, "#seats")
        assert {"Ada", "(you)", "not joined yet", "1:30:00"} <= set(whole)
        assert (side in whole) == (side == "Light")
