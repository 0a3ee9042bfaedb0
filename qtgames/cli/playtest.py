"""`qtgames playtest` has a level play a tile set or map against itself, and reports what that shows."""

import json
import textwrap
from collections.abc import Iterator
from typing import Any

import click

from qtgames.cli.match_runner import MatchFlags, in_words, match_flags, play, print_summary
from qtgames.files.problems import BadFile
from qtgames.records.content import locate
from qtgames.records.open_file import open_file
from qtgames.records.record import Record
from qtgames_designer.lab import advice, comparison
from qtgames_designer.lab.run import USUAL_GAMES, USUAL_LEVEL, Run
from qtgames_designer.lab.summary import RunSummary, load_summary, save_summary


@click.command()
@click.argument("file")
@click.option("--level", default=USUAL_LEVEL, show_default=True, metavar="L", help="The level that plays both seats.")
@match_flags(USUAL_GAMES)
def command(file: str, level: str, **given: Any) -> None:
    """Have the computer play a tile set or map, and advise on it.

    Unless --json is given, the run is set beside the one before on the same file.
    """
    flags, (game, content) = MatchFlags(**given), open_file(file)
    if isinstance(content, Record):
        raise BadFile.because("is a game, and not a tile set or a map").in_file(file)
    run = Run(flags.match(game, level, level, lambda: content), content)
    trouble = play(run.match, flags, run.add)
    before = load_summary(locate(file), game)
    if run.outcomes:
        save_summary(locate(file), run.summary)
    if flags.as_json:
        print_summary(json.dumps(run.to_json() | {"advice": advice.for_run(run)}), trouble)
    else:
        print_summary("\n".join([in_words(run.tally), *(_report_lines(run, before) if run.outcomes else ())]), trouble)


def _report_lines(run: Run, before: RunSummary | None) -> Iterator[str]:
    summary = run.summary
    rows = comparison.rows(summary, before)
    yield "\nWith 95% margins of error" + (f", beside the run before ({before.title})" if before else "")
    for row in rows:
        line = f"  {row.name:<15}{row.format_value(row.now):<24}"
        yield line + f"before {row.format_value(row.before):<24}{row.verdict}" if row.before else line.rstrip()
    if before:
        yield _paragraph(comparison.in_words(summary, before), "  ")
    yield "\nAdvice"
    yield from (_paragraph(text, "  - ") for text in advice.for_run(run))


def _paragraph(text: str, lead: str) -> str:
    return textwrap.fill(text, 100, initial_indent=lead, subsequent_indent=" " * len(lead))
