"""`match`, `tournament` and `playtest` share their flags, their progress bar and their summary here."""

import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import Any, NamedTuple

import click

from qtgames import games
from qtgames.cli.arguments import (
    json_option,
    nodes_option,
    options_option,
    read_entrants,
    read_options,
    time_option,
)
from qtgames.cli.executors import Executor, on_a_cluster, on_this_machine
from qtgames.cli.forfeit_report import ForfeitReport
from qtgames.engine.game import Content, document_of
from qtgames.files.json_writer import write_json
from qtgames.files.problems import BadFile, CannotStart, count
from qtgames.files.saving import make_folder
from qtgames.players.match import Match, Outcome
from qtgames.players.tally import MatchTally
from qtgames.records.record import SUFFIX, step_noun
from qtgames.tasks.errors import TaskFailed
from qtgames.tasks.interrupts import ctrl_c_put_off
from qtgames.tasks.pool import JOB_DIED, MOST_JOBS

Function = Callable[..., Any]


class MatchFlags(NamedTuple):
    game_count: int
    seed: int
    jobs: int
    cluster: str | None
    sent: tuple[Path, ...]
    seconds: float | None
    nodes: int | None
    opening: int | None
    option_texts: tuple[str, ...]
    out: Path | None
    as_json: bool

    def match(self, game: str, first: str, second: str, load: Callable[[], Content | None]) -> Match:
        """Checks the flags before it calls `load`, so that a wrong call is reported ahead of a bad file."""
        entrants = read_entrants((first, second), self.seconds, self.nodes)
        options, content = read_options(game, self.option_texts), load()
        document = document_of(content)
        return Match(game, entrants, self.game_count, self.seed, self.opening or 0, options, document, bool(self.out))

    def executor(self, match: Match) -> AbstractContextManager[Executor]:
        if self.cluster is not None:
            return on_a_cluster(match, self.cluster, self.sent)
        if self.sent:
            raise click.UsageError("--send is for a cluster, so give --cluster too.")
        return on_this_machine(match, self.jobs)


def match_flags(usual_games: int, usual_opening: int | None = 0) -> Callable[[Function], Function]:
    """Adds the shared flags to a command, which gets the fields of `MatchFlags` as keywords."""
    flag = click.option
    flags = (
        flag(
            "--games",
            "game_count",
            type=click.IntRange(min=1),
            default=usual_games,
            show_default=True,
            metavar="N",
            help="How many games.",
        ),
        flag("--seed", type=int, default=0, show_default=True, metavar="S", help="Each pair of games shares a seed."),
        flag("--jobs", type=click.IntRange(1, MOST_JOBS), default=1, metavar="N", help="Games to play side by side."),
        flag("--cluster", metavar="ADDRESS", help="Play the games on this Dask scheduler’s workers."),
        flag(
            "--send",
            "sent",
            type=click.Path(path_type=Path),
            multiple=True,
            metavar="PATH",
            help="A file or folder that a .py bot needs on the cluster. Repeatable.",
        ),
        time_option,
        nodes_option,
        flag(
            "--opening",
            type=click.IntRange(0),
            default=usual_opening,
            metavar="N",
            help="Random moves that start each pair of games." + " 4 in Quads and Quadrants." * (usual_opening is None),
        ),
        options_option,
        flag("--out", type=click.Path(path_type=Path), metavar="DIR", help="Save each game as a record in DIR."),
        json_option,
    )

    def decorate(function: Function) -> Function:
        for add in reversed(flags):
            function = add(function)
        return function

    return decorate


def play(match: Match, flags: MatchFlags, take: Callable[[Outcome], object]) -> str | None:
    """Plays the match, and returns the reason if it stopped early."""
    out, forfeits = flags.out, ForfeitReport(match)
    is_shown = sys.stderr.isatty() and not match.is_debugged
    bar = click.progressbar(length=match.games, show_pos=True, file=sys.stderr, hidden=not is_shown)

    def keep(outcome: Outcome) -> None:
        if out and outcome.record:
            write_json(out / f"{match.game}-{first_number + outcome.number:04}{SUFFIX}", outcome.record)
        take(outcome._replace(record=None))
        forfeits.add(outcome)
        bar.update(1)

    with flags.executor(match) as executor:
        first_number = _prepare_folder(out, match.game) if out else 0
        with bar:
            failure = play_games(executor, range(match.total), keep)
    forfeits.show()
    return failure and f"{failure}\nThe match stopped after {count(forfeits.games, 'game')} of {match.games:,}."


def play_games(executor: Executor, numbers: Iterable[int], take: Callable[[Outcome], None]) -> str | None:
    """Passes each game's outcome to `take`, and returns the reason if the games stopped early."""
    try:
        with closing(executor(numbers)) as outcomes:
            for outcome in outcomes:
                with ctrl_c_put_off():  # So that the records and the summary hold the same games.
                    take(outcome)
    except KeyboardInterrupt:
        return "Interrupted."
    except TaskFailed:
        return JOB_DIED
    except (BadFile, CannotStart) as error:
        return str(error)
    return None


def print_summary(summary: str, failure: str | None) -> None:
    click.echo(summary)
    if failure:
        click.echo(failure, err=True)
        click.get_current_context().exit(1)


def in_words(tally: MatchTally) -> str:
    report = tally.to_json()
    about = games.about_for(tally.match.game, tally.match.document)
    rows = {
        "Wins": [f"{name} {wins}" for name, wins in zip(report["players"], tally.wins, strict=True)],
        "Draws": [str(tally.draws)],
        "By seat": [f"{name} {wins}" for name, wins in zip(about.seats, tally.seat_wins, strict=True)],
        "Endings": [f"{reason} {times}" for reason, times in report["reasons"].items()],
        "Length": [f"{report['mean_length']:.1f} {step_noun(about)}s on average"],
    }
    heading = f"{about.title}: {count(tally.games, 'game')}, {tally.distinct_games:,} distinct"
    return "\n".join([heading, *(f"  {label:<8} {', '.join(cells)}" for label, cells in rows.items() if tally.games)])


def _prepare_folder(folder: Path, game: str) -> int:
    """Makes the folder, and returns a number for the first record that is past those already in it."""
    make_folder(folder)
    taken = [path.stem.removeprefix(f"{game}-") for path in folder.glob(f"{game}-*{SUFFIX}")]
    return max((int(number) for number in taken if number.isdecimal()), default=0) + 1
