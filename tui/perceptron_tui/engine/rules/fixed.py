"""McCulloch and Pitts's networks: layers of step neurons, wired by hand. Nothing is learnt."""

from perceptron_tui.engine.functions import Array, with_bias
from perceptron_tui.engine.rules.learner import Learner


class Fixed(Learner):
    has_targets: bool

    def answer(self, x: Array) -> None:
        for layer in self.layers:
            layer.net = layer.w @ x
            layer.output = layer.step(layer.net)
            x = with_bias(x[0], layer.output)

    def learn(self, x: Array, target: Array) -> None:
        if self.has_targets:
            self.error = target - self.output  # It is shown, and not used.
