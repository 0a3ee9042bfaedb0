"""Random players sit at a real server's tables, each with the socket that a browser would have."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random

import aiohttp

from qtgames import games
from qtgames.engine.game import SEATS, Json
from qtgames.records.content import load_content
from qtgames.web.links import CHANNEL, Link

_PATIENCE_SECONDS = 120
_SETUPS = {game: games.rules(game).deal({}, load_content(game), Random(0)) for game in games.NAMES}


class Screen:
    """A screen is sent all that a browser is sent, and reads only the status."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse, token: str) -> None:
        self.socket, self.token = socket, token
        self.status: Json = {"frame": -1}
        self._changed = asyncio.Condition()
        self._reader = asyncio.create_task(self._read())

    async def show(self, frame: int) -> None:
        """Returns once the server has sent this frame."""
        async with asyncio.timeout(_PATIENCE_SECONDS), self._changed:
            await self._changed.wait_for(lambda: self.status["frame"] >= frame or self._reader.done())
        if self._reader.done():
            raise ConnectionError("the server closed a socket") from self._reader.exception()

    async def close(self) -> None:
        await self.socket.close()
        await self._reader

    async def _read(self) -> None:
        async for message in self.socket:
            news = json.loads(message.data)
            assert "refusal" not in news, news
            async with self._changed:
                self.status = news.get("status", self.status)
                self._changed.notify_all()


class Pair:
    """Two players play one game after another."""

    def __init__(self, http: aiohttp.ClientSession, site: str, game: str, number: int) -> None:
        self.game, self.games_finished = game, 0
        self._http, self._site, self._rng = http, site, Random(number)
        self._address = {"X-Forwarded-For": f"pair-{number}"}  # A proxy would tell the pairs apart like this.
        self._screens: list[Screen] = []

    async def sit_down(self) -> None:
        made = await self._call(f"{self._site}api/tables", {"game": self.game, "players": ["person", "person"]})
        self._link = Link(self._site, made["id"])
        for token in [(await self._call(self._link.api("join"), {"invite": it}))["token"] for it in made["invites"]]:
            socket = await self._http.ws_connect(self._link.socket, compress=15, headers=self._address)
            await socket.send_json({"channel": CHANNEL, "token": token, "size": [800, 600]})
            self._screens.append(Screen(socket, token))
            await self._screens[-1].show(0)

    async def leave(self) -> None:
        while self._screens:
            await self._screens.pop().close()

    async def move(self) -> float:
        """Returns the milliseconds until both screens have the move. In HQ a move is a turn, with both orders."""
        if self._screens[0].status["is_over"]:
            self.games_finished += 1
            await self.leave()
            await self.sit_down()
        frame = self._screens[0].status["frame"]
        movers = [self._screens[seat] for seat in SEATS if self._screens[seat].status["is_your_move"]]
        moves = [await self._choose(screen) for screen in movers]
        began = time.perf_counter()
        for screen, move in zip(movers, moves, strict=True):
            await screen.socket.send_json({"do": "move", "frame": frame, "move": move})
        for screen in self._screens:
            await screen.show(frame + 1)
        return 1000 * (time.perf_counter() - began)

    async def _choose(self, screen: Screen) -> str:
        position = await self._call(self._link.api(), headers={"Authorization": f"Bearer {screen.token}"})
        return random_move(self.game, position, self._rng)

    async def _call(self, url: str, body: Json | None = None, headers: Json | None = None) -> Json:
        method = "GET" if body is None else "POST"
        async with self._http.request(method, url, json=body, headers=self._address | (headers or {})) as answer:
            assert answer.ok, await answer.text()
            return await answer.json()


def random_move(game: str, position: Json, rng: Random) -> str:
    if position["legal"]:
        return rng.choice(position["legal"])
    rules = games.rules(game)
    return rules.random_move(rules.view_from_json(position["view"], _SETUPS[game]), rng)


@asynccontextmanager
async def seated_pairs(url: str, names: list[str]) -> AsyncIterator[list[Pair]]:
    """Yields a pair for each of these games' names."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        pairs = [Pair(http, f"{url}/", game, number) for number, game in enumerate(names)]
        for pair in pairs:
            await pair.sit_down()
        yield pairs
        for pair in pairs:
            await pair.leave()
