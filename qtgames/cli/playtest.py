"""`qtgames playtest` has a level play a design against itself, and reports what that shows."""

import json
import textwrap
from collections.abc import Iterator
from typing import Any

import click

from qtgames.cli.match_runner import MatchFlags, match_flags, play, print_summary
from qtgames.files.problems import BadFile, count
from qtgames.files.user_text import escaped
from qtgames.records.content import locate
from qtgames.records.open_file import open_file
from qtgames.records.record import Record
from qtgames_designer.lab import advice, comparison
from qtgames_designer.lab.run import USUAL_GAMES, USUAL_LEVEL, Run
from qtgames_designer.lab.summary import RunSummary, load_summary, save_summary
from qtgames_designer.lab.table import Table

_END_ROWS = 5


@click.command()
@click.argument("file")
@click.option("--level", default=USUAL_LEVEL, show_default=True, metavar="L", help="The level that plays both seats.")
@match_flags(USUAL_GAMES)
def command(file: str, level: str, **given: Any) -> None:
    """Have the computer play a tile set, map or set-up, and advise on it.

    Unless --json is given, the run is set beside the one before on the same file.
    """
    flags, (game, content) = MatchFlags(**given), open_file(file)
    if isinstance(content, Record):
        raise BadFile.because("is a game, and not a tile set, a map or a set-up").in_file(file)
    run = Run(flags.match(game, level, level, lambda: content), content)
    trouble = play(run.match, flags, run.add)
    before = load_summary(locate(file), game)
    if run.outcomes:
        save_summary(locate(file), run.summary)
    if flags.as_json:
        print_summary(json.dumps(run.to_json() | {"advice": advice.for_run(run)}), trouble)
    else:
        print_summary("\n".join([_heading(run), *(_report_lines(run, before) if run.outcomes else ())]), trouble)


def _heading(run: Run) -> str:
    """Wins are told by seat, since both seats have the same player."""
    tally, level = run.tally, run.match.entrants[0].name
    wins = ", ".join(f"{side} {wins}" for side, wins in zip(run.about.seats, tally.seat_wins, strict=True))
    played = f"{run.about.title}: {count(tally.games, 'game')} at {level}, {tally.distinct_games:,} distinct"
    return f"{played}\n  Wins     {wins}\n  Draws    {tally.draws}"


def _report_lines(run: Run, before: RunSummary | None) -> Iterator[str]:
    summary = run.summary
    rows = comparison.rows(run.about, summary, before)
    yield "\nWith 95% margins of error" + (f", beside the run before ({before.title})" if before else "")
    for row in rows:
        line = f"  {row.name:<14} {row.format_value(row.now):<24}"
        yield line + f"before {row.format_value(row.before):<24}{row.verdict}" if row.before else line.rstrip()
    if before:
        yield _paragraph(comparison.in_words(run.about, summary, before), "  ")
    for table in run.tables:
        yield from _table_lines(table)
    yield "\nAdvice"
    yield from (_paragraph(text, "  - ") for text in advice.for_run(run))


def _table_lines(table: Table) -> Iterator[str]:
    """A ranked table is cut down to its two ends, and --json has all of it."""
    rows = [[escaped(cell.text) for cell in row] for row in table.rows]
    if table.is_ranked and (left_out := len(rows) - 2 * _END_ROWS) > 1:
        rows[_END_ROWS:-_END_ROWS] = [[f"({left_out} more)", *[""] * (len(table.headings) - 1)]]
    widths = [max(map(len, column)) for column in zip(table.headings, *rows, strict=True)]
    yield f"\n{table.title}"
    for row in (table.headings, *rows):
        yield "  " + "   ".join(text.ljust(width) for text, width in zip(row, widths, strict=True)).rstrip()
    yield _paragraph(table.note, "  ")


def _paragraph(text: str, lead: str) -> str:
    return textwrap.fill(text, 100, initial_indent=lead, subsequent_indent=" " * len(lead))
