"""A level can think in a process of its own. Only JSON views cross over, so it cannot peek."""

from functools import partial
from queue import SimpleQueue
from typing import Any

from qtgames.engine.game import Json
from qtgames.players.levels import LevelChoice, LevelPlayer
from qtgames.players.packed_game import PackedGame
from qtgames.players.player import Briefing, Failure, Listener, Player, Question, Ready, Reply
from qtgames.tasks.worker import Worker


class LevelInWorker:
    def __init__(self, choice: LevelChoice, packed: PackedGame, seat: int, seed: int) -> None:
        self._game, self._setup = packed.unpack()
        self._replies: SimpleQueue[Reply] = SimpleQueue()
        self._player = LevelPlayer(choice)
        self._player.start(Briefing(self._game, self._setup, seat, seed), self._replies.put)
        self._replies.get()

    def ask(self, request_id: int, frame: int, positions: list[Json]) -> Reply:
        *missed, view = (self._game.view_from_json(position, self._setup) for position in positions)
        self._player.ask(Question(request_id, frame, view, missed))
        return self._replies.get()

    def offer_draw(self, frame: int, position: Json) -> Reply:
        self._player.offer_draw(frame, self._game.view_from_json(position, self._setup))
        return self._replies.get()


class WorkerPlayer(Player):
    def __init__(self, choice: LevelChoice) -> None:
        self._choice = choice

    def start(self, briefing: Briefing, listener: Listener) -> None:
        game, setup, seat, seed = briefing
        self._game, self._listener = game, listener
        self.time_per_move = self._choice.time_per_move(briefing)
        self._worker = Worker[LevelInWorker](lambda error: listener(Failure("Its process stopped unexpectedly.")))
        make_level = partial(LevelInWorker, self._choice, PackedGame.of(game, setup), seat, seed)
        self._worker.keep(make_level, lambda _: listener(Ready()))

    def ask(self, question: Question) -> None:
        positions = [self._game.view_to_json(view) for view in (*question.missed, question.view)]
        ask = partial(LevelInWorker.ask, request_id=question.request_id, frame=question.frame, positions=positions)
        self._worker.call(ask, self._listener)

    def offer_draw(self, frame: int, view: Any) -> None:
        offer = partial(LevelInWorker.offer_draw, frame=frame, position=self._game.view_to_json(view))
        self._worker.call(offer, self._listener)

    def close(self) -> None:
        self._worker.stop()
