"""A tile set or map that is being made. It need not be playable, and an edit gives a new one."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from qtgames.engine.game import Content, Json
from qtgames.files.problems import sentence
from qtgames.records.content import check_meant_for, compile_content, kind_of, save_content
from qtgames_designer import part

Item = TypeVar("Item")
Keys = frozenset[int]


class Finding(NamedTuple):
    """A line of the list of problems."""

    text: str
    culprits: Keys = frozenset()
    stops_play: bool = False

    @classmethod
    def obstacle(cls, cause: str, culprits: Iterable[int] = ()) -> "Finding":
        """`cause` is worded as the file's reader words it."""
        return cls(sentence(cause), frozenset(culprits), stops_play=True)


@dataclass(frozen=True, eq=False)
class Draft(ABC, Generic[Item]):
    game: ClassVar[str]

    header: Json
    """The document without its items. It holds the fields that the app does not know, too."""
    items: Mapping[int, Item]
    """Tiles, or areas and pieces, in the file's order. An item keeps its key through edits."""
    repairs: str = ""
    """What had to be changed to read it."""

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        """Without its caches, which the window may be filling while another thread pickles it."""
        return type(self), (self.header, self.items, self.repairs)

    @classmethod
    @abstractmethod
    def read(cls, document: Json) -> Self:
        """Raises BadFile if the document is malformed, but not if it is only unfinished."""

    @classmethod
    @abstractmethod
    def blank(cls) -> Self: ...

    @abstractmethod
    def to_json(self) -> Json: ...

    @abstractmethod
    def findings(self) -> list[Finding]:
        """What stops play comes first."""

    @abstractmethod
    def excess(self) -> str | None:
        """Why its file could not be opened again, if it could not. An edit that leads here is refused."""

    @property
    def name(self) -> str:
        return str(self.header["name"])

    @property
    def is_large(self) -> bool:
        """Whether checking or saving it is work for another process."""
        return False

    def with_header(self, **fields: object) -> Self:
        return replace(self, header=self.header | fields, repairs="")

    def with_items(self, items: Mapping[int, Item]) -> Self:
        return replace(self, items=items, repairs="")

    def changed(self, changes: Mapping[int, Item | None]) -> Self:
        """None removes an item, and a new key adds one at the end."""
        return self.with_items({key: item for key, item in {**self.items, **changes}.items() if item is not None})

    def keyed(self, items: Iterable[Item]) -> dict[int, Item]:
        """The changes that would add these."""
        return dict(enumerate(items, start=max(self.items, default=-1) + 1))

    def pick(self, keys: Collection[int]) -> dict[int, Item]:
        return {key: item for key, item in self.items.items() if key in keys}

    def excerpt(self, keys: Collection[int]) -> Json:
        """Some of its items as a document of their own, for the clipboard."""
        return self.with_items(self.pick(keys)).to_json()

    def compiled(self) -> Content:
        """Raises BadFile if it cannot be played."""
        return compile_content(self.game, self.to_json())

    def save(self, path: Path) -> None:
        """Raises BadFile."""
        save_content(self.game, self.to_json(), path)


AnyDraft = Draft[Any]


def new_header(game: str) -> Json:
    return {"format": kind_of(game).format, "version": 1, "game": game, "name": "Untitled"}


def draft_type(game: str) -> type[AnyDraft]:
    found: type[AnyDraft] = part(game, "draft").DRAFT
    return found


def read_draft(game: str, document: Json) -> AnyDraft:
    """Raises BadFile."""
    return draft_type(game).read(check_meant_for(game, document))
