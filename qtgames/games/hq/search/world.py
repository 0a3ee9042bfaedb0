"""A position as the kernels hold it, with each piece's role worked out from its kind's numbers."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qtgames.engine.game import SEATS
from qtgames.engine.kernels import Struct, inner, new_struct
from qtgames.games.hq.content import MAX_PIECES
from qtgames.games.hq.pieces import Map, Piece
from qtgames.games.hq.tables import HQ, Kind

HEADQUARTERS, FIGHTER, GUN, SPOTTER = range(4)
"""A gun reaches further than it sees. A spotter sees far, or cannot fight."""

MARCH, HOLD, WITHDRAW, ASSAULT, STORM, RAID = STANCES = range(6)
"""What a side as a whole is doing.

In the first three the troops stay round their HQ, which advances, stands or backs away. In an assault they advance in
one body without it. In a storm each goes for the nearest enemy, and in a raid for the enemy HQ.
"""

NOBODY = -1
LONG_AGO = -(10**6)
GEARS = 5
"""Of a kind's speeds, the kernels use at most this many."""

_SPOTTER_SIGHT = 3
"""A spotter sees at least this many times as far as it reaches."""
_WORTH_OF_SIGHT = 0.2
_WORTH_OF_AN_HQ = 0.6
"""It cannot be risked as freely as its numbers would allow."""
_CAUTION = 0.8
_POSTS = {HEADQUARTERS: (0.0, 0.0), FIGHTER: (0.3, 0.45), GUN: (0.5, 0.15), SPOTTER: (2.5, 3.5)}
"""How far ahead of the leader each role stands, and how wide its rank is, in spans."""


def _layout(floats: str, integers: str, *others: Any) -> np.dtype[Any]:
    fields = [*((name, np.float64) for name in floats.split()), *((name, np.int64) for name in integers.split())]
    return np.dtype([*fields, *others], align=True)


_PIECE = _layout(
    "x y speed desired energy"  # It is gone when it has no energy.
    " east north"  # Its heading, as a unit vector.
    " loss"  # What it was drained of in the last turn.
    " mark_x mark_y"  # Where its enemies take it to be.
    " quest_x quest_y"  # Where it goes when it searches alone.
    " post_ahead post_aside"  # Its place in the formation.
    " acceleration sensor capture full drain recover top worth",
    "seat role target seen_turn mark_turn held_until",  # The script gives it no order before this turn.
    ("gears", np.float64, GEARS),
)
_SIDE = _layout(
    "trail_x trail_y"  # Where the enemy was last found, or is to be looked for next.
    " goal_x goal_y"  # Where the main body is going. It follows the trail, but not every twist of it.
    " caution"  # The share of its energy below which a piece pulls out of a fight.
    " handedness",  # 1 or −1: the side on which to pass an obstacle that lies dead ahead.
    "first end hq"  # Its pieces are those from `first` up to `end`.
    " leaves_hq"  # 1 if its troops set out without waiting for the HQ.
    " stance stance_until trail_turn goal_turn",
)
# `span` is the capture range of an average piece, by which the script measures distances.
_WORLD = _layout("span", "turn last_turn count luck work", ("sides", _SIDE, 2), ("pieces", _PIECE, 2 * MAX_PIECES))


def blank_world() -> Struct:
    return new_struct(_WORLD)


def starting_world(field: Map, turn_limit: int) -> Struct:
    world = blank_world()
    pieces = [*field.armies[0], *field.armies[1]]
    kinds = [field.kinds[piece.kind] for piece in pieces]
    world.count, world.last_turn = len(pieces), min(turn_limit or 2**62, 2**62)
    reaches = [kind.capture for kind in kinds if is_armed(kind)]
    longest = max(field.terrain.size)
    world.span = min(max(fmean(reaches or [0]), longest / 1000), longest / 4)

    rows = world["pieces"][: len(pieces)]
    write_pieces(rows, range(len(pieces)), pieces)
    for name in ("acceleration", "sensor", "capture", "drain", "recover"):
        rows[name] = [getattr(kind, name) for kind in kinds]
    rows["full"], rows["mark_x"], rows["mark_y"], rows["target"] = rows["energy"], rows["x"], rows["y"], NOBODY
    rows["seat"] = [piece.seat for piece in pieces]
    rows["gears"] = [gears(kind) for kind in kinds]
    rows["top"] = [max(kind.speeds) if kind.acceleration else 0 for kind in kinds]
    might = np.array([_might(kind, world.span) for kind in kinds])
    rows["role"] = [_role(piece, kind, might.mean(), world.span) for piece, kind in zip(pieces, kinds, strict=True)]
    sight = (rows["sensor"] + world.span / 10) / (rows["sensor"].max() + world.span / 10)
    rows["worth"] = might + _WORTH_OF_SIGHT * (might.mean() or 1) * sight**2
    rows["worth"][rows["role"] == HEADQUARTERS] *= _WORTH_OF_AN_HQ
    for seat in SEATS:
        _form_side(world, seat, rows)
    for seat in SEATS:
        side, enemy_hq = world["sides"][seat], rows[world["sides"][1 - seat]["hq"]]
        side["goal_x"], side["goal_y"] = enemy_hq["x"], enemy_hq["y"]
        side["trail_x"], side["trail_y"], side["trail_turn"] = enemy_hq["x"], enemy_hq["y"], LONG_AGO
        own = rows[side["first"] : side["end"]]
        own["quest_x"], own["quest_y"] = enemy_hq["x"], enemy_hq["y"]
    return world


