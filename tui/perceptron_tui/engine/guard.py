"""Watches over a learner that makes no promises, such as one that a student has just written."""

import math
from typing import Any

from perceptron_tui.engine.arithmetic import Reals, Vector, plain
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.learner import Learner

MOST_BITS = 4000
"""In a weight's denominator. A rule that multiplies weights together doubles them at each step."""


class Guard:
    def __init__(self, learner: Learner, stand_in: Learner) -> None:
        self._learner, self._stand_in, self._changed = learner, stand_in, False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stand_in, name)

    def learn(self, x: Reals, target: Reals) -> None:
        learner = self._learner
        before = [list(row) for row in learner.w]
        self._stand_in.learn(x, target)
        if any(type(row) is not Vector for row in learner.w):
            learner.w[:] = [learner.row(plain(row)) for row in learner.w]
        self._changed = learner.w != before
        if not self._changed:
            return
        if list(map(len, learner.w)) != list(map(len, before)):
            raise Fault("learner_shape")
        if learner.batch:
            raise Fault("learner_batch")
        for weight in (weight for row in learner.w for weight in row):
            if getattr(weight, "denominator", 1).bit_length() > MOST_BITS:
                raise Fault("learner_digits")

    def updated(self) -> bool:
        """However the weights were written to."""
        return self._learner.updated() or self._changed

    def loss(self, target: Reals) -> float:
        wild = self._changed and any(abs(w) > 1e60 for row in self._learner.w for w in row)
        return math.inf if wild else self._learner.loss(target)
