"""The same loop and learners, compiled by Numba. Imported only when a run is long enough.

Before each stretch of an exact run, `advance` bounds how far the weights could grow in it, and
gives them digits enough to stay exact. Their nets are summed in doubles. If that could round, the
loop breaks off at any net that is too near to call, and Python takes that step.
"""

import math
from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from hashlib import sha256
from pickle import UnpicklingError
from typing import Any

import numba
import numpy as np

from perceptron_tui.engine import arithmetic, loop, position, rng, updates
from perceptron_tui.engine.data.rows import ByColumn
from perceptron_tui.engine.fast import lanes, numba_overloads, sieve, twins
from perceptron_tui.engine.fast.integers import bounds
from perceptron_tui.engine.fast.numba_overloads import DIGIT_BITS, OPTIONS
from perceptron_tui.engine.fast.twins import by_layer, digest, record, specialised, twin
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.loop import AT_MISTAKE, AT_UPDATE, Log, Schedule, train
from perceptron_tui.engine.position import DIVERGED, Position, TrainingData, values_of
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.rounding import rounding_error
from perceptron_tui.engine.trainer import Numbers, State

EXACT = 2**53
"""Doubles hold every whole number up to this."""
MANY_WRONG = 0.25
_POSITION = np.dtype([(own.name, own.type) for own in fields(Position)], align=True)


@cache
def _compiled_loop(name: str, single: bool) -> Any:
    def entry(learner: Any, data: Any, plan: Any, at: Any, until: int, log: Any) -> int:
        if single and data.targets.shape[1] != 1:
            return 0  # It never happens, but knowing so lets the compiler drop the neuron loops.
        return train(specialised(learner), data, plan, at[0], until, log)

    # Numba would notice changes only in this file, and could run an outdated rule.
    parts = (arithmetic, loop, position, rng, lanes, numba_overloads, sieve, twins, updates)
    entry.__qualname__ = f"{name}_{sha256(''.join(map(digest, parts)).encode()).hexdigest()[:12]}"
    try:
        return numba.njit(nogil=True, cache=True, **OPTIONS)(entry)
    except RuntimeError:  # There is nowhere to write the cache.
        return numba.njit(nogil=True, **OPTIONS)(entry)


def _too_near(self: Any, target: Any) -> float:
    """Takes the place of a step neuron's `loss`, since the loop breaks off at an infinite one."""
    if self.slack == 0:
        return 0.0
    gap, best, second = 1e300, -1e300, -1e300
    for j in range(len(self.net)):
        net = self.net[j]
        above, below = abs(net - self.upper), abs(net - self.lower)
        gap = above if above < gap else gap
        gap = below if below < gap else gap
        best, second = max(best, net), max(second, min(best, net))
    return math.inf if ((best - second) / 2 if self.compete else gap) <= self.slack else 0.0


def _zeros(*shape: int) -> Any:
    """From the start of a cache line, so that no block of lanes lies across two."""
    spare = np.zeros(math.prod(shape) + 8)
    start = -spare.__array_interface__["data"][0] % 64 // 8
    return spare[start : start + math.prod(shape)].reshape(shape)


def _packed(rows: Sequence[Sequence[Any]], width: int, digits: int) -> Any:
    """Rows of doubles; or of whole numbers, with their `digits`, which all share the sign."""
    if not isinstance(rows, ByColumn) and len(set(map(len, rows))) > 1:
        rows = [[*row, *[0] * (width - len(row))] for row in rows]
    packed, count = _zeros(1 + digits * (digits > 1), len(rows), width), len(rows[0])
    packed[0, :, :count] = rough = np.array(rows, float)
    if not digits:
        return packed[0]
    if digits == 1:
        packed = np.ndarray((2, *packed.shape[1:]), float, packed, strides=(0, *packed.strides[1:]))
    else:
        peak = np.abs(rough).max()
        rest = np.abs(np.array(rows, np.int64 if peak < 2**62 else object))
        for part in range(1, digits + 1):
            digit = rest & (2**DIGIT_BITS - 1) if part < digits else rest
            packed[part, :, :count] = np.copysign(digit.astype(float), rough)
            rest, peak = rest >> DIGIT_BITS, peak / 2**DIGIT_BITS
            rest = rest.astype(np.int64) if peak < 2**62 else rest
    # Most steps read only part 0 of a pattern, so those lie together in memory.
    return packed.swapaxes(0, 1)


