"""Keeps a game as it is played: in a journal while it lasts, and as a record in the library once it is over."""

import shutil
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from qtgames.engine.game import Json
from qtgames.engine.result import Result
from qtgames.files.problems import BadFile, Problem
from qtgames.files.saving import Lock
from qtgames.records import journal
from qtgames.records.history import History, Moves
from qtgames.records.library import PLAYED_AT, Library
from qtgames.records.program_notes import Note, Notebook
from qtgames.records.record import SUFFIX, Record, moves_to_json


class Claimed(NamedTuple):
    path: Path
    lock: Lock


class Resumed(NamedTuple):
    record: Record
    seats: object
    """As the journal has them, unchecked."""
    loss: Problem | None
    """Why the game stops short of the journal's end, if it does."""


def resume(path: Path) -> Resumed:
    """A damaged journal is first copied aside, since play will overwrite it. Raises BadFile."""
    from qtgames.records.record_reader import begin_record  # Late, so that the window starts without pydantic.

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


class GameStore:
    def __init__(self, library: Library, record: Record, seats: Json, resumed: Claimed | None = None) -> None:
        """`seats` says who plays. `resumed` is the journal that the game came from."""
        self._library, self._record, self.seats = library, record, seats
        self._journal = resumed
        self._writer: journal.JournalWriter | None = None
        self._length, self._has_result = 0, False
        self._comments: dict[int, str] = {}
        self._notes: list[Note] = []
        self._filed_game: tuple[list[Moves], Result] | None = None
        self.filed_as: Path | None = None
        """The record of the game as it last ended."""

    @property
    def journal_path(self) -> Path | None:
        return self._journal.path if self._journal else None

    def keep(self) -> None:
        """Call this at the start and after every change. Raises BadFile, and then the next call makes up for it."""
        try:
            if self._writer:
                self._writer.add(self._news())
            elif not self._record.history.result:
                self._begin_journal()
        except BadFile:
            self._stop_writing()
            raise

    def file(self) -> None:
        """Put a finished game in the library, in place of its journal. Raises BadFile.

        A game that is undone and then ends differently is filed again, beside the first ending.
        """
        record, history = self._record, self._record.history
        if history.result is None:
            return
        if self.filed_as is None or self._filed_game != (history.moves, history.result):
            self.filed_as = self._library.new_path(history.game.about.name, SUFFIX)
            self._filed_game = (list(history.moves), history.result)
            record.original = {**record.original, PLAYED_AT: datetime.now().astimezone().isoformat(timespec="seconds")}
        record.save(self.filed_as)
        self._discard_journal()

    def close(self) -> None:
        if not self._record.history.moves and not self._record.history.result:
            with suppress(BadFile):
                self._discard_journal()  # There is nothing to continue.
        self._let_go()

    def _discard_journal(self) -> None:
        self._stop_writing()
        try:
            if self._journal:
                self._library.delete(*self._journal)
        finally:
            self._let_go()

    def _let_go(self) -> None:
        self._stop_writing()
        if self._journal:
            self._journal.lock.release()
        self._journal = None

    def _news(self) -> list[Json]:
        history, comments = self._record.history, self._record.comments
        is_undone = len(history.moves) < self._length or (self._has_result and not history.result)
        entries: list[Json] = [{"undo": len(history.moves)}] if is_undone else []
        entries += [{"move": moves_to_json(history.game.about, moves)} for moves in history.moves[self._length :]]
        edited = sorted({frame for frame, _ in comments.items() ^ self._comments.items()})
        entries += [{"frame": frame, "comment": comments.get(frame, "")} for frame in edited]
        entries += self._news_of_notes()
        if history.result and not self._has_result:
            entries.append({"result": history.result.to_json() | {"cause": history.result.cause}})
        self._length, self._comments, self._has_result = len(history.moves), dict(comments), bool(history.result)
        return entries

    def _news_of_notes(self) -> list[Json]:
        notes, written = self._record.notebook.notes, self._notes
        same = min(len(notes), len(written))
        while same and notes[same - 1] is not written[same - 1]:
            same -= 1
        if same == len(notes) == len(written):
            return []
        written[same:] = notes[same:]
        return [{"from": same, "notes": [note.document for note in notes[same:]]}]

    def _begin_journal(self) -> None:
        record, history = self._record, self._record.history
        if self._journal is None:
            path = self._library.new_path(history.game.about.name, journal.SUFFIX)
            self._journal = Claimed(path, self._library.claim(path))
        heading = {"game": history.game.about.name, "players": record.players, "seats": self.seats}
        start = replace(record, history=History(history.game, history.setup), comments={}, notebook=Notebook())
        self._length, self._comments, self._has_result, self._notes = 0, {}, False, []
        self._writer = journal.JournalWriter(self._journal.path, heading, start.to_json(), self._news())

    def _stop_writing(self) -> None:
        if self._writer:
            self._writer.close()
        self._writer = None
