"""`qtgames inspect` prints the frames of a record as JSON lines."""

import json

import click

from qtgames.cli.check import warn
from qtgames.engine.game import Json
from qtgames.files.problems import BadFile
from qtgames.records.history import Frame, History
from qtgames.records.record_reader import load_record

records_argument = click.argument("records", nargs=-1, required=True, metavar="RECORD...")
frame_option = click.option(
    "--frame", "number", type=int, metavar="N", help="Only the position after N moves; -1 is the last."
)


@click.command()
@records_argument
@frame_option
@click.option("--view", "seat", type=click.IntRange(0, 1), metavar="SEAT", help="Only what this seat may know.")
@click.pass_context
def command(ctx: click.Context, records: tuple[str, ...], number: int | None, seat: int | None) -> None:
    """Print one JSON line for each frame of a game."""
    failed = False
    for file in records:
        try:
            record = load_record(file)
            warn(file, record.warnings)
            for wanted in frame_numbers(record.history, number, file):
                click.echo(json.dumps({"file": file, **_describe(record.history, record.history.frame(wanted), seat)}))
        except BadFile as error:
            click.echo(str(error), err=True)
            failed = True
    ctx.exit(int(failed))


def frame_numbers(history: History, number: int | None, file: str) -> range | list[int]:
    numbers = range(len(history.moves) + 1)
    if number is None:
        return numbers
    if not -len(numbers) <= number < len(numbers):
        raise BadFile.because(f"there is no frame {number}; its frames are 0 to {numbers[-1]}").in_file(file)
    return [numbers[number]]


def _describe(history: History, frame: Frame, seat: int | None) -> Json:
    game = history.game
    view = game.view(frame.state, seat)
    has_mover = not (frame.result or game.about.simultaneous)
    legal = game.legal(view)
    return {
        "frame": frame.number,
        "to_move": game.actors(frame.state)[0] if has_mover else None,
        "legal": legal if has_mover or legal is None else [],
        "result": frame.result.to_json() if frame.result else None,
        "position": game.view_to_json(view),
    }
