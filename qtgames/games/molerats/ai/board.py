"""A board wraps the kernels' struct for Python: it sets up a tile set and a view, and values moves."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from qtgames.files.folders import resource
from qtgames.games.molerats.ai import layout
from qtgames.games.molerats.ai.layout import ILLEGAL, NOWHERE, STRIDE, WAYS, square_number
from qtgames.games.molerats.ai.networks import follow_path, pack, unpack
from qtgames.games.molerats.ai.replies import find_replies, value_options
from qtgames.games.molerats.content.tiles import DOORS, Face, Square, Tile, turned
from qtgames.games.molerats.rules import DISCARD, Move, State
from qtgames.games.molerats.rules.warren import BOARD_SIZE
from qtgames.search.kernels import new_struct
from qtgames.search.search_limit import NO_LIMIT

Option = tuple[float, int]
"""An option is the score that a move's mover expects, and the move's number."""
Line = tuple[int, ...]
"""A line is a sequence of moves, by their numbers."""
Weights = Mapping[str, Any]

_SQUARES_AT_ONCE = layout.OPTIONS_AT_ONCE // WAYS
_HOLDS = {"tunnel": 0, "queen": layout.QUEENS, "turnip": layout.TURNIP}


def weights_file(name: str) -> Path:
    return resource("networks", f"molerats-{name}.npz")


@cache
def fitted_weights(name: str) -> Weights:
    """Loads the "full" weights, which use every feature, or the "plain" ones, which use only `PLAIN_FEATURES`."""
    with np.load(weights_file(name)) as file:
        return dict(file)


def move_number(tile: int, move: Move | None) -> int:
    return pack(tile, 4 * move.side + move.quarters, square_number(move.square)) if move else pack(tile, 0, NOWHERE)


def move_text(number: int) -> str:
    _, way, square = unpack(number)
    return DISCARD if square == NOWHERE else str(Move(way // 4, way % 4, (square // STRIDE - 1, square % STRIDE - 1)))


def _rooms(face: Face) -> int:
    doors = bytes(sum(1 << other for room in face.rooms if door in room for other in room) for door in DOORS)
    return int.from_bytes(doors, "little", signed=True)


@cache
def _tile_record(tile: Tile) -> tuple[Any, ...]:
    faces = [turned(tile[way // 4], way % 4) for way in range(WAYS)]
    holds, repeats = [_HOLDS[face.kind] for face in faces], [face in faces[:way] for way, face in enumerate(faces)]
    return False, holds[0] | holds[-1], list(map(_rooms, faces)), holds, repeats


class Board:
    def __init__(self, tiles: tuple[Tile, ...], weights: Weights) -> None:
        s = self.struct = new_struct(layout.LAYOUT)
        for name, values in weights.items():
            s[name] = values
        s.tile_count, s.node_limit = len(tiles), NO_LIMIT
        s.tiles[: len(tiles)] = [_tile_record(tile) for tile in tiles]
        s.queens_left = np.count_nonzero(s.tiles["offers"] & layout.QUEENS)
        s.turnips_left = np.count_nonzero(s.tiles["offers"] & layout.TURNIP)
        s.plies["network_count"][0] = layout.NO_NETWORK + 1
        grid = s.tile_at.reshape(-1, STRIDE)
        grid[:] = layout.RIM
        grid[1 : BOARD_SIZE + 1, 1 : BOARD_SIZE + 1] = layout.EMPTY
        # Looking up a field is slow in Python.
        self._is_drawn, self._is_repeat = s.tiles["is_drawn"][: len(tiles)], s.tiles["is_repeat"]
        self._reply_moves, self._reply_values = s.reply_moves[: len(tiles)], s.reply_values[: len(tiles)]
        self._path, self._option_moves, self._option_values = s.path, s.option_moves, s.option_values
        self._played = 0

    def set_view(self, view: State) -> None:
        self.struct.tiebreak = view.tiebreak
        self.set_up([move_number(played.tile, played.move) for played in view.played], view.undrawn)

    def set_up(self, played: Sequence[int], pool: Sequence[int]) -> None:
        """Sets up the position after `played`.

        The evaluation takes its odds from the tiles in `pool`, however far a search goes from here.
        """
        s = self.struct
        s.pool[: len(pool)], s.pool_size = pool, len(pool)
        s.pool_version += 1
        self._played = len(played)
        self._path[: len(played)] = played
        self.follow(())

    def follow(self, line: Line) -> float:
        """Makes these moves from the position that was set up. Returns the last mover's score, or `UNDECIDED`."""
        end = self._played + len(line)
        self._path[self._played : end] = line
        return follow_path(self.struct, end)

    def values(self, moves: Sequence[int]) -> list[float]:
        """Returns each move's estimated score for its mover, or `ILLEGAL`. It takes at most `OPTIONS_AT_ONCE` moves."""
        self._option_moves[: len(moves)] = moves
        value_options(self.struct, len(moves))
        return list(self._option_values[: len(moves)].tolist())

    def options(self, tile: int, squares: Sequence[Square], at_once: int = _SQUARES_AT_ONCE) -> Iterator[list[Option]]:
        """Yields the distinct legal moves on a few squares at a time, or else a discard. No batch is empty."""
        ways, must_discard = np.flatnonzero(self._is_repeat[tile] == 0).tolist(), True
        for start in range(0, len(squares), at_once):
            numbers = map(square_number, squares[start : start + at_once])
            moves = [pack(tile, way, square) for square in numbers for way in ways]
            if legal := [option for option in zip(self.values(moves), moves, strict=True) if option[0] != ILLEGAL]:
                must_discard = False
                yield legal
        if must_discard:
            discard = move_number(tile, None)
            yield [(self.values([discard])[0], discard)]

    def replies(self) -> list[Option] | None:
        """Returns the best move with each undrawn tile, or None if the budget runs out."""
        if not find_replies(self.struct):
            return None
        undrawn = self._is_drawn == 0
        return list(zip(self._reply_values[undrawn].tolist(), self._reply_moves[undrawn].tolist(), strict=True))
