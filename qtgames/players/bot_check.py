"""A player can be checked outside any match, on one frame of a record or on the first moves of a new game."""

import time
from collections.abc import Sequence
from contextlib import closing
from random import Random
from typing import NamedTuple

from qtgames import games
from qtgames.engine.game import SEATS
from qtgames.engine.result import FORFEIT
from qtgames.files.problems import CannotStart, duration_text
from qtgames.players.bots.command import Command
from qtgames.players.dispatcher import Dispatcher
from qtgames.players.entrants import BotChoice, Entrant, read_entrant
from qtgames.players.levels import RANDOM
from qtgames.players.player import Answer, Player
from qtgames.records.content import load_content
from qtgames.records.history import History

_STEPS_TRIED = 4


class AskResult(NamedTuple):
    answer: Answer | None
    late: int
    log: str
    cause: str
    """The cause says why the player would forfeit, and is empty if it would not."""


def ask_again(entrant: Entrant, game: History, frame: int, seat: int, seed: int, leads_up: bool = False) -> AskResult:
    """Asks for a move at one frame. Raises CannotStart.

    With `leads_up`, the player is first asked about each earlier frame, though the recorded moves are played.
    """
    player, history = entrant.new_player(), game.branch(0 if leads_up else frame)
    answers: list[Answer] = []
    with closing(Dispatcher(history, [player if each == seat else None for each in SEATS], [seed, seed])) as dispatcher:
        dispatcher.on_answer = answers.append
        while True:
            answers.clear()
            dispatcher.play_out(until=lambda: answers or seat not in history.actors)
            if history.result or history.last.number == frame:
                break
            dispatcher.referee.play_instead(game.moves[history.last.number])
    answer, result = answers[0] if answers else None, history.result
    cause = result.cause if result else ""
    if result and history.last.number < frame:
        answer, cause = None, f"At frame {history.last.number}: {cause or 'It resigned.'}"
    return AskResult(answer, dispatcher.referee.lateness(seat, answer.seconds) if answer else 0, _log_of(player), cause)


class CheckResult(NamedTuple):
    works: bool
    words: str
    log: str = ""


def check_bot(command: Command, names: Sequence[str]) -> list[CheckResult]:
    """Has the bot play a few moves in each seat of each of the named games."""
    results = []
    for game in names:
        try:
            results.append(_try_game(command, game))
        except CannotStart as error:
            return [CheckResult(False, str(error))]
    return results


def _try_game(command: Command, game: str) -> CheckResult:
    rules, title = games.rules(game), games.about(game).title
    slowest = 0.0
    for seat in SEATS:
        history = History(rules, rules.deal({}, load_content(game), Random(seat)))
        bot, began = BotChoice(command).new_player(), time.perf_counter()
        players = [bot if each == seat else read_entrant(RANDOM).new_player() for each in SEATS]
        with closing(Dispatcher(history, players, SEATS)) as dispatcher:
            dispatcher.play_out(until=lambda: not dispatcher.is_starting)
            ready = time.perf_counter() - began
            dispatcher.play_out(until=lambda: len(dispatcher.history.moves) >= _STEPS_TRIED)
        if history.result and history.result.reason == FORFEIT:
            where = f"{title}, as {rules.about.seats[seat]}, at frame {history.last.number}"
            return CheckResult(False, f"{where}: {history.result.cause}", _log_of(bot))
        slowest = max([slowest, *(note.seconds for note in dispatcher.notebook.notes if note.seat == seat)])
    words = f"{title}: it works. It was ready in {duration_text(ready)}, and answered within {duration_text(slowest)}."
    return CheckResult(True, words, _log_of(bot))


def _log_of(player: Player) -> str:
    return player.log.tail() if player.log else ""
