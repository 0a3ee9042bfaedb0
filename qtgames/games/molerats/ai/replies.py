"""These kernels look one move ahead: at given moves, or at the best move with each tile that could be drawn."""

from qtgames.games.molerats.ai.evaluation import summarise_networks, value_of
from qtgames.games.molerats.ai.layout import BYTES_OF, ILLEGAL, MEMO_SIZE, NOWHERE, WAYS
from qtgames.games.molerats.ai.networks import list_frontier, packed
from qtgames.search.kernels import Struct, inner, kernel

_HASH_MULTIPLIER = 0x2545F4914F6CDD1D


@kernel
def value_options(s: Struct, count: int) -> None:
    """Fills in `option_values` for the first `count` of `option_moves`."""
    summarise_networks(s)
    for at in range(count):
        s.option_values[at] = value_of(s, s.option_moves[at])


@inner
def _try_square(s: Struct, square: int) -> None:
    """Tries every undrawn tile on a square. Faces that do the same to the notable networks are valued only once."""
    notable_doors = 0
    for door in range(8):
        notable_doors |= (s.networks[s.network_at[square, door]].holds != 0) << door
    s.stamp += 1
    visit = s.stamp << 6
    for number in range(s.tile_count):
        tile = s.tiles[number]
        if tile.is_drawn or s.nodes >= s.node_limit:
            continue
        for way in range(WAYS):
            rooms, kind = tile.rooms[way] & BYTES_OF[notable_doors], tile.offers << 3 | tile.holds[way]
            memo = s.memo[(rooms ^ rooms >> 29 ^ kind << 8) * _HASH_MULTIPLIER >> 48 & MEMO_SIZE - 1]
            if memo.rooms != rooms or memo.tag != visit | kind:
                memo.rooms, memo.tag, memo.move = rooms, visit | kind, packed(number, way, square)
                memo.value = value_of(s, memo.move)
            if memo.value > s.reply_values[number]:
                s.reply_moves[number], s.reply_values[number] = memo.move, memo.value


@kernel
def find_replies(s: Struct) -> bool:
    """Fills in `reply_moves` and `reply_values` for the undrawn tiles, or returns False if the budget runs out.

    A tile's reply may be a move of another tile that does the same.
    """
    summarise_networks(s)
    for number in range(s.tile_count):
        s.reply_values[number] = ILLEGAL
    for at in range(list_frontier(s)):
        _try_square(s, s.plies[s.ply].frontier[at])
    if s.nodes >= s.node_limit:
        return False
    for number in range(s.tile_count):
        if s.reply_values[number] == ILLEGAL and not s.tiles[number].is_drawn:
            s.reply_moves[number] = NOWHERE | number
            s.reply_values[number] = value_of(s, s.reply_moves[number])
    return True
