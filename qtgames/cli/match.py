import json
import sys
from concurrent.futures import BrokenExecutor
from contextlib import closing
from pathlib import Path

import click

from qtgames import games
from qtgames.cli.arguments import content_option, finite, game_argument, json_option, options_option, read_options
from qtgames.engine.jsonwrite import write_json
from qtgames.engine.problems import BadFile, count
from qtgames.players.entrants import read_entrant
from qtgames.players.interrupts import ctrl_c_put_off
from qtgames.players.match import Match, Tally
from qtgames.records.content import load_content
from qtgames.records.record import SUFFIX

_COUNT = click.IntRange(min=1)


@click.command()
@game_argument
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@click.option("--games", "game_count", type=_COUNT, default=2, show_default=True, metavar="N", help="How many games.")
@click.option("--seed", type=int, default=0, show_default=True, metavar="S", help="Each pair of games shares a seed.")
@click.option("--jobs", type=click.IntRange(1, 61), default=1, metavar="N", help="Games to play side by side.")
@click.option("--time", "seconds", type=click.FloatRange(0), callback=finite, metavar="T", help="Seconds a move.")
@click.option("--nodes", type=_COUNT, metavar="N", help="A fixed amount of search, so that a seed repeats its games.")
@click.option("--opening", type=click.IntRange(0), default=0, metavar="N", help="Random moves that start each pair.")
@content_option
@options_option
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Save each game as a record in DIR.")
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    game: str,
    first: str,
    second: str,
    game_count: int,
    seed: int,
    jobs: int,
    seconds: float | None,
    nodes: int | None,
    opening: int,
    content_source: str | None,
    option_texts: tuple[str, ...],
    out: Path | None,
    as_json: bool,
) -> None:
    """Play A against B, with seats alternating.

    A player is a level, such as random or novice. novice@0.1 gives it its own time a move.
    """
    try:
        entrants = (read_entrant(game, first, seconds, nodes), read_entrant(game, second, seconds, nodes))
    except ValueError as error:
        raise click.UsageError(str(error)) from error
    options, content = read_options(game, option_texts), load_content(game, content_source)
    document = dict(content.document) if content else None
    match = Match(game, entrants, game_count, seed, opening, options, document, keeps_records=out is not None)
    tally = Tally(match)
    trouble = _play(match, jobs, tally, out)
    click.echo(json.dumps(tally.to_json()) if as_json else _in_words(tally))
    if trouble:
        click.echo(f"{trouble}\nThe match stopped after {count(tally.games, 'game')} of {game_count:,}.", err=True)
        ctx.exit(1)


def _play(match: Match, jobs: int, tally: Tally, out: Path | None) -> str | None:
    """What cut the match short, if anything did."""
    first_number = _prepare_folder(out, match.game) if out else 0
    bar = click.progressbar(length=match.games, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty())
    try:
        with bar, closing(match.play(jobs)) as outcomes:
            for outcome in outcomes:
                with ctrl_c_put_off():  # So that the records and the summary hold the same games.
                    if out and outcome.record:
                        write_json(out / f"{match.game}-{first_number + outcome.number:04}{SUFFIX}", outcome.record)
                    tally.add(outcome)
                bar.update(1)
    except KeyboardInterrupt:
        return "Interrupted."
    except BrokenExecutor:
        return "A process that was playing games ended unexpectedly."
    except BadFile as error:
        return str(error)
    return None


def _prepare_folder(folder: Path, game: str) -> int:
    """The number for the first record: past those already there, so that none is overwritten."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = [path.stem.removeprefix(f"{game}-") for path in folder.glob(f"{game}-*{SUFFIX}")]
    except OSError as error:
        raise BadFile.because(f"cannot be used as a folder: {error.strerror}").in_file(folder) from error
    return max((int(number) for number in taken if number.isdecimal()), default=0) + 1


def _in_words(tally: Tally) -> str:
    report = tally.to_json()
    about = games.about(report["game"])
    rows = {
        "Wins": [f"{name} {wins}" for name, wins in zip(report["players"], tally.wins, strict=True)],
        "Draws": [str(tally.draws)],
        "By seat": [f"{name} {wins}" for name, wins in zip(about.seats, tally.seat_wins, strict=True)],
        "Endings": [f"{reason} {times}" for reason, times in report["reasons"].items()],
        "Length": [f"{report['mean_length']:.1f} {'turns' if about.simultaneous else 'moves'} on average"],
    }
    heading = f"{about.title}: {count(tally.games, 'game')}, {report['distinct_games']:,} distinct"
    return "\n".join([heading, *(f"  {label:<8} {', '.join(cells)}" for label, cells in rows.items())])
