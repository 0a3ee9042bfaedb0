"""A bot is killed together with every process that it started, even if the app is killed first.

A bot leads a process group, and has a tag in its environment, which a child that leaves the group still inherits. The
reaper is a process that waits for the app's end of a pipe to close, and then kills the bots that are left.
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
_MOST_KILL_ROUNDS = 20


def process_tree(leaders: Collection[int], tag: str, older_pids: Collection[int] = ()) -> set[psutil.Process]:
    """Returns the leaders, the processes whose tag starts with `tag`, and their descendants.

    `older_pids` were running before the bot started, so they are skipped.
    """
    tree, children = [], dict[int, list[psutil.Process]]()
    for pid in set(psutil.pids()).difference(older_pids):
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            children.setdefault(process.ppid(), []).append(process)
            if pid in leaders or process.environ().get(TAG, "").startswith(tag):
                tree.append(process)
    for process in tree:
        tree += children.pop(process.pid, [])
    return set(tree)


def kill_process_tree(leaders: Collection[int], tag: str, older_pids: Collection[int] = ()) -> None:
    tree, ended = process_tree(leaders, tag, older_pids), set[psutil.Process]()
    if sys.platform != "win32":
        for leader in leaders:
            with suppress(OSError):
                os.killpg(leader, signal.SIGKILL)
    for _ in range(_MOST_KILL_ROUNDS):  # One of them may be starting another just now.
        if not tree:
            return
        kill(tree)
        ended |= tree
        tree = process_tree((), tag, older_pids) - ended


def kill(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


class _Reaper:
    def __init__(self) -> None:
        self._tag = f"{os.urandom(8).hex()}-"
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._leaders: set[int] = set()
        atexit.register(self._shut_down)

    def new_tag(self) -> str:
        """Returns the tag for a bot that is about to start, and starts the reaper if need be. Raises OSError."""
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

    def _shut_down(self) -> None:
        with self._lock:
            if self._leaders:
                kill_process_tree(self._leaders, self._tag)
            if self._process and self._process.stdin:
                self._process.kill()
                self._process.stdin.close()
                self._process.wait()


REAPER = _Reaper()


def _reap_when_app_exits(tag: str) -> None:
    """Runs in the reaper's process. Each line of input lists the bots that are running."""
    leaders = []
    for line in sys.stdin.buffer:
        leaders = [int(word) for word in line.split()]
    kill_process_tree(leaders, tag)


if __name__ == "__main__":
    _reap_when_app_exits(sys.argv[1])
