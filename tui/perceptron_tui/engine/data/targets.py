"""How the user's targets become classes, and classes become each neuron's target."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import floor, log10
from typing import Any, NamedTuple

from perceptron_tui.engine.data.exact_text import significant
from perceptron_tui.engine.data.patterns import Label, Number, label_key
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.faults import Fault

MAX_CLASSES = 50
NO_CLASS = -1


class Scale(NamedTuple):
    """A quantity t is trained on as middle + factor·(t − centre)."""

    middle: Fraction
    factor: Fraction
    centre: Fraction

    @classmethod
    def into(cls, low: int, values: Sequence[Number]) -> "Scale":
        """Into the middle 80% of the range from `low` to 1, which an output only ever nears."""
        span = Fraction(max(values) - min(values)) or abs(Fraction(values[0])) or Fraction(1)
        step = Fraction(10) ** (floor(log10(span)) - 2)
        centre = round((max(values) + min(values)) / step / 2) * step
        return cls(Fraction(1 + low, 2), significant(Fraction(4 - 4 * low, 5) / span, 2), centre)

    def apply(self, value: Number) -> Number:
        return self.middle + self.factor * (value - self.centre)

    def undo(self, value: Any) -> Any:
        return float(self.centre) + (value - float(self.middle)) / float(self.factor)


@dataclass(frozen=True)
class Coding:
    kind: str
    """`two` classes on one neuron; `several`, a neuron each; `vectors` of low and high outputs;
    real `numbers`; or `none`."""
    low: int
    classes: tuple[Label, ...] = ()
    """With two, the low one is first. `None` stands for "the rest"."""
    outputs: int = 1
    dropped: frozenset[Label] = frozenset()
    """Labels whose patterns are left out, because two other classes were chosen."""
    scales: tuple[Scale, ...] = ()
    """For each output, if some quantity is out of its reach."""

    @property
    def graded(self) -> bool:
        """Is an answer right or wrong?"""
        return self.kind not in ("numbers", "none")

    @property
    def squared_units(self) -> list[float]:
        """For each output, what turns a squared error as it is trained into the data's units."""
        return [float(1 / scale.factor**2) for scale in self.scales] or [1.0] * self.outputs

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
        if self.kind == "several" or self.outputs > 1:
            span = range(self.outputs)
            return tuple(tuple(1 if j == k else self.low for j in span) for k in span)
        return ((self.low,), (1,))

    @cached_property
    def class_of_answer(self) -> Mapping[tuple[float, ...], int]:
        return {target: index for index, target in enumerate(self.targets[: len(self.classes)])}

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
        vector = label if isinstance(label, tuple) else (label,)
        numbers = tuple(v for v in vector if isinstance(v, Number))
        if len(numbers) != self.outputs:
            raise Fault("targets_mixed", "control")
        return tuple(map(Scale.apply, self.scales, numbers)) or numbers


def choose_coding(scenario: Scenario, smooth: bool) -> Coding:
    labels = _declared(scenario) if scenario.classes else tuple(scenario.patterns.sizes)
    values = {v for label in labels for v in (label if isinstance(label, tuple) else (label,))}
    outputs = scenario.outputs or ("bipolar" if -1 in values else "binary")
    low = -1 if outputs == "bipolar" else 0
    logical = values <= {0, 1} or values <= {-1, 1}
    chosen = scenario.positive is not None or scenario.negative is not None

    as_numbers = scenario.targets in ("numbers", "scaled")

    if not labels and chosen:
        raise Fault("no_targets", "positive" if scenario.positive is not None else "negative")
    if not labels:
        return Coding("none", low if scenario.outputs else -1, (low if scenario.outputs else -1, 1))
    width = len(labels[0]) if isinstance(labels[0], tuple) else 1
    if as_numbers and (not smooth or chosen):
        raise Fault("numbers_need_smooth", "targets")
    named = any(isinstance(value, str) for value in values)
    if as_numbers and named:
        raise Fault("targets_mixed", "targets")
    # Whole numbers that each turn up often are class codes; others are quantities to fit.
    codes = all(isinstance(v, int) for v in values) and 5 * len(labels) <= len(scenario.patterns)
    codes = codes or bool(scenario.classes)
    quantities = not (logical or named or chosen or (codes and width == 1))
    if as_numbers or (smooth and quantities and not scenario.targets):
        return Coding("numbers", low, outputs=width)
    if width > 1:
        if chosen:
            raise Fault("vector_chosen", "positive")
        if not logical:
            raise Fault("vector_targets", "patterns")
        return Coding("vectors", low, labels, width)
    if chosen:
        coding = _two_of(scenario, labels, low)
        if coding.dropped.issuperset(scenario.patterns.sizes):
            raise Fault("classes_empty", "positive")
        return coding
    if len(labels) == 1:
        if not logical:
            raise Fault("one_class", "patterns", label=labels[0])
        return Coding("two", low, (low if labels[0] == 1 else labels[0], 1))
    if len(labels) == 2:
        return Coding("two", low, labels)
    counted = [value for value in values if isinstance(value, int)]
    numbered = len(counted) == len(values) and max(counted) - min(counted) < 2 * len(counted)
    if len(labels) > MAX_CLASSES or not (named or codes or numbered or scenario.targets):
        raise Fault("not_classes", "patterns", count=len(labels), limit=MAX_CLASSES)
    return Coding("several", low, labels, len(labels))


def neuron_for_each(coding: Coding) -> Coding:
    """The same classes with a neuron each, even if there are only two."""
    if coding.kind == "two":
        return replace(coding, kind="several", outputs=2)
    if coding.kind != "vectors":
        return coding
    if any(target.count(1) != 1 for target in coding.targets):
        raise Fault("softmax_targets", "patterns")
    span, low = range(coding.outputs), min(min(v) for v in coding.classes if isinstance(v, tuple))
    classes = tuple(tuple(1 if j == k else low for j in span) for k in span)
    return replace(coding, kind="several", classes=classes)


def _declared(scenario: Scenario) -> tuple[Label, ...]:
    """The `classes`, spelt as the patterns spell them."""
    found = {label_key(label): label for label in scenario.patterns.sizes}
    keys = list(map(label_key, scenario.classes))
    if not found:
        raise Fault("no_targets", "classes")
    if not 2 <= len(set(keys)) == len(keys) <= MAX_CLASSES or None in scenario.classes:
        raise Fault("classes_count", "classes", limit=MAX_CLASSES)
    if scenario.targets in ("numbers", "scaled"):
        raise Fault("classes_of_numbers", "classes")
    for key, label in found.items():
        if key not in keys:
            raise Fault("undeclared_class", "classes", label=label, classes=scenario.classes)
    return tuple(found.get(key, own) for key, own in zip(keys, scenario.classes, strict=True))


def _two_of(scenario: Scenario, labels: tuple[Label, ...], low: int) -> Coding:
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
