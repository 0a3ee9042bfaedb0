"""A bot gets HQ's geometry as `turn.map`. Its public methods are part of the API in docs/bots.md."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from qtgames.engine.game import Json
from qtgames.games.hq.content.pieces import Map, Point
from qtgames.games.hq.content.terrain import TOLERANCE, Factor
from qtgames.games.hq.rules.orders import Order, heading_to
from qtgames.games.hq.rules.routes import routes_on

Place = Sequence[float] | Mapping[str, Any]
"""A place is an x and a y, or a piece."""
_MOST_WAYPOINTS = 500


class Geometry:
    def __init__(self, hq_map: Map, seat: int) -> None:
        self._terrain, self._routes = hq_map.terrain, routes_on(hq_map.terrain, seat)
        self.size = hq_map.terrain.size
        self.kinds: Json = {name: kind._asdict() for name, kind in hq_map.kinds.items()}
        self.start = [piece._asdict() for army in hq_map.armies for piece in army]
        """These are both sides' pieces as the game began."""

    def terrain_at(self, place: Place) -> str:
        return self._terrain.names_at(np.array([_point(place)]))[0]

    def distance(self, start: Place, end: Place) -> float:
        return math.dist(_point(start), _point(end))

    def heading(self, start: Place, end: Place) -> float:
        return heading_to(_point(start), _point(end))

    def cost(self, start: Place, end: Place, factor: Factor = "move") -> float:
        """Returns a straight line's cost under `move`, `sight` or `capture`, which is infinite across a barrier."""
        return float(self._terrain.costs(np.array([_point(start)]), np.array([_point(end)]), factor)[0, 0])

    def sees(self, piece: Mapping[str, Any], place: Place) -> bool:
        return bool(self.cost(piece, place, "sight") <= self.kinds[piece["kind"]]["sensor"] + TOLERANCE)

    def reaches(self, piece: Mapping[str, Any], place: Place) -> bool:
        """Returns whether the place is within the piece's capture range."""
        return bool(self.cost(piece, place, "capture") <= self.kinds[piece["kind"]]["capture"] + TOLERANCE)

    def path(self, start: Place, goal: Place) -> list[Point]:
        """Returns the points to head for in turn, on nearly the cheapest way to `goal`, or [] if none is found."""
        points, end = [_point(start)], _point(goal)
        last_stop = tuple(self._routes.nodes[self._routes.nearest_node(end)].tolist())
        while len(points) < _MOST_WAYPOINTS:
            ahead = end if points[-1] == last_stop else self._routes.waypoint(points[-1], end)
            if self.cost(points[-1], ahead) == math.inf:
                ahead = (last_stop[0], last_stop[1])
            if ahead in points[1:] or self.cost(points[-1], ahead) == math.inf:
                break
            points.append(ahead)
            if ahead == end:
                return points[1:]
        return [end] if self.cost(start, end) < math.inf else []

    def order(self, piece: Mapping[str, Any], place: Place, speed: float | None = None) -> str:
        """Returns the order that heads a piece straight for a place, at its top speed unless another is given."""
        speed = max(self.kinds[piece["kind"]]["speeds"]) if speed is None else speed
        return str(Order(piece["number"], self.heading(piece, place), speed))


def _point(place: Place) -> Point:
    x, y = (place["x"], place["y"]) if isinstance(place, Mapping) else place
    return float(x), float(y)
