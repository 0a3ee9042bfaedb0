"""This module plans the curves of a face's tunnels. Each meets the edge square on, so tiles join without a kink."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QTransform

from qtgames.board import paint
from qtgames.board.paint import Point
from qtgames.games.molerats.content.tiles import OUTWARD, Face, Room, turned

_DOOR_OFFSET = 18
_DEAD_END = 9
_ROOM_TO_SPARE = 24
_HUBS: list[Point] = [(x, y) for x in range(-20, 21, 5) for y in range(-20, 21, 5)]


class Tunnel(NamedTuple):
    room: Room
    path: QPainterPath
    chamber: Point | None
    """The chamber is where a dead end stops, or where a tunnel's branches meet."""


def door_point(door: int, depth: float = 0) -> Point:
    """Returns the point that is `depth` inside the tile from the middle of a door."""
    across, down = OUTWARD[door // 2]
    aside = _DOOR_OFFSET if door % 2 else -_DOOR_OFFSET
    return across * (50 - depth) - down * aside, down * (50 - depth) + across * aside


@lru_cache(maxsize=2048)
def tunnels_of(face: Face) -> tuple[Tunnel, ...]:
    """Returns a face's tunnels in drawing order. They have the same shape however the face is turned."""
    back = min(range(4), key=lambda quarters: turned(face, quarters))
    turn = QTransform().rotate(-90 * back)
    return tuple(
        Tunnel(tuple(sorted((door - 2 * back) % 8 for door in room)), turn.map(path), _mapped(turn, chamber))
        for room, path, chamber in _plan(turned(face, back))
    )


def _mapped(transform: QTransform, point: Point | None) -> Point | None:
    if point is None:
        return None
    moved = transform.map(QPointF(*point))
    return moved.x(), moved.y()


def _plan(face: Face) -> list[Tunnel]:
    planned: list[Tunnel] = []
    for room in sorted(face.rooms, key=len):
        if len(room) == 1:
            end = door_point(room[0], _DEAD_END)
            planned.append(Tunnel(room, paint.line([door_point(room[0]), end]), end))
        elif len(room) == 2:
            planned.append(Tunnel(room, _passage(*room), None))
        else:
            hub = _hub(room, planned) if face.kind == "tunnel" else (0, 0)
            planned.append(Tunnel(room, paint.joined(_branch(door, hub) for door in room), hub))
    return planned


def _passage(door: int, other: int) -> QPainterPath:
    def control_point(near: int, far: int) -> Point:
        """Returns a control point that is deep enough to make a round bend."""
        (x, y), (across, down) = door_point(far), OUTWARD[near // 2]
        depth = 50 - x * across - y * down
        return door_point(near, 29 if depth == 0 else min(0.62 * depth, 46))

    return paint.curve(door_point(door), control_point(door, other), control_point(other, door), door_point(other))


def _branch(door: int, hub: Point) -> QPainterPath:
    (x, y), reach = door_point(door), math.dist(door_point(door), hub)
    return paint.curve((x, y), door_point(door, 0.45 * reach), ((x + 3 * hub[0]) / 4, (y + 3 * hub[1]) / 4), hub)


def _hub(room: Room, others: list[Tunnel]) -> Point:
    """Places a junction near the middle of its doors, but clear of other tunnels, which must not seem to join it."""
    middle = [sum(door_point(door)[axis] for door in room) / len(room) * 0.6 for axis in (0, 1)]
    along = (other.path.pointAtPercent(step / 12) for other in others if len(other.room) > 1 for step in range(13))
    taken = [(point.x(), point.y()) for point in along]

    def merit(hub: Point) -> float:
        clearance = min(map(partial(math.dist, hub), taken), default=_ROOM_TO_SPARE)
        return min(clearance, _ROOM_TO_SPARE) - 0.35 * math.dist(hub, middle)

    return max(_HUBS, key=merit)
