"""`qtgames perft` counts move sequences, to check the rules."""

import sys
from collections.abc import Iterator
from random import Random

import click

from qtgames import games
from qtgames.cli.arguments import content_option, game_argument, options_option, read_options
from qtgames.engine.game import AnyGame
from qtgames.records.content import load_content


@click.command()
@game_argument
@click.argument("depth", type=click.IntRange(0, 200))
@options_option
@content_option
def command(game: str, depth: int, option_texts: tuple[str, ...], content_source: str | None) -> None:
    """Count the ways that a game of Quads or Quadrants can begin.

    The last line is the number of sequences of DEPTH moves from the start. On a terminal, the count for each first
    move is shown as it is found.
    """
    rules, options = games.rules(game), read_options(game, option_texts)
    content = load_content(game, content_source)
    if rules.about.simultaneous or rules.stack_size(content):
        raise click.UsageError(f"{rules.about.title} has hidden information, so its moves cannot be counted.")
    total = 0 if depth else 1
    if depth:
        for move, count in count_by_first_move(rules, rules.start(rules.deal(options, content, Random())), depth):
            total += count
            if sys.stderr.isatty():
                click.echo(f"{move} {count}", err=True)
    click.echo(total)


def count_by_first_move(game: AnyGame, start: object, depth: int) -> Iterator[tuple[str, int]]:
    count_sequences = games.sequence_counter(game.about.name).count_sequences
    for move in game.legal(game.view(start, None)) or ():
        state = game.step(start, [move]).state
        yield move, 1 if depth == 1 else 0 if state.result else count_sequences(state, depth - 1)
