"""`qtgames [FILE]` puts the window and the designer together, and runs them."""

import os
import sys

import click

from qtgames.cli import COMMANDS
from qtgames.files.problems import BadFile
from qtgames.records.content import locate
from qtgames_designer import plugin

_WITHOUT_A_WINDOW = f"these commands work without one: {', '.join(COMMANDS)} (see qtgames --help)."


@click.command()
@click.argument("arguments", nargs=-1, metavar="[FILE]")
@click.pass_context
def command(ctx: click.Context, arguments: tuple[str, ...] = ()) -> None:
    """Open the window, and FILE in it."""
    if len(arguments) > 1:
        raise click.UsageError(f"{arguments[0]!r} is not a command; there are {', '.join(COMMANDS)}.", ctx.find_root())
    file = arguments[0] if arguments else None
    if file is not None:
        _check_exists(file)
    if not _may_have_display():
        _give_up("there is no display")
    try:
        from qtgames.ui.shell.app import run
    except ImportError as error:
        _give_up(f"Qt could not be loaded ({error})")
    ctx.exit(run(file, plugin, _give_up))


def _check_exists(file: str) -> None:
    try:
        locate(file).stat()
    except OSError as error:
        raise BadFile.because(f"cannot be read: {error.strerror}").in_file(file) from error
    except BadFile as error:
        raise error.in_file(file) from error


def _may_have_display() -> bool:
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, hints))


def _give_up(cause: str) -> None:
    click.echo(f"qtgames cannot open its window because {cause}, but {_WITHOUT_A_WINDOW}", err=True)
    os._exit(1)  # An exception could not get out of Qt's start-up, which would go on to abort.
