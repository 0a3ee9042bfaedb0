"""Measures how far the page lags behind the pointer, when the server is 150 ms of round trip away."""

from collections.abc import Callable

from benchmarks.figures import percentile, report
from tests.browser import gestures
from tests.browser.visitor import Visitor, chromium
from tests.web.proxy import Proxy
from tests.web.server_process import ServerProcess

_ONE_WAY_SECONDS = 0.075
_TWO_FRAMES_MILLISECONDS = 33
_STEPS = 40
_NOTE_LAGS = """(watched) => {
    let inputAt = null;
    window.lags = [];
    for (const kind of ["pointermove", "wheel"]) addEventListener(kind, (it) => { inputAt = it.timeStamp; }, true);
    new MutationObserver(() => {
        const since = inputAt;
        inputAt = null;
        if (since !== null) requestAnimationFrame(() => lags.push(performance.now() - since));
    }).observe(document.getElementById("board"), {subtree: true, attributeFilter: [watched]});
}"""


def time_steps(visitor: Visitor, name: str, watched: str, step: Callable[[int], object]) -> None:
    """Times each step from its input event until the frame in which the `watched` attribute has changed."""
    visitor.page.evaluate(_NOTE_LAGS, watched)
    for number in range(_STEPS):
        step(number)
        visitor.page.wait_for_timeout(250)  # The server's answer to one step must not pass for the next one's.
    lags = visitor.page.evaluate("lags")
    assert len(lags) >= _STEPS - 1, (name, len(lags))
    report(f"150 ms away, {name}: 95th percentile", percentile(lags, 0.95), "ms", most=_TWO_FRAMES_MILLISECONDS)


def measure_gestures(server: ServerProcess) -> None:
    def sit(game: str) -> None:
        visitor.join(server.new_table(game).links[0].replace(server.url, proxy.url))

    def sway(number: int) -> None:
        mouse.move(300 + 200 * (number % 2), 300)

    with Proxy(server.port, _ONE_WAY_SECONDS) as proxy, chromium() as browser:
        visitor = Visitor(browser)
        mouse = visitor.page.mouse
        sit("quadrants")
        gestures.drag(visitor, gestures.square("a2"), gestures.square("a2"))
        time_steps(visitor, "dragging a chip", "transform", sway)
        mouse.up()
        sit("molerats")
        time_steps(visitor, "the tile under the pointer", "transform", sway)
        sit("hq")
        visitor.keys("2")
        gestures.choose_top_speed(visitor)
        time_steps(visitor, "HQ's vector", "transform", sway)
        sit("hq")
        time_steps(visitor, "zooming HQ", "viewBox", lambda number: mouse.wheel(0, 100 if number % 2 else -100))
        sit("hq")
        mouse.down()
        time_steps(visitor, "panning HQ", "viewBox", sway)
