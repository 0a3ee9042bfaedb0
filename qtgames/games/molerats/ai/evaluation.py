"""A small neural net estimates the score after a move. `benchmarks/tune_molerats.py` fits its weights.

One layer summarises each network of tunnels that holds a queen or a turnip. The summaries of one owner's networks are
pooled by their maximum, so any number of queens will do. A second layer weighs the owners against each other and the
tiles that are left.
"""

import math

from qtgames.games.molerats.ai.features import describe_network, describe_stack
from qtgames.games.molerats.ai.layout import (
    OWNERS,
    QUEENS,
    UNDECIDED,
    WIDTH,
)
from qtgames.games.molerats.ai.networks import lay, take_back
from qtgames.games.molerats.ai.vectors import keep_greatest, weighted_sum
from qtgames.search.kernels import Struct, inner

_LEAST_UNCERTAINTY = 0.001
"""No estimate comes this near to 0 or 1, so that a real win is always preferred."""


def owner_of(holds: int, ply: int) -> int:
    """Returns who owns a network after `ply` moves: 0 for the last mover, 1 for the other player, 2 for nobody."""
    return holds >> (ply & 1) & 1 if holds & QUEENS else 2


_owner_of = inner(owner_of)


@inner
def _summarise(s: Struct, network: Struct) -> None:
    describe_network(s, network)
    weighted_sum(network.features, s.network_weights, s.summary)


@inner
def summarise_networks(s: Struct) -> None:
    """Summarises the notable networks, so that `value_of` need only look again at those which a move disturbs."""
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
    for at in range(OWNERS * WIDTH):
        s.position[at] = 0
    for at in range(now.notable_count):
        network = s.networks[now.notable[at]]
        start = _owner_of(network.holds, s.ply) * WIDTH
        if _is_disturbed(s, network):
            _summarise(s, network)
            keep_greatest(s.position[start:], s.summary)
        else:
            keep_greatest(s.position[start:], network.summary)
    describe_stack(s)
    weighted_sum(s.position, s.position_weights, s.hidden)
    total = 0.0
    for unit in range(WIDTH):
        total += max(s.hidden[unit], 0) * s.value_weights[unit]
    return _LEAST_UNCERTAINTY + (1 - 2 * _LEAST_UNCERTAINTY) / (1 + math.exp(-total))


@inner
def value_of(s: Struct, move: int) -> float:
    """Returns the score that the mover expects, or `ILLEGAL`. `summarise_networks` must have seen the position."""
    value = lay(s, move)
    if value == UNDECIDED:
        value = _estimate(s)
    take_back(s)
    return value
