"""The record of one pattern's presentation, which screens, exports and marking all read."""

from dataclasses import dataclass

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.shape import Shape, Weights

Values = tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Step:
    number: int
    epoch: int
    index: int
    """The pattern's place in the training sample."""
    pattern: int
    """The pattern's number in the user's list."""
    x: Values
    """(x0, x1, …)"""
    target: Values
    """One per output neuron."""
    before: Weights
    net: Values
    """One per neuron, hidden ones first; `output` and `delta` too."""
    output: Values
    delta: Values
    after: Weights
    batch: Weights | None
    """In batch training, the epoch's changes so far."""
    mistake: bool
    updated: bool
    """The rule called for a change, or a batch was applied."""
    mistakes: int
    """So far in this epoch."""
    ends_epoch: bool

    @property
    def error(self) -> Values:
        outputs = self.output[-len(self.target) :]
        return tuple(t - o for t, o in zip(self.target, outputs, strict=True))

    def inputs_of(self, shape: Shape, neuron: int) -> Values:
        layer = shape.layer_of(neuron)
        if layer == 0:
            return self.x
        return (self.x[0], *self.output[shape.layers[layer - 1] : shape.layers[layer]])


@dataclass(frozen=True)
class Ending:
    outcome: str
    """`converged`, `cycle`, `limit` or `diverged`."""
    reason: str
    steps: int
    epochs: int
    """Epochs begun."""
    updates: int
    weights: Weights
    repeats: int = 0
    """In a cycle, the epoch that started from the final weights."""
