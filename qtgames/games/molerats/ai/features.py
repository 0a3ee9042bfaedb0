"""The features tell the evaluation about a network of tunnels, and about the tiles that are left."""

from qtgames.games.molerats.ai.layout import (
    LEAK_TRAITS,
    NETWORK_FEATURES,
    NO_NETWORK,
    OWNERS,
    QUEENS,
    RIM,
    STEP,
    TURNIP,
    WAYS,
    WIDTH,
)
from qtgames.games.molerats.ai.networks import is_burrow, reach
from qtgames.games.molerats.content.tiles import BURROW_TILES
from qtgames.search.kernels import Struct, as_int64, bit_count, inner

# These are the indices of a network's features. A count is a row of flags, of which one is set.
_MOST_LEAKS, _MOST_BURROW_LEAKS = 8, 6
_CONSTANT, _HAS_QUEEN, _HAS_TURNIP, _LEAKS, _WALLED_IN, _OFF_THE_BOARD, _SIZE_FLAGS = range(7)
_LEAK_FLAGS = _SIZE_FLAGS + BURROW_TILES
_BURROW_LEAK_FLAGS = _LEAK_FLAGS + _MOST_LEAKS + 1
_ALL_STOPPED = _BURROW_LEAK_FLAGS + _MOST_BURROW_LEAKS + 1
_TRAITS = _ALL_STOPPED + 1
"""Each trait of a leak has three features: its sum over the leaks, its greatest and its least."""
PLAIN_FEATURES = _TRAITS + 3 * 2
"""The plain features end with how hard the leaks are to stop. The rest say what else the next tile could do there."""
_SUM_SCALE, _GREATEST_SUM = 0.25, 3.0

_EVEN_DOORS = 0b01010101
_MANY_OPENINGS = 3
_TILES_LEFT_STEPS = (1, 2, 3, 4, 6, 9, 13, 18, 25, 35, 48)
_MOST_COUNTED = 4


@inner
def _sides(doors: int) -> int:
    """Returns how many sides of a tile these doors are on."""
    return bit_count((doors | doors >> 1) & _EVEN_DOORS)


@inner
def _odds(s: Struct, doors: int, others: int) -> Struct:
    """Returns the shares of the pool that can part `doors` from `others`, join them, and join them on two sides."""
    odds = s.odds[doors, others]
    if odds.pool_version != s.pool_version:
        part = join = fork = 0
        for at in range(s.pool_size):
            tile, fewest, most = s.tiles[s.pool[at]], 4, 0
            for way in range(WAYS):
                if tile.holds[way] != QUEENS:
                    sides = _sides(reach(tile.rooms[way], doors) & others)
                    fewest, most = min(fewest, sides), max(most, sides)
            part, join, fork = part + (fewest == 0), join + (most > 0), fork + (most > 1)
        share = 1 / max(s.pool_size, 1)
        odds.pool_version, odds.part, odds.join, odds.fork = s.pool_version, part * share, join * share, fork * share
    return odds


@inner
def _leak_traits(s: Struct, network: Struct, leak: Struct) -> tuple[float, ...]:
    """Returns what the next tile could do at a leak. The network's openings must be marked as seen."""
    rivals = QUEENS & ~network.holds
    onward = barred = to_turnip = to_leaky = to_largest = largest = as_int64(0)
    for door in range(8):
        bit, number = 1 << door, s.network_at[leak.square, door]
        other = s.networks[number]
        if number == NO_NETWORK:
            onward |= bit * (s.seen_at[leak.square + STEP[door]] != s.stamp)
        elif other.holds & rivals:
            barred |= bit
        elif not leak.doors & bit:
            openings = other.end_opening - other.first_opening
            onward |= bit * (openings > 1)
            to_leaky |= bit * (openings >= _MANY_OPENINGS)
            to_turnip |= bit * (other.holds & ~network.holds & TURNIP != 0)
            if other.size > largest:
                to_largest, largest = bit, other.size
            elif other.size == largest:
                to_largest |= bit
    stop, grow = _odds(s, leak.doors, onward | barred).part, _odds(s, leak.doors, onward)
    tiles_gained = min(largest, max(BURROW_TILES - network.size, 0)) * _odds(s, leak.doors, to_largest).join
    return (
        stop,
        _sides(onward) / 3,
        grow.join,
        grow.fork,
        _odds(s, leak.doors, to_leaky).join,
        _odds(s, leak.doors, to_turnip).join,
        tiles_gained * _SUM_SCALE,
        1.0 if barred else 0.0,
    )


@inner
def describe_network(s: Struct, network: Struct) -> None:
    features = network.features
    for at in range(NETWORK_FEATURES):
        features[at] = 0
    features[_CONSTANT] = features[_ALL_STOPPED] = 1
    features[_HAS_QUEEN], features[_HAS_TURNIP] = network.holds & QUEENS != 0, network.holds & TURNIP != 0
    features[_LEAKS] = min(network.leaks * _SUM_SCALE / 2, _GREATEST_SUM)
    features[_SIZE_FLAGS + min(network.size, BURROW_TILES) - 1] = 1
    features[_LEAK_FLAGS + min(network.leaks, _MOST_LEAKS)] = 1
    features[_BURROW_LEAK_FLAGS + min(network.leaks, _MOST_BURROW_LEAKS)] = is_burrow(network)
    s.stamp += 1
    for at in range(network.first_opening, network.end_opening):
        s.seen_at[s.openings[at].square] = s.stamp
    is_first = True
    for at in range(network.first_opening, network.end_opening):
        opening = s.openings[at]
        if not opening.is_leak:
            features[_WALLED_IN] = 1
        elif s.tile_at[opening.square] == RIM:
            features[_OFF_THE_BOARD], features[_ALL_STOPPED] = 1, 0
        else:
            traits = _leak_traits(s, network, opening)
            features[_ALL_STOPPED] *= traits[0]
            for trait in range(LEAK_TRAITS):
                total, amount = _TRAITS + 3 * trait, traits[trait]
                features[total] = min(features[total] + amount * _SUM_SCALE, _GREATEST_SUM)
                features[total + 1] = max(features[total + 1], amount)
                features[total + 2] = amount if is_first else min(features[total + 2], amount)
            is_first = False


@inner
def describe_stack(s: Struct) -> None:
    """Writes the features of the undrawn tiles at the end of `position`, after the owners' summaries."""
    features, at, left = s.position, OWNERS * WIDTH, s.tile_count - s.ply
    features[at], features[at + 1], features[at + 2] = 1, not s.tiebreak, left % 2 / (1 + left / 8)
    features[at + 3], features[at + 4] = min(4 * s.queens_left / left, 2), min(4 * s.turnips_left / left, 2)
    at += 5
    for count in range(_MOST_COUNTED):
        features[at], features[at + 1] = min(s.queens_left, _MOST_COUNTED) == count, s.turnips_left == count
        at += 2
    for step in _TILES_LEFT_STEPS:
        features[at] = left <= step
        at += 1
