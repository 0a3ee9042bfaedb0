"""A scene that describes itself as sprites. The games' boards and the designer's canvases are such scenes."""

from collections.abc import Iterable
from itertools import chain
from typing import ClassVar

from PySide6.QtCore import QRectF, Signal
from PySide6.QtWidgets import QGraphicsScene

from qtgames.board.sprites import Picture, Sprite
from qtgames.board.theme import Theme
from qtgames.ui.board.sprite_items import Stage

_PICTURE_POINTS = 1000


class SpriteScene(QGraphicsScene):
    refreshed = Signal()
    scenery_changed = Signal()
    attention_drawn = Signal(QRectF)
    """This part of the scene should be brought into view."""

    roams: ClassVar[bool] = False
    """It is meant to be panned and zoomed, so the wheel alone does that."""
    closest_zoom: ClassVar[float] = 8
    """The most that a zoom magnifies it as it was first fitted."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.theme = theme
        self.unit = 1.0
        """Scene units to a point on the screen, for what keeps its size in a zoom."""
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
        """The scenery too."""
        self.shown_scenery = list(self.scenery())
        self.scenery_changed.emit()
        self.refresh(glide)

    def picture(self) -> Picture:
        """All that is on the board, at rest. It is for a scene that no view shows."""
        self.set_unit(self.focus().width() / _PICTURE_POINTS)
        return Picture(self.focus(), [*self.shown_scenery, *self.sprites()], self.backdrop())

    # What a subclass fills in.

    def backdrop(self) -> str:
        return self.theme.window

    def extent(self) -> QRectF:
        """All that can be scrolled to."""
        raise NotImplementedError

    def focus(self) -> QRectF:
        """What a fitted view shows."""
        return self.extent()

    def overlay(self) -> Iterable[Sprite]:
        """What lies over the sprites in a view, and is in no picture."""
        return ()

    def scenery(self) -> Iterable[Sprite]:
        """What stands still, lowest first. Only `redraw` asks for it."""
        raise NotImplementedError

    def sprites(self) -> Iterable[Sprite]:
        """What lies over the scenery, lowest first."""
        raise NotImplementedError
