"""A child process that is talked to without ever blocking the caller."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from typing import Any

from qtgames.players.interrupts import starting_children

Serve = Callable[[Connection], None]


class Child:
    """Runs `serve` in a new process. Its messages, then its end, are reported from another thread."""

    def __init__(self, serve: Serve, on_message: Callable[[Any], None], on_exit: Callable[[], None]) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_run, args=(serve, far_end), daemon=True)
        with starting_children():
            self._process.start()
        far_end.close()
        self._stopped = False
        self._outbox: SimpleQueue[object] = SimpleQueue()
        threading.Thread(target=self._write, daemon=True).start()
        threading.Thread(target=self._read, args=(on_message, on_exit), daemon=True).start()

    def send(self, message: object) -> None:
        self._outbox.put(message)

    def stop(self, grace: float = 0) -> None:
        """End it, at once or when it has had `grace` seconds to end by itself. Nothing more is reported."""
        self._stopped = True
        self._outbox.put(None)
        if grace:
            threading.Thread(target=self._kill_after, args=(grace,)).start()
        else:
            self._process.kill()

    def _kill_after(self, grace: float) -> None:
        if not wait([self._process.sentinel], grace):
            self._process.kill()

    def _write(self) -> None:
        with suppress(OSError):
            while (message := self._outbox.get()) is not None:
                self._pipe.send(message)

    def _read(self, on_message: Callable[[Any], None], on_exit: Callable[[], None]) -> None:
        with suppress(EOFError, OSError):
            while not self._stopped:
                message = self._pipe.recv()
                if not self._stopped:
                    on_message(message)
        self._outbox.put(None)
        self._process.join()
        if not self._stopped:
            on_exit()


def serve_parent_only() -> None:
    """Make this child process leave Ctrl+C to its parent, and end when the parent does, even by a kill."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()


def give_way(is_awaited: bool = False) -> None:
    """Let the window have its time first. Work that someone waits for must still get on, on a busy machine."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(3 if is_awaited else 15)


def _run(serve: Serve, pipe: Connection) -> None:
    serve_parent_only()
    with suppress(EOFError, ConnectionError):
        serve(pipe)
