"""Without Numba: NumPy finds the next pattern that may be wrong, and the loop sees only those.

A mistake-driven neuron would do nothing with the others.
"""

from collections.abc import Iterator

import numpy as np

from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.position import TrainingData
from perceptron_tui.engine.problem import Problem


class Skipping(TrainingData):
    def __init__(self, data: TrainingData, problem: Problem, learner: Learner) -> None:
        super().__init__(**vars(data))
        sample, self._learner = problem.training, learner
        key = ("demands", problem.exact, learner.lower, learner.upper)
        if key not in sample.derived:
            # A pattern is right if its row · (weights, 1) is above 0.
            high = matrices.classes(sample) == 1
            inputs = matrices.matrix(sample) * (float(sample.unit) if problem.exact else 1.0)
            cuts = np.where(high, -float(learner.upper), -float(learner.lower))
            rows = np.column_stack([inputs, cuts]) * np.where(high, 1.0, -1.0)[:, None]
            sample.derived[key] = np.ascontiguousarray(rows)
        self._rows = sample.derived[key]
        self._in_order = isinstance(problem.order, range) and self.shuffle_key < 0
        self._w, self._span = np.ones(self._rows.shape[1]), 32
        self.slack = np.zeros(())
        """The most that rounding can do to a net."""

    def places(self, first: int, stop: int) -> Iterator[int]:
        rows, w, slack, last = self._rows, self._w, self.slack, stop - 1
        weights = w[:-1]
        while first < last:
            weights[:] = self._learner.w[0]
            end = min(first + self._span, last)
            block = rows[first:end] if self._in_order else rows.take(self.order[first:end], 0)
            unsure = (block.dot(w) <= slack).tobytes().find(1)
            if unsure < 0:
                first, self._span = end, min(2 * self._span, 4096)
            else:
                self._span = (3 * self._span + 3 * unsure) // 4 + 4
                yield first + unsure
                first += unsure + 1
        yield last
