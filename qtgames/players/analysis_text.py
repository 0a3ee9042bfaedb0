"""An assessment is put in words here, for the window and the command line."""

from typing import Protocol

from qtgames.engine.game import AnyGame, Setup
from qtgames.players.analysis import Assessment
from qtgames.search import kernel_cache


class Played(Protocol):
    """The words depend only on the game and its set-up, so a screen needs no history to make them."""

    @property
    def game(self) -> AnyGame: ...

    @property
    def setup(self) -> Setup: ...


def chances(played: Played, assessment: Assessment) -> str:
    """Returns words like `Red 62%`, for the side that is ahead."""
    leader = int(assessment.value < 0.5)
    name = played.game.about.seats[leader]
    if assessment.seat is None:
        return "Drawn" if assessment.value == 0.5 else f"{name} has won"
    if assessment.proven:
        return "Proven draw" if assessment.value == 0.5 else f"Proven win for {name}"
    return "Even chances" if round(100 * assessment.value) == 50 else f"{name} {_percent(assessment.value_for(leader))}"


def advice(played: Played, assessment: Assessment) -> str:
    assert assessment.best is not None and assessment.seat is not None
    return f"Master {played.game.narrate(assessment.best, assessment.seat, played.setup)}."


def mistake(played: Played, assessment: Assessment) -> str:
    assert assessment.played is not None and assessment.seat is not None
    game, seat, before = played.game, assessment.seat, assessment.value_for(assessment.seat)
    after = _percent(before - assessment.loss)
    cost = "giving up a proven win" if assessment.proven and before == 1 else f"{_percent(before)} down to {after}"
    return f"{game.about.seats[seat]} {game.narrate(assessment.played, seat, played.setup)}, a mistake ({cost})."


def first_wait(played: Played) -> str:
    """Returns a sentence to follow one that asks for patience, if the kernels must still be compiled."""
    return "" if kernel_cache.is_complete(played.game.about.name) else " The first time can take a minute."


def _percent(value: float) -> str:
    """This is never 0% or 100%, which would sound like a proof."""
    return f"{min(max(value, 0.01), 0.99):.0%}"
