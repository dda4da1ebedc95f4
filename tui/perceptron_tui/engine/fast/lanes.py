"""Two sums on several doubles at a time. LLVM's own vector loops suit rows far longer than ours."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 4
"""Rows are padded to a multiple of this."""
_BLOCK = ir.VectorType(ir.DoubleType(), LANES)


@contextmanager
def _blocks(context: Any, builder: Any, kinds: Any, rows: Any) -> Iterator[list[Any]]:
    """Emits a loop over the rows' blocks, with the address of each."""
    arrays = [context.make_array(k)(context, builder, r) for k, r in zip(kinds, rows, strict=False)]
    width = builder.extract_value(arrays[0].shape, 0)
    before, body = builder.block, builder.append_basic_block()
    builder.branch(body)
    builder.position_at_end(body)
    at = builder.phi(width.type)
    at.add_incoming(width.type(0), before)
    yield [builder.bitcast(builder.gep(a.data, [at]), _BLOCK.as_pointer()) for a in arrays]
    following, after = builder.add(at, width.type(LANES)), builder.append_basic_block()
    at.add_incoming(following, body)
    again = builder.cbranch(builder.icmp_signed("<", following, width), body, after)
    # Unrolled, the loop takes longer to enter than a short row takes to sum.
    loop = builder.module.add_metadata(
        [body.name, builder.module.add_metadata(["llvm.loop.unroll.disable"])]
    )
    loop.operands = (loop, *loop.operands[1:])
    again.set_metadata("llvm.loop", loop)
    builder.position_at_end(after)


@intrinsic  # type: ignore[untyped-decorator]
def dot(typing: Any, w: Any, x: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, rows: Any) -> Any:
        total = cgutils.alloca_once_value(builder, _BLOCK([-0.0] * LANES))
        with _blocks(context, builder, signature.args, rows) as blocks:
            product = builder.fmul(*(builder.load(block, align=8) for block in blocks))
            builder.store(builder.fadd(builder.load(total), product), total)
        a, b, c, d = (
            builder.extract_element(builder.load(total), cgutils.int32_t(i)) for i in range(4)
        )
        return builder.fadd(builder.fadd(a, c), builder.fadd(b, d))

    return types.float64(w, x), emit


@intrinsic  # type: ignore[untyped-decorator]
def mix(typing: Any, result: Any, a: Any, b: Any, factor: Any) -> Any:
    """result ← a + factor·b"""

    def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        factors = _BLOCK(ir.Undefined)
        for i in range(LANES):
            factors = builder.insert_element(factors, given[3], cgutils.int32_t(i))
        with _blocks(context, builder, signature.args[:3], given) as (result, a, b):
            scaled = builder.fmul(factors, builder.load(b, align=8))
            builder.store(builder.fadd(builder.load(a, align=8), scaled), result, align=8)
        return context.get_dummy_value()

    return types.none(result, a, b, types.float64), emit
