"""`qtgames match` plays a series of games between two players."""

import json
from dataclasses import replace
from functools import partial
from typing import Any

import click

from qtgames.cli.arguments import content_option, game_argument, is_given
from qtgames.cli.match_runner import MatchFlags, in_words, match_flags, play, print_summary
from qtgames.players.match import can_scatter
from qtgames.players.tally import MatchTally
from qtgames.records.content import load_content


@click.command()
@game_argument
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@content_option
@match_flags(usual_games=2)
def command(game: str, first: str, second: str, content_source: str | None, **given: Any) -> None:
    """Play A against B, with seats alternating.

    A player is a level such as novice, a bot's path that ends in .py, or cmd: and a bot's command line. novice@0.1
    gives a level its own time a move.
    """
    flags = MatchFlags(**given)
    match = flags.match(game, first, second, partial(load_content, game, content_source))
    if can_scatter(game) and not is_given("opening") and all(entrant.command for entrant in match.entrants):
        match = replace(match, scatters=True)  # A level's own randomness varies the games already.
    tally = MatchTally(match)
    failure = play(match, flags, tally.add)
    print_summary(json.dumps(tally.to_json()) if flags.as_json else in_words(tally), failure)
