"""This tool moves, adds and deletes the vertices of the selected areas."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt

from qtgames.board.paint import Point
from qtgames.board.sprites import Pose, Sprite
from qtgames.board.theme import CHOSEN
from qtgames.games.hq.content.terrain import Floats
from qtgames.games.hq.view.terrain_art import flip_y
from qtgames_designer.editing import icons
from qtgames_designer.editing.canvas import Drag, Pointer
from qtgames_designer.hq import overlay, shapes, vertices
from qtgames_designer.hq.canvas import GRAB_DISTANCE, MAX_OUTLINED, MapCanvas
from qtgames_designer.hq.features import Changes, Region
from qtgames_designer.hq.shapes import Bounds
from qtgames_designer.hq.tools.tool import MapDrag, Tool


class Vertex(NamedTuple):
    key: int
    at: Point


class _EdgePoint(NamedTuple):
    """An edge point lies at `at`, on the edge from `start` to `end`."""

    key: int
    start: Point
    end: Point
    at: Point


class _Edges:
    """The edges of some areas are held in arrays, with one row for each edge."""

    def __init__(self, regions: dict[int, Region]) -> None:
        self.regions, pairs = regions, [vertices.edges_of(region) for region in regions.values()]
        self.keys = np.repeat(list(regions), [len(starts) for starts, _ in pairs]).astype(int)
        self.starts, self.ends = (np.concatenate([np.empty((0, 2)), *(pair[end] for pair in pairs)]) for end in (0, 1))

    @cached_property
    def dots(self) -> overlay.Dots:
        return overlay.Dots(self.starts)

    @cached_property
    def vertices(self) -> list[Vertex]:
        return [Vertex(key, (x, y)) for key, (x, y) in zip(self.keys.tolist(), self.starts.tolist(), strict=True)]

    def vertex_near(self, point: Point, reach: float) -> Vertex | None:
        row = _nearest(self.starts, point, reach)
        return None if row is None else self.vertices[row]

    def edge_point_near(self, point: Point, reach: float) -> _EdgePoint | None:
        along = self.ends - self.starts
        shares = ((point - self.starts) * along).sum(axis=1) / np.maximum((along**2).sum(axis=1), 1e-18)
        closest = self.starts + along * shares.clip(0, 1)[:, None]
        if (row := _nearest(closest, point, reach)) is None:
            return None
        (x, y), (end_x, end_y) = shapes.rounded(closest[row]).tolist(), self.ends[row].tolist()
        return _EdgePoint(*self.vertices[row], (end_x, end_y), (x, y))


def _nearest(points: Floats, point: Point, reach: float) -> int | None:
    distances = np.hypot(*(points - point).T)
    return int(distances.argmin()) if distances.min(initial=np.inf) <= reach else None


class _VertexDrag(MapDrag):
    """A vertex drag calls `rule` with the dragged point, to get the changes and the vertices that are then chosen."""

    def __init__(
        self, tool: "Reshape", text: str, rule: Callable[[Point], tuple[Changes, set[Vertex]]], ignored: set[int]
    ) -> None:
        super().__init__(tool.scene, text)
        self._tool, self._rule, self._ignored, self.chosen = tool, rule, ignored, tool.chosen
        self.on_click: Callable[[], object] = lambda: None

    def follow(self, pointer: Pointer) -> None:
        self.changes, self.chosen = self._rule(self.scene.snapped(pointer, self._ignored))

    def finish(self) -> None:
        self._tool.commit(self.text, self.changes, self.chosen)

    def click(self) -> None:
        self.on_click()


class Reshape(Tool):
    name, key, icon = "Edit vertices", "E", icons.vertices

    def __init__(self, scene: MapCanvas) -> None:
        super().__init__(scene)
        self._chosen: set[Vertex] = set()
        self._edges = _Edges({})

    @property
    def edges(self) -> _Edges:
        draft, selection = self.scene.draft, self.document.selection
        regions = {key: draft.regions[key] for key in sorted(selection)[:MAX_OUTLINED] if key in draft.regions}
        if regions != self._edges.regions:
            self._edges = _Edges(regions)
            self._chosen.intersection_update(self._edges.vertices)
        return self._edges

    @property
    def chosen(self) -> set[Vertex]:
        return self._chosen if self.edges.regions else set()

    def choose(self, chosen: Iterable[Vertex]) -> None:
        self._chosen = set(chosen).intersection(self.edges.vertices)
        self.document.changed.emit()

    def hint(self) -> str:
        if self.edges.regions:
            return "Drag a vertex to move it. Drag or double-click an edge to add one. Delete removes the chosen ones."
        return "Click an area to see its vertices."

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.ArrowCursor

    def sprites(self) -> Iterator[Sprite]:
        scene, edges, chosen = self.scene, self.edges, self.chosen
        if isinstance(scene.drag, _VertexDrag) and scene.drag.changes:
            now = {**edges.regions, **scene.drag.changes}
            edges, chosen = _Edges({key: it for key, it in now.items() if isinstance(it, Region)}), scene.drag.chosen
        yield Sprite(overlay.dots(edges.dots, "#ffffff", 7, scene.unit))
        yield overlay.handles([vertex.at for vertex in chosen], scene.unit, CHOSEN, 10)
        if scene.map_pointer and not scene.drag:
            if vertex := edges.vertex_near(scene.map_pointer.at, GRAB_DISTANCE * scene.unit):
                yield overlay.handles([vertex.at], scene.unit, CHOSEN if vertex in chosen else "#ffffff", 12)
            elif edge_point := self._edge_point_near(scene.map_pointer.at):
                yield Sprite(overlay.knob("#ffffff"), Pose(*flip_y(edge_point.at), scale=0.7 * scene.unit))

    def press(self, pointer: Pointer) -> Drag | None:
        kept = self.chosen if pointer.toggles else set()
        if vertex := self.edges.vertex_near(pointer.at, GRAB_DISTANCE * self.scene.unit):
            before = self.chosen
            if vertex not in before:
                self.choose(kept | {vertex})
            rule = partial(self._moved_to, vertex.at)
            drag = _VertexDrag(self, "move a vertex", rule, {chosen.key for chosen in self.chosen})
            drag.on_click = partial(self.choose, before ^ {vertex} if pointer.toggles else {vertex})
            return drag
        if edge_point := self._edge_point_near(pointer.at):
            return _VertexDrag(self, "add a vertex", partial(self._added, edge_point), {edge_point.key})
        return self.band(pointer, partial(self._choose_within, kept), partial(self._click, pointer))

    def double_click(self, pointer: Pointer) -> bool:
        vertex = self.edges.vertex_near(pointer.at, GRAB_DISTANCE * self.scene.unit)
        edge_point = None if vertex else self._edge_point_near(pointer.at)
        if edge_point:
            self.commit("add a vertex", *self._added(edge_point, edge_point.at))
        return edge_point is not None

    def right_click(self, pointer: Pointer) -> bool:
        vertex = self.edges.vertex_near(pointer.at, GRAB_DISTANCE * self.scene.unit)
        if vertex and vertex not in self.chosen:
            self.choose([vertex])
        return False if vertex else super().right_click(pointer)

    def nudge(self, across: float, up: float) -> None:
        if self.chosen:
            self.commit("move a vertex", *self._moved_to((0, 0), (across, up)), run="nudge vertices")
        else:
            super().nudge(across, up)

    def step_along(self, step: int) -> None:
        """Chooses the next vertex if `step` is 1, and the previous one if it is −1."""
        if every := self.edges.vertices:
            place = every.index(min(self.chosen)) + step if self.chosen else 0
            self.choose([vertex := every[place % len(every)]])
            self.scene.attention_drawn.emit(overlay.rect_of(shapes.around(vertex.at, self.scene.unit)))

    def split_edge(self) -> None:
        """Adds a vertex half-way between the chosen one and the next."""
        if not self.chosen:
            self.document.refuse("choose a vertex first")
            return
        vertex = min(self.chosen)
        x, y = self.edges.ends[self.edges.vertices.index(vertex)].tolist()
        middle = shapes.mapped_point((x, y), shapes.stretch(0.5, 0.5, vertex.at))
        self.commit("add a vertex", *self._added(_EdgePoint(*vertex, (x, y), middle), middle))

    def delete_chosen(self) -> None:
        changes = {key: vertices.without(self.edges.regions[key], points) for key, points in self._by_area().items()}
        self.scene.commit("delete vertices", {**changes})

    def commit(self, text: str, changes: Changes, chosen: set[Vertex], run: object = None) -> None:
        if not all(changes.values()):
            self.document.refuse("that would squash an area to nothing")
        elif self.scene.commit(text, changes, run=run):
            self.choose(chosen)

    def _edge_point_near(self, point: Point) -> _EdgePoint | None:
        return self.edges.edge_point_near(point, 0.6 * GRAB_DISTANCE * self.scene.unit)

    def _by_area(self) -> dict[int, list[Point]]:
        points = defaultdict(list)
        for key, at in self.chosen:
            points[key].append(at)
        return points

    def _moved_to(self, origin: Point, target: Point) -> tuple[Changes, set[Vertex]]:
        by, regions = (target[0] - origin[0], target[1] - origin[1]), self.edges.regions
        changes: Changes = {key: vertices.moved(regions[key], points, *by) for key, points in self._by_area().items()}
        return changes, {Vertex(key, shapes.mapped_point(at, shapes.shift(*by))) for key, at in self.chosen}

    def _added(self, edge_point: _EdgePoint, point: Point) -> tuple[Changes, set[Vertex]]:
        region = vertices.with_vertex(self.edges.regions[edge_point.key], edge_point.start, edge_point.end, point)
        return {edge_point.key: region}, {Vertex(edge_point.key, point)}

    def _choose_within(self, kept: set[Vertex], bounds: Bounds) -> None:
        if not self.edges.regions:
            self.document.select(self.scene.draft.regions_near(bounds))
        west, south, east, north = bounds
        self.choose(
            kept | {it for it in self.edges.vertices if west <= it.at[0] <= east and south <= it.at[1] <= north}
        )

    def _click(self, pointer: Pointer) -> None:
        under = [key for key in self.scene.under(pointer.at) if key in self.scene.draft.regions]
        self.document.select((self.document.selection if pointer.toggles else frozenset()) ^ {*under[:1]})
        self.choose(())
