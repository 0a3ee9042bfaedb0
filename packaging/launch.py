"""All of a bundle's programs run this script: `qtgames-python` runs bots, and the others are the app."""

import multiprocessing
import os
import pkgutil
import runpy
import site
import sys
from pathlib import Path

from qtgames.tasks.installation import BUNDLED_PYTHON


def act_as_python(arguments):
    """Runs a script, `-m MODULE` or `-c CODE`, and ignores any flags before them."""
    while arguments and arguments[0].startswith("-") and arguments[0] not in ("-m", "-c"):
        del arguments[0]
    if len(arguments) < (2 if arguments[:1] in (["-m"], ["-c"]) else 1):
        sys.exit(f"Usage: {BUNDLED_PYTHON} SCRIPT | -m MODULE | -c CODE")
    site.setquit()
    for stream in filter(None, (sys.stdin, sys.stdout, sys.stderr)):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True, write_through=True)
    if hook := os.environ.get("PYTHONBREAKPOINT", "").strip("0"):  # A bundled Python ignores PYTHON* variables.
        sys.breakpointhook = pkgutil.resolve_name(hook)
    if arguments[0] == "-c":
        sys.argv = ["-c", *arguments[2:]]
        exec(arguments[1], {"__name__": "__main__"})
    elif arguments[0] == "-m":
        sys.argv = arguments[1:]
        runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
    else:
        sys.argv = arguments
        sys.path.insert(0, str(Path(arguments[0]).resolve().parent))
        runpy.run_path(arguments[0], run_name="__main__")


if __name__ == "__main__":
    if sys.platform != "darwin":  # A desktop may have set this to the plugins of another Qt.
        plugins = "PySide6/plugins" if sys.platform == "win32" else "PySide6/Qt/plugins"
        os.environ["QT_PLUGIN_PATH"] = str(Path(sys._MEIPASS, plugins))
    multiprocessing.freeze_support()
    if sys.platform == "darwin":  # OpenSSL would look where the machine that built it keeps its certificates.
        os.environ.setdefault("SSL_CERT_FILE", "/etc/ssl/cert.pem")
    if Path(sys.executable).name.lower().startswith(BUNDLED_PYTHON):
        try:
            act_as_python(sys.argv[1:])
        except Exception as error:  # PyInstaller would add a last line of its own to a bot's log.
            sys.excepthook(type(error), error, error.__traceback__)
            sys.exit(1)
    else:
        from qtgames.cli import main

        main()
