"""A game with its players and comments, and how it is written to a record file."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from qtgames.engine.about import About
from qtgames.engine.game import IllegalMove, Json
from qtgames.engine.result import Result
from qtgames.files.json_writer import write_json
from qtgames.files.problems import Problem, count, quote
from qtgames.records.history import History, Moves
from qtgames.records.program_notes import NOTES, Notebook

FORMAT = "qtgames.record"
SUFFIX = ".qtgame"
COMMENTS = "frame_comments"
SEEDS = "program_seeds"


@dataclass
class Record:
    history: History
    players: tuple[str, ...] | None = None
    original: Json = field(default_factory=dict)
    """The document that it was read from, if any, whose unknown fields are saved again."""
    warnings: list[Problem] = field(default_factory=list)
    comments: dict[int, str] = field(default_factory=dict)
    """By frame."""
    backlog: deque[Moves] = field(default_factory=deque)
    """Moves that have been read and checked, but whose frames are not worked out yet."""
    stated: Result | None = None
    """The file's result, until the backlog is done and the moves can be held against it."""
    fault: Problem | None = None
    """The file's first illegal move. The record stops before it."""
    notebook: Notebook = field(default_factory=Notebook)
    seeds: Sequence[int] | None = None
    """Those that its bots were given, so that a question can be put to one again."""

    @property
    def length(self) -> int:
        return len(self.history.moves) + len(self.backlog)

    @property
    def names(self) -> tuple[str, ...]:
        return self.players or ("", "")

    @property
    def summary(self) -> str:
        about, result = self.history.game.about, self.history.result
        ending = f"{result.headline(about)} ({result.reason})" if result else "not finished"
        return f"{length_in_words(about, self.length)}, {ending}"

    def copy(self) -> "Record":
        """One that play or comments will not change."""
        history = self.history.branch(-1)
        if self.history.result and not history.result:
            history.declare(self.history.result)
        notebook = Notebook(self.notebook.notes)
        return replace(
            self, history=history, comments=dict(self.comments), backlog=self.backlog.copy(), notebook=notebook
        )

    def work_out(self, most: int | None = None) -> None:
        """Play the backlog, or so many moves of it."""
        history = self.history
        for _ in range(len(self.backlog) if most is None else min(most, len(self.backlog))):
            moves = self.backlog.popleft()
            try:
                history.append(moves)
            except IllegalMove as error:
                self.fault = illegal_move(history.game.about, len(history.moves), moves, error)
                self.backlog.clear()
                break
        if self.stated and not self.backlog:
            stated, self.stated = self.stated, None
            if not self.fault:
                self._apply(stated)

    def to_json(self) -> Json:
        game, setup = self.history.game, self.history.setup
        document: Json = {"format": FORMAT, "version": 1, "game": game.about.name, "rules": game.edition}
        if self.players:
            document["players"] = list(self.players)
        document["result"] = None
        if result := self.history.result or (None if self.fault else self.stated):
            cause = {"cause": result.cause} if result.cause else {}
            document["result"] = (self.original.get("result") or {}) | result.to_json() | cause
        document["options"] = {**(self.original.get("options") or {}), **setup.options}
        document["moves"] = [moves_to_json(game.about, moves) for moves in (*self.history.moves, *self.backlog)]
        if self.comments:
            document[COMMENTS] = {str(frame): text for frame, text in sorted(self.comments.items())}
        if self.seeds:
            document[SEEDS] = list(self.seeds)
        if self.notebook.notes:
            document[NOTES] = self.notebook.to_json()
        if setup.stack:
            document["stack"] = list(setup.stack)
        if setup.content:
            document["content"] = dict(setup.content.document)
        return document | {key: value for key, value in self.original.items() if key not in (*document, COMMENTS)}

    def save(self, path: Path) -> None:
        """Raises BadFile."""
        write_json(path, self.to_json())

    def _apply(self, stated: Result) -> None:
        result = self.history.result
        if result is None and stated.can_be_declared:
            self.history.declare(stated)
        elif result != stated:
            actual = f"end in {quote(result.to_json())}" if result else "do not end the game"
            self.warnings.append(Problem("result", f"says {quote(stated.to_json())}, but the moves {actual}"))


def moves_to_json(about: About, moves: Sequence[str]) -> str | list[str]:
    return list(moves) if about.simultaneous else moves[0]


def step_noun(about: About) -> str:
    return "turn" if about.simultaneous else "move"


def length_in_words(about: About, length: int) -> str:
    return count(length, step_noun(about))


def move_place(about: About, index: int) -> str:
    return f"{step_noun(about)} {index + 1} (moves[{index}])"


def illegal_move(about: About, index: int, moves: Sequence[str], error: IllegalMove) -> Problem:
    return Problem(move_place(about, index), f"{quote(moves_to_json(about, moves))} is illegal: {error}")
