"""Teaches Numba the loop's functions, and gives it `arithmetic` on the machine's own numbers."""

import math
from typing import Any

import numba
import numpy as np
from numba.extending import overload, register_jitable

from perceptron_tui.engine import arithmetic, limbs, loop, rng, rules
from perceptron_tui.engine.methods import METHODS

HUGE = 2**62
LANES = 8
# Nothing in the loop allocates, so counting references to each row would only cost time.
OPTIONS = {"_nrt": False, "error_model": "numpy"}
INLINE = OPTIONS | {"forceinline": True}

for _function in {
    *(arithmetic.dot_in_order, limbs.as_double),
    *(rng.first_state, rng.next_state, rng.shuffle),
    *(rules.step_function, rules.activation, rules.slope, rules.decide),
    *(loop.fingerprint, loop.apply_batch, loop.squared_error, loop.epoch_verdict),
    *(function for method in METHODS.values() for function in (method.forward, method.learn)),
}:
    register_jitable(**INLINE)(_function)


def _narrow_dot(weights: Any, x: Any) -> Any:
    total = 0
    for i in range(len(x)):
        total += weights[i] * x[i]
    return total


def _wide_dot(weights: Any, x: Any) -> Any:
    """The exact net if it is under 2**62, and otherwise 2**62 with the right sign.

    The terms add up to under 2**100, so the sum in doubles is off by less than 2**58. When it
    is small, the true sum fits in 64 bits, and so equals the sum that wraps around.
    """
    rough = 0.0
    for i in range(len(x)):
        rough += float(weights[i]) * float(x[i])
    if abs(rough) >= HUGE:
        return HUGE if rough > 0 else -HUGE
    total = np.uint64(0)
    for i in range(len(x)):
        total += np.uint64(weights[i]) * np.uint64(x[i])
    return np.int64(total)


def _choose_dot(weights: Any, x: Any) -> Any:
    by_type = {numba.int32: _narrow_dot, numba.int64: _wide_dot}
    return limbs.sign_of_dot if x.ndim == 2 else by_type.get(x.dtype, arithmetic.dot_in_order)


def _choose_add(weights: Any, factor: Any, x: Any) -> Any:
    return limbs.add if x.ndim == 2 else arithmetic.add


def _as_double(value: Any) -> float:
    return float(value)


def _choose_double(value: Any) -> Any:
    return (
        (lambda value: limbs.as_double(value))
        if isinstance(value, numba.types.Array)
        else _as_double
    )


def _choose_bits(value: Any) -> Any:
    if isinstance(value, numba.types.Array):
        return limbs.remainder
    if isinstance(value, numba.types.Integer):
        return lambda value: value
    return lambda value: np.float64(value + 0.0).view(np.int64)


def _choose_exp(power: Any) -> Any:
    return lambda power: math.exp(min(power, 700.0))


def _scan(lookahead: Any, weights: Any, order: Any, place: int, most: int, streak: int) -> int:
    """`surely_right` in single precision, on rows that are scaled to at most 1 and padded."""
    rows, peaks, w = lookahead
    size = peaks[-1]
    w[-1] = -size
    for i in range(len(weights)):
        term = _as_double(weights[i]) * peaks[i]
        w[i] = term
        size += abs(term)
    if not 1e-20 < size < 1e35:
        return 0
    doubt = np.float32(size * (len(w) + 4) * 2.0**-23)  # Twice the most that rounding can do.
    for n in range(most):
        row, lead = rows[np.uint64(order[np.uint64(place + n)])], np.float32(0)
        for block in range(np.uint64(len(w)) // np.uint64(LANES)):
            for lane in range(LANES):
                at = np.uint64(block * LANES + lane)
                lead += row[at] * w[at]
        if lead <= doubt:
            return n
    return max(most, 0)


overload(
    arithmetic.surely_right,
    jit_options=OPTIONS | {"fastmath": {"reassoc", "contract"}},
    strict=False,
)(lambda lookahead, weights, order, place, most, streak: _scan)
overload(arithmetic.dot, jit_options=INLINE, strict=False)(_choose_dot)
overload(arithmetic.add, jit_options=INLINE, strict=False)(_choose_add)
overload(arithmetic.bits, jit_options=INLINE, strict=False)(_choose_bits)
overload(arithmetic.exp, jit_options=INLINE, strict=False)(_choose_exp)
overload(_as_double, jit_options=INLINE, strict=False)(_choose_double)
