"""What frozen weights make of a whole sample."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from perceptron_tui.engine import speed
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.data.targets import NO_CLASS
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.step import Values

FEW = 1200
"""Up to this many multiplications, plain Python is quick, and NumPy need not be imported."""


class Frozen:
    """A network that answers and does not learn."""

    def __init__(self, problem: Problem, sample: Sample, weights: Weights) -> None:
        self._numbers = speed.numbers(problem, sample, weights)
        self._classes, self._outputs = problem.coding.class_of_answer, range(problem.shape.outputs)
        self._outputs = self._outputs if self._classes else range(0)

    def class_of(self, index: int) -> int:
        learner = self._numbers.learner
        self._outputs_now = learner.predict(self._numbers.inputs[index])
        return self._classes.get(tuple(map(learner.decision, self._outputs)), NO_CLASS)

    def respond(self, index: int) -> tuple[Values, Values, int]:
        """Every neuron's net and output, and the class."""
        chosen = self.class_of(index)
        return self._numbers.nets(), tuple(self._outputs_now), chosen

    def findings(self, problem: Problem) -> dict[str, Any]:
        """What the learner says of the state that its last answer left it in."""
        return self._numbers.learner.findings(problem)

    def loss(self, index: int, target: Sequence[float]) -> float:
        self.class_of(index)
        return self._numbers.learner.loss(list(target))


def _few(problem: Problem, sample: Sample) -> bool:
    layers = 1 + 4 * len(problem.shape.hidden)  # Each costs Python more than its weights do.
    return len(sample) * sum(problem.shape.widths) * layers <= FEW or not problem.learner.by_nets


def classify(problem: Problem, sample: Sample, weights: Weights) -> Sequence[int]:
    """Each pattern's class, exactly as training would decide it."""
    if _few(problem, sample):
        return list(map(Frozen(problem, sample, weights).class_of, range(len(sample))))
    from perceptron_tui.engine import arrays

    chosen, doubtful = arrays.classify(problem, sample, weights)
    if indices := doubtful.nonzero()[0].tolist():
        class_of = Frozen(problem, sample, weights).class_of
        flat = not any(w for row in weights for w in row[1:])
        chosen[indices] = class_of(0) if flat else [class_of(i) for i in indices]
    return chosen  # type: ignore[no-any-return]


@dataclass(frozen=True, eq=False)
class Score:
    problem: Problem
    sample: Sample
    weights: Weights

    @cached_property
    def chosen(self) -> Sequence[int]:
        return classify(self.problem, self.sample, self.weights)

    @cached_property
    def wrong(self) -> Sequence[int]:
        """Indices into the sample."""
        if not self.problem.coding.graded:
            return []
        if isinstance(self.chosen, list):
            return [i for i, k in enumerate(self.chosen) if k != self.sample.classes[i]]
        from perceptron_tui.engine.data import matrices

        wrong: list[int] = (self.chosen != matrices.classes(self.sample)).nonzero()[0].tolist()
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
        """The mean of the learner's loss, capped so that it is always a number."""
        problem, sample = self.problem, self.sample
        if _few(problem, sample):
            loss, targets = Frozen(problem, sample, self.weights).loss, sample.float_targets
            total = sum(loss(i, target) for i, target in enumerate(targets))
            return min(1e300, total / len(targets) / len(targets[0]))
        from perceptron_tui.engine import arrays

        return min(1e300, arrays.mean_loss(problem, sample, self.weights))
