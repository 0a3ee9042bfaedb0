"""A game with its players, and how it is written to a record file."""

from dataclasses import dataclass, field
from pathlib import Path

from qtgames.engine.game import Json
from qtgames.engine.jsonwrite import write_json
from qtgames.engine.problems import Problem, count
from qtgames.records.history import History

FORMAT = "qtgames.record"
SUFFIX = ".qtgame"


@dataclass
class Record:
    history: History
    players: tuple[str, ...] | None = None
    original: Json = field(default_factory=dict)
    """The document that it was read from, if any, whose unknown fields are saved again."""
    warnings: list[Problem] = field(default_factory=list)

    @property
    def summary(self) -> str:
        about, result = self.history.game.about, self.history.result
        length = count(len(self.history.moves), "turn" if about.simultaneous else "move")
        return f"{length}, {f'{result.headline(about)} ({result.reason})' if result else 'not finished'}"

    def to_json(self) -> Json:
        game, setup, result = self.history.game, self.history.setup, self.history.result
        document: Json = {"format": FORMAT, "version": 1, "game": game.about.name, "rules": game.edition}
        if self.players:
            document["players"] = list(self.players)
        document["result"] = None
        if result:
            cause = {"cause": result.cause} if result.cause else {}
            document["result"] = (self.original.get("result") or {}) | result.to_json() | cause
        document["options"] = {**(self.original.get("options") or {}), **setup.options}
        document["moves"] = [list(moves) if game.about.simultaneous else moves[0] for moves in self.history.moves]
        if setup.stack:
            document["stack"] = list(setup.stack)
        if setup.content:
            document["content"] = dict(setup.content.document)
        return document | {key: value for key, value in self.original.items() if key not in document}

    def save(self, path: Path) -> None:
        """Raises BadFile."""
        write_json(path, self.to_json())
