"""Watches over a learner that makes no promises, such as one that a student has just written."""

import math
from typing import Any

from perceptron_tui.engine.arithmetic import Reals, Vector, plain
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.learner import Learner

MOST_BITS = 12_000
"""In a weight's denominator. A rule that multiplies weights together doubles them at each step."""
WILD = 10**60
"""A weight this large has diverged."""


class Guard:
    def __init__(self, learner: Learner, stand_in: Learner) -> None:
        self._learner, self._stand_in, self._changed = learner, stand_in, False
        self._wild = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stand_in, name)

    def learn(self, x: Reals, target: Reals) -> None:
        learner = self._learner
        before = [list(row) for row in learner.w]
        self._stand_in.learn(x, target)
        if any(type(row) is not Vector for row in learner.w):
            learner.w[:] = [learner.row(plain(row)) for row in learner.w]
        self._changed = learner.w != before
        if not learner.batch:
            learner.round_weights()
        if not self._changed:
            return
        if list(map(len, learner.w)) != list(map(len, before)):
            raise Fault("learner_shape")
        if learner.batch:
            raise Fault("learner_batch")
        for weight in (weight for row in learner.w for weight in row):
            self._wild = self._wild or not abs(weight) < WILD
            if getattr(weight, "denominator", 1).bit_length() > MOST_BITS:
                raise Fault("learner_digits")

    def apply_held(self) -> None:
        self._stand_in.apply_held()
        self._learner.round_weights()

    def updated(self) -> bool:
        """However the weights were written to."""
        changed, self._changed = self._changed, False
        return self._learner.updated() or changed

    def loss(self, target: Reals) -> float:
        return math.inf if self._wild else self._learner.loss(target)
