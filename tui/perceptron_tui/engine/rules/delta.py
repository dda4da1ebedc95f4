"""The delta rule: one layer of smooth neurons goes down the gradient of a loss."""

from perceptron_tui.engine.declarations import ERROR, OUTPUT, UPDATE, quantity, setting
from perceptron_tui.engine.functions import Array, Real, outer, where
from perceptron_tui.engine.rules.activations import Activation
from perceptron_tui.engine.rules.learner import EVERY_NEURON, Layer, Learner
from perceptron_tui.engine.rules.losses import Loss


class SmoothLayer(Layer):
    delta: Array = quantity(ERROR)
    """δ: how fast the loss falls as each neuron's net rises."""
    denominator: Real = quantity(OUTPUT, "once")
    """Of softmax."""
    activation: Activation

    # Two variations on the update: a bias that is frozen, and momentum.

    movable: Array | None
    """Which of a neuron's weights may change, if not all."""
    momentum: Real = setting(0, least=0, most=1)
    has_momentum: bool
    earlier: Array = quantity(UPDATE, "weight", kept=True, silent=True)
    """The weights before their last change."""
    last_change: Array = quantity(UPDATE, "weight", silent=True)

    def change_weights(self, change: Array, j: int | slice = EVERY_NEURON) -> None:
        if self.movable is not None:
            change = where(self.movable, change, 0)
        super().change_weights(change, j)

    def _apply(self, change: Array, j: int | slice) -> None:
        if self.has_momentum:
            self.last_change[j] = self.w[j] - self.earlier[j]
            self.earlier[j] = self.w[j]
            self.w[j] = self.w[j] + change + self.momentum * self.last_change[j]
        else:
            self.w[j] += change


class Delta(SmoothLayer, Learner):
    loss: Loss

    def answer(self, x: Array) -> None:
        self.net = self.w @ x
        self.output = self.activation.function(self.net)

    def learn(self, x: Array, target: Array) -> None:
        self.error = target - self.output
        self.delta = self.loss.delta(self.error, self.output, self.activation)
        self.change_weights(outer(self.rate * self.delta, x))  # w ← w + rate·δ·x
