"""The advice says in plain words what a run means for the design."""

from collections.abc import Iterator, Sequence

from qtgames import games
from qtgames.engine.about import About
from qtgames.engine.game import SEATS
from qtgames.files.problems import count, word_list
from qtgames_designer import playtest
from qtgames_designer.lab import confidence
from qtgames_designer.lab.comparison import as_share
from qtgames_designer.lab.run import Run
from qtgames_designer.lab.summary import RunSummary

ENOUGH_GAMES = 20
_WANTED_MARGIN = 0.05


def for_run(run: Run) -> list[str]:
    if not run.outcomes:
        return []
    summary, game_part, lines = run.summary, playtest(run.game), []
    if (played := len(run.outcomes)) < ENOUGH_GAMES:
        lines.append(f"With only {count(played, 'game')}, these are hints. Play at least {ENOUGH_GAMES}.")
    elif (distinct := run.tally.distinct_games) < played / 2:
        lines.append(f"There were only {count(distinct, 'different game')}, so the design may leave little choice.")
    fairness = _fairness(summary, run.about, game_part.BALANCE_ADVICE)
    return [*lines, *fairness, *game_part.advice(run.content, run.details, summary)]


def listed(names: Sequence[str], most: int = 8) -> str:
    shown = [*names[:most], f"{len(names) - most} more"] if len(names) > most + 1 else list(names)
    return word_list(shown)


def _fairness(summary: RunSummary, about: About, remedy: str) -> Iterator[str]:
    if all(ending.winner is None for ending in summary.endings):
        yield "No game was won, so there is no telling whether the seats are even."
        return
    seats, leader = about.seats, max(SEATS, key=summary.decided_wins)
    share = summary.decided_wins(leader)
    lead = f"{seats[leader]} won {as_share(share)} of the decided games"
    if share.low > 0.5:
        standard = games.about(about.name).seats
        remedy = about.reword(remedy.format(leader=standard[leader], other=standard[1 - leader]))
        yield f"{lead}, which is more than chance. {remedy}"
    elif share.value - share.low <= _WANTED_MARGIN:
        yield f"The seats are even, as near as matters: {lead}."
    else:
        needed = confidence.games_for_margin(_WANTED_MARGIN)
        yield f"Neither seat is ahead by more than chance: {lead}. A small edge takes some {needed} games to show."
