import pytest

from tests.browser.visitor import DESKTOP, Visitor, chromium
from tests.web.server_process import ServerProcess


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running, so it must be gone before other modules' tests start theirs."""
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QTGAMES_HOME", str(folder / "home"))
        with ServerProcess(folder) as server:
            yield server
    assert server.errors == ""


@pytest.fixture
def visit(browser):
    visitors = []

    def visit(device=DESKTOP):
        visitors.append(Visitor(browser, device))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
