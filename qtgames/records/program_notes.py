"""Besides its moves, a record keeps notes on its programs' answers: their times, marks and logs."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from qtgames.board.bot_marks import MOST_MARKS, Mark, read_mark
from qtgames.engine.game import Json
from qtgames.files.json_reader import MEGABYTE
from qtgames.files.lenient_input import as_whole, unquoted

NOTES = "program_notes"
_LONGEST_LOG = 4000
_ROOM_A_SEAT = {"marks": 4 * MEGABYTE, "log": MEGABYTE, "times": MEGABYTE}
_LONGEST_ANSWER = 10**9
_NUMBERS = {"frame": as_whole, "seat": as_whole, "seconds": unquoted, "late": as_whole}


class Note(NamedTuple):
    frame: int
    """The program was asked about this frame."""
    seat: int
    seconds: float
    late: int
    """The program used its time so many times over. In a simultaneous game it fell so many turns behind."""
    document: Json

    @classmethod
    def from_json(cls, document: object) -> "Note":
        """Raises ValueError."""
        if isinstance(document, dict):
            document = document | {key: read(document[key]) for key, read in _NUMBERS.items() if key in document}
        match {"late": 0, "log": "", "marks": [], **document} if isinstance(document, dict) else None:
            case {
                "frame": int(frame),
                "seat": 0 | 1 as seat,
                "seconds": int() | float() as seconds,
                "late": int(late),
                "log": str(),
                "marks": list(),
            } if all(0 <= number < _LONGEST_ANSWER for number in (frame, seconds, late)):
                assert isinstance(document, dict)
                return cls(frame, int(seat), seconds, late, document)
        raise ValueError("needs a frame, a seat and seconds")

    def without_secrets(self) -> "Note":
        """Leaves out the log and the marks, which may tell what the program knows or plans."""
        return self._replace(document={key: self.document[key] for key in _NUMBERS if key in self.document})

    @property
    def log(self) -> str:
        return str(self.document.get("log", ""))

    @property
    def marks(self) -> Iterator[Mark]:
        for entry in self.document.get("marks", [])[:MOST_MARKS]:
            with suppress(ValueError):
                yield read_mark(entry)


class Notebook:
    """Each seat has its own room for marks and for logs, so one bot cannot crowd out the other, or burst the file."""

    def __init__(self, notes: Iterable[Note] = ()) -> None:
        self.notes = list(notes)
        """The notes are in the order in which they came."""
        self._used: Counter[tuple[int, str]] | None = None

    def add(
        self,
        frame: int,
        seat: int,
        seconds: float,
        late: int,
        marks: Iterable[Mark] = (),
        log: str = "",
        is_last: bool = False,
    ) -> None:
        """A game's last notes are always kept, since they may say why it was forfeited."""
        document: Json = {"frame": frame, "seat": seat, "seconds": round(seconds, 4)} | ({"late": late} if late else {})
        if not (self._take_room(seat, "times", document) or late or is_last):
            return
        log = log if len(log) <= _LONGEST_LOG else "…" + log[-_LONGEST_LOG:]
        for name, value in (("marks", [mark.to_json() for mark in marks]), ("log", log)):
            if value and (self._take_room(seat, name, value) or is_last):
                document[name] = value
        self.notes.append(Note.from_json(document))

    def forget_from(self, frame: int) -> None:
        self.notes, self._used = [note for note in self.notes if note.frame < frame], None

    def put_back(self, notes: Iterable[Note]) -> None:
        self.notes, self._used = [*self.notes, *notes], None

    def to_json(self) -> list[Json]:
        return [note.document for note in self.notes]

    def _take_room(self, seat: int, name: str, value: object) -> bool:
        if self._used is None:
            self._used = Counter()
            for note in self.notes:
                for part in ("marks", "log"):
                    self._used[note.seat, part] += _size(note.document.get(part, ""))
                self._used[note.seat, "times"] += _size({**note.document, "marks": 0, "log": 0})
        self._used[seat, name] += _size(value)
        return self._used[seat, name] <= _ROOM_A_SEAT[name]


def _size(value: object) -> int:
    return len(json.dumps(value))
