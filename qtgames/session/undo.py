"""Undo and redo in play. Undo goes back to a person's own turn."""

from collections.abc import Sequence
from typing import NamedTuple

from qtgames.engine.result import Result
from qtgames.players.referee import Referee
from qtgames.records.history import Moves


class _Undone(NamedTuple):
    moves: list[Moves]
    declared: Result | None


class UndoStack:
    def __init__(self, referee: Referee, people: Sequence[int]) -> None:
        self._referee, self._history, self._people = referee, referee.history, set(people)
        self._undone: list[_Undone] = []

    @property
    def can_undo(self) -> bool:
        return self._target() is not None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) and not self._history.result

    def undo(self) -> None:
        if (target := self._target()) is not None:
            self._undone.append(_Undone(self._history.moves[target:], self._declared))
            self._referee.rewind(target)

    def redo(self) -> None:
        if self.can_redo:
            moves, declared = self._undone.pop()
            self._referee.rewind(self._history.last.number)
            for step in moves:
                self._history.append(step)
            if declared:
                self._history.declare(declared)

    def forget(self) -> None:
        """The game has gone another way."""
        self._undone.clear()

    @property
    def _declared(self) -> Result | None:
        result = self._history.result
        return result if result and result.can_be_declared else None

    def _target(self) -> int | None:
        history = self._history
        for frame in range(history.last.number - (self._declared is None), -1, -1):
            if not self._people or self._people & set(history.game.actors(history.frame(frame).state)):
                return frame
        return None
