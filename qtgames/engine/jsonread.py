"""Reading a JSON file, with the limits checked before it is parsed."""

import json
import math
import re
from pathlib import Path

from qtgames.engine.game import Json
from qtgames.engine.problems import BadFile
from qtgames.engine.saving import file_stamp

MEGABYTE = 1024 * 1024
MAX_MEGABYTES = 64
MAX_DEPTH = 64
MAX_VALUES = 5_000_000
_QUICK_BYTES = 300_000

_NUMBER_SHAPES = bytes.maketrans(b"123456789E", b"000000000e")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_BRACKETS_AS_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")


class _BadNumber(ValueError):
    """Its text is the number as the file spells it."""


def read_json(path: Path) -> Json:
    """The file's top-level object. Raises BadFile."""
    return parse_json(read_bytes(path))


def read_bytes(path: Path) -> bytes:
    """Raises BadFile."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * MEGABYTE + 1)
    except OSError as error:
        raise BadFile.because(f"cannot be read: {error.strerror or error}") from error
    check_size(len(data), MAX_MEGABYTES)
    return data


def is_quick_to_read(path: Path) -> bool:
    """Sooner than a process could start. So is a file that cannot be read, whose reader will say why."""
    return file_stamp(path)[0] < _QUICK_BYTES


def parse_json(data: bytes) -> Json:
    check_size(len(data), MAX_MEGABYTES)
    text = _decode(data)
    if not text or text.isspace():
        raise BadFile.because("is empty")
    check_shape(text.encode())
    try:
        is_risky = _has_huge_number(text)  # Checking each number would treble the time.
        checks: Json = {"parse_float": _finite, "parse_int": _whole} if is_risky else {}
        document = json.loads(text, parse_constant=_finite, **checks)
    except json.JSONDecodeError as error:
        cut_off = not text[error.pos :].strip() or error.msg.startswith("Unterminated")
        cause = "the file stops before its JSON is complete" if cut_off else f"this is not JSON ({error.msg})"
        raise BadFile.because(cause, _place(text, error.pos)) from error
    except _BadNumber as error:
        number = str(error)
        found = re.search(rf"[\[:,]\s*({re.escape(number)})", text)
        place = _place(text, found.start(1) if found else 0)
        raise BadFile.because(f"{number[:20]} is not a finite number of usable size", place) from error
    if not isinstance(document, dict):
        raise BadFile.because("is not a qtgames file: it does not hold a JSON object")
    return document


def check_size(size: int, max_megabytes: int) -> None:
    if size > max_megabytes * MEGABYTE:
        raise BadFile.because(f"is larger than the limit of {max_megabytes} MB")


def check_shape(utf8: bytes) -> None:
    """Refuse JSON with too many values or too deep a nesting, without building any of it."""
    import numpy as np  # Late, so that the window starts without it.

    codes = np.frombuffer(utf8.replace(b"\\\\", b"").replace(b'\\"', b""), np.uint8)
    in_string = np.logical_xor.accumulate(codes == ord('"'))
    bare = codes[~in_string].tobytes().translate(None, b" \t\r\n")
    brackets = np.frombuffer(bare.translate(_BRACKETS_AS_STEPS, _NOT_BRACKETS), np.int8)
    if brackets[: 2 * MAX_VALUES].cumsum(dtype=np.int32).max(initial=0) > MAX_DEPTH:
        raise BadFile.because(f"is nested deeper than the limit of {MAX_DEPTH} levels")
    filled_containers = bare.count(b"[") + bare.count(b"{") - bare.count(b"[]") - bare.count(b"{}")
    if 1 + bare.count(b",") + filled_containers > MAX_VALUES:
        raise BadFile.because(f"holds more than the limit of {MAX_VALUES:,} values")


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise BadFile.because("this is not UTF-8 text", f"byte {error.start + 1}") from error


def _has_huge_number(text: str) -> bool:
    """It may be wrong only in saying yes."""
    shapes = text.encode(errors="replace").translate(_NUMBER_SHAPES, b"+")
    return b"0e000" in shapes or b"0" * 200 in shapes


def _finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise _BadNumber(text)
    return number


def _whole(text: str) -> int:
    if len(text) > 300:
        raise _BadNumber(text)
    return int(text)


def _place(text: str, offset: int) -> str:
    line = text.count("\n", 0, offset) + 1
    column = offset - text.rfind("\n", 0, offset)
    return f"line {line}, column {column}"
