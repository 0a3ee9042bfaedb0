"""A level that thinks in a process of its own. Only JSON views cross over, so it cannot peek."""

from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from qtgames import games
from qtgames.engine.game import AnyGame, Json, Setup
from qtgames.players.child import Child
from qtgames.players.levels import LevelChoice, LevelPlayer
from qtgames.players.player import Briefing, Failure, Listener, Player, Question
from qtgames.records.content import compile_content


class PackedGame(NamedTuple):
    """A game and its set-up, in a form that can be sent to another process."""

    name: str
    options: dict[str, int]
    document: Json | None
    stack: tuple[int, ...]

    @classmethod
    def of(cls, game: AnyGame, setup: Setup) -> "PackedGame":
        document = dict(setup.content.document) if setup.content else None
        return cls(game.about.name, dict(setup.options), document, setup.stack)

    def unpack(self) -> tuple[AnyGame, Setup]:
        content = compile_content(self.name, self.document) if self.document else None
        return games.rules(self.name), Setup(self.options, content, self.stack)


class WorkerPlayer(Player):
    def __init__(self, choice: LevelChoice) -> None:
        self._choice = choice

    def start(self, briefing: Briefing, listener: Listener) -> None:
        game, setup, seat, seed = briefing
        self._game = game
        self.time_per_move = self._choice.time_per_move(briefing)
        self._child = Child(_serve, listener, lambda: listener(Failure("Its process stopped unexpectedly.")))
        self._child.send((self._choice, PackedGame.of(game, setup), seat, seed))

    def ask(self, question: Question) -> None:
        positions = [self._game.view_to_json(view) for view in (*question.missed, question.view)]
        self._child.send((question.request_id, question.frame, positions))

    def offer_draw(self, frame: int, view: Any) -> None:
        self._child.send((None, frame, [self._game.view_to_json(view)]))

    def close(self) -> None:
        self._child.stop()


def _serve(pipe: Connection) -> None:
    choice, packed, seat, seed = pipe.recv()
    game, setup = packed.unpack()
    player = LevelPlayer(choice)
    player.start(Briefing(game, setup, seat, seed), pipe.send)
    while True:
        request_id, frame, positions = pipe.recv()
        *missed, view = (game.view_from_json(position, setup) for position in positions)
        if request_id is None:
            player.offer_draw(frame, view)
        else:
            player.ask(Question(request_id, frame, view, missed))
