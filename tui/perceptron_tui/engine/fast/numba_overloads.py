"""Gives Numba the engine's own functions, and `arithmetic` on the machine's numbers.

Exact numbers are whole ones held in doubles, in rows of two dimensions. Part 0 of a row is each
number's nearest double. The later parts are its digits, of which the last may be of any size.
"""

import inspect
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numba.extending import overload, register_jitable

from perceptron_tui.engine import arithmetic, links, loop, rng, updates
from perceptron_tui.engine.fast import lanes

DIGIT_BITS = 30
BASE = float(2**DIGIT_BITS)
# Nothing in the loop allocates, so counting references to each row would only cost time.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
INLINE = OPTIONS | {"forceinline": True}

for _module in (loop, rng):
    for _function in vars(_module).values():
        if inspect.isfunction(_function) and _function.__module__ == _module.__name__:
            register_jitable(**INLINE)(_function)


def _ordered_dot(w: Any, x: Any) -> Any:
    total = 0.0
    for i in range(1, len(x)):
        total += w[i] * x[i]
    return total + w[0] * x[0]


def _whole_dot(w: Any, x: Any) -> Any:
    return lanes.dot(w[0], x[0])


def _add(w: Any, rate: Any, signal: Any, x: Any) -> bool:
    if signal == 0:
        return False
    factor = rate * signal
    for i in range(len(x)):
        w[i] += factor * x[i]
    return True


def _whole_add(w: Any, rate: Any, signal: Any, x: Any) -> bool:
    if signal == 0:
        return False
    factor, last = rate * signal, len(w) - 1
    lanes.mix(w[last], w[last], x[last], factor)
    lanes.mix(w[0], w[last], w[last], 0.0)
    for part in range(last - 1, 0, -1):
        lanes.mix(w[part], w[part], x[part], factor)
        lanes.mix(w[0], w[part], w[0], BASE)
    return True


def _distance(w: Any, x: Any) -> Any:
    total = 0.0
    for i in range(1, len(x)):
        total += (x[i] - w[i]) * (x[i] - w[i])
    return total


def _approach(w: Any, rate: Any, x: Any) -> None:
    for i in range(len(x)):
        w[i] += rate * (x[i] - w[i])


@register_jitable(**OPTIONS, fastmath=True)  # type: ignore[untyped-decorator]
def _in_any_order(w: Any, states: Any) -> Any:
    """These are whole numbers, so the order of the sum cannot matter."""
    total = 0.0
    for i in range(len(states)):
        total += w[i + 1] * states[i]
    return total


def _add_others(w: Any, rate: Any, states: Any, j: int) -> None:
    for i in range(len(states)):
        w[i + 1] += rate * states[j] * states[i] * (i != j)


def _dot_column(values: Any, w: Any, neurons: Any, i: int) -> Any:
    total = 0.0
    for k in neurons:
        total += values[k] * w[k, i]
    return total


def _fingerprint(w: Any, seed: int) -> int:
    total = 0
    for value in w:
        seed = (seed * 1103515245 + 12345) & 0x7FFFFFFF
        bits: Any = np.float64(value + 0.0).view(np.int64)
        total += seed * (bits + (bits >> 32))
    return total & (2**62 - 1)


def _whole_fingerprint(w: Any, seed: int) -> int:
    total = 0
    for i in range(w.shape[1]):
        seed, value = (seed * 1103515245 + 12345) & 0x7FFFFFFF, 0
        for part in range(len(w) - 1, 0, -1):
            value = (value << DIGIT_BITS) + int(w[part, i])
        total += seed * value
    return total & (2**62 - 1)


_CHOOSERS: dict[Any, Callable[..., Any]] = {
    arithmetic.dot: lambda w, x: _whole_dot if w.ndim == 2 else _ordered_dot,
    arithmetic.add: lambda w, rate, signal, x: _whole_add if w.ndim == 2 else _add,
    arithmetic.fingerprint: lambda w, seed: _whole_fingerprint if w.ndim == 2 else _fingerprint,
    arithmetic.dot_column: lambda values, w, neurons, i: _dot_column,
    arithmetic.distance: lambda w, x: _distance,
    arithmetic.approach: lambda w, rate, x: _approach,
    links.dot_states: lambda w, states: lambda w, states: _in_any_order(w, states),
    links.add_others: lambda w, rate, states, j: _add_others,
    arithmetic.bare: lambda value: lambda value: value,
    arithmetic.exp: lambda power: lambda power: math.exp(min(power, 700.0)),
    arithmetic.log: lambda value: lambda value: math.log(value),
    arithmetic.tanh: lambda value: lambda value: math.tanh(value),
    arithmetic.larger: lambda a, b: lambda a, b: b if b > a else a,
    arithmetic.less: lambda value, amount: lambda value, amount: value - amount,
    updates.add_from: lambda w, rate, signal, x, first: updates.add_numbers,
    updates.glide: lambda w, rate, signal, x, first, momentum, earlier: updates.glide_numbers,
}
for _function, _chooser in _CHOOSERS.items():
    overload(_function, jit_options=INLINE, strict=False)(_chooser)
