"""A game and its set-up are packed as plain data, to be sent to another process."""

from typing import NamedTuple

from qtgames import games
from qtgames.engine.game import AnyGame, Json, Setup
from qtgames.records.content import compile_content


class PackedGame(NamedTuple):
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
