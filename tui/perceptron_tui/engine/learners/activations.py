"""Smooth activations: each is its function of the net, and its slope in terms of the output."""

from fractions import Fraction
from math import atanh, inf

from perceptron_tui.engine.arithmetic import Real, exp, larger, tanh
from perceptron_tui.engine.data.patterns import Number


class Activation:
    least: float = -inf
    most: float = inf
    """Its outputs lie between these."""

    def function(self, net: Real) -> Real:
        raise NotImplementedError

    def slope(self, output: Real) -> Real:
        raise NotImplementedError

    def cut(self, low: int) -> Number:
        """The net whose output is half way from the low target to 1."""
        return 0 if self.most == 1 else Fraction(1 + low, 2)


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

    def cut(self, low: int) -> Number:
        return 0 if low else Fraction(atanh(0.5))


class Relu(Activation):
    least = 0

    def function(self, net: Real) -> Real:
        return larger(0.0, net)

    def slope(self, output: Real) -> Real:
        return 1 if output > 0 else 0


class Softmax(Sigmoid):
    """Its layer shares 1 out, in `Delta.share_out`. While the other nets stand still, an output is
    the sigmoid of its own net less a constant."""


ACTIVATIONS = {
    "linear": Linear(),
    "sigmoid": Sigmoid(),
    "tanh": Tanh(),
    "relu": Relu(),
    "softmax": Softmax(),
}
