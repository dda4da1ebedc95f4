"""What frozen weights answer to each pattern, beside what they should have answered."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from perceptron_tui.engine.analysis.scoring import Frozen, classify
from perceptron_tui.engine.data.patterns import Label, Number, Patterns, label_key
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.data.targets import NO_CLASS, Coding
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.step import Values


class Answer(NamedTuple):
    number: int
    row: tuple[int, ...]
    """The inputs, in whole multiples of their patterns' unit."""
    nets: Values
    outputs: Values
    """In the targets' own units. These and the nets are the last layer's."""
    chosen: int
    truth: Label
    right: bool | None
    """`None` if there is nothing to judge it by."""
    findings: Mapping[str, Any]
    """What a learner that settles says of the state that it reached."""


def class_value(coding: Coding, index: int) -> Label:
    """A class as a file has it: `other` for the rest, and `None` if undecided."""
    if index == NO_CLASS:
        return None
    return "other" if coding.classes[index] is None else coding.classes[index]


@dataclass(frozen=True, eq=False)
class Answers:
    problem: Problem
    patterns: Patterns
    weights: Weights
    numbers: Sequence[int] = ()
    """Of the patterns, if they are one of the problem's own samples."""

    @classmethod
    def of_sample(cls, problem: Problem, sample: Sample, weights: Weights) -> "Answers":
        return cls(problem, sample.as_given(), weights, sample.numbers)

    @cached_property
    def _sample(self) -> Sample:
        return self.problem.unlabelled(self.patterns)

    @property
    def settles(self) -> bool:
        """The answer is a state that the learner's moves lead to."""
        return bool(self.problem.learner.moves) and not self.problem.coding.classes

    @cached_property
    def _known(self) -> set[Label]:
        """The labels that can be judged. A file of new inputs may have `?`, or remarks."""
        coding, labels = self.problem.coding, self.patterns.sizes
        if self.numbers:
            return set(labels)
        if coding.kind == "numbers":
            vectors = {own: own if isinstance(own, tuple) else (own,) for own in labels}
            wanted = [True] * coding.outputs
            return {k for k, v in vectors.items() if [isinstance(x, Number) for x in v] == wanted}
        taught = {*self.problem.scenario.patterns.sizes, *coding.classes} - coding.dropped
        keys = set(map(label_key, taught))
        return {label for label in labels if label_key(label) in keys}

    @property
    def labelled(self) -> bool:
        return bool(self._known)

    @property
    def judged(self) -> bool:
        return self.labelled and (self.problem.coding.graded or self.settles)

    @cached_property
    def _classes(self) -> dict[Label, int]:
        coding = self.problem.coding
        return {label: coding.class_of(label) for label in self._known if coding.graded}

    @cached_property
    def _chosen(self) -> Sequence[int]:
        return classify(self.problem, self._sample, self.weights)

    @cached_property
    def confusion(self) -> Counter[tuple[int, int]]:
        """As a `Score`'s, over the patterns whose class is known."""
        pairs = zip(self.patterns.labels, self._chosen, strict=True) if self._classes else ()
        return Counter((self._classes[own], int(k)) for own, k in pairs if own in self._classes)

    @cached_property
    def tally(self) -> tuple[int, int]:
        """How many are right, and how many could be judged."""
        if self.settles and self.judged:
            verdicts = [answer.right for answer in self if answer.right is not None]
            return sum(verdicts), len(verdicts)
        return sum(n for (a, b), n in self.confusion.items() if a == b), self.confusion.total()

    @property
    def accuracy(self) -> float | None:
        return self.tally[0] / self.tally[1] if self.judged else None

    def _right(self, truth: Label, chosen: int, findings: Mapping[str, Any]) -> bool | None:
        if truth in self._classes:
            return self._classes[truth] == chosen
        if truth not in self._known or "memory" not in findings:
            return None
        stored = self.problem.scenario.patterns.labels[findings["memory"] - 1]
        return findings["reached"] == "memory" and label_key(stored) == label_key(truth)

    def __iter__(self) -> Iterator[Answer]:
        problem, first = self.problem, self.problem.shape.first_output
        frozen = Frozen(problem, self._sample, self.weights)
        pairs = zip(self.patterns.rows, self.patterns.labels, strict=True)
        for i, (row, truth) in enumerate(pairs):
            nets, outputs, chosen = frozen.respond(i)
            findings = frozen.findings(problem) if self.settles else {}
            number = self.numbers[i] if self.numbers else i + 1
            right = self._right(truth, chosen, findings)
            given = problem.in_units(outputs[first:])
            yield Answer(number, row, nets[first:], given, chosen, truth, right, findings)

    def values(self) -> list[Any]:
        """A class for each pattern, or the outputs when the targets are numbers."""
        if self.problem.coding.classes:
            return [class_value(self.problem.coding, k) for k in self._chosen]
        return [own.outputs if len(own.outputs) > 1 else own.outputs[0] for own in self]
