"""The person's scorecard for each game is kept with the settings."""

from qtgames.engine.result import FORFEIT, Result
from qtgames.players.scorecard import DRAWN, LOST, WON, Scorecard
from qtgames.players.seating import Seating
from qtgames.ui.common import settings


def recall(game: str) -> Scorecard:
    return Scorecard(tuple(settings.recall_texts(f"{game}/results")))


def count_game(game: str, seating: Seating, result: Result) -> None:
    """A game counts if it was between one person and a level, and the level did not break down."""
    if seating.opponent and result.reason != FORFEIT:
        outcome = DRAWN if result.winner is None else WON if result.winner in seating.people else LOST
        settings.remember(f"{game}/results", recall(game).with_game(seating.opponent, outcome).games)


def in_words(game: str, level: str) -> str:
    tally = recall(game).tally(level)
    return f"Your games against {level}: {tally}." if tally else f"You have not played {level} yet."
