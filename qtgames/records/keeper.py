"""Keeps a game as it is played: in a journal while it lasts, and as a record in the library once it is over."""

import shutil
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from qtgames.engine.game import Json
from qtgames.engine.problems import BadFile, Problem
from qtgames.engine.result import Result
from qtgames.records import journal
from qtgames.records.history import History, Moves
from qtgames.records.library import PLAYED_AT, Library
from qtgames.records.record import SUFFIX, Record, moves_to_json

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Claimed(NamedTuple):
    path: Path
    lock: "BaseFileLock"


class Resumed(NamedTuple):
    record: Record
    seats: object
    """As the journal has them, unchecked."""
    loss: Problem | None
    """Why the game stops short of the journal's end, if it does."""


def resume(path: Path) -> Resumed:
    """A damaged journal is first copied aside, since play will overwrite it. Raises BadFile."""
    from qtgames.records.reading import begin_record  # Late, so that the window starts without pydantic.

    heading, document, damage = journal.read_journal(path)
    try:
        record = begin_record(document)
    except BadFile as error:
        raise error.in_file(path) from error
    record.work_out()
    loss, record.fault = record.fault or damage, None
    if loss:
        with suppress(OSError):
            shutil.copyfile(path, path.with_suffix(".damaged"))
    return Resumed(record, heading.get("seats"), loss)


class Keeper:
    def __init__(self, library: Library, record: Record, seats: Json, resumed: Claimed | None = None) -> None:
        """`seats` says who plays. `resumed` is the journal that the game came from."""
        self._library, self._record, self._seats = library, record, seats
        self._journal = resumed
        self._writer: journal.JournalWriter | None = None
        self._length = 0
        self._comments: dict[int, str] = {}
        self._filed_game: tuple[list[Moves], Result] | None = None
        self.filed_as: Path | None = None
        """The record of the game as it last ended."""

    @property
    def journal_path(self) -> Path | None:
        return self._journal.path if self._journal else None

    def keep(self) -> None:
        """Call this after every change. Raises BadFile, and then the next call tries to make up for it."""
        history = self._record.history
        try:
            if history.result:
                self._file(history.result)
            elif self._writer:
                self._writer.add(self._news())
            elif history.moves or self._journal:
                self._begin_journal()
        except BadFile:
            self._stop_writing()
            raise

    def close(self) -> None:
        self._stop_writing()
        if self._journal:
            self._journal.lock.release()
        self._journal = None

    def _news(self) -> list[Json]:
        history, comments = self._record.history, self._record.comments
        entries: list[Json] = [{"undo": len(history.moves)}] if len(history.moves) < self._length else []
        entries += [{"move": moves_to_json(history.game.about, moves)} for moves in history.moves[self._length :]]
        edited = sorted({frame for frame, _ in comments.items() ^ self._comments.items()})
        entries += [{"frame": frame, "comment": comments.get(frame, "")} for frame in edited]
        self._length, self._comments = len(history.moves), dict(comments)
        return entries

    def _begin_journal(self) -> None:
        record, history = self._record, self._record.history
        if self._journal is None:
            path = self._library.new_path(history.game.about.name, journal.SUFFIX)
            self._journal = Claimed(path, self._library.claim(path))
        heading = {"game": history.game.about.name, "players": record.players, "seats": self._seats}
        start = replace(record, history=History(history.game, history.setup), comments={})
        self._length, self._comments = 0, {}
        self._writer = journal.JournalWriter(self._journal.path, heading, start.to_json(), self._news())

    def _file(self, result: Result) -> None:
        """A game that is undone and then ends differently is filed again, beside the first ending."""
        record, history = self._record, self._record.history
        if self._writer:  # Should the record not fit on the disk, the journal still has the ending.
            with suppress(BadFile):
                self._writer.add([*self._news(), {"result": record.to_json()["result"]}])
        if self.filed_as is None or self._filed_game != (history.moves, result):
            self.filed_as = self._library.new_path(history.game.about.name, SUFFIX)
            self._filed_game = (list(history.moves), result)
            record.original = {**record.original, PLAYED_AT: datetime.now().astimezone().isoformat(timespec="seconds")}
        record.save(self.filed_as)
        self._stop_writing()
        if self._journal:
            self._library.delete(*self._journal)
        self.close()

    def _stop_writing(self) -> None:
        if self._writer:
            self._writer.close()
        self._writer = None
