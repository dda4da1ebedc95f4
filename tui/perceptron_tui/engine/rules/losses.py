"""What gradient descent lowers: each is its cost for an output, and that output neuron's δ."""

from perceptron_tui.engine.functions import Real, log, maximum
from perceptron_tui.engine.rules.activations import Activation

UNLIKELIEST = 1e-15
"""An output can round to 0 or 1, and a probability of 0 has no logarithm."""


class Loss:
    def cost(self, target: Real, output: Real) -> Real:
        raise NotImplementedError

    def delta(self, error: Real, output: Real, activation: Activation) -> Real:
        """δ: how fast the loss falls as the neuron's net rises."""
        raise NotImplementedError


class Squared(Loss):
    """The gradient is that of half the sum of squares."""

    def cost(self, target: Real, output: Real) -> Real:
        return (target - output) ** 2

    def delta(self, error: Real, output: Real, activation: Activation) -> Real:
        return error * activation.slope(output)


class HalfSquared(Squared):
    """As many books write it, with the ½ that the gradient's 2 cancels."""

    def cost(self, target: Real, output: Real) -> Real:
        return 0.5 * super().cost(target, output)


class CrossEntropy(Loss):
    """For a sigmoid, whose output is the probability of a 1."""

    def cost(self, target: Real, output: Real) -> Real:
        of_one = maximum(UNLIKELIEST, output)
        of_zero = maximum(UNLIKELIEST, 1.0 - output)
        return -target * log(of_one) - (1.0 - target) * log(of_zero)

    def delta(self, error: Real, output: Real, activation: Activation) -> Real:
        return error  # The logarithm's slope cancels the activation's.


class SoftmaxCrossEntropy(CrossEntropy):
    """For softmax, where the probability of the other classes is the other neurons' to give."""

    def cost(self, target: Real, output: Real) -> Real:
        return -target * log(maximum(UNLIKELIEST, output))
