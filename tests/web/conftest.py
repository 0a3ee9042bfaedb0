import asyncio
import threading
from contextlib import ExitStack, contextmanager

import pytest

from qtgames.web.limits import Limits
from qtgames.web.server import ServerOptions, serving
from tests.web.server_process import ServerProcess, Site


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    server = ServerProcess(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QTGAMES_HOME", str(folder / "home"))
        server.start()
    yield server
    server.stop()


@pytest.fixture
def server(shared_server):
    """Tests share this real server, and none may make it log anything."""
    before = shared_server.errors
    yield shared_server
    assert shared_server.errors.removeprefix(before) == ""


@pytest.fixture
def own_server(tmp_path):
    """A test may kill this real server."""
    with ServerProcess(tmp_path) as server:
        yield server
    assert server.errors == ""


@pytest.fixture
def serve(tmp_path, caplog):
    """Starts a server in a thread of this process, with other limits."""
    with ExitStack() as stack:

        def start(public_url=None, **limits):
            options = ServerOptions(tmp_path / "data", public_url=public_url, limits=Limits(**limits))
            return stack.enter_context(_in_thread(options))

        yield start
    assert not caplog.get_records("call")


@contextmanager
def _in_thread(options):
    loop, running = asyncio.new_event_loop(), serving(options)
    port = loop.run_until_complete(running.__aenter__())
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield Site(f"http://127.0.0.1:{port}")
    finally:
        asyncio.run_coroutine_threadsafe(running.__aexit__(None, None, None), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
