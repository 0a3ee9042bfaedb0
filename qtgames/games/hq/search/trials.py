"""Comparing plans by rollouts. Every plan meets the same guesses, so luck cancels out of their differences."""

import math
import time
from collections.abc import Sequence
from random import Random

import numpy as np

from qtgames.engine.level import Budget
from qtgames.games.hq.search.belief import Belief
from qtgames.games.hq.search.guessing import make_guess
from qtgames.games.hq.search.plans import Plan
from qtgames.games.hq.search.rollout import roll_out
from qtgames.games.hq.search.world import NOBODY, blank_world
from qtgames.games.hq.terrain import Floats

_SHARE_OF_THE_CLOCK = 0.75
_SECONDS_IN_HAND = 0.003
"""For the last rollout, and for a busy machine."""
_NODES_OF_A_CALL = 8
_WORK_IN_A_NODE = 1000
_MOST_GUESSES = 2000
"""In one comparison. More would tell nothing new."""
_FINALISTS = 2
_SURVIVORS = 0.4
_CLEAR_GAIN = 0.002
_DOUBT = 0.5
"""How many standard errors are taken off a challenger's gain."""


class Meter:
    """How much of a budget has been used."""

    def __init__(self, budget: Budget) -> None:
        self._began = time.perf_counter()
        self._seconds = max(budget.seconds * _SHARE_OF_THE_CLOCK - _SECONDS_IN_HAND, 1e-9)
        self._most_nodes = budget.nodes
        self.nodes = 0

    @property
    def used(self) -> float:
        """It reaches 1 when the search must stop."""
        if self._most_nodes is None:
            return (time.perf_counter() - self._began) / self._seconds
        return self.nodes / max(self._most_nodes, 1)


class Trials:
    def __init__(self, belief: Belief, rng: Random, meter: Meter) -> None:
        self._belief, self._rng, self._meter = belief, rng, meter
        self._guess, self._scratch = blank_world(), blank_world()
        self._guesses_made = rng.randrange(1000)

    def scores(self, plans: Sequence[Plan], until: float, most_guesses: int = _MOST_GUESSES) -> Floats:
        """A row for each guess that all the plans met before the meter reached `until`. There may be none."""
        rows: list[list[float]] = []
        while len(rows) < most_guesses and self._meter.used < (until if rows else 1):
            self._guess_again()
            row = [self._roll_out(plan) for plan in plans if self._meter.used < 1]
            if len(row) == len(plans):
                rows.append(row)
        return np.array(rows).reshape(-1, len(plans))

    def one_score(self, plans: Sequence[Plan]) -> Floats:
        """One such row, whatever the meter says."""
        self._guess_again()
        return np.array([[self._roll_out(plan) for plan in plans]])

    def best(self, incumbent: Plan, challengers: Sequence[Plan], until: float = 1) -> Plan:
        """The worse challengers drop out round by round. The incumbent stays unless one is clearly better."""
        plans = [incumbent, *dict.fromkeys(plan for plan in challengers if plan != incumbent)]
        rounds = 1 + max(math.ceil(math.log(_FINALISTS / len(plans), _SURVIVORS)), 0)
        gains = np.empty((0, len(plans)))
        for rounds_left in range(rounds, 0, -1):
            if len(plans) == 1:
                break
            scores = self.scores(plans, self._meter.used + (until - self._meter.used) / rounds_left)
            gains = np.concatenate([gains, scores - scores[:, :1]])
            if len(gains) < 2 and self._meter.used >= 1:
                return incumbent
            if rounds_left > 1:
                ranked = 1 + (-gains[:, 1:].sum(axis=0)).argsort(kind="stable")
                kept = [0, *ranked[: math.ceil(len(ranked) * _SURVIVORS)].tolist()]
                plans, gains = [plans[index] for index in kept], gains[:, kept]
        if len(plans) == 1:
            return incumbent
        assured = gains.mean(axis=0) - _DOUBT * gains.std(axis=0) / math.sqrt(len(gains))
        return plans[assured.argmax()] if assured.max() > _CLEAR_GAIN else incumbent

    def _guess_again(self) -> None:
        belief = self._belief
        self._guesses_made += 1
        make_guess(belief.world, belief.ground, belief.seat, self._rng.getrandbits(62), self._guesses_made, self._guess)
        self._meter.nodes += _NODES_OF_A_CALL + int(self._guess["work"]) // _WORK_IN_A_NODE

    def _roll_out(self, plan: Plan) -> float:
        order = plan.order
        piece, heading, speed = (order.number - 1, order.heading, float(order.speed)) if order else (NOBODY, 0.0, 0.0)
        place = (self._guess, self._belief.ground, self._scratch, self._belief.seat)
        score = roll_out(*place, plan.stance, plan.stance_turns, piece, heading, speed, plan.turns_held)
        self._meter.nodes += _NODES_OF_A_CALL + int(self._scratch["work"]) // _WORK_IN_A_NODE
        return score
