"""The map editor's canvas. It draws the draft, and hands gestures to the tool in map units."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

import numpy as np
import shapely
from PySide6.QtCore import QRectF

from qtgames.board import paint
from qtgames.board.paint import Point
from qtgames.board.scene import Direction
from qtgames.board.sprites import Pose, Sprite
from qtgames.board.theme import CHOSEN, Theme
from qtgames.games.hq.view import art
from qtgames.games.hq.view.terrain_art import on_sheet, sheet_rect
from qtgames_designer.editing.canvas import Drag, EditorScene, Pointer
from qtgames_designer.editing.document import Document
from qtgames_designer.hq import overlay, shapes
from qtgames_designer.hq.draft import MapDraft
from qtgames_designer.hq.features import Changes, Post, Region
from qtgames_designer.hq.map_layers import MapLayers
from qtgames_designer.hq.symmetry import Symmetry
from qtgames_designer.hq.tool_settings import Kit
from qtgames_designer.hq.tools.tool import GRIP, MapDrag, Tool

MOST_DRAWN = 150
"""With more areas than this selected, only the box around them is marked or follows a drag."""
_SYMBOL_SCALE = 0.75


class MapScene(EditorScene[MapDraft]):
    closest_zoom = 300

    def __init__(self, document: Document[MapDraft], theme: Theme) -> None:
        super().__init__(document, theme)
        self.kit, self.layers, self.tool = Kit(), MapLayers(), Tool(self)
        self._lifted: Collection[int] = ()

    @property
    def aim(self) -> Pointer | None:
        """The pointer, in map units."""
        return self.pointer and _on_map(self.pointer)

    @property
    def is_busy(self) -> bool:
        return super().is_busy or self.tool.is_busy

    @property
    def symbol_unit(self) -> float:
        return _SYMBOL_SCALE * self.unit

    # What the tools ask of it.

    def commit(self, text: str, changes: Changes, selects: bool = False, run: object = None) -> bool:
        """One step of undo, with the twins that symmetry asks for."""
        completed = self.draft.changed(self.kit.symmetry.completed(changes, self.draft))
        return self.document.apply(text, completed, changes if selects else None, run)

    def under(self, point: Point) -> list[int]:
        """The pieces and then the areas at a point, topmost first."""
        spot, reach = shapely.Point(point), (art.RADIUS + 2) * self.symbol_unit
        near = self.draft.near(shapes.around(point, reach))
        posts = {key: math.dist(it.at, point) for key, it in near.items() if isinstance(it, Post)}
        regions = [key for key, it in near.items() if key not in posts and it.shape.dwithin(spot, 3 * self.unit)]
        return [*sorted((key for key in posts if posts[key] <= reach), key=posts.__getitem__), *reversed(regions)]

    def snapped(self, pointer: Pointer, ignored: Collection[int] = ()) -> Point:
        """Ctrl turns snapping off. A free point has no more decimals than the zoom can tell apart."""
        kit, point = self.kit, pointer.at
        if pointer.is_typed:
            return point
        if kit.snaps_to_vertices and not pointer.control and (vertex := self._vertex_near(point, ignored)):
            return vertex
        step = kit.spacing if kit.snaps_to_grid and not pointer.control else 10 ** math.floor(math.log10(self.unit))
        x, y = shapes.rounded((np.array(point) / step).round() * step).tolist()
        return x, y

    def previews(self, changes: Changes) -> Iterator[Sprite]:
        """How changes that are not yet made would look."""
        for item in self.kit.symmetry.completed(changes, self.draft).values():
            if isinstance(item, Region):
                yield self.layers.lifted(item, self.unit)
            elif item:
                yield from overlay.piece(item, None, self.symbol_unit, opacity=0.8)

    # How it looks.

    def lay_out(self) -> None:
        legend, kit = self.draft.legend, self.kit
        for field, names in (("terrain", legend.terrains), ("road_terrain", legend.terrains), ("kind", legend.kinds)):
            if getattr(kit, field) not in names:  # It has been renamed, removed or undone.
                setattr(kit, field, getattr(Kit, field))
        self._extent = paint.grown(sheet_rect(legend.size), max(legend.size) / 4)
        if self.draft.items:
            self._extent = self._extent.united(paint.grown(overlay.rect_of(self.draft.bounds_of(self.draft.items)), 1))
        self.tool.follow_edit()

    def extent(self) -> QRectF:
        return self._extent

    def focus(self) -> QRectF:
        size = self.draft.legend.size
        return paint.grown(sheet_rect(size), max(size) / 100).adjusted(0, 0, 0, size[1] / 14)  # For the zoom buttons.

    def refresh(self, glide: bool = True) -> None:
        """Areas that a drag is changing leave the scenery, so that they can move without redrawing it."""
        changed = self.drag.changes if isinstance(self.drag, MapDrag) else {}
        lifted = {*changed, *self.kit.symmetry.twins_of(changed, self.draft).values()} & self.draft.items.keys()
        if lifted == set(self._lifted):
            super().refresh(glide)
        else:
            self._lifted = lifted
            self.redraw(glide)

    def scenery(self) -> Iterator[Sprite]:
        kit, size = self.kit, self.draft.legend.size
        self.layers.dress(self.draft, self.theme)
        yield self.layers.ground
        yield from self.layers.areas(self.draft, self._lifted)
        if kit.tracing:
            yield Sprite(overlay.tracing(kit.tracing, size), Pose(opacity=kit.tracing_opacity))
        if kit.snaps_to_grid:
            yield Sprite(overlay.grid(size, kit.spacing))
        yield self.layers.mount
        if kit.symmetry is not Symmetry.NONE:
            yield Sprite(overlay.axes(size, *kit.symmetry.value))

    def sprites(self) -> Iterator[Sprite]:
        draft, marked = self.draft, self.document.selection.difference(self._lifted)
        regions = [draft.regions[key] for key in marked if key in draft.regions]
        for region in regions if len(regions) <= MOST_DRAWN else ():
            yield Sprite(overlay.shape(self.layers.outline(region), "", overlay.BLUE, self.unit))
        numbers: Counter[int] = Counter()
        for key, post in draft.posts.items():
            numbers[post.seat] += 1
            if key in marked:
                yield Sprite(art.halo(CHOSEN), Pose(*on_sheet(post.at), scale=self.symbol_unit))
            if key not in self._lifted:
                yield from overlay.piece(post, numbers[post.seat], self.symbol_unit)
        if isinstance(self.drag, MapDrag):
            yield from self.previews(self.drag.changes)
        yield from self.tool.sprites()
        yield from self.drag.sprites() if self.drag else ()

    def hint(self) -> str:
        return self.tool.hint()

    # Gestures.

    def forget(self) -> None:
        self.tool.forget()

    def press(self, pointer: Pointer) -> Drag | None:
        return self.tool.press(_on_map(pointer))

    def hover(self) -> None:
        self.cursor = self.tool.cursor()
        self.tool.hover()

    def double_click(self, pointer: Pointer) -> bool:
        return self.tool.double_click(_on_map(pointer))

    def right_click(self, pointer: Pointer) -> bool:
        return self.tool.right_click(_on_map(pointer))

    def press_arrow(self, direction: Direction, shift: bool) -> None:
        step = (self.kit.spacing if self.kit.snaps_to_grid else 1) * (10 if shift else 1)
        self.tool.nudge(direction[0] * step, -direction[1] * step)

    def press_enter(self) -> None:
        self.tool.complete()

    def press_backspace(self) -> bool:
        return self.tool.step_back()

    def click_exactly(self, point: Point) -> None:
        """What typed coordinates do."""
        self.drag, self.pointer = None, Pointer(on_sheet(point), is_typed=True)
        if drag := self.press(self.pointer):
            drag.click()
        self.hover()
        self.attention_drawn.emit(overlay.rect_of(shapes.around(point, self.unit)))
        self.update_now()

    def _vertex_near(self, point: Point, ignored: Collection[int]) -> Point | None:
        near = self.draft.regions_near(shapes.around(point, GRIP * self.unit))
        others: Iterable[Region] = (region for key, region in near.items() if key not in ignored)
        width, height = self.draft.legend.size
        corners = [(0, 0), (width, 0), (0, height), (width, height)]
        points = np.concatenate([corners, shapely.get_coordinates([region.shape for region in others])])
        distances = np.hypot(*(points - point).T)
        x, y = points[distances.argmin()].tolist()
        return (x, y) if distances.min() <= GRIP * self.unit else None


def _on_map(pointer: Pointer) -> Pointer:
    return pointer._replace(at=on_sheet(pointer.at))
