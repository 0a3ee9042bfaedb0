"""A sprite scene shows whatever sprites it describes. The boards' adapter and the editors' canvases are such scenes."""

from collections.abc import Iterable
from itertools import chain

from PySide6.QtCore import QRectF, Signal
from PySide6.QtWidgets import QGraphicsScene

from qtgames.board.sprites import Sprite
from qtgames.board.theme import Theme
from qtgames.ui.board.sprite_items import Stage


class SpriteScene(QGraphicsScene):
    refreshed = Signal()
    scenery_changed = Signal()
    attention_drawn = Signal(QRectF)
    """This part of the scene should be brought into view."""

    roams: bool = False
    """The scene is meant to be panned and zoomed, so the wheel alone does that."""
    closest_zoom: float = 8
    """A zoom magnifies the fitted scene by no more than this."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.theme = theme
        self.unit = 1.0
        """So many scene units make a point of the screen. What keeps its size in a zoom is scaled by it."""
        self.stage = Stage(self)
        self.shown_scenery: list[Sprite] = []

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.redraw(glide=False)

    def set_unit(self, unit: float) -> None:
        if unit != self.unit:
            self.unit = unit
            self.stage.arrange(chain(self.sprites(), self.overlay()), glide=False)

    def refresh(self, glide: bool = True) -> None:
        self.stage.arrange(chain(self.sprites(), self.overlay()), glide)
        self.refreshed.emit()

    def redraw(self, glide: bool) -> None:
        """Refreshes the scenery as well as the sprites."""
        self.shown_scenery = list(self.scenery())
        self.scenery_changed.emit()
        self.refresh(glide)

    # A subclass describes itself, as a Board does.

    def backdrop(self) -> str:
        return self.theme.window

    def extent(self) -> QRectF:
        raise NotImplementedError

    def focus(self) -> QRectF:
        return self.extent()

    def overlay(self) -> Iterable[Sprite]:
        return ()

    def scenery(self) -> Iterable[Sprite]:
        raise NotImplementedError

    def sprites(self) -> Iterable[Sprite]:
        raise NotImplementedError
