"""Smooth activations: each is its function of the net, and its slope in terms of the output."""

from perceptron_tui.engine.arithmetic import Real, exp


class Activation:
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
    def function(self, net: Real) -> Real:
        return 1.0 / (1.0 + exp(-net))

    def slope(self, output: Real) -> Real:
        return output * (1.0 - output)


class BipolarSigmoid(Activation):
    def function(self, net: Real) -> Real:
        return 2.0 / (1.0 + exp(-net)) - 1.0

    def slope(self, output: Real) -> Real:
        return (1.0 + output) * (1.0 - output) / 2.0


ACTIVATIONS = {"linear": (Linear(), Linear()), "sigmoid": (Sigmoid(), BipolarSigmoid())}
"""For outputs from 0 to 1, and from -1 to 1."""
