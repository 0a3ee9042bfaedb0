"""Kernels evaluate a position with a tiny neural net.

Each feature that a position has adds a row of weights, and the positive sums are weighted into one score. All of it is
in integers, so every machine gets the same score. `benchmarks/training.py` fits the weights.
"""

import json
import math
from functools import cache
from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from qtgames.files.folders import resource

SCALE = 256
"""A score is the log of the odds times this. Weights are scaled in the same way."""


class NeuralNet(NamedTuple):
    rows: NDArray[np.int16]
    """The hidden layer has a row of weights for each feature."""
    output: NDArray[np.int16]


@cache
def shipped_net(game: str) -> NeuralNet:
    stored = json.loads(resource("networks", f"{game}.json").read_text(encoding="utf-8"))
    return NeuralNet(np.array(stored["rows"], np.int16), np.array(stored["output"], np.int16))


def fields(features: int, units: int, most_at_once: int) -> list[Any]:
    """Returns the fields that a search's struct needs for `net_score`."""
    return [("rows", np.int16, (features, units)), ("output", np.int16, units), ("features", np.int16, most_at_once)]


def win_chance(score: float) -> float:
    return 0.5 + math.tanh(score / SCALE / 2) / 2


@intrinsic  # type: ignore[untyped-decorator]
def net_score(context: object, struct: Any, count: Any) -> Any:
    """Computes `max(sum(rows[features[:count]]), 0) @ output // SCALE` in a kernel.

    The sum is spelled out in vector instructions, which numba does not find by itself.
    """
    units = struct.typeof("output").shape[0]
    short, whole = ir.IntType(16), ir.IntType(32)
    row, wide_row = ir.VectorType(short, units), ir.VectorType(whole, units)

    def generate(context: object, builder: Any, signature: object, args: Any) -> Any:
        def load(field: str, kind: Any, index: Any) -> Any:
            start = cgutils.get_record_member(builder, args[0], struct.offset(field), kind)
            return builder.load(builder.gep(start, [index]), align=1)

        total = cgutils.alloca_once_value(builder, row(None))
        with cgutils.for_range(builder, args[1]) as loop:
            weights = load("rows", row, load("features", short, loop.index))
            builder.store(builder.add(builder.load(total), weights), total)
        sums = builder.load(total)
        active = builder.select(builder.icmp_signed(">", sums, row(None)), sums, row(None))
        products = builder.mul(builder.sext(active, wide_row), builder.sext(load("output", row, short(0)), wide_row))
        add_up = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(whole, [wide_row]), f"llvm.vector.reduce.add.v{units}i32"
        )
        score = builder.ashr(builder.call(add_up, [products]), whole(SCALE.bit_length() - 1))
        return builder.sext(score, ir.IntType(64))

    return numba.int64(struct, numba.int64), generate
