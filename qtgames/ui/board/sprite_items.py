"""These graphics items show a scene's sprites, and glide between their poses."""

import time
from collections import Counter
from collections.abc import Hashable, Iterable

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsRectItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from qtgames.board.sprites import Look, Pose, Sprite
from qtgames.ui.board.raster_cache import Canvas

GLIDE_SECONDS = 0.15
FRAME_MILLISECONDS = 16


def eased(share: float) -> float:
    return 1 - (1 - min(share, 1)) ** 2


class SpriteItem(QGraphicsRectItem):
    def __init__(self, look: Look, pose: Pose) -> None:
        super().__init__(look.bounds)
        self.look = look
        self.goal = self._start = pose
        self._began: float | None = None
        self._set_pose(pose)

    @property
    def is_gliding(self) -> bool:
        return self._began is not None

    def set_look(self, look: Look) -> None:
        if look != self.look:
            self.look = look
            self.setRect(look.bounds)
            self.update()

    def move_to(self, goal: Pose, glide: bool) -> None:
        if goal == self.goal:
            return
        if glide:
            self._start, self._began = self.pose, time.monotonic()
        elif self.is_gliding and goal._replace(scale=self.goal.scale) == self.goal:
            self._start = self._start._replace(scale=goal.scale)  # A zoom need not cut a glide short.
        else:
            self._began = None
            self._set_pose(goal)
        self.goal = goal

    def advance_glide(self, steady_seconds: float | None) -> None:
        if self._began is not None:
            spent = time.monotonic() - self._began
            share = spent / steady_seconds if steady_seconds else eased(spent / GLIDE_SECONDS)
            self._set_pose(self._start.towards(self.goal, share) if share < 1 else self.goal)
            self._began = self._began if share < 1 else None

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        if isinstance(widget, Canvas) and self.look.reusable:
            widget.looks.paint(painter, self.look)
        else:
            self.look.paint(painter)

    def _set_pose(self, pose: Pose) -> None:
        self.pose = pose
        self.setTransform(pose.transform)
        self.setOpacity(pose.opacity)


class Stage(QObject):
    """A stage keeps one item for each sprite. It also holds the Python references that Qt's items need."""

    def __init__(self, scene: QGraphicsScene) -> None:
        super().__init__(scene)
        self.steady_seconds: float | None = None
        """If set, a glide takes this long at an even speed, so that one runs into the next."""
        self._scene = scene
        self._items: dict[Hashable, SpriteItem] = {}
        self._timer = QTimer(self, interval=FRAME_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def is_moving(self) -> bool:
        return self._timer.isActive()

    def arrange(self, sprites: Iterable[Sprite], glide: bool) -> None:
        leaving, self._items = self._items, {}
        unkeyed: Counter[Hashable] = Counter()
        for depth, sprite in enumerate(sprites):
            key = sprite.key
            if key is None:
                unkeyed[sprite.look.function] += 1
                key = (sprite.look.function, unkeyed[sprite.look.function])
            item = self._items[key] = leaving.pop(key) if key in leaving else self._enter(sprite, glide)
            item.set_look(sprite.look)
            item.setZValue(depth)
            item.move_to(sprite.pose, glide and sprite.key is not None)
        for item in leaving.values():
            self._scene.removeItem(item)
        if not self.is_moving and any(item.is_gliding for item in self._items.values()):
            self._timer.start()

    def _enter(self, sprite: Sprite, glide: bool) -> SpriteItem:
        item = SpriteItem(sprite.look, sprite.entrance if glide and sprite.entrance else sprite.pose)
        self._scene.addItem(item)
        return item

    def _tick(self) -> None:
        gliding = [item for item in self._items.values() if item.is_gliding]
        for item in gliding:
            item.advance_glide(self.steady_seconds)
        if not gliding:
            self._timer.stop()
