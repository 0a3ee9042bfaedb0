"""In an untimed bot, `breakpoint()` opens pdb on the terminal, since the protocol has the bot's input and output."""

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