def write_pieces(rows: NDArray[Any], places: Sequence[int], pieces: Sequence[Piece]) -> None:
    """An enemy, whose desired speed is secret, is taken to keep its speed."""
    places = list(places)
    for name in ("x", "y", "speed", "energy"):
        rows[name][places] = [getattr(piece, name) for piece in pieces]
    rows["desired"][places] = [piece.speed if piece.desired is None else piece.desired for piece in pieces]
    headings = np.radians([piece.heading for piece in pieces])
    rows["east"][places], rows["north"][places] = np.sin(headings), np.cos(headings)


def is_armed(kind: Kind) -> bool:
    return kind.drain > 0 and kind.capture > 0


def gears(kind: Kind) -> list[float]:
    """Its slowest speed, its fastest and some between, in order."""
    speeds = sorted(kind.speeds)
    return [speeds[round(gear * (len(speeds) - 1) / (GEARS - 1))] for gear in range(GEARS)]


def _might(kind: Kind, span: float) -> float:
    """By Lanchester's square law, the side whose pieces add up to more of this wins a straight fight."""
    return math.sqrt(kind.energy * kind.drain * math.sqrt(min(kind.capture / span, 4)))


def _role(piece: Piece, kind: Kind, usual_might: float, span: float) -> int:
    if piece.kind == HQ:
        return HEADQUARTERS
    if not is_armed(kind) or (kind.sensor >= _SPOTTER_SIGHT * kind.capture and _might(kind, span) < usual_might / 2):
        return SPOTTER
    return GUN if kind.capture > kind.sensor else FIGHTER


def _form_side(world: Struct, seat: int, rows: NDArray[Any]) -> None:
    side, own = world["sides"][seat], rows["seat"] == seat
    side["first"], side["end"] = own.argmax(), own.argmax() + own.sum()
    side["hq"] = (own & (rows["role"] == HEADQUARTERS)).argmax()
    side["caution"], side["handedness"] = _CAUTION, 1.0
    hq, enemy_hq = rows[side["hq"]], rows[~own & (rows["role"] == HEADQUARTERS)][0]
    leftward = (enemy_hq["x"] - hq["x"]) * rows["y"] - (enemy_hq["y"] - hq["y"]) * rows["x"]
    for role, (ahead, width) in _POSTS.items():
        rank = np.flatnonzero(own & (rows["role"] == role))
        rank = rank[leftward[rank].argsort(kind="stable")]  # So that nobody crosses over to reach their post.
        rows["post_ahead"][rank] = ahead * world.span
        rows["post_aside"][rank] = np.linspace(-0.5, 0.5, len(rank)) * width * world.span * (len(rank) > 1)


@inner
def copy_world(world: Struct, copy: Struct) -> None:
    copy.span, copy.turn, copy.last_turn = world.span, world.turn, world.last_turn
    copy.count, copy.luck, copy.work = world.count, world.luck, 0
    for seat in range(2):
        copy.sides[seat] = world.sides[seat]
    for index in range(world.count):
        copy.pieces[index] = world.pieces[index]


@inner
def chance(world: Struct) -> float:
    """A random number from 0 to 1. Copies of a world draw the same ones."""
    world.luck = world.luck * 6364136223846793005 + 1442695040888963407
    return float((world.luck >> 40) & 0xFFFFFF) / 0x1000000


@inner
def strength(piece: Struct) -> float:
    """A wounded piece drains as hard as a whole one, and will recover if it is let."""
    return float(piece.worth * (0.4 + 0.6 * piece.energy / piece.full)) if piece.energy > 0 else 0.0


@inner
def troop_strength(world: Struct, side: Struct) -> float:
    total = 0.0
    for index in range(side.first, side.end):
        if index != side.hq:
            total += strength(world.pieces[index])
    return total
