"""HQ's chances come from two logistic models: whether the game is decided in time, and if so, who wins it.

`benchmarks/tune_hq_chances.py` fits them. Every feature is a share or a ratio, so the weights apply to any map.
"""

import json
import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from qtgames.engine.game import SEATS, Event, Setup
from qtgames.files.folders import resource
from qtgames.games.hq.content.pieces import Map, Piece, Point
from qtgames.games.hq.content.tables import HQ, Kind
from qtgames.games.hq.content.terrain import Floats
from qtgames.games.hq.rules.events import Beam, Captured, Drained
from qtgames.games.hq.rules.side_view import View

WEIGHTS = resource("networks", "hq-chances.json")
EVERYTHING, ONE_SEAT = "everything", "one_seat"
"""There are weights for a viewer who sees everything, and for one who knows only what a seat knew."""

_TURNS_TO_ENGAGE, _TURNS_TO_RELIEVE = 6, 15
_TURNS_TO_WIN = 150
_TURNS_OF_A_LULL = 80
_MOST_CENTRES = 8
"""So many pieces are tried as the middle of an army's main body."""


class _Side(NamedTuple):
    log_strength: float
    main_body: float
    guard: float
    """These two are the strength that stands together, and that which could soon reach its own HQ."""
    long_range: float
    hq_energy: float
    siege: float
    gap: float
    """These two weigh the troops at the enemy HQ against its energy, and say how far off the nearest is."""


class Forecaster:
    """A seat takes each enemy that it cannot see to be where it last was, and to be recovering there."""

    def __init__(self, setup: Setup, viewer: int | None) -> None:
        assert isinstance(setup.content, Map)
        self._map, self._viewer, self._turn_limit = setup.content, viewer, setup.options["turn_limit"]
        self._kinds, self._armies = self._map.kinds, [list(army) for army in self._map.armies]
        self._usual_force = sum(self._force(_troops(army)) for army in self._armies) / 2 or 1
        self._turn = self._last_fight = 0
        self._sides: list[_Side] = []

    def observe(self, view: View, events: Sequence[Event]) -> None:
        events = [event for event in events if self._viewer is None or self._viewer in event.seen_by]
        self._turn = view.turn
        if any(isinstance(event, Beam | Drained) for event in events):
            self._last_fight = view.turn
        for seat in SEATS:
            army = view.army(seat)
            if self._viewer not in (None, seat):
                captured = [it.piece for it in events if isinstance(it, Captured) and it.piece.seat == seat]
                army += self._out_of_sight(self._armies[seat], army + captured)
            if any(piece.kind == HQ for piece in army):  # The frame in which an HQ falls needs no forecast.
                self._armies[seat] = army
        self._sides = [self._side(seat) for seat in SEATS]

    def chances(self) -> float:
        seat, weights = self._viewer or 0, _weights()[EVERYTHING if self._viewer is None else ONE_SEAT]
        turns_left = self._turn_limit - self._turn if self._turn_limit else math.inf
        decided = logistic(np.dot(weights["decided"], [clock(turns_left), *self.tension()]))
        won = logistic(np.dot(weights["won"], self.lead(seat)))
        score = 0.5 + float(decided * (won - 0.5))
        return 1 - score if seat else score

    def lead(self, seat: int) -> list[float]:
        """Returns the features that tell who wins, from one seat's side."""
        return [own - other for own, other in zip(self._sides[seat], self._sides[1 - seat], strict=True)]

    def tension(self) -> list[float]:
        """Returns the features that tell, with `clock`, whether anybody wins."""
        one, other = self._sides
        lull = 1 - math.exp(-(self._turn - self._last_fight) / _TURNS_OF_A_LULL)
        return [1, lull, max(one.siege, other.siege), min(one.hq_energy, other.hq_energy), min(one.gap, other.gap)]

    def energy(self, seat: int) -> float:
        """Returns a side's energy as far as the viewer knows it."""
        return sum(piece.energy for piece in self._armies[seat])

    def _side(self, seat: int) -> _Side:
        army, enemies, kinds = self._armies[seat], self._armies[1 - seat], self._kinds
        hq, enemy_hq = (next(piece for piece in each if piece.kind == HQ) for each in (army, enemies))
        troops = _troops(army)
        strength, drain = self._force(troops) / self._usual_force, sum(kinds[piece.kind].drain for piece in troops) or 1
        diagonal = math.hypot(*self._map.terrain.size)

        def share_near(place: Point, turns: float) -> float:
            """Returns the share of the troops' drain that could soon be brought to bear on a place."""
            nearness = (_nearness(kinds[it.kind], math.dist(it.at, place), turns) for it in troops)
            return sum(kinds[it.kind].drain * near for it, near in zip(troops, nearness, strict=True)) / drain

        siege = drain * share_near(enemy_hq.at, _TURNS_TO_ENGAGE) * _TURNS_TO_ENGAGE
        together = max((share_near(piece.at, _TURNS_TO_ENGAGE) for piece in troops[:_MOST_CENTRES]), default=0)
        return _Side(
            log_strength=math.log(strength + 0.1),
            main_body=strength * together,
            guard=strength * share_near(hq.at, _TURNS_TO_RELIEVE),
            long_range=sum(kinds[it.kind].drain for it in troops if _outranges_its_sight(kinds[it.kind])) / drain,
            hq_energy=hq.energy / kinds[HQ].energy,
            siege=siege / (siege + enemy_hq.energy),
            gap=min((math.dist(piece.at, enemy_hq.at) for piece in troops), default=diagonal) / diagonal,
        )

    def _out_of_sight(self, known: Sequence[Piece], seen: Iterable[Piece]) -> list[Piece]:
        """Returns the known enemies a turn later, without the nearest one of its kind for each that is seen."""
        unseen = list(known)
        for piece in seen:
            if alike := [other for other in unseen if other.kind == piece.kind]:
                unseen.remove(min(alike, key=lambda other: math.dist(other.at, piece.at)))
        kinds = self._kinds
        return [it._replace(energy=min(it.energy + kinds[it.kind].recover, kinds[it.kind].energy)) for it in unseen]

    def _force(self, pieces: Sequence[Piece]) -> float:
        """By Lanchester's square law, a body of pieces is as strong as the root of its drain times its energy."""
        return math.sqrt(sum(self._kinds[it.kind].drain for it in pieces) * sum(it.energy for it in pieces))


def clock(turns_left: float) -> float:
    """This is 0 with no turn limit, and falls ever faster as the turns run out."""
    return math.log(1 - math.exp(-max(turns_left, 1) / _TURNS_TO_WIN))


def logistic(log_odds: float | Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def _troops(army: Iterable[Piece]) -> list[Piece]:
    return [piece for piece in army if piece.kind != HQ]


def _nearness(kind: Kind, gap: float, turns: float) -> float:
    """Returns 1 for a place in the piece's range, and less the more turns it needs to come in range."""
    top_speed = max(kind.speeds)
    if gap <= kind.capture or not top_speed:
        return float(gap <= kind.capture)
    return math.exp((kind.capture - gap) / top_speed / turns)


def _outranges_its_sight(kind: Kind) -> bool:
    return kind.capture > kind.sensor


@cache
def _weights() -> dict[str, dict[str, list[float]]]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))
