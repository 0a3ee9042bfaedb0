"""An assessment put in words, for the window and the command line."""

from qtgames.players.analysis import Assessment
from qtgames.records.history import History
from qtgames.search import kernel_cache


def chances(history: History, assessment: Assessment) -> str:
    """Like `Red 62%`, for the side that is ahead."""
    leader = int(assessment.value < 0.5)
    name = history.game.about.seats[leader]
    if assessment.seat is None:
        return "Drawn" if assessment.value == 0.5 else f"{name} has won"
    if assessment.proven:
        return "Proven draw" if assessment.value == 0.5 else f"Proven win for {name}"
    return "Even chances" if round(100 * assessment.value) == 50 else f"{name} {_percent(assessment.value_for(leader))}"


def advice(history: History, assessment: Assessment) -> str:
    assert assessment.best is not None and assessment.seat is not None
    return f"Master {history.game.narrate(assessment.best, assessment.seat, history.setup)}."


def mistake(history: History, assessment: Assessment) -> str:
    assert assessment.played is not None and assessment.seat is not None
    game, seat, before = history.game, assessment.seat, assessment.value_for(assessment.seat)
    after = _percent(before - assessment.loss)
    cost = "giving up a proven win" if assessment.proven and before == 1 else f"{_percent(before)} down to {after}"
    return f"{game.about.seats[seat]} {game.narrate(assessment.played, seat, history.setup)}, a mistake ({cost})."


def first_wait(history: History) -> str:
    """To follow words that ask for patience."""
    return "" if kernel_cache.is_complete(history.game.about.name) else " The first time can take a minute."


def _percent(value: float) -> str:
    """Never 0% or 100%, which would sound like a proof."""
    return f"{min(max(value, 0.01), 0.99):.0%}"
