"""With Numba: finds the next pattern that may be wrong, trying a block of them at a time.

It works in single precision, and passes over a pattern only if it is right by more than that could
be off. The learner itself takes every other step, exactly.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.fast.skipping import demands
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.problem import Problem

BLOCK = 32
_FLOATS = ir.VectorType(ir.FloatType(), BLOCK)


def sieve_fields(problem: Problem, learner: Learner, wanted: bool) -> dict[str, Any]:
    """A column for each input, within ±1, and the `factors` that they were divided by."""
    sample, single = problem.training, problem.shape.single
    key = ("sieve", problem.exact, learner.lower, learner.upper)
    if wanted and key not in sample.derived:
        rows = demands(problem, learner) if single else matrices.matrix(sample)
        peaks = np.abs(rows).max(axis=0)
        columns = np.zeros((rows.shape[1] + 1, len(rows) + BLOCK), np.float32)
        columns[:-1, : len(rows)] = (rows / np.where(peaks, peaks, 1)).T
        columns[-1, : len(rows)] = 0 if single else matrices.classes(sample)
        sample.derived[key] = columns, peaks / max(peaks.max(), 1e-300) ** 2
    columns, factors = sample.derived[key] if wanted else (np.zeros((2, 2), np.float32), np.ones(2))
    scaled = np.zeros((problem.shape.outputs, len(factors)), np.float32)
    return {"sifts": False, "columns": columns, "factors": factors, "scaled": scaled}


def after(self: Any, place: int, last: int, learner: Any) -> int:
    """Takes the place of `TrainingData.after`."""
    place += 1
    if not self.sifts or place >= last:
        return place
    neurons, size = len(self.scaled), 0.0
    weights = len(self.factors) - (neurons == 1)  # A lone neuron's last column is its threshold.
    for j in range(neurons):
        w, scaled, total = learner.w[j, 0], self.scaled[j], 0.0
        for i in range(weights):
            scaled[i] = value = w[i] * self.factors[i]
            total += abs(value)
        if neurons == 1:
            scaled[weights] = self.factors[weights]
            total += self.factors[weights]
        size = max(size, total)
    slack = np.float32(size * (weights + 8) * 2.0**-22 + 1e-30)
    rival = np.float32(0.0 if neurons == 1 else -np.inf)
    while place < last and size < 1e30:
        first = _first_unsure(self.columns, place, self.scaled, slack, rival)
        if first < BLOCK:
            return min(place + first, last)
        place += BLOCK
    return min(place, last)


@intrinsic  # type: ignore[untyped-decorator]
def _first_unsure(typing: Any, columns: Any, start: Any, w: Any, slack: Any, rival: Any) -> Any:
    """Of a block, the first pattern whose own neuron may not lead the others, or else `BLOCK`."""

    def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        table, rows = (
            context.make_array(signature.args[n])(context, builder, given[n]) for n in (0, 2)
        )
        (neurons, width), length = (
            cgutils.unpack_tuple(builder, rows.shape),
            builder.extract_value(table.shape, 1),
        )

        def spread(value: Any) -> Any:
            one = builder.insert_element(_FLOATS(ir.Undefined), value, cgutils.int32_t(0))
            return builder.shuffle_vector(one, one, ir.VectorType(cgutils.int32_t, BLOCK)(None))

        def column(i: Any) -> Any:
            place = builder.gep(table.data, [builder.add(builder.mul(i, length), given[1])])
            return builder.load(builder.bitcast(place, _FLOATS.as_pointer()), align=4)

        own, best, net = (cgutils.alloca_once(builder, _FLOATS) for _ in range(3))
        builder.store(spread(given[4]), best)
        builder.store(_FLOATS(None), own)
        with cgutils.for_range(builder, neurons) as j:
            builder.store(_FLOATS(None), net)
            with cgutils.for_range(builder, width) as i:
                at = builder.add(builder.mul(j.index, width), i.index)
                product = builder.fmul(
                    spread(builder.load(builder.gep(rows.data, [at]))), column(i.index)
                )
                builder.store(builder.fadd(builder.load(net), product), net)
            total, most = builder.load(net), builder.load(best)
            mine = builder.fcmp_ordered(
                "==", column(width), spread(builder.sitofp(j.index, ir.FloatType()))
            )
            larger = builder.select(builder.fcmp_ordered(">", total, most), total, most)
            builder.store(builder.select(mine, total, builder.load(own)), own)
            builder.store(builder.select(mine, most, larger), best)
        lead = builder.fsub(builder.load(own), builder.load(best))
        unsure = builder.bitcast(
            builder.fcmp_unordered("<=", lead, spread(given[3])), ir.IntType(BLOCK)
        )
        return builder.zext(builder.cttz(unsure, cgutils.false_bit), cgutils.intp_t)

    return types.intp(columns, types.intp, w, types.float32, types.float32), emit
