"""A level or a bot on this machine plays a seat at a table on a server, through the public API."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from random import SystemRandom
from typing import Any

import aiohttp

from qtgames.engine.game import Json
from qtgames.engine.result import Result
from qtgames.files.problems import CannotStart, quote
from qtgames.players.player import Answer, Briefing, Failure, NotStarted, Player, Question, Reply
from qtgames.players.referee import forfeit_seconds
from qtgames.session.seat_state import GameInfo
from qtgames.web import client
from qtgames.web.links import Link
from qtgames.web.refusal import Refusal
from qtgames.web.tickets import ticket_for

PATIENCE_SECONDS = 600
"""A server that cannot be reached is tried again for this long."""
_LONGEST_PAUSE = 3
_QUIET_SECONDS = 2


class RemotePlayer:
    def __init__(self, link: Link, player: Player, name: str, tell: Callable[[str], object]) -> None:
        """`tell` is given a sentence for the user whenever something of note happens."""
        self._link, self._player, self._name, self._tell = link, player, name, tell
        self._ticket = ticket_for(link)
        self._replies: asyncio.Queue[Reply] = asyncio.Queue()
        self.fault = ""
        """If the player broke down, this says how. It has then resigned."""

    async def play(self) -> tuple[GameInfo, Json]:
        """Returns the game, and its last position. Raises Refusal, BadFile or CannotStart."""
        async with aiohttp.ClientSession(timeout=client.TIMEOUT) as self._http:
            await client.take_seat(self._http, self._link, self._ticket, self._name)
            position = await self._call(f"{self._link.api()}?setup")
            info = client.read_setup(position, tuple(position["names"]))
            self._tell(f"Playing {info.about.title} as {info.about.seats[position['seat']]}.")
            try:
                await self._start(Briefing(info.game, info.setup, position["seat"], SystemRandom().getrandbits(48)))
                while not position["result"]:
                    if position["awaited"] or self.fault:
                        await self._take_turn(info, position)
                    position = await self._call(f"{self._link.api()}?after={position['frame']}")
                self._player.conclude(Result(**position["result"]))
            finally:
                self._player.close()
                self._player.wait()
        self._ticket.discard()
        return info, position

    async def _start(self, briefing: Briefing) -> None:
        self._briefing, loop = briefing, asyncio.get_running_loop()
        self._asked_at = -1
        self._player.start(briefing, lambda reply: None if loop.is_closed() else self._pass_on(loop, reply))
        await self._next_reply(self._player.ready_within, "It was not ready in time.")

    def _pass_on(self, loop: asyncio.AbstractEventLoop, reply: Reply) -> None:
        loop.call_soon_threadsafe(self._replies.put_nowait, reply)

    async def _take_turn(self, info: GameInfo, position: Json) -> None:
        frame = position["frame"]
        if frame <= self._asked_at and self._player.is_bot and not self.fault:  # The protocol has no take-back.
            self._player.close()
            await self._start(self._briefing)
        move = None if self.fault else await self._ask(info.game.view_from_json(position["view"], info.setup), position)
        try:
            await self._call(self._link.api("moves"), {"frame": frame, "move": move} if move else {"resign": True})
        except Refusal as refusal:
            if refusal.status == HTTPStatus.UNPROCESSABLE_ENTITY:
                self.fault = f"Its move {quote(move)} is illegal: {refusal}."
                await self._take_turn(info, position)
            elif refusal.status != HTTPStatus.CONFLICT:  # A conflict means that the game went on without this move.
                raise

    async def _ask(self, view: Any, position: Json) -> str | None:
        self._asked_at = position["frame"]
        self._player.ask(Question(position["frame"], position["frame"], view, moves=position["moves"]))
        limit = forfeit_seconds(self._briefing.game.about, self._player.time_per_move)
        watching = asyncio.create_task(self._watch_for_the_end(position["frame"]))
        reply = await self._next_reply(None if limit == math.inf else limit, f"It gave no answer within {limit:g} s.")
        watching.cancel()
        return reply.move if isinstance(reply, Answer) else None

    async def _watch_for_the_end(self, frame: int) -> None:
        """Cuts a long think short if the game ends. The waiting call also keeps the seat from showing as offline."""
        await asyncio.sleep(_QUIET_SECONDS)
        with suppress(Refusal):
            while not (position := await self._call(f"{self._link.api()}?after={frame}"))["result"]:
                frame = position["frame"]
            self._replies.put_nowait(Answer(frame, None, 0))

    async def _next_reply(self, seconds: float | None, if_silent: str) -> Reply:
        try:
            reply = await asyncio.wait_for(self._replies.get(), seconds)
        except TimeoutError:
            reply = Failure(f"{if_silent} {self._player.explain_silence()}".strip())
        if isinstance(reply, NotStarted):
            raise CannotStart(reply.cause)
        if isinstance(reply, Failure):
            self.fault = reply.cause
        return reply

    async def _call(self, url: str, body: Json | None = None) -> Json:
        """Any call may be made twice, since the server counts a repeated move once."""
        loop, pause = asyncio.get_running_loop(), 0.1
        deadline = loop.time() + PATIENCE_SECONDS
        while True:
            try:
                return await client.call(self._http, url, self._ticket.token, body)
            except Refusal as refusal:
                if not refusal.may_pass or loop.time() > deadline:
                    raise
                if pause < _LONGEST_PAUSE <= 2 * pause:
                    self._tell(f"Trying again, since {refusal}.")
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)
