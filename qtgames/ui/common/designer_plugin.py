"""The one place where the window reaches the designer, which is a layer above it and loads when first wanted."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from qtgames.engine.game import Json

if TYPE_CHECKING:
    from qtgames.ui.shell.window import Window


class Designer(Protocol):
    def show_start_screen(self) -> None: ...

    def edit(self, draft: Any, path: Path | None) -> object:
        """`path` is None for a copy of a shipped one."""

    def import_map(self, path: Path) -> None: ...

    def offer_recovery(self) -> None: ...


def load(window: "Window") -> Designer:
    designer: Designer = import_module("qtgames_designer.routes").Designer(window)
    return designer


def read_draft(game: str, document: Json) -> Any:
    """A tile set or map that need not be playable. Raises BadFile."""
    return import_module("qtgames_designer.draft").read_draft(game, document)
