"""The score to expect after a move, from a small neural net. `benchmarks/tune_molerats.py` fits its weights.

One layer sums up each notable network. Each camp keeps the greatest of its networks' summaries, number by number, so
any count of queens will do. A second layer weighs the camps against each other and the tiles that are left.
"""

import math

from qtgames.games.molerats.ai.features import describe_network, describe_stack
from qtgames.games.molerats.ai.layout import (
    CAMPS,
    QUEENS,
    UNDECIDED,
    WIDTH,
)
from qtgames.games.molerats.ai.networks import lay, take_back
from qtgames.games.molerats.ai.vectors import keep_greatest, weigh
from qtgames.search.kernels import Struct, inner

_DOUBT = 0.001
"""No estimate comes this near to 0 or 1, so that a real win is always preferred."""


def camp(holds: int, ply: int) -> int:
    """Whose a network is, after so many moves: 0 for the player who made the last, 1 for the other, 2 for nobody."""
    return holds >> (ply & 1) & 1 if holds & QUEENS else 2


_camp = inner(camp)


@inner
def _summarise(s: Struct, network: Struct) -> None:
    describe_network(s, network)
    weigh(network.features, s.network_weights, s.summary)


@inner
def take_stock(s: Struct) -> None:
    """Sum up the notable networks, so that `value_of` need only look again at those which a move disturbs."""
    now = s.plies[s.ply]
    for at in range(now.notable_count):
        network = s.networks[now.notable[at]]
        _summarise(s, network)
        for unit in range(WIDTH):
            network.summary[unit] = s.summary[unit]
    describe_stack(s)


@inner
def _is_disturbed(s: Struct, network: Struct) -> bool:
    for at in range(network.first_opening, network.end_opening):
        if s.changed_at[s.openings[at].square] == s.last_change:
            return True
    return False


@inner
def _estimate(s: Struct) -> float:
    now = s.plies[s.ply]
    for at in range(CAMPS * WIDTH):
        s.position[at] = 0
    for at in range(now.notable_count):
        network = s.networks[now.notable[at]]
        start = _camp(network.holds, s.ply) * WIDTH
        if _is_disturbed(s, network):
            _summarise(s, network)
            keep_greatest(s.position[start:], s.summary)
        else:
            keep_greatest(s.position[start:], network.summary)
    describe_stack(s)
    weigh(s.position, s.position_weights, s.hidden)
    total = 0.0
    for unit in range(WIDTH):
        total += max(s.hidden[unit], 0) * s.value_weights[unit]
    return _DOUBT + (1 - 2 * _DOUBT) / (1 + math.exp(-total))


@inner
def value_of(s: Struct, move: int) -> float:
    """The score that its mover expects, or `ILLEGAL`. `take_stock` must have seen the position."""
    value = lay(s, move)
    if value == UNDECIDED:
        value = _estimate(s)
    take_back(s)
    return value
