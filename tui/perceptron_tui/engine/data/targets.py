"""How the user's targets become classes, and classes become each neuron's target."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from perceptron_tui.engine.data.exact_text import last_place, significant
from perceptron_tui.engine.data.patterns import Label, Number, label_key, parts_of
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.faults import Fault

MAX_CLASSES = 50
NO_CLASS = -1
PATTERNS_PER_CODE = 5
"""Whole numbers that turn up this often, on average, are codes for classes and not quantities."""
USED_RANGE = Fraction(4, 5)
"""The share of an output's range that scaled targets take up. It only ever nears the ends."""

Doubles = TypeVar("Doubles", float, NDArray[np.float64])


class Scale(NamedTuple):
    """A quantity t is trained on as middle + factor·(t − centre)."""

    middle: Fraction
    factor: Fraction
    centre: Fraction

    @classmethod
    def into(cls, low: int, values: Sequence[Number]) -> "Scale":
        """The scale that brings `values` into the middle of the range from `low` to 1.

        With `low` 0, values from 10 to 50 become 0.5 + 0.02·(t − 30), from 0.1 to 0.9. The
        factor and the centre are rounded, so that they are short to write.
        """
        span = Fraction(max(values) - min(values))
        if span == 0:
            span = abs(Fraction(values[0])) or Fraction(1)
        step = last_place(span, digits=3)
        return cls(
            middle=Fraction(1 + low, 2),
            factor=significant(USED_RANGE * (1 - low) / span, digits=2),
            centre=round((max(values) + min(values)) / step / 2) * step,
        )

    @classmethod
    def standard(cls, values: Sequence[Number]) -> "Scale":
        """The scale that gives `values` a mean of about 0 and a deviation of about 1."""
        doubles = np.array(values, float)
        deviation = Fraction(doubles.std()) or abs(Fraction(values[0])) or Fraction(1)
        step = last_place(deviation, digits=2)
        centre = round(Fraction(doubles.mean()) / step) * step
        return cls(middle=Fraction(0), factor=significant(1 / deviation, digits=2), centre=centre)

    def apply(self, value: Number) -> Number:
        return self.middle + self.factor * (value - self.centre)

    def undo(self, value: Doubles) -> Doubles:
        """An output, or an array of them, back in the data's units."""
        return float(self.centre) + (value - float(self.middle)) / float(self.factor)


@dataclass(frozen=True)
class Coding:
    kind: str
    """`two` classes on one neuron; `several`, a neuron each; `vectors` of low and high outputs;
    real `numbers`; or `none`."""
    low: int
    """The low output: 0 or -1. The high one is always 1."""
    classes: tuple[Label, ...] = ()
    """With two, the low one is first. `None` stands for "the rest"."""
    outputs: int = 1
    dropped: frozenset[Label] = frozenset()
    """Labels whose patterns are left out, because two other classes were chosen."""
    scales: tuple[Scale, ...] = ()
    """For each output, if some quantity is out of its reach."""
    stands_for: tuple[int, ...] = ()
    """Each output neuron's class, unless there is just one neuron for each, in order."""

    @property
    def graded(self) -> bool:
        """Is an answer right or wrong?"""
        return self.kind not in ("numbers", "none")

    @property
    def squared_units(self) -> list[float]:
        """For each output, what turns a squared error as it is trained into the data's units."""
        if not self.scales:
            return [1.0] * self.outputs
        return [float(1 / scale.factor**2) for scale in self.scales]

    @property
    def plain(self) -> bool:
        """The classes are the outputs themselves, so there is nothing to explain."""
        return self.classes == (self.low, 1) and self.kind != "several"

    @cached_property
    def targets(self) -> tuple[tuple[int, ...], ...]:
        """For each class, the target of each output neuron."""
        if self.kind == "vectors":
            vectors = [label for label in self.classes if isinstance(label, tuple)]
            return tuple(tuple(1 if v == 1 else self.low for v in vector) for vector in vectors)
        if self.stands_for:
            return tuple(
                tuple(1 if of_neuron == k else self.low for of_neuron in self.stands_for)
                for k in range(len(self.classes))
            )
        if self.kind == "several" or self.outputs > 1:
            return _one_high_each(self.outputs, self.low)
        return ((self.low,), (1,))

    @property
    def neurons_classes(self) -> tuple[int, ...]:
        """Where the highest output neuron decides, the class that each one gives."""
        return self.stands_for or tuple(range(self.outputs))

    def class_of(self, label: Label) -> int:
        if not self.graded:
            return NO_CLASS
        for index, known in enumerate(self.classes):
            if label_key(label) == label_key(known):
                return index
        if None in self.classes and label is not None:
            return self.classes.index(None)
        raise Fault("control_class", "control", label=label, classes=self.classes)

    def target_of(self, label: Label) -> tuple[Number, ...]:
        if self.graded:
            return self.targets[self.class_of(label)]
        if self.kind == "none":
            return (0,)
        numbers = tuple(part for part in parts_of(label) if isinstance(part, Number))
        if len(numbers) != self.outputs:
            raise Fault("targets_mixed", "control")
        if self.scales:
            return tuple(map(Scale.apply, self.scales, numbers))
        return numbers


def _one_high_each(count: int, low: int) -> tuple[tuple[int, ...], ...]:
    """A target for each of `count` classes, such as (1, 0, 0), (0, 1, 0) and (0, 0, 1)."""
    return tuple(tuple(1 if j == k else low for j in range(count)) for k in range(count))


