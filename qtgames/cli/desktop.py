"""`qtgames desktop` adds or removes the Linux menu entry and file types."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import click
import platformdirs

from qtgames.files.folders import resource
from qtgames.files.problems import BadFile
from qtgames.files.saving import make_folder, save_bytes
from qtgames.tasks.installation import own_command, users_environment

_FILES = {
    "applications/qtgames.desktop": ("desktop", "qtgames.desktop"),
    "mime/packages/qtgames.xml": ("desktop", "qtgames.xml"),
    "icons/hicolor/scalable/apps/qtgames.svg": ("icons", "qtgames.svg"),
}
_INDEXERS = {"update-mime-database": "mime", "update-desktop-database": "applications"}


@click.command()
@click.argument("change", type=click.Choice(["add", "remove"], case_sensitive=False))
def command(change: str) -> None:
    """Add or remove the Linux menu entry and file types.

    They are for your own account, and start this copy of qtgames. Your games and settings are never touched.
    """
    if sys.platform in ("win32", "darwin"):
        raise click.ClickException("The menu entry is for Linux desktops only.")
    share = Path(platformdirs.user_data_dir())
    for name, source in _FILES.items():
        if change == "add":
            _add(share / name, resource(*source))
        else:
            _remove(share / name)
    for indexer, folder in _INDEXERS.items():
        with suppress(OSError):  # A desktop that lacks the tool does not use its index.
            subprocess.run([indexer, share / folder], env=users_environment(), capture_output=True, check=False)


def _add(path: Path, source: Path) -> None:
    start = " ".join(map(_quoted, own_command()))
    make_folder(path.parent)
    save_bytes(path, source.read_bytes().replace(b"Exec=qtgames", b"Exec=" + os.fsencode(start)))
    click.echo(f"Wrote {path}")


def _remove(path: Path) -> None:
    try:
        path.unlink()
    except FileNotFoundError:
        click.echo(f"There is no {path}")
    except OSError as error:
        raise BadFile.because(f"cannot be removed: {error.strerror}").in_file(path) from error
    else:
        click.echo(f"Removed {path}")


def _quoted(word: str) -> str:
    """Quotes a word for a desktop entry, which escapes it once as an argument and then again as a string."""
    argument = re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%")
    return '"' + argument.replace("\\", "\\\\").replace("\n", "\\n") + '"'
