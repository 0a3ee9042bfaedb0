"""A bot's process and its three streams. Nothing that the bot does can block the caller, or fill memory."""

import errno
import select
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Protocol

import psutil

from qtgames.files.json_reader import MEGABYTE
from qtgames.players.bots.command import Command
from qtgames.players.bots.log import Log
from qtgames.players.bots.reaper import TAG, WARDEN, end_family, family_of, kill
from qtgames.tasks.installation import users_environment

LONGEST_LINE = MEGABYTE
_CHUNK = 64 * 1024
_LAST_WORDS_SECONDS = 0.5
_LINES_BETWEEN_RESTS, _REST_SECONDS = 100, 0.002

Message = Callable[[], bytes]
"""It is called at the moment of sending."""


class Reader(Protocol):
    """Its methods are called from other threads."""

    def hear_line(self, line: bytes, at: float) -> None: ...

    def hear_too_much(self) -> None: ...

    def hear_exit(self, status: int) -> None: ...


class BotProcess:
    def __init__(self, command: Command, variables: Mapping[str, str], log: Log, keeps_terminal: bool) -> None:
        """Raises CannotStart. A bot that keeps the terminal can be debugged there, and hears Ctrl+C."""
        command.check()
        self._log, self._strangers = log, set(psutil.pids())
        try:
            self._tag = WARDEN.new_tag()
            self._process = subprocess.Popen(
                command.words(),
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=command.folder or None,
                env={**variables, TAG: self._tag},
                start_new_session=not keeps_terminal,
            )
        except OSError as error:
            lacks_interpreter = error.errno in (errno.ENOEXEC, errno.ENOENT)
            advice = "; a script needs a first line that names its interpreter, like #!/bin/sh" * lacks_interpreter
            raise command.refusal(f"{(error.strerror or '').lower()}{advice}") from error
        WARDEN.watch(self._process.pid, is_alive=True)
        self.unfinished_line = b""
        self._outbox: SimpleQueue[Message | None] = SimpleQueue()
        self._error_lock = threading.Lock()
        self._has_exited, self._ending = threading.Event(), threading.Lock()
        self._is_ended = False

    def begin(self, reader: Reader) -> None:
        assert self._process.stdin and self._process.stdout and self._process.stderr
        _in_thread(self._write, self._process.stdin)
        readers = _in_thread(self._read_output, self._process.stdout, reader), _in_thread(self._read_errors)
        _in_thread(self._await_exit, readers, reader)

    def send(self, message: Message) -> None:
        self._outbox.put(message)

    def catch_up_with_log(self) -> None:
        """What it logged before an answer belongs with that answer, though it comes by another pipe."""
        if sys.platform != "win32" and (errors := self._process.stderr):
            with self._error_lock, suppress(OSError, ValueError):
                if _is_readable(errors, 0):
                    self._log.write(errors.read(_CHUNK))

    @property
    def has_unread_input(self) -> bool:
        if sys.platform != "win32" and self._process.stdin:
            import fcntl
            import termios

            with suppress(OSError, ValueError):
                return any(fcntl.ioctl(self._process.stdin, termios.FIONREAD, bytes(4)))
        return False

    def end(self, grace: float, farewell: Message | None = None) -> None:
        """It has `grace` seconds to exit by itself. This returns when it is gone."""
        is_alive = not self._has_exited.is_set()  # Once it has exited, nothing shows whose its children were.
        family = family_of([self._process.pid], self._tag, self._strangers) if is_alive else set()
        self._outbox.put(farewell)
        self._outbox.put(None)
        self._has_exited.wait(grace)
        with self._ending:
            if not self._is_ended:
                end_family([self._process.pid], self._tag, self._strangers)
                WARDEN.watch(self._process.pid, is_alive=False)
                self._is_ended = True
        kill(family)
        self._has_exited.wait(_LAST_WORDS_SECONDS)

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while message := self._outbox.get():
                rest = memoryview(message())
                while rest:
                    rest = rest[stream.write(rest) :]

    def _read_output(self, stream: IO[bytes], reader: Reader) -> None:
        heard = 0
        with stream:
            while chunk := stream.read(_CHUNK):
                at = time.perf_counter()
                first, newline, rest = chunk.partition(b"\n")
                if len(self.unfinished_line) + len(first) > LONGEST_LINE:
                    reader.hear_too_much()
                    return
                whole, ending, self.unfinished_line = (self.unfinished_line + first + newline + rest).rpartition(b"\n")
                if b"{" not in whole:  # A flood of plain text is logged in one go.
                    self._log.write(whole + ending)
                    continue
                for line in whole.split(b"\n"):
                    reader.hear_line(line, at)
                    if (heard := heard + 1) % _LINES_BETWEEN_RESTS == 0 and len(chunk) > _CHUNK // 16:
                        time.sleep(_REST_SECONDS)  # Or the window would wait for the interpreter's lock.
        if self.unfinished_line:
            reader.hear_line(self.unfinished_line, time.perf_counter())

    def _read_errors(self) -> None:
        errors = self._process.stderr
        assert errors is not None
        while True:
            _is_readable(errors, None)
            with self._error_lock:
                if _is_readable(errors, 0):
                    if not (chunk := errors.read(_CHUNK)):
                        errors.close()
                        return
                    self._log.write(chunk)

    def _await_exit(self, readers: tuple[threading.Thread, ...], reader: Reader) -> None:
        status = self._process.wait()
        self._has_exited.set()
        self.end(0)  # Its children may hold the pipes open, and its number may soon be another process's.
        for thread in readers:
            thread.join(_LAST_WORDS_SECONDS)
        reader.hear_exit(status)


def _is_readable(stream: IO[bytes], milliseconds: int | None) -> bool:
    """Windows cannot tell, so there a read just waits."""
    if sys.platform == "win32":
        return True
    poll = select.poll()
    poll.register(stream, select.POLLIN)
    return bool(poll.poll(milliseconds))


def _in_thread(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def variables(is_debugged: bool) -> dict[str, str]:
    """The environment of a bot."""
    debugger = {"PYTHONBREAKPOINT": "qtgames.bot.debugger.stop"} if is_debugged else {}
    return {"PYTHONIOENCODING": "utf-8", **debugger, **users_environment(), "PYTHONUNBUFFERED": "1"}
