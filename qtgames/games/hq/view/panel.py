"""HQ's panel tells of the selected piece, and of the ground under the pointer."""

import numpy as np

from qtgames.games.hq.content.pieces import Map, Piece, Point

NO_FACTS = [""] * 8


def facts(hq_map: Map, piece: Piece) -> list[str]:
    kind = hq_map.kinds[piece.kind]
    aim = "" if piece.desired in (None, piece.speed) else f", to be {piece.desired:g}"
    return [
        f"At {piece.x:.0f}, {piece.y:.0f}",
        f"Energy {round(piece.energy, 1):g} of {kind.energy:g}",
        f"Heading {piece.heading:.0f}°",
        f"Speed {round(piece.speed, 1):g}{aim}",
        f"Sensor {kind.sensor:g}",
        f"Capture {kind.capture:g}",
        f"Acceleration {kind.acceleration:g}",
        f"Drain {kind.drain:g}, recover {kind.recover:g}",
    ]


def describe_ground(hq_map: Map, point: Point | None) -> str:
    width, height = hq_map.terrain.size
    if point is None or not (0 <= point[0] <= width and 0 <= point[1] <= height):
        return ""
    (name,) = hq_map.terrain.names_at(np.array([point]))
    factors = hq_map.terrain.table[name]
    unusual = [
        f"{factor} ×{value:g}" if value else f"no {factor.replace('move', 'entry')}"
        for factor, value in factors._asdict().items()
        if value != 1 and factor != "acceleration"
    ]
    return f"{name[:1].upper()}{name[1:]}: {', '.join(unusual) or 'open ground'}"
