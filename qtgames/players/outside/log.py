"""A bot's log. Only its end is kept, so a flood takes no more memory than a trickle."""

import re
import threading
from collections.abc import Callable

_KEPT = 64 * 1024
_UNPRINTABLE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Log:
    def __init__(self, echo: Callable[[str], object] | None = None) -> None:
        self._echo = echo
        self._lock = threading.Lock()
        self._end = b""
        self._untaken = 0

    def write(self, data: bytes) -> None:
        with self._lock:
            self._end = (self._end + data[-_KEPT:])[-_KEPT:]
            self._untaken += len(data)
        if self._echo:
            self._echo(_as_text(data))

    def remark(self, text: str) -> None:
        """A line of the app's own."""
        self.write(f"qtgames: {text}\n".encode(errors="replace"))

    def tail(self, size: int = _KEPT) -> str:
        return _as_text(self._end[-size:])

    def take(self) -> str:
        """What has come since the last call."""
        with self._lock:
            size, self._untaken, end = self._untaken, 0, self._end
        return "…" * (size > _KEPT) + _as_text(end[-size:]) if size else ""

    @property
    def last_line(self) -> str:
        return self.tail(2000).strip().rpartition("\n")[2].strip()


def _as_text(data: bytes) -> str:
    return _UNPRINTABLE.sub("", data.decode(errors="replace"))
