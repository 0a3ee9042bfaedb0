"""A connection keeps the window in touch with a table, from its own thread. It comes back by itself after a cut."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress

import aiohttp

from qtgames.engine.game import Json
from qtgames.web.client import LARGEST_MESSAGE, TIMEOUT, hello
from qtgames.web.tickets import Ticket

_HEARTBEAT_SECONDS = 6
_FIRST_PAUSE, _LONGEST_PAUSE = 0.2, 3


class Connection:
    def __init__(self, ticket: Ticket, on_message: Callable[[Json], object]) -> None:
        """`on_message` is called in the thread. Besides the server's messages, it gets `online` with each change."""
        self._ticket, self._on_message = ticket, on_message
        self._outbox: asyncio.Queue[Json] = asyncio.Queue()
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._stay_connected())
        threading.Thread(target=self._run, daemon=True).start()

    def send(self, message: Json) -> None:
        """A message that is sent while the line is down is dropped, since it may not suit what has happened since."""
        with suppress(RuntimeError):  # The connection has ended for good.
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, message)

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._task.cancel)

    def _run(self) -> None:
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)
        self._loop.close()

    async def _stay_connected(self) -> None:
        self._pause, self._is_refused = _FIRST_PAUSE, False
        async with aiohttp.ClientSession(timeout=TIMEOUT) as http:
            while not self._is_refused:
                with suppress(aiohttp.ClientError, OSError):
                    await self._converse(http)
                self._on_message({"online": False})
                await asyncio.sleep(self._pause)
                self._pause = min(2 * self._pause, _LONGEST_PAUSE)

    async def _converse(self, http: aiohttp.ClientSession) -> None:
        url = self._ticket.link.socket
        async with asyncio.timeout(TIMEOUT.sock_connect):
            socket = await http.ws_connect(url, heartbeat=_HEARTBEAT_SECONDS, max_msg_size=LARGEST_MESSAGE, compress=15)
        self._outbox = asyncio.Queue()
        self._outbox.put_nowait(hello(self._ticket))
        sending = asyncio.create_task(self._send_all(socket))
        try:
            is_first = True
            async for message in socket:
                if message.type is aiohttp.WSMsgType.TEXT:
                    self._hear(message.json(), is_first)
                    is_first = False
        finally:
            sending.cancel()
            with suppress(TimeoutError):
                await asyncio.wait_for(socket.close(), _FIRST_PAUSE)

    def _hear(self, news: Json, is_first: bool) -> None:
        if refusal := news.get("refusal"):
            self._is_refused = not refusal["may_pass"]
        elif is_first:
            news, self._pause = news | {"online": True}, _FIRST_PAUSE
        self._on_message(news)

    async def _send_all(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        with suppress(aiohttp.ClientError, OSError):
            while True:
                await socket.send_json(await self._outbox.get())
