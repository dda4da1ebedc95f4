"""How a neuron's net becomes its output: in a step, or smoothly."""

from dataclasses import dataclass
from math import inf
from typing import Literal

from perceptron_tui.engine.functions import (
    Array,
    Real,
    argmax,
    exp,
    is_index,
    maximum,
    noted,
    tanh,
    unexplained,
    where,
)

# Steps


@dataclass(frozen=True)
class Threshold:
    """The output is `high` for a net above the threshold, `low` below it, and `tie` on it."""

    low: Real
    high: Real
    tie: Real
    lower: Real
    upper: Real
    """Both are the threshold, unless there is a band around it in which a net counts as a tie."""

    def __call__(self, net: Array) -> Real:
        if self.tie == self.high:
            return where(net >= self.lower, self.high, self.low)
        if self.tie == self.low:
            return where(net > self.upper, self.high, self.low)
        return where(net > self.upper, self.high, where(net < self.lower, self.low, self.tie))


@dataclass(frozen=True)
class LargestWins:
    """With a neuron for each class, only the one with the largest net is `high`."""

    low: Real
    high: Real
    of_equals: Literal["first", "last", "none"]
    """Which neuron wins, when several have the largest net."""

    @unexplained
    def __call__(self, net: Array) -> Real:
        return where(is_index(self.winner(net), len(net)), self.high, self.low)

    def winner(self, net: Array) -> Real:
        """Its index, or -1 for none."""
        first = argmax(net)
        if self.of_equals == "first":
            return first
        last = len(net) - 1 - argmax(net[::-1])
        return last if self.of_equals == "last" else where(first == last, first, -1)


# Smooth activations


class Activation:
    """A function of the net, with its slope in terms of the output."""

    least: float = -inf
    most: float = inf
    """Its outputs lie between these."""

    def function(self, net: Real) -> Real:
        raise NotImplementedError

    def slope(self, output: Real) -> Real:
        raise NotImplementedError


class Linear(Activation):
    def function(self, net: Real) -> Real:
        return net

    def slope(self, output: Real) -> Real:
        return 1


class Sigmoid(Activation):
    least, most = 0, 1

    def function(self, net: Real) -> Real:
        return 1.0 / (1.0 + exp(-net))

    def slope(self, output: Real) -> Real:
        return output * (1.0 - output)


class BipolarSigmoid(Activation):
    least, most = -1, 1

    def function(self, net: Real) -> Real:
        return 2.0 / (1.0 + exp(-net)) - 1.0

    def slope(self, output: Real) -> Real:
        return (1.0 + output) * (1.0 - output) / 2.0


class Tanh(Activation):
    least, most = -1, 1

    def function(self, net: Real) -> Real:
        return tanh(net)

    def slope(self, output: Real) -> Real:
        return 1.0 - output * output


class Relu(Activation):
    least = 0

    def function(self, net: Real) -> Real:
        return maximum(0.0, net)

    def slope(self, output: Real) -> Real:
        return where(output > 0, 1, 0)


ORDINARY_NET = 20


class Softmax(Sigmoid):
    """The layer's outputs add up to 1. It is trained only with cross-entropy, which needs no slope.
    The sigmoid's is its true one while the other nets stand still, and is what charts draw."""

    def function(self, net: Real) -> Real:
        powers = exp(net - self.shift(net))
        return powers / noted("denominator", powers.sum(axis=0))

    @unexplained
    def shift(self, net: Array) -> Real:
        """Taking the same from every net changes no output, and keeps e^net from overflowing. So
        that the sums can be checked by hand, it is a whole number, and 0 for ordinary nets."""
        largest = net.max(axis=0)
        return where(abs(largest) > ORDINARY_NET, largest // 1, 0.0)
