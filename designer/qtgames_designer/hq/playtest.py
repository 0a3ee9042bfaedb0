"""A playtest of HQ records where pieces fight and fall, and gives advice on the map."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from qtgames.engine.game import Json
from qtgames.engine.result import TURN_LIMIT
from qtgames.games.hq.content.pieces import Map, Piece, Point
from qtgames.games.hq.rules.events import Beam, Captured
from qtgames.records.history import History
from qtgames_designer.lab.summary import RunSummary

BALANCE_ADVICE = "Compare the armies and the ground around each HQ. A map drawn with half-turn symmetry is fair."
_CELLS = 40
"""Fights are counted on a grid with this many cells along the map's longer side."""
_MANY_DRAWS, _SHORT, _BOTTLENECK = 0.3, 40, 0.7
_COMPASS = (("south-west", "south", "south-east"), ("west", "middle", "east"), ("north-west", "north", "north-east"))


class Combat(NamedTuple):
    fights: Counter[Point]
    """For each cell's centre, this counts the turns for which a piece there was drained, once for each attacker."""
    falls: list[Piece]


def cell_side(size: tuple[float, float]) -> float:
    return max(size) / _CELLS


def observe(history: History) -> Combat:
    assert isinstance(history.setup.content, Map)
    combat, side = Combat(Counter(), []), cell_side(history.setup.content.terrain.size)
    for number in range(1, len(history.moves) + 1):
        for event in history.frame(number).events:
            if isinstance(event, Beam):
                x, y = (round((value // side + 0.5) * side, 3) for value in event.target)
                combat.fights[x, y] += 1
            elif isinstance(event, Captured):
                combat.falls.append(event.piece)
    return combat


def details(game_map: Map, combats: Sequence[Combat]) -> Json:
    fights: Counter[Point] = Counter()
    for combat in combats:
        fights.update(combat.fights)
    falls = (piece for combat in combats for piece in combat.falls)
    return {
        "fights": [{"x": x, "y": y, "drains": drains} for (x, y), drains in sorted(fights.items())],
        "falls": [{"seat": it.seat, "kind": it.kind, "x": round(it.x, 1), "y": round(it.y, 1)} for it in falls],
    }


def advice(game_map: Map, run_details: Json, summary: RunSummary) -> Iterator[str]:
    stalled, length = summary.ended_by(TURN_LIMIT).value, summary.length.value
    if not run_details["fights"]:
        yield "The armies never fought. Check that there is a way between them, and that it is not too long."
        return
    if stalled > _MANY_DRAWS:
        yield (
            f"{stalled:.0%} of games reach the turn limit. Roads, less slow ground, a smaller map or more raiders "
            "would help an attack to get through."
        )
    elif length < _SHORT:
        yield f"Games are short, at {length:.0f} turns. Put the HQs further apart, or put cover between them."
    else:
        yield f"Games come to a point: {summary.ended_by('hq_captured').value:.0%} end with a captured HQ."
    yield _where_they_fight(game_map, run_details["fights"])
    if falls := run_details["falls"]:
        grounds = Counter(game_map.terrain.names_at(np.array([(fall["x"], fall["y"]) for fall in falls], dtype=float)))
        shares = ", ".join(f"{times / len(falls):.0%} on {name}" for name, times in grounds.most_common(3))
        yield f"{len(falls) / len(summary.endings):.1f} pieces fall in a game: {shares}."


def _where_they_fight(game_map: Map, fights: Sequence[Json]) -> str:
    ninths: Counter[str] = Counter()
    for fight in fights:
        column, row = (
            min(int(3 * fight[axis] / side), 2) for axis, side in zip("xy", game_map.terrain.size, strict=True)
        )
        ninths[_COMPASS[row][column]] += fight["drains"]
    place, drains = ninths.most_common(1)[0]
    if (share := drains / ninths.total()) > _BOTTLENECK:
        return f"{share:.0%} of the fighting is in the {place} of the map. Other good routes would vary the games."
    return f"The busiest part of the map is the {place}, with {share:.0%} of the fighting."
