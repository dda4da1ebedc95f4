"""Says how a step went, which is no part of a rule: was it a mistake, and what is its loss?"""

from dataclasses import dataclass
from typing import Any

from perceptron_tui.engine.functions import Array, Real, where


@dataclass(frozen=True)
class Judge:
    """For step neurons. It is written as rules are, so it is compiled along with them."""

    graded: bool
    """The targets are classes, so an answer is right or wrong."""
    low: Real
    tie: Real
    has_own_outputs: bool
    """A user's rule has replaced `answer` or `predict`, so an output may be any number. It then
    counts as whichever of low and high is nearer. A bundled rule needs no such guess."""

    def decisions(self, learner: Any) -> Real:
        """High or low: what each output neuron has answered."""
        if not self.has_own_outputs:
            return learner.output
        twice, ends = 2 * learner.output, self.low + 1
        return where(twice > ends, 1, where(twice < ends, self.low, self.tie))

    def is_mistake(self, learner: Any, target: Array) -> Any:
        return self.graded and (self.decisions(learner) != target).any(axis=0)

    def loss(self, learner: Any, x: Array, target: Array) -> Real:
        """What a smooth rule lowers. It is asked before the weights change."""
        return 0

    def called_for_change(self, learner: Any, target: Array) -> Any:
        """It counts as an update even if a rate or inputs of 0 then leave the weights alone."""
        return False

    def after_move(self, learner: Any) -> tuple[Any, Any]:
        """How many mistakes a move counts for, and whether it was an update."""
        raise NotImplementedError
