"""BotPlayer lets the referee treat an outside bot like any other player."""

import threading
from collections.abc import Callable
from typing import Any

from qtgames.engine.result import FORFEIT, Result
from qtgames.files.problems import CannotStart
from qtgames.players.bots.command import Command
from qtgames.players.bots.log import Log
from qtgames.players.bots.process import BotProcess, bot_environment
from qtgames.players.bots.protocol import Conversation
from qtgames.players.levels import DEFAULT_SECONDS
from qtgames.players.player import Briefing, DrawAnswer, Listener, NotStarted, Player, Question

READY_SECONDS = 30
_SECONDS_TO_EXIT, _SECONDS_AFTER_A_FORFEIT = 1, 0.1


class BotPlayer(Player):
    is_bot = True

    def __init__(self, command: Command, seconds: float | None, echo: Callable[[str], object] | None = None) -> None:
        """Without `seconds` the bot is off the clock, and may use the terminal. `echo` gets its log as it comes."""
        self._command, self.time_per_move = command, seconds
        self.ready_within = READY_SECONDS if seconds else None
        self.log: Log = Log(echo)
        self._conversation: Conversation | None = None
        self._shutdown: threading.Thread | None = None

    def start(self, briefing: Briefing, listener: Listener) -> None:
        self._seat, self._listener, is_debugged = briefing.seat, listener, not self.time_per_move
        try:
            process = BotProcess(self._command, bot_environment(is_debugged), self.log, keeps_terminal=is_debugged)
        except CannotStart as error:
            listener(NotStarted(str(error)))
        else:
            self._conversation = Conversation(process, self.log, briefing, listener)

    def ask(self, question: Question) -> None:
        if self._conversation:
            self._conversation.ask(question, self.time_per_move or DEFAULT_SECONDS)

    def offer_draw(self, frame: int, view: Any) -> None:
        self._listener(DrawAnswer(frame, accepts=False))

    def explain_silence(self) -> str:
        return self._conversation.explain_silence() if self._conversation else ""

    def conclude(self, result: Result) -> None:
        has_forfeited = result.reason == FORFEIT and result.winner != self._seat
        self._end(result, _SECONDS_AFTER_A_FORFEIT if has_forfeited else _SECONDS_TO_EXIT)

    def close(self) -> None:
        self._end(None, 0)

    def wait(self) -> None:
        if self._shutdown:
            self._shutdown.join()

    def _end(self, result: Result | None, grace: float) -> None:
        if self._conversation:
            conversation, self._conversation = self._conversation, None
            conversation.stop_listening()
            self._shutdown = threading.Thread(target=conversation.end, args=(result, grace), daemon=True)
            self._shutdown.start()
