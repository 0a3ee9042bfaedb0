"""Undo goes back to a person's own turn. Redo brings back all that it took away, comments and notes too."""

from collections.abc import Sequence
from typing import NamedTuple

from qtgames.engine.result import TIMEOUT, Result
from qtgames.players.referee import Referee
from qtgames.records.history import Moves
from qtgames.records.program_notes import Note
from qtgames.records.record import Record


class _Undone(NamedTuple):
    moves: list[Moves]
    declared: Result | None
    comments: dict[int, str]
    private_comments: dict[tuple[int, int], str]
    notes: list[Note]


class UndoStack:
    def __init__(self, record: Record, referee: Referee, people: Sequence[int]) -> None:
        self._record, self._referee, self._history, self._people = record, referee, record.history, set(people)
        self._undone: list[_Undone] = []

    @property
    def can_undo(self) -> bool:
        result = self._history.result
        return self._target(self._people) is not None and not (result and result.reason == TIMEOUT)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) and not self._history.result

    def undo(self) -> None:
        if self.can_undo:
            self._rewind(self._target(self._people))

    def can_take_back(self, seat: int) -> bool:
        return self._own_last_move(seat) is not None

    def take_back(self, seat: int) -> None:
        """Goes back to before the seat's last move, for good."""
        self._rewind(self._own_last_move(seat))
        self.forget()

    def redo(self) -> None:
        if not self.can_redo:
            return
        record, undone = self._record, self._undone.pop()
        self._referee.rewind(self._history.last.number)
        for moves in undone.moves:
            self._history.append(moves)
        if undone.declared:
            self._history.declare(undone.declared)
        record.comments |= undone.comments
        record.private_comments |= undone.private_comments
        # An answer to the frame reached was never played, and its program will be asked again.
        record.notebook.put_back(it for it in undone.notes if it.frame < record.length or self._history.result)

    def forget(self) -> None:
        """Drops what could be redone, since the game has gone another way."""
        self._undone.clear()

    @property
    def _declared(self) -> Result | None:
        result = self._history.result
        return result if result and result.can_be_declared else None

    def _target(self, people: set[int]) -> int | None:
        history = self._history
        for frame in range(history.last.number - (self._declared is None), -1, -1):
            if not people or people & set(history.game.actors(history.frame(frame).state)):
                return frame
        return None

    def _own_last_move(self, seat: int) -> int | None:
        """An order that waits for the other's is the seat's last move too."""
        return self._history.last.number if self._referee.given_move(seat) else self._target({seat})

    def _rewind(self, target: int | None) -> None:
        assert target is not None
        record = self._record
        shared = {frame: record.comments.pop(frame) for frame in list(record.comments) if frame > target}
        private = {key: record.private_comments.pop(key) for key in list(record.private_comments) if key[0] > target}
        notes = [note for note in record.notebook.notes if note.frame >= target]
        self._undone.append(_Undone(self._history.moves[target:], self._declared, shared, private, notes))
        self._referee.rewind(target)
