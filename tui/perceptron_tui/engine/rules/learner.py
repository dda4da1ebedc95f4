"""What every rule starts from: neurons that answer a pattern, and weights that can be changed."""

from collections.abc import Callable
from typing import Any

from perceptron_tui.engine.declarations import ERROR, NET, OUTPUT, UPDATE, quantity
from perceptron_tui.engine.functions import Array, Real
from perceptron_tui.engine.position import Position

EVERY_NEURON = slice(None)


class Layer:
    """Neurons that are fed the same inputs x. x[0] is the constant input, or 0 with no bias."""

    w: Array = quantity(UPDATE, "weight", kept=True)
    """Row j is neuron j's weights, so w[j, 0] is its bias."""
    held: Array = quantity(UPDATE, "weight")
    """In batch training, the epoch's changes so far."""
    net: Array = quantity(NET)
    output: Array = quantity(OUTPUT)

    step: Callable[[Array], Array]
    """The step function, which says from the nets whether each output is high or low."""
    batch: bool

    def change_weights(self, change: Array, j: int | slice = EVERY_NEURON) -> None:
        """Add to the weights: now, or in batch training when the epoch ends."""
        if self.batch:
            self.held[j] += change
        else:
            self._apply(change, j)

    def _apply(self, change: Array, j: int | slice) -> None:
        self.w[j] += change


def apply_batch(layer: Layer) -> None:
    layer._apply(layer.held, EVERY_NEURON)


class Learner(Layer):
    """A rule. It is its own layer of output neurons, and any `hidden` layers come before that.

    For each pattern, the training loop calls `answer` and then `learn`.
    """

    error: Array = quantity(ERROR)

    rate: Real
    hidden: list[Any]

    @property
    def layers(self) -> list[Any]:
        return [*self.hidden, self]

    def answer(self, x: Array) -> None:
        self.net = self.w @ x
        self.output = self.step(self.net)

    def learn(self, x: Array, target: Array) -> None:
        """Change the weights, having answered x. There is a target for each output neuron."""
        raise NotImplementedError

    def predict(self, x: Array) -> None:
        """Answer an input that is not learnt from, as when the rule is scored."""
        self.answer(x)

    def adjust(self, j: int, rate: Real, signal: Real, x: Array) -> None:
        """w[j] ← w[j] + rate·signal·x, for a rule that takes its neurons one at a time."""
        self.change_weights(rate * signal * x, j)

    def finished(self, at: Position, data: Any) -> bool:
        """Whether to stop, now that an epoch has ended."""
        return at.mistakes == 0 and at.changes == 0
