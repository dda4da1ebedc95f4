"""The same loop and rules, compiled by Numba. Imported only when a run is long enough to repay it.

Before each stretch, `advance` bounds how large the weights could grow in it, picks a way of
holding numbers that cannot overflow, and goes no further than is certain to be exact.
"""

import inspect
from collections.abc import Callable
from functools import cache, cached_property
from hashlib import sha256
from typing import Any

import numba
import numpy as np

from perceptron_tui.engine import arithmetic, limbs, loop, rng, rules
from perceptron_tui.engine.analysis import arrays
from perceptron_tui.engine.fast import numba_overloads
from perceptron_tui.engine.fast.numba_overloads import HUGE, LANES, OPTIONS
from perceptron_tui.engine.loop import Lesson, Log, training_loop
from perceptron_tui.engine.methods import Method
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.rules import Neurons
from perceptron_tui.engine.trainer import Raw, State, Units


@cache
def _compiled_loop(method: Method, single: bool) -> Callable[..., Any]:
    train: Any = training_loop(method, single)
    # Numba would notice changes only in the loop's own file, and could run an outdated rule.
    parts = (arithmetic, rng, limbs, numba_overloads, rules)
    source = "".join(inspect.getsource(part) for part in parts)
    train.__qualname__ = f"{method.learn.__name__}_{sha256(source.encode()).hexdigest()[:12]}"
    try:
        train = numba.njit(nogil=True, cache=True, **OPTIONS)(train)
    except RuntimeError:  # There is nowhere to write the cache.
        train = numba.njit(nogil=True, **OPTIONS)(train)
    return train  # type: ignore[no-any-return]


NARROW, WIDE, LIMBS, DOUBLES = np.int32, np.int64, "limbs", np.float64
"""How the inputs are held: nets fit in 64 bits; only weights do; neither does; not exactly."""


class CompiledTrainer:
    LOG_LENGTH = 4096

    def __init__(self, problem: Problem, units: Units) -> None:
        self._problem, self._units, order = problem, units, problem.order
        self._digits = limbs.count(max(problem.training.peaks))
        self._order = np.array(
            np.arange(len(order)) if isinstance(order, range) else order, np.int32
        )
        self._looks_ahead = problem.method.passive and problem.shape.single
        self._shuffled = np.array([-1])
        ends, mistakes, prints = np.empty((3, self.LOG_LENGTH), np.int64)
        self._log = Log(ends, mistakes, np.empty(self.LOG_LENGTH), prints)
        self._equipment: dict[Any, tuple[Neurons, Lesson]] = {}

    def _safe_stretch(self, state: State, steps: int) -> tuple[Any, int]:
        """The quickest way to hold the numbers, and how many of `steps` cannot overflow it."""
        if not self._problem.exact:
            return DOUBLES, steps
        how, peaks = self._units.how, self._problem.training.peaks
        size = sum(max(max(row), -min(row)) for row in (*state.weights, *state.batch))
        peak, reach, cut = max(*peaks, 1), sum(peaks) or 1, max(-how.lower, how.upper)
        largest: dict[Any, int] = {NARROW: HUGE // reach if peak < 2**31 and cut < HUGE else 0}
        # The other two do not give whole nets, which competing neurons need to compare.
        if not how.compete and cut < HUGE // 2:
            largest[WIDE] = min(HUGE, 2**100 // reach)
        if not (how.compete or cut) and self._digits <= limbs.MOST and how.rate < 2**30:
            largest[LIMBS] = 2 ** (limbs.BITS * (self._digits + 2) - 1) - 1
        for kind, most in largest.items():
            safe = (most - size) // (2 * max(how.rate, 1) * peak)
            if safe >= min(steps, 1024):
                return kind, min(steps, safe)
        return None, 0

    def _equip(self, kind: Any) -> tuple[Neurons, Lesson]:
        problem, shape, sample = self._problem, self._problem.shape, self._problem.training
        number = np.int64 if problem.exact else np.float64
        signals = np.zeros((len(shape.hidden) + 1, 1 + max((*shape.hidden, shape.outputs))), number)
        size = [len(shape.widths), max(*shape.widths, signals.shape[1] if shape.hidden else 0)]
        weights = np.zeros([*size, self._digits + 2] if kind == LIMBS else size, number)
        net, output, delta = np.zeros((3, len(weights)), number)
        answer = np.zeros(shape.outputs, number) if problem.method.smooth else output
        changed = weights.copy() if problem.plan.batch else weights
        neurons = Neurons(
            weights, changed, net, output, delta, answer, np.array(shape.layers), signals
        )
        if kind not in sample.derived:
            if kind == DOUBLES:
                sample.derived[kind] = np.array(sample.floats), np.array(sample.float_targets)
            else:
                inputs = (
                    limbs.packed(sample.rows, self._digits)
                    if kind == LIMBS
                    else np.array(sample.rows, kind)
                )
                sample.derived[kind] = inputs, np.array(sample.targets, np.int8)
        inputs, targets = sample.derived[kind]
        spare = neurons._replace(net=net.copy(), output=output.copy())
        return neurons, Lesson(inputs, targets, self._order, self._shuffled, spare)

    @cached_property
    def _lookahead(self) -> tuple[Any, Any, Any]:
        """For the scan: rows with their bounds last, each column's scale, and room for weights."""
        if not self._looks_ahead:
            return np.zeros((1, 1), np.float32), np.zeros(1), np.zeros(1, np.float32)
        units, derived = self._units, self._problem.training.derived
        key = ("scan", units.how.lower, units.how.upper, units.exact)
        if key not in derived:
            rows, bounds = arrays.requirements(self._problem, units.how)
            padding = -(rows.shape[1] + 1) % LANES
            table = np.column_stack([rows, np.zeros((len(rows), padding)), bounds])
            peaks = np.abs(table).max(axis=0)
            derived[key] = (table / np.where(peaks, peaks, 1)).astype(np.float32), peaks
        rows, peaks = derived[key]
        scale = float(units.unit) * units.x_unit if units.exact else 1.0
        return rows, peaks / scale, np.zeros(len(peaks), np.float32)

    def _read(self, matrix: Any) -> Raw:
        rows = zip(matrix.tolist(), self._problem.shape.widths, strict=True)
        if matrix.ndim == 3:
            return tuple(tuple(map(limbs.unpacked, row)) for row, _ in rows)
        return tuple(tuple(row[:width]) for row, width in rows)

    def advance(self, state: State, until: int, pause: int) -> tuple[State, Log] | None:
        """As `Trainer.advance`, or `None` if the numbers are too large to be safe."""
        problem, (kind, steps) = self._problem, self._safe_stretch(state, until - state.at.step)
        if not steps:
            return None
        if kind not in self._equipment:
            self._equipment[kind] = self._equip(kind)
        neurons, lesson = self._equipment[kind]
        for matrix, rows in ((neurons.weights, state.weights), (neurons.changed, state.batch)):
            for j, row in enumerate(rows):
                matrix[j, : len(row)] = (
                    limbs.packed([row], self._digits + 2)[0] if kind == LIMBS else row
                )
        at, logged = _compiled_loop(problem.method, problem.shape.single)(
            neurons,
            lesson,
            self._units.how,
            problem.plan,
            state.at,
            state.at.step + steps,
            pause,
            self._log,
            self._lookahead,
            0 if self._looks_ahead else loop.NEVER,
        )
        batch = self._read(neurons.changed) if problem.plan.batch else ()
        log = Log(*(column[:logged].tolist() for column in self._log))
        return State(at, self._read(neurons.weights), batch), log
