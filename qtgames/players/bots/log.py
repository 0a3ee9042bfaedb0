"""A bot's log keeps only its end, so that a bot that prints without stopping cannot fill the memory."""

import re
import sys
import threading
from collections.abc import Callable
from pathlib import PurePath

_KEPT_BYTES = 64 * 1024
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_ERROR = re.compile(r"[\w.]*(Error|Exception|IllegalMove)\b|thread .* panicked|panic: ")
_PLACE = re.compile(r'File "([^<].*)", line (\d+)')


class Log:
    def __init__(self, echo: Callable[[str], object] | None = None) -> None:
        self._echo = echo
        self._lock = threading.Lock()
        self._end = b""
        self._new_bytes = 0

    def write(self, data: bytes) -> None:
        with self._lock:
            self._end = (self._end + data[-_KEPT_BYTES:])[-_KEPT_BYTES:]
            self._new_bytes += len(data)
        if self._echo:
            self._echo(_as_text(data))

    def add_app_line(self, text: str) -> None:
        """Adds a line from the app itself."""
        self.write(f"qtgames: {text}\n".encode(errors="replace"))

    def tail(self, size: int = _KEPT_BYTES) -> str:
        return _as_text(self._end[-size:])

    def take(self) -> str:
        """Returns what was logged since the last call."""
        with self._lock:
            size, self._new_bytes, end = self._new_bytes, 0, self._end
        return "…" * (size > _KEPT_BYTES) + _as_text(end[-size:]) if size else ""

    @property
    def last_error(self) -> str:
        """This is the last line that names an error, or else the last line. A Python traceback adds file and line."""
        lines = [line.strip() for line in self.tail(2000).splitlines() if line.strip()]
        errors = [line for line in lines if _ERROR.match(line)]
        places = [found for line in lines if (found := _PLACE.match(line)) and _is_bots_own_code(PurePath(found[1]))]
        where = f"{PurePath(places[-1][1]).name}, line {places[-1][2]}: " if places and errors else ""
        return where + "".join((errors or lines)[-1:])


def _is_bots_own_code(file: PurePath) -> bool:
    return not any(
        file.is_relative_to(library) for library in (PurePath(__file__).parents[2], sys.base_prefix, sys.prefix)
    )


def _as_text(data: bytes) -> str:
    return _TERMINAL_CODES.sub("", data.decode(errors="replace"))
