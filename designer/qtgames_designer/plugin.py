"""The window is given this module as its DesignerPlugin. The designer itself is imported when it is first wanted."""

from typing import TYPE_CHECKING

from qtgames.engine.game import Json

if TYPE_CHECKING:
    from qtgames.ui.common.designer_plugin import Designer, WindowRoutes
    from qtgames.ui.common.stack import ScreenStack


def load(stack: "ScreenStack", routes: "WindowRoutes") -> "Designer":
    from qtgames_designer.routes import DesignerRoutes

    return DesignerRoutes(stack, routes)


def read_draft(game: str, document: Json) -> object:
    from qtgames_designer import draft

    return draft.read_draft(game, document)
