"""Analysis in a process of its own, for hints and for the viewer."""

from collections.abc import Callable
from multiprocessing.connection import Connection

from qtgames.players.analysis import Analysis, Assessment
from qtgames.players.child import Child, give_way
from qtgames.players.worker import PackedGame
from qtgames.records.history import History, Moves


class Adviser:
    """Answers come in order and from another thread. None says that the process has died."""

    def __init__(self, history: History, on_answer: Callable[[Assessment | None], None]) -> None:
        self._history = history
        self._sent: list[Moves] = []
        self._child = Child(_serve, on_answer, lambda: on_answer(None))
        self._child.send(PackedGame.of(history.game, history.setup))

    def ask(self, frame: int, seat: int) -> None:
        """About a frame at which the game is not over. `seat` matters only in a simultaneous game."""
        moves = self._history.moves[: frame + 1]
        kept = len(self._sent) if moves[: len(self._sent)] == self._sent else 0
        self._child.send((kept, moves[kept:], frame, seat))
        self._sent = moves

    def close(self) -> None:
        self._child.stop()


def _serve(pipe: Connection) -> None:
    give_way(is_awaited=True)
    history = History(*pipe.recv().unpack())
    analyses: dict[int, Analysis] = {}
    while True:
        kept, moves, frame, seat = pipe.recv()
        if kept < len(history.moves):
            history.truncate(kept)
            analyses.clear()
        for step in moves:
            history.append(step)
        pipe.send(analyses.setdefault(seat, Analysis(history, seat)).assess(frame))
