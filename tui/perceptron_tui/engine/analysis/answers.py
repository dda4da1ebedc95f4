"""What frozen weights answer to each pattern, beside what they should have answered."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from perceptron_tui.engine import answering
from perceptron_tui.engine.analysis.scoring import Frozen
from perceptron_tui.engine.data.patterns import Label, Number, Patterns, label_key, parts_of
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
    """The index of the class that the network gave."""
    truth: Label
    """The pattern's target, as the user wrote it."""
    right: bool | None
    """`None` if there is nothing to judge it by."""
    findings: Mapping[str, Any]
    """What a rule that settles says of the state that it reached."""


def class_value(coding: Coding, index: int) -> Label:
    """A class as a file has it: `other` for the rest, and `None` if undecided."""
    if index == NO_CLASS:
        return None
    return "other" if coding.classes[index] is None else coding.classes[index]


def _is_numbers(label: Label, count: int) -> bool:
    parts = parts_of(label)
    return len(parts) == count and all(isinstance(part, Number) for part in parts)


@dataclass(frozen=True, eq=False)
class Answers:
    problem: Problem
    patterns: Patterns
    weights: Weights
    numbers: Sequence[int] = ()
    """Each pattern's number, if they are the problem's training or control sample."""

    @classmethod
    def of_sample(cls, problem: Problem, sample: Sample, weights: Weights) -> "Answers":
        return cls(problem, sample.as_given(), weights, sample.numbers)

    @cached_property
    def _sample(self) -> Sample:
        return self.problem.unlabelled(self.patterns)

    @property
    def settles(self) -> bool:
        """The answer is a state that the rule's moves lead to."""
        return bool(self.problem.rule.moves) and not self.problem.coding.classes

    @cached_property
    def _known(self) -> set[Label]:
        """The labels that can be judged. A file of new inputs may have `?`, or remarks."""
        coding = self.problem.coding
        labels = self.patterns.sizes
        if self.numbers:
            return set(labels)
        if coding.kind == "numbers":
            return {label for label in labels if _is_numbers(label, coding.outputs)}
        taught = {*self.problem.scenario.patterns.sizes, *coding.classes} - coding.dropped
        keys = set(map(label_key, taught))
        return {label for label in labels if label_key(label) in keys}

    @property
    def labelled(self) -> bool:
        return bool(self._known)

    @property
    def judged(self) -> bool:
        """Can answers be called right or wrong? A quantity is only near or far."""
        return self.labelled and (self.problem.coding.graded or self.settles)

    @cached_property
    def _classes(self) -> dict[Label, int]:
        coding = self.problem.coding
        return {label: coding.class_of(label) for label in self._known if coding.graded}

    @cached_property
    def _chosen(self) -> Sequence[int]:
        classes: list[int] = answering.classify(self.problem, self._sample, self.weights).tolist()
        return classes

    @cached_property
    def confusion(self) -> Counter[tuple[int, int]]:
        """How many patterns of each class were given each class, where the class is known."""
        classes = self._classes
        if not classes:
            return Counter()
        pairs = zip(self.patterns.labels, self._chosen, strict=True)
        return Counter((classes[label], chosen) for label, chosen in pairs if label in classes)

    @cached_property
    def tally(self) -> tuple[int, int]:
        """How many are right, and how many could be judged."""
        if self.settles and self.judged:
            verdicts = [answer.right for answer in self if answer.right is not None]
            return sum(verdicts), len(verdicts)
        right = sum(n for (true, given), n in self.confusion.items() if true == given)
        return right, self.confusion.total()

    @property
    def accuracy(self) -> float | None:
        if not self.judged:
            return None
        right, total = self.tally
        return right / total

    def _right(self, truth: Label, chosen: int, findings: Mapping[str, Any]) -> bool | None:
        if truth in self._classes:
            return self._classes[truth] == chosen
        if truth not in self._known or "memory" not in findings:
            return None
        stored = self.problem.scenario.patterns.labels[findings["memory"] - 1]
        return findings["reached"] == "memory" and label_key(stored) == label_key(truth)

    def _responses(self) -> Iterator[tuple[Values, Values, int, Mapping[str, Any]]]:
        """Each pattern's nets, outputs, class and findings."""
        if self.settles:
            for found, findings in answering.one_by_one(self.problem, self._sample, self.weights):
                yield tuple(found.nets[:, 0]), tuple(found.outputs[:, 0]), NO_CLASS, findings
        else:
            frozen = Frozen(self.problem, self._sample, self.weights)
            for i in range(len(self._sample)):
                yield (*frozen.respond(i), {})

    def __iter__(self) -> Iterator[Answer]:
        problem = self.problem
        first = problem.shape.first_output
        given = zip(self.patterns.rows, self.patterns.labels, self._responses(), strict=True)
        for i, (row, truth, (nets, outputs, chosen, findings)) in enumerate(given):
            number = self.numbers[i] if self.numbers else i + 1
            right = self._right(truth, chosen, findings)
            in_units = problem.in_units(outputs[first:])
            yield Answer(number, row, nets[first:], in_units, chosen, truth, right, findings)

    def values(self) -> list[Any]:
        """A class for each pattern, or the outputs when the targets are numbers."""
        if self.problem.coding.classes:
            return [class_value(self.problem.coding, k) for k in self._chosen]
        return [answer.outputs if len(answer.outputs) > 1 else answer.outputs[0] for answer in self]
