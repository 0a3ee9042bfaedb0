"""A screen is a test's end of a table's socket."""

import asyncio
import json
import threading
from functools import cache

import aiohttp

from qtgames.web.links import CHANNEL
from tests.support.processes import PATIENCE, wait_until

STATES, BOARD = {"wants": "states"}, {"size": [800, 600]}


@cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _in_loop(work):
    return asyncio.run_coroutine_threadsafe(work, _loop()).result(PATIENCE)


class Screen:
    def __init__(self, table, seat=None, hello=STATES, origin=None):
        self._table, self._origin = table, origin
        self._hello = {"channel": CHANNEL, "token": table.tokens.get(seat)} | hello
        self.heard = []
        """This holds the text of each message, apart from the answers to pings."""
        self.latest = {}
        self.is_closed = False
        self._pongs = 0

    def __enter__(self):
        _in_loop(self._open())
        self.send(**self._hello)
        wait_until(lambda: self.heard or self.is_closed)
        return self

    def __exit__(self, *_):
        _in_loop(self._close())

    @property
    def state(self):
        return self.latest["state"]

    @property
    def frame(self):
        return self.state["snapshot"]["frame"]

    @property
    def connected(self):
        return [attendee["is_connected"] for attendee in self.latest["presence"]["attendees"]]

    def send(self, **message):
        self.send_text(json.dumps(message))

    def send_text(self, text):
        _in_loop(self._socket.send_str(text))

    def do(self, action, **fields):
        self.send(do=action, **fields)
        self.catch_up()

    def catch_up(self):
        """Returns once the server has sent all that it had to say. Its news takes a few turns of its event loop."""
        for _ in range(3):
            wanted = self._pongs + 1
            self.send(do="ping")
            wait_until(lambda wanted=wanted: self._pongs >= wanted or self.is_closed)
            self._table.look()
        return self

    async def _open(self):
        self._http = aiohttp.ClientSession()
        try:
            url = f"{self._table.site.url}/tables/{self._table.id}/socket"
            self._socket = await self._http.ws_connect(url, origin=self._origin, max_msg_size=0)
        except aiohttp.ClientError:
            await self._http.close()
            raise
        self._listening = asyncio.create_task(self._listen())

    async def _listen(self):
        async for message in self._socket:
            if message.data == "{}":
                self._pongs += 1
            elif message.type is aiohttp.WSMsgType.TEXT:
                self.latest = self.latest | message.json()
                self.heard.append(message.data)
        self.is_closed = True

    async def _close(self):
        await self._http.close()
        self._listening.cancel()
