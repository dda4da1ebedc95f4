"""Backpropagation: the delta rule, through any number of layers."""

from perceptron_tui.engine.functions import Array, outer, with_bias
from perceptron_tui.engine.rules.delta import Delta


class Backprop(Delta):
    """`layers` are the `hidden` ones and then the rule itself, which is the output layer."""

    def answer(self, x: Array) -> None:
        """Forward: each layer's outputs, after the constant x[0], are the next one's inputs."""
        for layer in self.layers:
            layer.net = layer.w @ x
            layer.output = layer.activation.function(layer.net)
            x = with_bias(x[0], layer.output)

    def learn(self, x: Array, target: Array) -> None:
        # An output neuron's δ comes from its own error.
        self.error = target - self.output
        self.delta = self.loss.delta(self.error, self.output, self.activation)

        # Backward: a hidden neuron has no target. Its error is its share of the δs of the neurons
        # that it feeds. Their first weights are biases, which no neuron feeds.
        above = self
        for layer in reversed(self.hidden):
            share = above.delta @ above.w[:, 1:]
            layer.delta = share * layer.activation.slope(layer.output)
            above = layer

        # Only now do the weights change: w ← w + rate·δ·input.
        for layer in self.layers:
            layer.change_weights(outer(self.rate * layer.delta, x))
            x = with_bias(x[0], layer.output)
