"""This script builds a folder that runs with no Python on the machine: python packaging/build_bundle.py [DIR]

The bundle is DIR/qtgames, and DIR is `dist` by default. It is for the system that it is built on.
"""

import compileall
import py_compile
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent


def build(target):
    with tempfile.TemporaryDirectory() as scratch:  # A fresh environment keeps developers' tools out.
        venv.create(Path(scratch, "venv"), with_pip=True)
        python = Path(scratch, "venv", "Scripts" if sys.platform == "win32" else "bin", "python")
        subprocess.run([python, "-m", "pip", "install", "--quiet", f"{HERE.parent}[bundle]"], check=True)
        flags = ["--noconfirm", "--log-level=ERROR", "--distpath", target, "--workpath", Path(scratch, "work")]
        subprocess.run([python, "-m", "PyInstaller", *flags, HERE / "bundle.spec"], cwd=scratch, check=True)
    for package in target.glob("qtgames/_internal/qtgames*"):  # A read-only copy could not do this for itself.
        compileall.compile_dir(package, quiet=1, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
    print(f"Built {target / 'qtgames'}")


if __name__ == "__main__":
    if len(sys.argv) > 2 or any(argument.startswith("-") for argument in sys.argv[1:]):
        sys.exit(__doc__)
    build(Path(sys.argv[1] if sys.argv[1:] else HERE.parent / "dist").resolve())
