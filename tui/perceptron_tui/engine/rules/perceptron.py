"""Rosenblatt's perceptron: step neurons that are corrected on each mistake."""

from perceptron_tui.engine.functions import Array, outer, where
from perceptron_tui.engine.rules.learner import Learner


class Perceptron(Learner):
    by_target: bool
    """On a mistake, some courses add the target in place of the error."""

    def learn(self, x: Array, target: Array) -> None:
        """`answer` has just worked out net = w·x and output = step(net)."""
        self.error = target - self.output
        signal = where(self.error != 0, target, 0) if self.by_target else self.error
        self.change_weights(outer(self.rate * signal, x))  # w ← w + rate·error·x
