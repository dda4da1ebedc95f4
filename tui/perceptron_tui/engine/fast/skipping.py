"""Without Numba: NumPy finds the next pattern that may be wrong, and the loop sees only those.

A mistake-driven neuron would do nothing with the others.
"""

import numpy as np

from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.position import TrainingData
from perceptron_tui.engine.problem import Problem


def demands(problem: Problem, learner: Learner) -> matrices.Array:
    """A lone neuron gets a pattern right if its row · (weights, 1) is above 0."""
    sample, key = problem.training, ("demands", problem.exact, learner.lower, learner.upper)
    if key not in sample.derived:
        high = matrices.classes(sample) == 1
        inputs = matrices.matrix(sample) * (float(sample.unit) if problem.exact else 1.0)
        cuts = np.where(high, -float(learner.upper), -float(learner.lower))
        rows = np.column_stack([inputs, cuts]) * np.where(high, 1.0, -1.0)[:, None]
        sample.derived[key] = np.ascontiguousarray(rows)
    return sample.derived[key]


class Skipping(TrainingData):
    def __init__(self, data: TrainingData, problem: Problem, learner: Learner) -> None:
        super().__init__(**vars(data))
        self._rows = demands(problem, learner)
        self._in_order = isinstance(problem.order, range) and self.shuffle_key < 0
        self._w, self._span = np.ones(self._rows.shape[1]), 32
        self.slack = np.zeros(())
        """The most that rounding can do to a net."""

    def after(self, place: int, last: int, learner: Learner) -> int:
        rows, w, first = self._rows, self._w, place + 1
        w[:-1] = learner.w[0]
        while first < last:
            end = min(first + self._span, last)
            block = rows[first:end] if self._in_order else rows.take(self.order[first:end], 0)
            unsure = (block.dot(w) <= self.slack).tobytes().find(1)
            if unsure >= 0:
                self._span = (3 * self._span + 3 * unsure) // 4 + 4
                return first + int(unsure)
            first, self._span = end, min(2 * self._span, 4096)
        return last
