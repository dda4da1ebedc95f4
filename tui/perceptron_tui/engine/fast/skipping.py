"""Without Numba: NumPy finds the next pattern that may be wrong, and the loop sees only those.

A lone perceptron would do nothing with the others.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.fast.spelt import SpeltStepper
from perceptron_tui.engine.functions import Array
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.rounding import rounding_error
from perceptron_tui.engine.training.loop import Tally, present

FEWEST_PATTERNS = 32
"""Fewer than this are quicker to present than to search."""
MOST_AT_ONCE = 4096
LARGEST_SAFE = 1e100
"""Products of numbers past this might overflow a double."""


def can_skip(problem: Problem) -> bool:
    is_long = len(problem.order) > FEWEST_PATTERNS and not problem.picks
    is_plain = problem.rule.mistake_driven and not problem.rule.rounding
    return is_plain and problem.shape.single and is_long


def _demands(problem: Problem) -> Array:
    """The neuron gets a pattern right if the pattern's row · (weights, 1) is above 0."""
    record, sample = problem.rule, problem.training
    key = ("demands", record.lower, record.upper)
    if key not in sample.derived:
        is_high = matrices.classes(sample) == 1
        cuts = np.where(is_high, -float(record.upper), -float(record.lower))
        rows = np.column_stack([matrices.matrix(sample), cuts])
        sample.derived[key] = np.ascontiguousarray(rows * np.where(is_high, 1.0, -1.0)[:, None])
    return sample.derived[key]  # type: ignore[no-any-return]


class SkippingStepper(SpeltStepper):
    _span = FEWEST_PATTERNS
    """How many patterns to search at once: a few times the usual gap between mistakes."""

    def take(self, name: str, order: Any, first: int, stop: int, *limits: Any) -> Tally:
        size = self._largest_net(stop - first) if stop - first > FEWEST_PATTERNS else np.inf
        if name != "step" or size > LARGEST_SAFE:
            return super().take(name, order, first, stop, *limits)
        slack = rounding_error(size, self.problem.shape.widths[0])
        places = self._maybe_wrong(order, first, stop - 1, slack)
        return Tally(*present(self._functions[name], self.state, order, places, *limits))

    def _largest_net(self, steps: int) -> float:
        """The most that a net's terms can add up to within so many steps, in the weights' unit."""
        record, sample = self.record, self.problem.training
        unit = self.units.get("w", 1)
        largest_weight = max(map(abs, self.quantities[0, "w"][0]))
        if max(unit, largest_weight, sample.unit, sample.peak) > LARGEST_SAFE:
            return np.inf
        largest_weight += steps * 2 * float(self._rate) * unit * sample.peak / sample.unit
        cuts = float(abs(record.lower) + abs(record.upper)) * unit
        return float(largest_weight * sample.reach / sample.unit + cuts)

    def _maybe_wrong(self, order: Any, first: int, last: int, slack: float) -> Iterator[int]:
        """Their places, as the weights change. The last place is always given."""
        rows = _demands(self.problem)
        is_in_order = isinstance(order, range)
        weights = self.quantities[0, "w"][0]
        w = np.array([*weights, self.units.get("w", 1)], float)
        span = self._span
        while first < last:
            stop = min(first + span, last)
            block = rows[first:stop] if is_in_order else rows.take(order[first:stop], 0)
            gap = (block.dot(w) <= slack).tobytes().find(1)
            if gap < 0:
                first = stop
                span = min(2 * span, MOST_AT_ONCE)
                continue
            yield first + gap
            w[:-1] = weights
            first += gap + 1
            self._span = span = (3 * span + 3 * gap) // 4 + 4
        yield last
