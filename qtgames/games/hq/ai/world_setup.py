"""Putting a map's armies into a world, with each piece's role and worth worked out from its kind's numbers."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qtgames.engine.game import SEATS
from qtgames.games.hq.ai.world import FIGHTER, GEARS, GUN, HEADQUARTERS, LONG_AGO, NOBODY, SPOTTER, blank_world
from qtgames.games.hq.content.pieces import Map, Piece
from qtgames.games.hq.content.tables import HQ, Kind
from qtgames.search.kernels import Struct

_NEVER = 2**62
_SPOTTER_SIGHT = 3
"""A spotter sees at least this many times as far as it reaches."""
_WORTH_OF_SIGHT = 0.2
_WORTH_OF_AN_HQ = 0.6
"""It cannot be risked as freely as its numbers would allow."""
_CAUTION = 0.8
_POSTS = {HEADQUARTERS: (0.0, 0.0), FIGHTER: (0.3, 0.45), GUN: (0.5, 0.15), SPOTTER: (2.5, 3.5)}
"""How far ahead of the leader each role stands, and how wide its rank is, in spans."""


def starting_world(hq_map: Map, turn_limit: int) -> Struct:
    world = blank_world()
    pieces = [*hq_map.armies[0], *hq_map.armies[1]]
    kinds = [hq_map.kinds[piece.kind] for piece in pieces]
    world.count, world.last_turn = len(pieces), min(turn_limit or _NEVER, _NEVER)
    reaches = [kind.capture for kind in kinds if _is_armed(kind)]
    longest = max(hq_map.terrain.size)
    world.span = min(max(fmean(reaches or [0]), longest / 1000), longest / 4)

    rows = world["pieces"][: len(pieces)]
    write_pieces(rows, range(len(pieces)), pieces)
    for name in ("acceleration", "sensor", "capture", "drain", "recover"):
        rows[name] = [getattr(kind, name) for kind in kinds]
    rows["full"], rows["mark_x"], rows["mark_y"], rows["target"] = rows["energy"], rows["x"], rows["y"], NOBODY
    rows["seat"] = [piece.seat for piece in pieces]
    rows["gears"] = [_gears(kind) for kind in kinds]
    rows["top"] = [max(kind.speeds) if kind.acceleration else 0 for kind in kinds]
    might = np.array([_might(kind, world.span) for kind in kinds])
    rows["role"] = [_role(piece, kind, might.mean(), world.span) for piece, kind in zip(pieces, kinds, strict=True)]
    sight = (rows["sensor"] + world.span / 10) / (rows["sensor"].max() + world.span / 10)  # Nothing is worth 0.
    rows["worth"] = might + _WORTH_OF_SIGHT * (might.mean() or 1) * sight**2
    rows["worth"][rows["role"] == HEADQUARTERS] *= _WORTH_OF_AN_HQ
    for seat in SEATS:
        _form_side(world, seat, rows)
    return world


def write_pieces(rows: NDArray[Any], places: Sequence[int], pieces: Sequence[Piece]) -> None:
    """An enemy, whose desired speed is secret, is taken to keep its speed."""
    places = list(places)
    for name in ("x", "y", "speed", "energy"):
        rows[name][places] = [getattr(piece, name) for piece in pieces]
    rows["desired"][places] = [piece.speed if piece.desired is None else piece.desired for piece in pieces]
    headings = np.radians([piece.heading for piece in pieces])
    rows["east"][places], rows["north"][places] = np.sin(headings), np.cos(headings)


def _is_armed(kind: Kind) -> bool:
    return kind.drain > 0 and kind.capture > 0


def _gears(kind: Kind) -> list[float]:
    """Its slowest speed, its fastest and some between, in order."""
    speeds = sorted(kind.speeds)
    return [speeds[round(gear * (len(speeds) - 1) / (GEARS - 1))] for gear in range(GEARS)]


def _might(kind: Kind, span: float) -> float:
    """By Lanchester's square law, the side whose pieces add up to more of this wins a straight fight."""
    return math.sqrt(kind.energy * kind.drain * math.sqrt(min(kind.capture / span, 4)))


def _role(piece: Piece, kind: Kind, usual_might: float, span: float) -> int:
    if piece.kind == HQ:
        return HEADQUARTERS
    if not _is_armed(kind) or (kind.sensor >= _SPOTTER_SIGHT * kind.capture and _might(kind, span) < usual_might / 2):
        return SPOTTER
    return GUN if kind.capture > kind.sensor else FIGHTER


def _form_side(world: Struct, seat: int, rows: NDArray[Any]) -> None:
    side, own = world["sides"][seat], rows["seat"] == seat
    side["first"], side["end"] = own.argmax(), own.argmax() + own.sum()
    side["hq"] = (own & (rows["role"] == HEADQUARTERS)).argmax()
    side["caution"], side["handedness"] = _CAUTION, 1.0
    hq, enemy_hq = rows[side["hq"]], rows[~own & (rows["role"] == HEADQUARTERS)][0]
    side["goal_x"] = side["trail_x"] = rows["quest_x"][own] = enemy_hq["x"]
    side["goal_y"] = side["trail_y"] = rows["quest_y"][own] = enemy_hq["y"]
    side["trail_turn"] = LONG_AGO
    leftward = (enemy_hq["x"] - hq["x"]) * rows["y"] - (enemy_hq["y"] - hq["y"]) * rows["x"]
    for role, (ahead, width) in _POSTS.items():
        rank = np.flatnonzero(own & (rows["role"] == role))
        rank = rank[leftward[rank].argsort(kind="stable")]  # So that nobody crosses over to reach their post.
        rows["post_ahead"][rank] = ahead * world.span
        rows["post_aside"][rank] = np.linspace(-0.5, 0.5, len(rank)) * width * world.span * (len(rank) > 1)
