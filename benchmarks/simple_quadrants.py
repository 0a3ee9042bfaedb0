"""Quadrants' baseline is written in C, and built here with the system's compiler."""

import ctypes
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from random import Random

from qtgames.engine.game import AnyGame, Setup
from qtgames.engine.level import Budget, Level
from qtgames.games.quadrants.rules import State, moves


@cache
def plain_c() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("plain_quadrants.c"), str(Path(folder, "plain.so"))
        subprocess.run(["cc", "-O3", "-march=native", "-shared", "-fPIC", source, "-o", built], check=True)
        library = ctypes.CDLL(built)
    library.perft.restype = ctypes.c_uint64
    whole, mask = ctypes.c_int, ctypes.c_uint64
    library.choose.argtypes = [mask, mask, whole, whole, ctypes.POINTER(whole), whole, ctypes.c_double]
    return library


class PlainAlphaBeta(Level[State]):
    def __init__(self, game: AnyGame, setup: Setup, seat: int) -> None:
        super().__init__(game, setup, seat)
        self._choose = plain_c().choose

    def choose(self, view: State, rng: Random, budget: Budget) -> str:
        legal = list(moves(view))
        rng.shuffle(legal)
        codes = (ctypes.c_int * len(legal))(*(64 * move.origin + move.target for move in legal))
        to_draw = view.quiet_limit - view.quiet
        return str(legal[self._choose(*view.chips, view.to_move, to_draw, codes, len(legal), budget.seconds)])

    def outlook(self, view: State) -> float:
        chips = [mask.bit_count() for mask in view.chips]
        return chips[self.seat] / sum(chips)
