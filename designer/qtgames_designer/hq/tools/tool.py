"""What a tool is, and what its drags share. Pointers here are in map units."""

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, ClassVar

from PySide6.QtCore import QObject, Qt, Signal

from qtgames.board.paint import Point
from qtgames.board.sprites import Look, Sprite
from qtgames.games.hq.view.terrain_art import on_sheet
from qtgames_designer.editing.canvas import Band, Drag, Pointer
from qtgames_designer.hq import edits, overlay, shapes
from qtgames_designer.hq.features import Changes
from qtgames_designer.hq.shapes import Bounds

if TYPE_CHECKING:
    from qtgames_designer.hq.scene import MapScene

GRIP = 8
"""How near, in points of the screen, the pointer must be to take hold of something."""
ANGLE_STEP = 15


class MapDrag(Drag):
    """It works out `changes` as it goes. The scene shows them, and they are made when it ends."""

    def __init__(self, scene: "MapScene", text: str) -> None:
        self.scene, self.text = scene, text
        self.changes: Changes = {}

    def move(self, pointer: Pointer) -> None:
        self.follow(pointer._replace(at=on_sheet(pointer.at)))

    def follow(self, pointer: Pointer) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        self.scene.commit(self.text, self.changes)


class Tool(QObject):
    vertices_wanted = Signal()

    name: ClassVar[str]
    key: ClassVar[str]
    icon: ClassVar[Callable[[str], Look]]
    settings: ClassVar[tuple[str, ...]] = ()
    """The fields of the kit that it uses."""

    def __init__(self, scene: "MapScene") -> None:
        super().__init__(scene)
        self.scene, self.document = scene, scene.document

    @property
    def is_busy(self) -> bool:
        """Whether something is half done between clicks."""
        return False

    @property
    def has_loose_work(self) -> bool:
        """Whether `complete` would add something."""
        return False

    def hint(self) -> str:
        return ""

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor

    def sprites(self) -> Iterable[Sprite]:
        return ()

    def press(self, pointer: Pointer) -> Drag | None:
        return None

    def hover(self) -> None: ...

    def double_click(self, pointer: Pointer) -> bool:
        return False

    def right_click(self, pointer: Pointer) -> bool:
        """It ends what is half done, or else selects what is there for a menu."""
        if self.is_busy:
            self.complete()
            self.forget()
            return True
        under = self.scene.under(pointer.at)
        if under and self.document.selection.isdisjoint(under):
            self.document.select(under[:1])
        return False

    def complete(self) -> None:
        """Enter was pressed."""

    def step_back(self) -> bool:
        """Take back the last click of what is half done. Whether there was one."""
        was_busy = self.is_busy
        self.forget()
        return was_busy

    def forget(self) -> None: ...

    def follow_edit(self) -> None: ...

    def nudge(self, across: float, up: float) -> None:
        changes = edits.moved(self.scene.draft, self.document.selection, shapes.shift(across, up))
        self.scene.commit("move", changes, run=("nudge", self.document.selection))

    def band(self, pointer: Pointer, on_end: Callable[[Bounds], object], on_click: Callable[[], object]) -> Band:
        return Band(self.scene, on_sheet(pointer.at), lambda rect: on_end(overlay.bounds_of(rect)), on_click)


class Plotter(Tool):
    """It gathers points, by clicks or by a drag."""

    def __init__(self, scene: "MapScene") -> None:
        super().__init__(scene)
        self.points: list[Point] = []

    @property
    def is_busy(self) -> bool:
        return bool(self.points)

    def outlook(self) -> list[Point]:
        """The points, with the one that a click would add."""
        raise NotImplementedError


class Span(Drag):
    """From a tool's first point to its last. If it is only a click, the tool goes on by clicks."""

    def __init__(self, tool: Plotter) -> None:
        self._tool = tool

    def finish(self) -> None:
        self._tool.points = self._tool.outlook()
        self._tool.complete()


def at_round_angle(origin: Point, point: Point) -> Point:
    """As far from the origin, in the nearest direction that is a multiple of the step."""
    step = math.radians(ANGLE_STEP)
    angle = round(math.atan2(point[1] - origin[1], point[0] - origin[0]) / step) * step
    length = math.dist(origin, point)
    return shapes.mapped_point((length * math.cos(angle), length * math.sin(angle)), shapes.shift(*origin))
