"""Ending a bot together with all that it started, even if the app is killed first.

A bot leads a process group, and has a tag in its environment, which a child that leaves the group still inherits. The
warden is a process that waits for the app's end of a pipe to close, and then ends the bots that are left.
"""

import atexit
import itertools
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Collection, Iterable
from contextlib import suppress

import psutil

from qtgames.tasks.installation import own_python

TAG = "QTGAMES_BOT"
_SWEEPS = 20


def family_of(leaders: Collection[int], tag: str, strangers: Collection[int] = ()) -> set[psutil.Process]:
    """The leaders, those whose tags start with `tag`, and their descendants. `strangers` need no looking into."""
    family, children = [], dict[int, list[psutil.Process]]()
    for pid in set(psutil.pids()).difference(strangers):
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            children.setdefault(process.ppid(), []).append(process)
            if pid in leaders or process.environ().get(TAG, "").startswith(tag):
                family.append(process)
    for process in family:
        family += children.pop(process.pid, [])
    return set(family)


def end_family(leaders: Collection[int], tag: str, strangers: Collection[int] = ()) -> None:
    family, ended = family_of(leaders, tag, strangers), set[psutil.Process]()
    if sys.platform != "win32":
        for leader in leaders:
            with suppress(OSError):
                os.killpg(leader, signal.SIGKILL)
    for _ in range(_SWEEPS):  # One of them may be starting another just now.
        if not family:
            return
        kill(family)
        ended |= family
        family = family_of((), tag, strangers) - ended


def kill(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


class _Warden:
    def __init__(self) -> None:
        self._tag = f"{os.urandom(8).hex()}-"
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._leaders: set[int] = set()
        atexit.register(self._dismiss)

    def new_tag(self) -> str:
        """Call it before a bot is started. Raises OSError."""
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                self._process = subprocess.Popen(
                    own_python("-P", "-m", __name__, self._tag),
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                )
            return f"{self._tag}{next(self._numbers)}."

    def watch(self, leader: int, is_alive: bool) -> None:
        with self._lock, suppress(OSError, ValueError):
            (self._leaders.add if is_alive else self._leaders.discard)(leader)
            if self._process and self._process.stdin:
                self._process.stdin.write(" ".join(map(str, self._leaders)).encode() + b"\n")

    def _dismiss(self) -> None:
        with self._lock:
            if self._leaders:
                end_family(self._leaders, self._tag)
            if self._process and self._process.stdin:
                self._process.kill()
                self._process.stdin.close()
                self._process.wait()


WARDEN = _Warden()


def _keep_watch(tag: str) -> None:
    """Each line lists the bots that are running."""
    leaders = []
    for line in sys.stdin.buffer:
        leaders = [int(word) for word in line.split()]
    end_family(leaders, tag)


if __name__ == "__main__":
    _keep_watch(sys.argv[1])
