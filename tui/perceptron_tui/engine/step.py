"""The record of one step, which screens, exports and marking all read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.tracing.terms import Cell, Entry, Term

Values = tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Step:
    number: int
    epoch: int
    index: int
    """The pattern's place in the training sample."""
    pattern: int
    """The pattern's number in the user's list; or 0 in a move, which has no `x` or `target`."""
    rate: Value
    x: Values
    """(x0, x1, …)"""
    target: Values
    """One for each output neuron."""
    before: Weights
    after: Weights
    values: Mapping[Cell, Value]
    """Every quantity that the learner worked out, but for the weights."""
    recalled: Mapping[str, tuple[Any, ...]]
    """What the learner brought from the step before."""
    kept: Mapping[str, tuple[Any, ...]]
    """What the learner takes on to the next step."""
    working: tuple[Entry, ...] = field(compare=False)
    """How it worked them out, in its own order."""
    unmet: tuple[Term, ...] = field(compare=False)
    """The comparisons after which it wrote nothing more."""
    mistake: bool
    updated: bool
    """The rule called for a change, or a batch was applied."""
    mistakes: int
    """So far in this epoch."""
    ends_epoch: bool

    def of(self, name: str) -> Values:
        """A quantity, for each neuron that has it, hidden ones first."""
        cells = sorted((c for c in self.values if c.name == name), key=lambda c: c.neuron or 0)
        return tuple(self.values[cell] for cell in cells)

    @property
    def winner(self) -> int | None:
        """The index of the neuron that won, if the neurons compete."""
        number = self.values.get(Cell("winner"))
        return None if number is None else int(number) - 1

    @property
    def net(self) -> Values:
        return self.of("net")

    @property
    def output(self) -> Values:
        return self.of("output")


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
