"""A proxy on loopback stands for a bad network between a client and a test's own server.

with Proxy(server.port, delay=0.075) as proxy:
    page.goto(table.links[0].replace(server.url, proxy.url))
    proxy.cut()
"""

import asyncio
import threading
from contextlib import suppress

from tests.web.server_process import Site

LOOPBACK = "127.0.0.1"
UP, DOWN = "up", "down"
"""Up is towards the server, and down is towards the client."""
_CHUNKS_IN_FLIGHT = 64


class Proxy(Site):
    def __init__(self, server_port, delay=0.0):
        super().__init__()
        self.delay = {UP: delay, DOWN: delay}
        """Bytes take so many seconds in each direction, so a round trip takes the sum."""
        self.bytes = {UP: 0, DOWN: 0}
        self.is_offline = False
        """While this is true, each new connection is cut at once."""
        self._server_port = server_port
        self._flows = {UP: asyncio.Event(), DOWN: asyncio.Event()}
        self._connections = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self.resume()
        self._listener = self._in_loop(asyncio.start_server(self._serve, LOOPBACK, 0))
        self.url = f"http://{LOOPBACK}:{self._listener.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._listener.close)
        self.cut(stay_offline=True)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut(self, stay_offline=False):
        """Breaks every connection, and loses the bytes on their way. `resume` ends the time offline."""
        self.is_offline = stay_offline
        self._in_loop(self._cut())

    def stall(self, *directions):
        """Holds back all bytes in these directions, or in both, while the connections stay open."""
        self._in_loop(self._let_flow(directions or (UP, DOWN), flows=False))

    def resume(self):
        self.is_offline = False
        self._in_loop(self._let_flow((UP, DOWN), flows=True))

    def _in_loop(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _let_flow(self, directions, flows):
        for direction in directions:
            self._flows[direction].set() if flows else self._flows[direction].clear()

    async def _cut(self):
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    async def _serve(self, from_client, to_client):
        self._connections.add(asyncio.current_task())
        writers = [to_client]
        with suppress(OSError, ExceptionGroup, asyncio.CancelledError):
            if not self.is_offline:
                from_server, to_server = await asyncio.open_connection(LOOPBACK, self._server_port)
                writers.append(to_server)
                async with asyncio.TaskGroup() as tasks:
                    for direction, reader, writer in ((UP, from_client, to_server), (DOWN, from_server, to_client)):
                        in_flight = asyncio.Queue(_CHUNKS_IN_FLIGHT)
                        tasks.create_task(self._read(direction, reader, in_flight))
                        tasks.create_task(self._write(direction, writer, in_flight))
        for writer in writers:
            writer.transport.abort()
        self._connections.remove(asyncio.current_task())

    async def _read(self, direction, reader, in_flight):
        while True:
            chunk = await reader.read(65536)
            await in_flight.put((self._loop.time() + self.delay[direction], chunk))
            if not chunk:
                return

    async def _write(self, direction, writer, in_flight):
        while True:
            due, chunk = await in_flight.get()
            await asyncio.sleep(due - self._loop.time())
            await self._flows[direction].wait()
            if not chunk:
                return writer.write_eof()
            self.bytes[direction] += len(chunk)
            writer.write(chunk)
            await writer.drain()
