"""This module repeats the rules for kernels: laying a tile, taking it back, and how the game ends.

A network of tunnels never changes. A tile makes new networks that absorb those it meets, so taking it back just forgets
the new ones. A move is one number, made by `pack`.
"""

from qtgames.games.molerats.ai.layout import (
    ALL_DOORS,
    BYTES_OF,
    EMPTY,
    FACING,
    ILLEGAL,
    NO_NETWORK,
    NOWHERE,
    QUEENS,
    STEP,
    STRIDE,
    TILE_WORDS,
    TURNIP,
    UNDECIDED,
)
from qtgames.games.molerats.content.tiles import BURROW_TILES
from qtgames.search.kernels import Struct, as_int64, bit_count, inner, kernel, lowest_bit

_NO_BURROW = 1 << 30
"""A side with no burrow counts as having this many leaks, more than any burrow has."""


def pack(tile: int, way: int, square: int) -> int:
    return square << 11 | way << 8 | tile


def unpack(move: int) -> tuple[int, int, int]:
    return move & 255, move >> 8 & 7, move >> 11


packed, unpacked = inner(pack), inner(unpack)


@inner
def reach(rooms: int, doors: int) -> int:
    """Returns all the doors of a face that share a room with one of `doors`."""
    rooms &= BYTES_OF[doors]
    rooms |= rooms >> 32
    rooms |= rooms >> 16
    return int(rooms | rooms >> 8) & ALL_DOORS


@inner
def is_burrow(network: Struct) -> bool:
    return bool(network.holds > TURNIP and network.size >= BURROW_TILES)


@inner
def _assign_doors(s: Struct, square: int, doors: int, number: int) -> None:
    while doors:
        s.network_at[square, lowest_bit(doors)] = number
        doors &= doors - 1


@inner
def _open_onto(s: Struct, number: int, square: int, doors: int) -> None:
    """Gives the network that is being made these doors of an empty square."""
    network, at = s.networks[number], s.opening_at[square]
    if network.first_opening <= at < network.end_opening and s.openings[at].square == square:
        s.openings[at].doors |= doors
    else:
        opening = s.openings[network.end_opening]
        opening.square, opening.doors = square, doors
        s.opening_at[square] = network.end_opening
        network.end_opening += 1
    s.changed_at[square] = s.last_change
    _assign_doors(s, square, doors, number)


@inner
def _absorb(s: Struct, number: int, old: Struct, square: int) -> int:
    """Merges an old network into a new one. Returns the doors by which the tile on `square` meets the old one."""
    new, doors = s.networks[number], 0
    old.is_absorbed = 1
    new.holds |= old.holds
    new.left, new.right = min(new.left, old.left), max(new.right, old.right)
    new.top, new.bottom = min(new.top, old.top), max(new.bottom, old.bottom)
    new.size = 0
    for word in range(TILE_WORDS):
        new.tiles[word] |= old.tiles[word]
        new.size += bit_count(new.tiles[word])
    for at in range(old.first_opening, old.end_opening):
        opening = s.openings[at]
        if opening.square == square:
            doors = opening.doors
        else:
            _open_onto(s, number, opening.square, opening.doors)
    return doors