def _unpacked(packed: Any, like: tuple[Any, ...], exact: bool) -> tuple[Any, ...]:
    packed = packed.astype(np.int64) if exact and packed.ndim < 3 else packed
    if packed.ndim == 1:
        return tuple(packed.tolist())
    if packed.ndim == 3:
        parts = packed[:, 1:].astype(np.int64).astype(object)
        packed = parts[:, -1]
        for part in range(parts.shape[1] - 2, -1, -1):
            packed = (packed << DIGIT_BITS) + parts[:, part]
    return tuple(tuple(row[: len(old)]) for row, old in zip(packed.tolist(), like, strict=True))


class Compiled:
    LOG_LENGTH = 4096

    def __init__(self, problem: Problem, numbers: Numbers, data: TrainingData) -> None:
        self._problem, self._numbers, self._data = problem, numbers, data
        self._width = max(
            *problem.shape.widths, bool(problem.shape.hidden) * problem.shape.outputs + 1
        )
        self._digits = problem.exact and not problem.learner.moves
        """Moves do not add up weights without end, so plain doubles can hold those exactly."""
        self._width += -self._width % lanes.LANES if self._digits else 0
        order = problem.order
        self._order = np.array(np.arange(len(order)) if type(order) is range else order, np.uint32)
        self._shuffled, self._at = np.array([-1]), np.zeros(1, _POSITION)
        ends, mistakes, prints = np.empty((3, self.LOG_LENGTH), np.int64)
        self._log = Log(ends, mistakes, np.empty(self.LOG_LENGTH), prints)
        in_order = type(order) is range and data.shuffle_key < 0 and len(order) >= 4 * sieve.BLOCK
        plain = problem.shape.single or problem.learner.compete
        self._siftable = in_order and plain and problem.exact and problem.learner.mistake_driven
        self._sifts = self._siftable
        self._twins: dict[int, tuple[Any, Any]] = {}

    def _learner_twin(self, learner: Learner, digits: int) -> Any:
        own: dict[str, Any] = {}
        for name, value in vars(learner).items():
            if name in learner.quantities and learner.quantities[name].each == "weight":
                own[name] = _zeros(len(value), *[1 + digits] * bool(digits), self._width)
            elif isinstance(value, list) and isinstance(value[0], list):
                own[name] = _packed(value, max(map(len, value)), 0)
            elif isinstance(value, list):
                own[name] = np.array(value, float if name in learner.quantities else None)
            elif isinstance(value, int | float):
                own[name] = value if isinstance(value, bool) else float(value)
            elif hasattr(value, "__dict__"):
                own[name] = record(value)
            elif isinstance(value, tuple) and value and hasattr(value[0], "slope"):
                own[name] = by_layer(value)
        # Each mix of constants is compiled anew, which is not worth it for once an epoch.
        seldom = type(learner).finished.__code__.co_names
        fixed = [name for name, value in own.items() if type(value) is bool and name not in seldom]
        fixed += ["low", "high", "tie"] * (not learner.smooth)
        worked = (*learner.quantities, "called")
        lone = [name for name in worked if own[name].shape == (1,)]
        scratch = [name for name in lone if name not in learner.kept]
        if not digits:
            return twin(type(learner), own, fixed, scratch)
        return twin(type(learner), own | {"slack": 0.0}, fixed, scratch, loss=_too_near)

    def _equipped(self, digits: int) -> tuple[Any, Any]:
        if digits not in self._twins:
            sample, data = self._problem.training, self._data
            if (key := ("packed", digits)) not in sample.derived:
                width = self._width if digits else len(data.inputs[0])
                targets = np.array(data.targets, np.int8 if digits else float)
                sample.derived[key] = _packed(data.inputs, width, digits), targets
            own = dict(zip(("inputs", "targets"), sample.derived[key], strict=True))
            own |= {"order": self._order, "shuffle_key": data.shuffle_key}
            own["moves"] = np.array(data.moves, np.uint32)
            own |= {"shuffled": self._shuffled}
            skips = {"after": sieve.after} if digits else {}
            if skips:
                own |= sieve.sieve_fields(self._problem, self._numbers.learner, self._siftable)
            self._twins[digits] = (
                self._learner_twin(self._numbers.learner, digits),
                twin(TrainingData, own, (), (), **skips),
            )
        return self._twins[digits]

    def _run(
        self, state: State, steps: int, plan: Schedule, digits: int, **changes: float
    ) -> tuple[State, Log]:
        learner, data = self._equipped(digits)
        for name, saved in state.memory.items():
            rows = isinstance(saved[0], tuple)
            getattr(learner, name)[:] = _packed(saved, self._width, digits) if rows else saved
        self._at[0] = values_of(state.at)
        until = state.at.step + steps
        # A cache's index can be read only by a process that has made all the twins in it.
        name = f"{type(learner).__name__}_{type(data).__name__}"
        compiled = _compiled_loop(name, self._problem.shape.single)
        data = data._replace(sifts=self._sifts) if self._siftable else data
        arguments = (learner._replace(**changes), data, plan, self._at, until, self._log)
        try:
            logged = compiled(*arguments)
        except (EOFError, UnpicklingError):
            compiled.recompile()  # Its cache is damaged, and this empties it.
            logged = compiled(*arguments)
        exact = self._problem.exact
        memory = {k: _unpacked(getattr(learner, k), own, exact) for k, own in state.memory.items()}
        log = Log(*(column[:logged].tolist() for column in self._log))
        if logged:  # Where many patterns are wrong, looking ahead only costs time.
            self._sifts = self._siftable and log.mistakes[-1] < len(self._order) * MANY_WRONG
        return State(Position(*self._at[0].item()), memory), log

    def advance(self, state: State, until: int, plan: Schedule) -> tuple[State, Log] | None:
        """As `Trainer.advance`, or `None` if Python must take the next step."""
        steps = until - state.at.step
        numbers, sample = self._numbers, self._problem.training
        if not self._digits:
            rate, most = numbers.learner.rate, len(self._order) * self._width**2
            if self._problem.exact and (rate + numbers.unit) * most >= EXACT:
                return None
            return self._run(state, steps, plan, 0, rate=float(rate))
        largest = max(bounds(numbers, sample, state.memory, steps)[0], sample.peak)
        if largest >= EXACT:
            # Each step may add 2·rate times a digit, and nothing is carried until the stretch ends.
            steps = min(steps, (EXACT >> DIGIT_BITS) // (2 * numbers.learner.rate or 1) - 2)
            largest = max(bounds(numbers, sample, state.memory, max(0, steps))[0], sample.peak)
        digits = 1 if largest < EXACT else 2 + max(0, largest.bit_length() - 53) // DIGIT_BITS
        if digits > 1:
            digits = max(digits, -(-sample.peak.bit_length() // DIGIT_BITS))
        # From zero weights every net is exactly 0 until the first update, so stop there.
        zero = plan.pause != AT_MISTAKE and not any(map(any, state.memory["w"]))
        plan = plan._replace(pause=AT_UPDATE) if zero else plan
        while steps > 0 and largest < 1e100:
            size = bounds(numbers, sample, state.memory, 0 if zero else steps - 1)[1]
            slack = rounding_error(size, self._width) if size >= EXACT else 0.0
            done = self._run(state, steps, plan, digits, slack=slack)
            if done[0].at.end != DIVERGED:
                return done
            # Stop before the step in doubt. If that is the first, a bound for it alone may do.
            steps = done[0].at.step - state.at.step - 1 or int(steps > 1)
        return None
