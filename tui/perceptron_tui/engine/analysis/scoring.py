"""How well a network does once it has stopped learning: its score, and its rule's findings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from perceptron_tui.engine import answering
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.functions import Array
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Values

LARGEST_ERROR = 1e300
"""Diverged weights get this, so that an error is always a number."""
FIRST_BLOCK = 8
"""Patterns are answered a block at a time. Blocks start small, in case few answers are wanted."""


class Frozen:
    """A network that answers a sample's patterns as they are asked for, and does not learn."""

    def __init__(self, problem: Problem, sample: Sample, weights: Weights) -> None:
        self._problem = problem
        self._sample = sample
        self._weights = weights
        self._first = 0
        self._answers: list[tuple[Values, Values, int]] = []
        """The answers to the latest block of patterns, which starts at index `_first`."""

    def respond(self, index: int) -> tuple[Values, Values, int]:
        """Every neuron's net and output for one pattern, and the class that they give."""
        if not self._first <= index < self._first + len(self._answers):
            self._answer_block(index)
        return self._answers[index - self._first]

    def _answer_block(self, first: int) -> None:
        size = min(answering.BLOCK, max(FIRST_BLOCK, 2 * len(self._answers)))
        block = range(first, min(first + size, len(self._sample)))
        nets, outputs, classes = answering.exactly(
            self._problem, self._sample, self._weights, block
        )
        nets_by_pattern = map(tuple, nets.T.tolist())
        outputs_by_pattern = map(tuple, outputs.T.tolist())
        self._first = first
        self._answers = list(
            zip(nets_by_pattern, outputs_by_pattern, classes.tolist(), strict=True)
        )


@dataclass(frozen=True, eq=False)
class Score:
    """What these weights make of a whole sample. Each part is worked out when first asked for."""

    problem: Problem
    sample: Sample
    weights: Weights

    @cached_property
    def chosen(self) -> Array:
        """The class that the network gives each pattern."""
        return answering.classify(self.problem, self.sample, self.weights)

    @cached_property
    def wrong(self) -> Sequence[int]:
        """The indices in the sample of the patterns that get a wrong class."""
        if not self.problem.coding.graded:
            return []
        is_wrong = self.chosen != matrices.classes(self.sample)
        wrong: list[int] = is_wrong.nonzero()[0].tolist()
        return wrong

    @property
    def accuracy(self) -> float:
        return (len(self.sample) - len(self.wrong)) / len(self.sample)

    @cached_property
    def confusion(self) -> Counter[tuple[int, int]]:
        """How many patterns of each class were given each class."""
        return Counter(zip(self.sample.classes, map(int, self.chosen), strict=True))

    @cached_property
    def error(self) -> float:
        """The mean of the rule's loss."""
        return min(LARGEST_ERROR, answering.mean_loss(self.problem, self.sample, self.weights))


def findings_of(run: Run) -> dict[str, Any]:
    """What a rule says of its final state, such as which memory a Hopfield network reached."""
    if run.finish().outcome == "diverged":
        return {}
    learner = run.problem.new_learner(run.last_state.memory)
    return run.problem.rule.findings(learner)
