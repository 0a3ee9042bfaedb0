"""The solver keeps proven positions in this hash table.

Holding more tiles never hurts. So a stored win is also a win with a fuller hand, or against a poorer one.
"""

import numpy as np

from qtgames.games.quads.ai.board import NEUTRAL
from qtgames.games.quads.ai.evaluation import WIN
from qtgames.search.kernels import Struct, inner, leading_zeros

BUCKETS = 1 << 19
_WAYS = 8
_WORK, _IS_WON, _FLAG_BITS = 0x3F, 0x40, 0x7F
"""The lowest bits of a stored key say how much work the proof took, and whether the mover wins."""

_ENTRY = np.dtype([("key", np.int64), ("own", np.uint32), ("enemy", np.uint32)])
FIELDS = [("bucket_mask", np.int64), ("table", _ENTRY, (BUCKETS, _WAYS))]


@inner
def _bucket(search: Struct, at: Struct) -> int:
    """Hashes more than the key, or the keys in a bucket would share many bits and tell fewer positions apart."""
    mixed = at.key + at.own_squares * 0x2545F4914F6CDD1D + at.enemy_squares * 0x5851F42D4C957F2D
    return int(mixed >> 40 & search.bucket_mask)


@inner
def look_up_proof(search: Struct, ply: int) -> int:
    """Returns `WIN` or `-WIN` for the mover, or 0 if no stored proof applies."""
    at = search.line[ply]
    bucket, own, enemy = _bucket(search, at), at.own & ~NEUTRAL, at.enemy & ~NEUTRAL
    for way in range(_WAYS):
        entry = search.table[bucket, way]
        if (entry.key ^ at.key) & ~_FLAG_BITS == 0:
            is_won = entry.key & _IS_WON
            if is_won and entry.own & own == entry.own and entry.enemy & enemy == enemy:
                return WIN
            if not is_won and entry.own & own == own and entry.enemy & enemy == entry.enemy:
                return -WIN
    return 0


@inner
def store_proof(search: Struct, ply: int, outcome: int, nodes: int) -> None:
    """Stores a proof in place of the one in its bucket that took least work."""
    at = search.line[ply]
    bucket, cheapest = _bucket(search, at), 0
    for way in range(1, _WAYS):
        if search.table[bucket, way].key & _WORK < search.table[bucket, cheapest].key & _WORK:
            cheapest = way
    entry = search.table[bucket, cheapest]
    entry.key = at.key & ~_FLAG_BITS | (_IS_WON if outcome > 0 else 0) | 64 - leading_zeros(nodes + 1)
    entry.own, entry.enemy = at.own, at.enemy
