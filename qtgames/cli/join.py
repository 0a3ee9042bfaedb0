"""`qtgames join` seats a level or a bot at a table on a server."""

import json
from functools import partial
from pathlib import Path

import click

from qtgames.cli.arguments import json_option, nodes_option, read_entrants, time_option
from qtgames.engine.result import Result
from qtgames.players.level_worker import WorkerPlayer
from qtgames.players.levels import LevelChoice
from qtgames.web.links import Link


@click.command()
@click.argument("text", metavar="LINK")
@click.option("--player", required=True, metavar="PLAYER", help="A level, a .py bot, or cmd: and a command line.")
@click.option("--name", metavar="NAME", help="What the other side sees it called.")
@time_option
@nodes_option
@json_option
def command(text: str, player: str, name: str | None, seconds: float | None, nodes: int | None, as_json: bool) -> None:
    """Take the seat that LINK invites to, with a player that runs on this machine.

    If the command is interrupted, running it again goes on with the game.
    """
    from qtgames.web.client import wait_for  # Late, so that --help is quick.
    from qtgames.web.remote_player import RemotePlayer

    try:
        link = Link.parse(text)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="LINK") from error
    if link.invite is None:
        raise click.BadParameter("this link is for watching; an invitation ends in #invite=CODE", param_hint="LINK")
    (entrant,) = read_entrants([player], seconds, nodes)
    if entrant.command:
        entrant.command.check()
    # A bot's path or command line may be private, so the other side is told less.
    usual = Path(script).stem if entrant.command and (script := entrant.command.script) else "A bot"
    choice = entrant.choice
    seated = WorkerPlayer(choice) if isinstance(choice, LevelChoice) else entrant.new_player()
    name = name or (choice.name.capitalize() if isinstance(choice, LevelChoice) else usual)
    remote = RemotePlayer(link, seated, name, partial(click.echo, err=True))
    info, position = wait_for(link.server, remote.play())
    result = Result(**position["result"])
    if as_json:
        click.echo(json.dumps({key: position[key] for key in ("game", "seat", "frame", "result")}))
    else:
        click.echo(f"{result.headline(info.about)}. {result.explanation(info.about)}")
    if remote.fault:
        raise click.ClickException(f"The player broke down, and so resigned. {remote.fault}")