@inner
def _is_outside(s: Struct, network: Struct, square: int) -> bool:
    """Returns whether a path leads from the square to the edge of the network's bounds, without crossing its tiles."""
    s.stamp += 1
    s.pending[0], s.seen_at[square], count = square, s.stamp, 1
    while count:
        count -= 1
        square = s.pending[count]
        if not (network.left < square // STRIDE < network.right and network.top < square % STRIDE < network.bottom):
            return True
        for door in range(0, 8, 2):
            near = square + STEP[door]
            tile = s.tile_at[near] - 1
            if s.seen_at[near] != s.stamp and not (tile >= 0 and network.tiles[tile >> 6] >> (tile & 63) & 1):
                s.pending[count], s.seen_at[near] = near, s.stamp
                count += 1
    return False


@inner
def _make_network(s: Struct, move: int, first_door: int) -> int:
    """Makes the network that the new tile has at this door. Returns all the tile's doors that are in it."""
    tile, way, square = unpacked(move)
    after = s.plies[s.ply + 1]
    number, rooms, holds = after.network_count, s.tiles[tile].rooms[way], s.tiles[tile].holds[way]
    new = s.networks[number]
    new.holds = 1 << (s.ply & 1) if holds == QUEENS else holds
    new.size, new.leaks, new.is_absorbed = 1, 0, 0
    new.first_opening = new.end_opening = after.opening_count
    new.left = new.right = square // STRIDE
    new.top = new.bottom = square % STRIDE
    for word in range(TILE_WORDS):
        new.tiles[word] = (word == tile >> 6) << (tile & 63)
    done, pending = 0, 1 << first_door
    while pending:
        door = lowest_bit(pending)
        old = s.network_at[square, door]
        if old == NO_NETWORK:
            _open_onto(s, number, square + STEP[door], 1 << FACING[door])
            done |= 1 << door
        else:
            done |= _absorb(s, number, s.networks[old], square)
        pending = reach(rooms, done) & ~done
    if new.holds:
        for at in range(new.first_opening, new.end_opening):
            opening = s.openings[at]
            opening.is_leak = _is_outside(s, new, opening.square)
            new.leaks += opening.is_leak
    after.network_count, after.opening_count = number + 1, new.end_opening
    return done


@inner
def _list_notable(s: Struct, before: Struct, after: Struct) -> None:
    count = 0
    for at in range(before.notable_count):
        after.notable[count] = before.notable[at]
        count += not s.networks[before.notable[at]].is_absorbed
    for number in range(before.network_count, after.network_count):
        new = s.networks[number]
        if new.holds and (new.end_opening > new.first_opening or is_burrow(new) or new.holds & QUEENS == QUEENS):
            after.notable[count] = number
            count += 1
    after.notable_count = count


@inner
def _outcome(s: Struct) -> float:
    """Returns the score of the player who has just moved, or `UNDECIDED` or `ILLEGAL`."""
    now, own, other = s.plies[s.ply], _NO_BURROW, _NO_BURROW
    for at in range(now.notable_count):
        network = s.networks[now.notable[at]]
        if network.holds & QUEENS == QUEENS:
            return ILLEGAL
        if is_burrow(network):
            if network.holds & 1 << (s.ply & 1):
                other = min(other, network.leaks)
            else:
                own = min(own, network.leaks)
    if own == 0 or other == 0:
        return 1.0 if own == 0 else 0.0
    if s.ply < s.tile_count:
        return UNDECIDED
    if own == other or not s.tiebreak:
        return 0.5
    return 1.0 if own < other else 0.0


@inner
def _adjust_tiles_left(s: Struct, tile: Struct, change: int) -> None:
    tile.is_drawn -= change
    s.queens_left += change * (tile.offers & QUEENS != 0)
    s.turnips_left += change * (tile.offers & TURNIP != 0)


@inner
def lay(s: Struct, move: int) -> float:
    """Returns the mover's score, `UNDECIDED` or `ILLEGAL`. Even an illegal move must be taken back."""
    tile, _, square = unpacked(move)
    before, after = s.plies[s.ply], s.plies[s.ply + 1]
    before.move = move
    after.network_count, after.opening_count = before.network_count, before.opening_count
    s.nodes += 1
    s.last_change += 1
    _adjust_tiles_left(s, s.tiles[tile], as_int64(-1))
    if square != NOWHERE:
        s.tile_at[square] = tile + 1
        doors = ALL_DOORS
        while doors:
            doors &= ~_make_network(s, move, lowest_bit(doors))
    _list_notable(s, before, after)
    s.ply += 1
    return _outcome(s)


@inner
def take_back(s: Struct) -> None:
    s.ply -= 1
    tile, _, square = unpacked(s.plies[s.ply].move)
    _adjust_tiles_left(s, s.tiles[tile], as_int64(1))
    if square == NOWHERE:
        return
    s.tile_at[square] = EMPTY
    for door in range(8):
        number = s.network_at[square, door]
        old = s.networks[number]
        if number == NO_NETWORK:
            s.network_at[square + STEP[door], FACING[door]] = NO_NETWORK
        elif old.is_absorbed:
            old.is_absorbed = 0
            for at in range(old.first_opening, old.end_opening):
                _assign_doors(s, s.openings[at].square, s.openings[at].doors, number)


@kernel
def follow_path(s: Struct, length: int) -> float:
    """Sets up the position after `length` moves of `path`, and returns the outcome of the last."""
    shared = 0
    while shared < min(s.ply, length) and s.plies[shared].move == s.path[shared]:
        shared += 1
    while s.ply > shared:
        take_back(s)
    while s.ply < length:
        lay(s, s.path[s.ply])
    return _outcome(s)


@inner
def list_frontier(s: Struct) -> int:
    """Fills in this ply's `frontier`, and returns its length. The board must not be empty."""
    now, count = s.plies[s.ply], 0
    s.stamp += 1
    for ply in range(s.ply):
        _, _, square = unpacked(s.plies[ply].move)
        if square != NOWHERE:
            for door in range(0, 8, 2):
                near = square + STEP[door]
                if s.tile_at[near] == EMPTY and s.seen_at[near] != s.stamp:
                    now.frontier[count], s.seen_at[near] = near, s.stamp
                    count += 1
    return count
