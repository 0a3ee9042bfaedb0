"""These tools draw areas, or cut holes in them."""

import math
from collections.abc import Iterator
from typing import ClassVar

from qtgames.board import paint
from qtgames.board.paint import Point
from qtgames.board.sprites import Sprite
from qtgames.board.theme import CHOSEN, FORBIDDEN
from qtgames.games.hq.view.terrain_art import flip_y
from qtgames_designer.editing import icons
from qtgames_designer.editing.canvas import Drag, Pointer
from qtgames_designer.hq import curves, edits, overlay, shapes, sketches
from qtgames_designer.hq.canvas import GRAB_DISTANCE
from qtgames_designer.hq.features import Changes, Region
from qtgames_designer.hq.sketches import Boundary, CentreLine, Sketch
from qtgames_designer.hq.tools.tool import PointTool, SpanDrag, Tool, at_round_angle


class DrawingTool(PointTool):
    """A drawing tool collects points, and its `sketch_of` makes a sketch of them."""

    setting_names: ClassVar[tuple[str, ...]] = ("terrain", "cuts")

    @property
    def terrain(self) -> str:
        return self.scene.settings.terrain

    def sketch_of(self, points: list[Point]) -> Sketch | None:
        raise NotImplementedError

    def region_of(self, points: list[Point]) -> Region | None:
        sketch = self.sketch_of(points) if points else None
        return Region.drawn(self.terrain, sketch) if sketch else None

    def next_point(self, pointer: Pointer) -> Point:
        return self.scene.snapped(pointer)

    def preview_points(self) -> list[Point]:
        return [*self.points, *([self.next_point(self.scene.map_pointer)] if self.scene.map_pointer else [])]

    def sprites(self) -> Iterator[Sprite]:
        scene, points = self.scene, self.preview_points()
        if region := self.region_of(points):
            if scene.settings.cuts:
                yield Sprite(
                    overlay.shape(overlay.outline_of(region.shape), paint.faded(FORBIDDEN, 0.25), FORBIDDEN, scene.unit)
                )
            else:
                yield from scene.previews(self._added(region))

    def drop_unfinished(self) -> None:
        self.points = []

    def step_back(self) -> bool:
        was_busy, self.points = self.is_busy, self.points[:-1]
        return was_busy

    def complete(self) -> None:
        scene, points, self.points = self.scene, self.points, []
        region = self.region_of(points)
        try:
            if region and scene.settings.cuts:
                scene.commit("cut", edits.cut(scene.draft, self.document.selection, region.shape))
            elif region:
                scene.commit(f"draw {self.terrain}", self._added(region), selects=True)
            elif points:
                raise ValueError("that outline encloses nothing")
        except ValueError as error:
            self.document.refuse(error)

    def _added(self, region: Region) -> Changes:
        return {**self.scene.draft.keyed([region])}


class Polygon(DrawingTool):
    name, key, icon = "Polygon", "P", icons.polygon
    setting_names: ClassVar[tuple[str, ...]] = ("terrain", "curves", "cuts")
    _FEWEST_POINTS, _WHAT = 3, "an outline"

    @property
    def has_unfinished_shape(self) -> bool:
        has_enough_points = len(self.points) >= self._FEWEST_POINTS
        return has_enough_points and not self.scene.settings.cuts and bool(self.region_of(self.points))

    def hint(self) -> str:
        if self.points:
            return (
                "Enter, a double click or a right click finishes. Backspace takes a point back, and Shift keeps to 15°."
            )
        return f"Click point after point to draw {self._WHAT}. Edit vertices changes it afterwards."

    def sketch_of(self, points: list[Point]) -> Sketch | None:
        return Boundary.through(curves.path_of(points, self.scene.settings.curves))

    def next_point(self, pointer: Pointer) -> Point:
        if self._closes(pointer):
            return self.points[0]
        return (
            at_round_angle(self.points[-1], pointer.at)
            if pointer.shift and self.points
            else super().next_point(pointer)
        )

    def sprites(self) -> Iterator[Sprite]:
        yield from super().sprites()
        points, unit = self.preview_points(), self.scene.unit
        if len(points) > 1 and not (self.scene.settings.curves and len(points) > 2):
            yield overlay.line(points, overlay.BLUE, unit)
        yield overlay.handles(points, unit, side=7)
        if self.scene.map_pointer and self._closes(self.scene.map_pointer):
            yield overlay.handles(points[:1], unit, CHOSEN, 12)

    def press(self, pointer: Pointer) -> Drag | None:
        closes, point = self._closes(pointer), self.next_point(pointer)
        if point not in self.points[-1:]:
            self.points.append(point)
        if closes:
            self.complete()
        return None

    def double_click(self, pointer: Pointer) -> bool:
        """Finishes the outline. The first of the two clicks has already added the last point."""
        if len(self.points) >= self._FEWEST_POINTS:
            self.complete()
        return True

    def _closes(self, pointer: Pointer) -> bool:
        reach = 0 if pointer.is_typed else GRAB_DISTANCE * self.scene.unit
        return len(self.points) > 2 and math.dist(pointer.at, self.points[0]) <= reach


