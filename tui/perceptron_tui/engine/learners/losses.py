"""What gradient descent lowers: each is its cost for one output, and that output's δ."""

from perceptron_tui.engine.arithmetic import Real, larger, log
from perceptron_tui.engine.learners.activations import Activation

UNLIKELIEST = 1e-15
"""An output can round to 0 or 1, and a probability of 0 has no logarithm."""


class Loss:
    def cost(self, target: Real, output: Real) -> Real:
        raise NotImplementedError

    def descent(self, error: Real, output: Real, activation: Activation) -> Real:
        """δ: how fast the loss falls as the neuron's net rises."""
        raise NotImplementedError


class Squared(Loss):
    """The gradient is that of half the sum of squares."""

    def cost(self, target: Real, output: Real) -> Real:
        return (target - output) * (target - output)

    def descent(self, error: Real, output: Real, activation: Activation) -> Real:
        return error * activation.slope(output)


class CrossEntropy(Loss):
    """For a sigmoid, whose output is the probability of a 1."""

    def cost(self, target: Real, output: Real) -> Real:
        high, low = larger(UNLIKELIEST, output), larger(UNLIKELIEST, 1.0 - output)
        return -target * log(high) - (1.0 - target) * log(low)

    def descent(self, error: Real, output: Real, activation: Activation) -> Real:
        return error  # The logarithm's slope cancels the activation's.


class SharedCrossEntropy(CrossEntropy):
    """For softmax, where the probability of the other classes is the other neurons' to give."""

    def cost(self, target: Real, output: Real) -> Real:
        return -target * log(larger(UNLIKELIEST, output))
