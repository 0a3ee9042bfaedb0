"""This script builds a folder that runs with no Python on the machine: python packaging/build_bundle.py [DIR]

The bundle is DIR/qtgames, and DIR is `dist` by default. It is for the system that it is built on. On macOS there is
also DIR/qtgames.app.
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
DIST = HERE.parent / "dist"


def build(target):
    """Returns what an installer is made of, which is the .app on macOS and the folder elsewhere."""
    with tempfile.TemporaryDirectory() as scratch:  # A fresh environment keeps developers' tools out.
        freeze(_make_environment(Path(scratch, "venv")), target, Path(scratch))
    folder, app = target / "qtgames", target / "qtgames.app"
    (folder / "_internal" / "licences").rename(folder / "licences")
    if sys.platform == "linux":
        strip_symbols(folder / "_internal")
    compile_kernels(folder / "qtgames-python")
    if sys.platform != "darwin":
        return folder
    compile_kernels(app / "Contents" / "MacOS" / "qtgames-python")
    subprocess.run(["codesign", "--force", "--deep", "--sign", "-", app], check=True)  # Its files have changed.
    return app


def _make_environment(folder):
    venv.create(folder, with_pip=True)
    python = folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--no-compile", f"{HERE.parent}[bundle]"], check=True)
    return python


def freeze(python, target, scratch):
    flags = ["--noconfirm", "--log-level=ERROR", "--distpath", target, "--workpath", scratch / "work"]
    subprocess.run([python, "-m", "PyInstaller", *flags, HERE / "bundle.spec"], cwd=scratch, check=True)


def strip_symbols(modules):
    """The libraries that wheels carry in their `.libs` folders are left as they are, since stripping breaks some."""
    files = [file for name in ("libpython*", "libllvmlite.so", "*.cpython-*.so") for file in modules.rglob(name)]
    subprocess.run(["strip", "--strip-unneeded", *(file for file in files if not file.is_symlink())], check=True)


def compile_kernels(bundled_python):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("QTGAMES_", "NUMBA_"))}
    subprocess.run([bundled_python, "-m", "qtgames.players.ship_kernels"], env=environment, check=True)


if __name__ == "__main__":
    if len(sys.argv) > 2 or any(argument.startswith("-") for argument in sys.argv[1:]):
        sys.exit(__doc__)
    print(f"Built {build(Path(sys.argv[1] if sys.argv[1:] else DIST).resolve())}")
