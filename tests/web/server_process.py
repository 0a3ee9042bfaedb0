"""A real `qtgames serve` runs here as a child on loopback, and is called as any program would call it.

with ServerProcess(tmp_path) as server:
    table = server.seated_table("quadrants")
    table.move(0, "a2-a3")
    server.restart()
"""

import json
import os
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from qtgames import games
from qtgames.search import kernel_cache

PEOPLE = ("person", "person")
QTGAMES = (sys.executable, "-m", "qtgames")


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: Any

    @property
    def json(self):
        return json.loads(self.body)

    def ok(self):
        assert self.status in (200, 201), (self.status, self.body)
        return self.json


class Site:
    """A site is a server or a proxy to one. Its `url` has no slash at the end."""

    def __init__(self, url=""):
        self.url = url

    @property
    def port(self):
        return urlsplit(self.url).port

    def call(self, path, body=None, token=None, headers=None, method=None, timeout=60):
        """Posts `body` if there is one, as JSON unless it is bytes."""
        headers = ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        address = urlsplit(self.url)
        with closing(HTTPConnection(address.netloc, timeout=timeout)) as connection:
            connection.request(method or ("GET" if data is None else "POST"), address.path + path, data, headers)
            response = connection.getresponse()
            return Answer(response.status, response.read(), response.headers)

    def new_table(self, game, players=PEOPLE, **fields):
        return Table(self, self.call("/api/tables", {"game": game, "players": players, **fields}).ok())

    def seated_table(self, game, players=PEOPLE, **fields):
        """Makes a table, and joins each person's seat."""
        table = self.new_table(game, players, **fields)
        for seat, name in enumerate(("Ada", "Bo")):
            if table.invites[seat]:
                table.join(seat, name)
        return table


class Table:
    """A seat of None is an onlooker."""

    def __init__(self, site, made, tokens=None):
        self.site, self.made, self.tokens = site, made, {} if tokens is None else tokens
        self.id, self.invites, self.links, self.watch = (made[key] for key in ("id", "invites", "links", "watch"))

    def through(self, site):
        """Returns the same table, as reached at another address."""
        return Table(site, self.made, self.tokens)

    def call(self, path="", body=None, seat=None, **options):
        return self.site.call(f"/api/tables/{self.id}{path}", body, self.tokens.get(seat), **options)

    def join(self, seat, name=None):
        self.tokens[seat] = self.call("/join", {"invite": self.invites[seat], "name": name}).ok()["token"]

    def look(self, seat=None, after=None):
        return self.call("" if after is None else f"?after={after}", seat=seat).ok()

    def move(self, seat, move, frame=None):
        frame = self.look(seat)["frame"] if frame is None else frame
        return self.call("/moves", {"frame": frame, "move": move}, seat).ok()

    def resign(self, seat):
        return self.call("/moves", {"resign": True}, seat).ok()

    def record(self):
        return self.call("/record").ok()

    def play_at_random(self, until_frame=None, seed=0):
        """Plays for the joined seats until that frame or the end, and returns the last position. In HQ they pass."""
        rng, position = Random(seed), self.look()
        while not position["result"] and position["frame"] != until_frame:
            frame = position["frame"]
            for seat in self.tokens:
                if (own := self.look(seat))["awaited"] and own["frame"] == frame:
                    self.move(seat, rng.choice(own["legal"] or ["pass"]), frame)
            position = self.look(after=frame)
        return position


class ServerProcess(Site):
    """The tables are kept in `folder`/data, and what the server writes to stderr in `folder`/stderr.txt."""

    def __init__(self, folder, *arguments):
        super().__init__()
        self.data, self._stderr, self._arguments = Path(folder) / "data", Path(folder) / "stderr.txt", arguments
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def errors(self):
        return self._stderr.read_text("utf-8")

    def start(self):
        """Picks a free port the first time, and takes the same one after that."""
        command = [*QTGAMES, "serve", "--port", str(self.port or 0), "--data", str(self.data), *self._arguments]
        self._stderr.parent.mkdir(parents=True, exist_ok=True)
        # A server that cannot keep kernels does not spend its first minute compiling them all.
        is_compiled = all(map(kernel_cache.is_complete, games.NAMES))
        env = None if is_compiled else os.environ | {"QTGAMES_KERNELS": str(self._stderr)}
        with self._stderr.open("ab") as stderr:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, text=True, env=env)
        self.first_line = self.process.stdout.readline()
        assert self.first_line.startswith("Serving on "), self.errors
        self.url = self.first_line.split()[-1].rstrip("/")

    def stop(self):
        """Asks the server to end, and returns its exit code."""
        self.process.terminate()
        return self._wait()

    def kill(self):
        self.process.kill()
        self._wait()

    def restart(self):
        """Kills the server, so that it has no chance to save anything, and starts it again."""
        self.kill()
        self.start()

    def _wait(self):
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()
            self.process.stdout.close()