def choose_coding(scenario: Scenario, smooth: bool) -> Coding:
    """Work out what the targets mean. Only a `smooth` rule can fit quantities."""
    labels = _declared(scenario) if scenario.classes else tuple(scenario.patterns.sizes)
    if not labels:
        return _without_targets(scenario)
    values = {value for label in labels for value in parts_of(label)}
    outputs = scenario.outputs or ("bipolar" if -1 in values else "binary")
    low = -1 if outputs == "bipolar" else 0
    width = len(parts_of(labels[0]))

    is_logical = values <= {0, 1} or values <= {-1, 1}
    is_named = any(isinstance(value, str) for value in values)
    is_chosen = scenario.positive is not None or scenario.negative is not None
    is_whole = all(isinstance(value, int) for value in values)
    is_repeated = PATTERNS_PER_CODE * len(labels) <= len(scenario.patterns)
    is_coded = bool(scenario.classes) or (is_whole and is_repeated)

    if scenario.targets in ("numbers", "scaled"):
        if is_chosen or not smooth:
            raise Fault("numbers_need_smooth", "targets")
        if is_named:
            raise Fault("targets_mixed", "targets")
        return Coding("numbers", low, outputs=width)
    looks_like_classes = is_logical or is_named or is_chosen or (is_coded and width == 1)
    if smooth and not scenario.targets and not looks_like_classes:
        return Coding("numbers", low, outputs=width)
    if width > 1:
        if is_chosen:
            raise Fault("vector_chosen", "positive")
        if not is_logical:
            raise Fault("vector_targets", "patterns")
        return Coding("vectors", low, labels, width)
    if is_chosen:
        coding = _two_of(scenario, labels, low)
        if coding.dropped.issuperset(scenario.patterns.sizes):
            raise Fault("classes_empty", "positive")
        return coding
    if len(labels) == 1:
        if not is_logical:
            raise Fault("one_class", "patterns", label=labels[0])
        low_class = low if labels[0] == 1 else labels[0]
        return Coding("two", low, (low_class, 1))
    if len(labels) == 2:
        return Coding("two", low, labels)
    may_be_classes = is_named or is_coded or _is_numbering(values) or scenario.targets
    if len(labels) > MAX_CLASSES or not may_be_classes:
        raise Fault("not_classes", "patterns", count=len(labels), limit=MAX_CLASSES)
    return Coding("several", low, labels, len(labels))


def _without_targets(scenario: Scenario) -> Coding:
    if scenario.positive is not None:
        raise Fault("no_targets", "positive")
    if scenario.negative is not None:
        raise Fault("no_targets", "negative")
    low = 0 if scenario.outputs == "binary" else -1
    return Coding("none", low, (low, 1))


def _is_numbering(values: set[Label]) -> bool:
    """Are they whole numbers with few gaps, like 1, 2, 4 and unlike 10, 25, 70?"""
    whole = [value for value in values if isinstance(value, int)]
    return len(whole) == len(values) and max(whole) - min(whole) < 2 * len(whole)


def neuron_for_each(coding: Coding) -> Coding:
    """The same classes with a neuron each, even if there are only two."""
    if coding.kind == "two":
        return replace(coding, kind="several", outputs=2)
    if coding.kind != "vectors":
        return coding
    if any(target.count(1) != 1 for target in coding.targets):
        raise Fault("softmax_targets", "patterns")
    low = min(min(vector) for vector in coding.classes if isinstance(vector, tuple))
    return replace(coding, kind="several", classes=_one_high_each(coding.outputs, int(low)))


def _declared(scenario: Scenario) -> tuple[Label, ...]:
    """The `classes`, spelt as the patterns spell them."""
    found = {label_key(label): label for label in scenario.patterns.sizes}
    keys = list(map(label_key, scenario.classes))
    if not found:
        raise Fault("no_targets", "classes")
    has_repeats = len(set(keys)) < len(keys)
    if has_repeats or None in scenario.classes or not 2 <= len(keys) <= MAX_CLASSES:
        raise Fault("classes_count", "classes", limit=MAX_CLASSES)
    if scenario.targets in ("numbers", "scaled"):
        raise Fault("classes_of_numbers", "classes")
    for key, label in found.items():
        if key not in keys:
            raise Fault("undeclared_class", "classes", label=label, classes=scenario.classes)
    return tuple(found.get(key, label) for key, label in zip(keys, scenario.classes, strict=True))


def _two_of(scenario: Scenario, labels: tuple[Label, ...], low: int) -> Coding:
    """The two classes that `negative` and `positive` name. One that is not given is the rest."""
    pair: list[Label] = []
    for key, wanted in (("negative", scenario.negative), ("positive", scenario.positive)):
        found = [label for label in labels if label_key(label) == label_key(wanted)]
        if wanted is not None and not found:
            raise Fault("no_such_class", key, label=wanted, classes=labels)
        pair.append(found[0] if found else None)
    if pair[0] == pair[1]:
        raise Fault("same_class", "negative")
    others = [label for label in labels if label not in pair]
    if None not in pair:
        return Coding("two", low, tuple(pair), dropped=frozenset(others))
    if len(others) == 1:
        pair[pair.index(None)] = others[0]
    return Coding("two", low, tuple(pair))
