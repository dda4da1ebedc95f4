"""The same loop and rules, compiled by Numba. Imported only when a run is long enough to repay it.

Integers here have 64 bits. Before each stretch, `advance` bounds how large the weights could
grow in it, and goes no further than is certain to be exact.
"""

import inspect
import math
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from typing import Any

import numba
import numpy as np
from numba.extending import overload, register_jitable

from perceptron_tui.engine import arithmetic, bulk, chance, loop, rules
from perceptron_tui.engine.loop import Lesson, Log, training_loop
from perceptron_tui.engine.methods import METHODS, Method
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.rules import Neurons
from perceptron_tui.engine.trainer import Raw, State, Units

HUGE = 2**62
LANES = 8
# Nothing in the loop allocates, so counting references to each row would only cost time.
OPTIONS = {"_nrt": False, "error_model": "numpy"}
INLINE = OPTIONS | {"forceinline": True}

for _function in {
    *(
        arithmetic.add,
        arithmetic.dot_in_order,
        chance.first_state,
        chance.next_state,
        chance.shuffle,
    ),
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
    return by_type.get(x.dtype, arithmetic.dot_in_order)


def _choose_bits(value: Any) -> Any:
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
        term = weights[i] * peaks[i]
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
overload(arithmetic.bits, jit_options=INLINE, strict=False)(_choose_bits)
overload(arithmetic.exp, jit_options=INLINE, strict=False)(_choose_exp)


@cache
def _compiled_loop(method: Method, single: bool) -> Callable[..., Any]:
    train: Any = training_loop(method, single)
    # Numba would notice changes only in the loop's own file, and could run an outdated rule.
    parts = (arithmetic, chance, rules, inspect.getmodule(_wide_dot))
    source = "".join(inspect.getsource(part) for part in parts if part)
    train.__qualname__ = f"{method.learn.__name__}_{sha256(source.encode()).hexdigest()[:12]}"
    try:
        train = numba.njit(nogil=True, cache=True, **OPTIONS)(train)
    except RuntimeError:  # There is nowhere to write the cache.
        train = numba.njit(nogil=True, **OPTIONS)(train)
    return train  # type: ignore[no-any-return]


class CompiledTrainer:
    LOG_LENGTH = 4096

    def __init__(self, problem: Problem, units: Units) -> None:
        self._problem, self._how = problem, units.how
        shape = problem.shape
        self._type = kind = np.int64 if problem.exact else np.float64
        signals = np.zeros((len(shape.hidden) + 1, 1 + max(*shape.hidden, shape.outputs, 0)), kind)
        width = max(*shape.widths, signals.shape[1] if shape.hidden else 0)
        weights = np.zeros((len(shape.widths), width), kind)
        net, output, delta = np.zeros((3, len(weights)), kind)
        answer = np.zeros(shape.outputs, kind) if problem.method.smooth else output
        changed = weights.copy() if problem.plan.batch else weights
        layers = np.array(shape.layers)
        self._neurons = Neurons(weights, changed, net, output, delta, answer, layers, signals)
        self._spare = self._neurons._replace(net=net.copy(), output=output.copy())
        order = problem.order
        self._order = np.array(
            np.arange(len(order)) if isinstance(order, range) else order, np.int32
        )
        self._looks_ahead = problem.method.passive and shape.single
        self._shuffled = np.array([-1])
        ends, mistakes, prints = np.empty((3, self.LOG_LENGTH), np.int64)
        self._log = Log(ends, mistakes, np.empty(self.LOG_LENGTH), prints)

    def _safe_stretch(self, state: State, steps: int) -> tuple[Any, int]:
        """The type to hold the inputs in, and how many of `steps` cannot overflow with it."""
        if not self._problem.exact:
            return np.float64, steps
        how, peaks = self._how, self._problem.training.peaks
        size = sum(max(max(row), -min(row)) for row in (*state.weights, *state.batch))
        peak, reach = max(*peaks, 1), sum(peaks) or 1
        growth = 2 * max(how.rate, 1) * peak
        if max(-how.lower, how.upper) >= HUGE // 2:
            return None, 0
        narrow = (HUGE // reach - size) // growth if peak < 2**31 else 0
        # Capped nets cannot be compared with each other, as competing neurons need.
        wide = 0 if how.compete else (min(HUGE, 2**100 // reach) - size) // growth
        if narrow >= min(steps, 4096) or narrow >= wide:
            return np.int32, min(steps, narrow)
        return np.int64, min(steps, wide)

    def _lesson(self, kind: Any) -> Lesson:
        sample = self._problem.training
        if kind not in sample.derived:
            exact = self._problem.exact
            sample.derived[kind] = (
                np.array(sample.rows if exact else sample.floats, kind),
                np.array(sample.targets, np.int8) if exact else np.array(sample.float_targets),
            )
        inputs, targets = sample.derived[kind]
        return Lesson(inputs, targets, self._order, self._shuffled, self._spare)

    def _lookahead(self) -> tuple[Any, Any, Any]:
        """For `_scan`: rows with their bounds last, each column's scale, and room for weights."""
        derived, key = (
            self._problem.training.derived,
            ("scan", self._how.lower, self._how.upper, self._type),
        )
        if not self._looks_ahead:
            return np.zeros((1, 1), np.float32), np.zeros(1), np.zeros(1, np.float32)
        if key not in derived:
            rows, bounds = bulk.requirements(self._problem, self._how)
            padding = -(rows.shape[1] + 1) % LANES
            table = np.column_stack([rows, np.zeros((len(rows), padding)), bounds])
            peaks = np.abs(table).max(axis=0)
            derived[key] = (table / np.where(peaks, peaks, 1)).astype(np.float32), peaks
        rows, peaks = derived[key]
        return rows, peaks, np.zeros(len(peaks), np.float32)

    def _read(self, matrix: Any) -> Raw:
        rows = zip(matrix.tolist(), self._problem.shape.widths, strict=True)
        return tuple(tuple(row[:width]) for row, width in rows)

    def advance(self, state: State, until: int, pause: int) -> tuple[State, Log] | None:
        """As `Trainer.advance`, or `None` if the numbers are too large to be safe."""
        kind, steps = self._safe_stretch(state, until - state.at.step)
        if steps < min(until - state.at.step, 64):
            return None
        neurons, plan = self._neurons, self._problem.plan
        for matrix, rows in ((neurons.weights, state.weights), (neurons.changed, state.batch)):
            for j, row in enumerate(rows):
                matrix[j, : len(row)] = row
        at, logged = _compiled_loop(self._problem.method, self._problem.shape.single)(
            neurons,
            self._lesson(kind),
            self._how,
            plan,
            state.at,
            state.at.step + steps,
            pause,
            self._log,
            self._lookahead(),
            0 if self._looks_ahead else loop.NEVER,
        )
        batch = self._read(neurons.changed) if plan.batch else ()
        log = Log(*(column[:logged].tolist() for column in self._log))
        return State(at, self._read(neurons.weights), batch), log
