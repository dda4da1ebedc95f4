"""Hebb's rule: every pattern is added to the weights, right or wrong."""

from perceptron_tui.engine.functions import Array, outer
from perceptron_tui.engine.rules.learner import Learner


class Hebb(Learner):
    has_targets: bool
    by_target: bool
    """With no teacher, the neuron's own output stands for the target."""

    def learn(self, x: Array, target: Array) -> None:
        if self.has_targets:
            self.error = target - self.output  # It is shown, and not used.
        signal = target if self.by_target else self.output
        self.change_weights(outer(self.rate * signal, x))  # w ← w + rate·target·x