class Road(Polygon):
    name, key, icon = "Road", "L", icons.road
    setting_names = ("road_terrain", "road_width", "curves", "cuts")
    _FEWEST_POINTS, _WHAT = 2, "a road, or a river if its terrain is water"

    @property
    def terrain(self) -> str:
        return self.scene.settings.road_terrain

    def sketch_of(self, points: list[Point]) -> Sketch | None:
        settings = self.scene.settings
        return CentreLine.through(curves.path_of(points, settings.curves), settings.road_width)


class Rectangle(DrawingTool):
    name, key, icon = "Rectangle", "R", icons.rectangle

    def hint(self) -> str:
        return "Drag from corner to corner, or click both. Shift makes it as wide as it is high."

    def sketch_of(self, points: list[Point]) -> Sketch | None:
        west, south, east, north = shapes.bounds_of(points[0], points[-1])
        return Boundary.through(curves.path_of([(west, south), (east, south), (east, north), (west, north)]))

    def next_point(self, pointer: Pointer) -> Point:
        point = super().next_point(pointer)
        if not (pointer.shift and self.points):
            return point
        (x, y), side = self.points[0], max(abs(point[axis] - self.points[0][axis]) for axis in (0, 1))
        return x + math.copysign(side, point[0] - x), y + math.copysign(side, point[1] - y)

    def sprites(self) -> Iterator[Sprite]:
        yield from super().sprites()
        points = self.preview_points()
        yield overlay.handles(points, self.scene.unit, side=7)
        if len(points) > 1:
            west, south, east, north = shapes.bounds_of(*points)
            yield overlay.tag(f"{east - west:g} × {north - south:g}", ((west + east) / 2, north), self.scene.unit)

    def press(self, pointer: Pointer) -> Drag | None:
        self.points.append(self.next_point(pointer))
        if len(self.points) == 1:
            return SpanDrag(self)
        self.complete()
        return None


class Ellipse(Rectangle):
    name, key, icon = "Ellipse", "C", icons.ellipse

    def sketch_of(self, points: list[Point]) -> Sketch | None:
        return sketches.Ellipse.within(shapes.bounds_of(points[0], points[-1]))


class _Stroke(Drag):
    def __init__(self, tool: "Brush") -> None:
        self._tool = tool

    def move(self, pointer: Pointer) -> None:
        points, point = self._tool.points, flip_y(pointer.at)
        if points and math.dist(points[-1], point) > 3 * self._tool.scene.unit:
            points.append(point)

    def finish(self) -> None:
        self._tool.complete()

    click = finish


class Brush(DrawingTool):
    name, key, icon = "Brush", "B", icons.brush
    setting_names = ("terrain", "brush_width", "cuts")

    def hint(self) -> str:
        return "Drag to paint freehand. Each stroke is an area, and Merge joins them."

    def sketch_of(self, points: list[Point]) -> Sketch | None:
        width = self.scene.settings.brush_width
        shape = shapes.strip(points, width)
        shape = shapes.tidied(shape.simplify(min(width / 60, self.scene.unit))) if shape else None
        return Boundary.of(shape) if shape else None

    def next_point(self, pointer: Pointer) -> Point:
        return pointer.at

    def step_back(self) -> bool:
        return Tool.step_back(self)

    def press(self, pointer: Pointer) -> Drag | None:
        self.points = [pointer.at]
        return _Stroke(self)
