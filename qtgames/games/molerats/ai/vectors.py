"""These intrinsics work on whole rows of `WIDTH` floats in kernels. Left to itself, numba takes one float at a time."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from qtgames.games.molerats.ai.layout import WIDTH

_ROW = ir.VectorType(ir.FloatType(), WIDTH)
_ALIGNMENT = 4


def _starts(context: Any, builder: Any, signature: Any, arrays: Any) -> list[Any]:
    """Returns a pointer to the first row of each array."""
    pairs = zip(signature.args, arrays, strict=True)
    return [
        builder.bitcast(context.make_array(kind)(context, builder, it).data, _ROW.as_pointer()) for kind, it in pairs
    ]


def _weighted_sum(_: object, amounts: Any, rows: Any, total: Any) -> Any:
    """Sets `total` to the sum of the rows, each times its amount."""

    def generate(context: Any, builder: Any, signature: Any, arrays: Any) -> None:
        first_amount, first_row, result = _starts(context, builder, signature, arrays)
        first_amount = builder.bitcast(first_amount, ir.FloatType().as_pointer())
        running = cgutils.alloca_once_value(builder, _ROW(None))
        with cgutils.for_range(builder, cgutils.intp_t(rows.shape[0])) as loop:
            amount = builder.load(builder.gep(first_amount, [loop.index]))
            in_first_place = builder.insert_element(_ROW(None), amount, cgutils.int32_t(0))
            everywhere = builder.shuffle_vector(in_first_place, _ROW(None), ir.VectorType(cgutils.int32_t, WIDTH)(None))
            row = builder.load(builder.gep(first_row, [loop.index]), align=_ALIGNMENT)
            builder.store(builder.fadd(builder.load(running), builder.fmul(everywhere, row)), running)
        builder.store(builder.load(running), result, align=_ALIGNMENT)

    return types.void(amounts, rows, total), generate


def _keep_greatest(_: object, greatest: Any, row: Any) -> Any:
    """Raises each number in the first row of `greatest` to at least that in `row`."""

    def generate(context: Any, builder: Any, signature: Any, arrays: Any) -> None:
        starts = _starts(context, builder, signature, arrays)
        old, new = (builder.load(start, align=_ALIGNMENT) for start in starts)
        builder.store(builder.select(builder.fcmp_ordered(">", new, old), new, old), starts[0], align=_ALIGNMENT)

    return types.void(greatest, row), generate


weighted_sum, keep_greatest = intrinsic(_weighted_sum), intrinsic(_keep_greatest)
