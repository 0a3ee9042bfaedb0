"""What `breakpoint()` does in a bot that is off the clock, whose own input and output belong to the protocol."""

import pdb
import sys
from pathlib import Path

_KEYBOARD, _SCREEN = ("CONIN$", "CONOUT$") if sys.platform == "win32" else ("/dev/tty", "/dev/tty")


def stop() -> None:
    try:
        debugger = pdb.Pdb(stdin=Path(_KEYBOARD).open(), stdout=Path(_SCREEN).open("w", buffering=1))  # noqa: SIM115
    except OSError:
        print("qtgames: breakpoint() is passed over, since there is no terminal", file=sys.stderr)
    else:
        debugger.set_trace(sys._getframe(1))
