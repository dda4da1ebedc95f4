"""What frozen weights answer to many patterns at once.

A bundled rule's own code runs on an array with a column for each pattern. Doubles are quickest,
and settle whatever is beyond doubt. A net that is within its rounding error of a threshold, or of
another net, is worked out again in the run's own arithmetic.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import lcm
from typing import Any, NamedTuple

import numpy as np

from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.patterns import ratio
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.data.targets import NO_CLASS, Coding
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.functions import Array
from perceptron_tui.engine.guard import guarded
from perceptron_tui.engine.memory import Memory, memory_with, new_learner
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.rounding import Doubles, rounding_error
from perceptron_tui.engine.rules.learner import Learner
from perceptron_tui.engine.settings.records.record import Record

FEW = 300
"""Up to this many multiplications, the run's own arithmetic is as quick as doubles."""
BLOCK = 1024
"""Patterns that are answered together in the run's own arithmetic."""
SPOT_CHECKS = 50


class Responses(NamedTuple):
    """Each has a column for each pattern. Nets and outputs have a row for each neuron."""

    nets: Array
    outputs: Array
    classes: Array


def frozen(record: Record, weights: Weights, in_order: bool = True) -> Learner:
    return frozen_copy(record, memory_with(weights), in_order)


def frozen_copy(record: Record, memory: Memory, in_order: bool) -> Learner:
    learner = new_learner(record, memory, in_order)
    return guarded(record, learner) if record.rounding or record.predicts_in_own_way else learner


def takes_columns(record: Record) -> bool:
    return not record.predicts_in_own_way and record.family != "recall"


def _responses(record: Record, learner: Learner) -> Responses:
    """Of a learner that has just answered one pattern, or columns of them."""
    nets = np.concatenate([layer.net for layer in learner.layers])
    outputs = np.concatenate([layer.output for layer in learner.layers])
    classes = _classes(record.task.coding, record.judge.decisions(learner))
    if nets.ndim == 1:
        return Responses(nets[:, None], outputs[:, None], classes.reshape(1))
    if outputs.ndim == 1:  # Competing neurons have a winner, and no outputs.
        outputs = np.zeros(nets.shape)
    return Responses(nets, outputs, classes)


def _classes(coding: Coding, decisions: Array) -> Array:
    """Which class's targets are the decisions of the output neurons?"""
    classes = np.full(decisions.shape[1:], NO_CLASS)
    if not coding.classes:
        return classes
    is_high = decisions == 1
    is_decided = (is_high | (decisions == coding.low)).all(axis=0)
    if coding.outputs > 1 and coding.kind != "vectors":
        highest = np.take(coding.neurons_classes, is_high.argmax(axis=0))
        return np.where(is_decided & (is_high.sum(axis=0) == 1), highest, classes)
    for index, target in enumerate(coding.targets):
        is_alike = (np.array(target) == 1) == is_high.T
        classes[is_decided & is_alike.all(axis=-1)] = index
    return classes


def _joined(parts: Sequence[Responses]) -> Responses:
    if len(parts) == 1:
        return parts[0]
    return Responses(*(np.concatenate(each, axis=-1) for each in zip(*parts, strict=True)))


# In the run's own arithmetic


class _WholeColumns:
    """Patterns in whole multiples of 1/unit. Their nets take far less work than fractions'."""

    __array_ufunc__ = None  # NumPy then leaves `w @ x` to this class.

    def __init__(self, rows: Sequence[Sequence[int]], unit: int) -> None:
        self._columns = np.array(rows, object).T
        self._unit = unit

    def __getitem__(self, i: int) -> Any:
        return _ratios(self._columns[i], self._unit)

    def __rmatmul__(self, w: Array) -> Any:
        pairs = [weight.as_integer_ratio() for weight in w.flat]
        unit = lcm(*{bottom for _, bottom in pairs})
        whole = np.array([top * (unit // bottom) for top, bottom in pairs], object)
        return _ratios(whole.reshape(w.shape) @ self._columns, unit * self._unit)


_ratios = np.frompyfunc(ratio, 2, 1)


def exactly(
    problem: Problem, sample: Sample, weights: Weights, indices: Sequence[int]
) -> Responses:
    """To some of a sample's patterns, just as a step of training would answer them."""
    record = problem.rule
    if not takes_columns(record):
        return _joined(
            [_responses(record, each) for each in _each(problem, sample, weights, indices)]
        )
    learner = frozen(record, weights)
    parts = []
    for first in range(0, len(indices), BLOCK):
        block = indices[first : first + BLOCK]
        if record.exact:
            x: Any = _WholeColumns([sample.rows[i] for i in block], sample.unit)
        else:
            x = matrices.matrix(sample)[block].T
        with np.errstate(all="ignore"):
            learner.predict(x)
            parts.append(_responses(record, learner))
    return _joined(parts)


def _each(
    problem: Problem, sample: Sample, weights: Weights, indices: Sequence[int]
) -> Iterator[Learner]:
    """The learner, as each answer leaves it."""
    record = problem.rule
    learner = frozen(record, weights)
    for i in indices:
        if record.predicts_in_own_way and len(record.kept) > 1:  # It may write what it keeps.
            learner = frozen(record, weights)
        with np.errstate(all="ignore"):
            record.recall(learner, problem.inputs(sample, i))
        yield learner


def one_by_one(
    problem: Problem, sample: Sample, weights: Weights
) -> Iterator[tuple[Responses, dict[str, Any]]]:
    """With what the rule says of the state that each answer leaves it in."""
    record = problem.rule
    for learner in _each(problem, sample, weights, range(len(sample))):
        yield _responses(record, learner), record.findings(learner)


def classify(problem: Problem, sample: Sample, weights: Weights) -> Array:
    """Each pattern's class, exactly as training would decide it."""
    record = problem.rule
    is_few = len(sample) * sum(problem.shape.widths) <= FEW
    if is_few or record.rounding or not record.by_nets:
        return exactly(problem, sample, weights, range(len(sample))).classes
    classes, doubtful = classes_in_doubles(problem, sample, weights)
    if indices := doubtful.nonzero()[0].tolist():
        answers_all_alike = not any(w for row in weights for w in row[1:])
        asked = indices[:1] if answers_all_alike else indices
        classes[indices] = exactly(problem, sample, weights, asked).classes
    return classes


def mean_loss(problem: Problem, sample: Sample, weights: Weights) -> float:
    record = problem.rule
    inputs = matrices.matrix(sample)
    targets = matrices.targets(sample)
    with np.errstate(all="ignore"):
        if takes_columns(record):
            learner = _after_doubles(problem, inputs, weights)
            total = np.sum(record.judge.loss(learner, inputs.T, targets))
        else:
            learners = enumerate(_each(problem, sample, weights, range(len(sample))))
            total = sum(record.judge.loss(each, inputs[i], targets[:, i]) for i, each in learners)
    return float(total / targets.size)


# In doubles


def in_doubles(problem: Problem) -> Record:
    record = problem.rule
    if record.exact and "in doubles" not in problem.derived:
        names = ("rate", "low", "high", "tie", "lower", "upper")
        numbers = {name: getattr(record, name) for name in names} | record.settings
        doubles = {name: float(number) for name, number in numbers.items()}
        problem.derived["in doubles"] = record.changed(exact=False, **doubles)
    return problem.derived.get("in doubles", record)  # type: ignore[no-any-return]


def _after_doubles(problem: Problem, inputs: Array, weights: Weights) -> Learner:
    learner = frozen(in_doubles(problem), weights, in_order=False)
    with np.errstate(all="ignore"):
        learner.predict(inputs.T)
    return learner


def _roughly(problem: Problem, inputs: Array, weights: Weights) -> Responses:
    record = in_doubles(problem)
    if takes_columns(record):
        return _responses(record, _after_doubles(problem, inputs, weights))
    if len(inputs) <= SPOT_CHECKS:
        return _point_by_point(record, inputs, weights)
    # A user's own answer often works on columns too, which is far quicker. It is tried, and kept if
    # it agrees on a spread of the points.
    spots = np.linspace(0, len(inputs) - 1, SPOT_CHECKS).astype(int)
    expected = _point_by_point(record, inputs[spots], weights)
    with suppress(ArithmeticError, Fault, IndexError, TypeError, ValueError):
        found = _responses(record, _after_doubles(problem, inputs, weights))
        pairs = zip(found, expected, strict=True)
        if all(np.allclose(each[..., spots], spotted, 1e-9, 1e-12) for each, spotted in pairs):
            return found
    return _point_by_point(record, inputs, weights)


def _point_by_point(record: Record, inputs: Array, weights: Weights) -> Responses:
    learner = frozen(record, weights)
    parts = []
    with np.errstate(all="ignore"):
        for x in inputs.view(Doubles):
            record.recall(learner, x)
            parts.append(_responses(record, learner))
    return _joined(parts)


def _nets(problem: Problem, inputs: Array, weights: Any) -> Array:
    if not problem.shape.hidden and not problem.rule.rounding:
        with np.errstate(all="ignore"):
            return np.asarray(np.asarray(weights, float) @ inputs.T)
    return np.concatenate([layer.net for layer in _after_doubles(problem, inputs, weights).layers])


def respond(problem: Problem, inputs: Array, weights: Weights) -> tuple[Array, Array]:
    """Nets and outputs for a picture. `inputs` has a row for each point."""
    if takes_columns(problem.rule) and problem.rule.by_nets:
        layers = _after_doubles(problem, inputs, weights).layers
        nets = np.concatenate([layer.net for layer in layers])
        return nets, np.concatenate([layer.output for layer in layers])
    return _roughly(problem, inputs, weights)[:2]


def regions(problem: Problem, inputs: Array, weights: Weights) -> Array:
    """The class of each point of a picture, where a doubt is too fine to be seen."""
    record = problem.rule
    if not record.by_nets:
        return _roughly(problem, inputs, weights).classes
    nets = _nets(problem, inputs, weights)[problem.shape.first_output :]
    # The nets that step neurons feed are often on the threshold all over a region.
    slack = float(record.lower - record.upper) - 1e-12 if record.tie == record.high else 1e-12
    return _sure_classes(problem, nets, slack)[0]


def classes_in_doubles(problem: Problem, sample: Sample, weights: Any) -> tuple[Array, Array]:
    """Each pattern's class, and whether it is in doubt.

    With no hidden layer, each neuron may have many rows of weights, and gets a result for each.
    """
    record = problem.rule
    every = _nets(problem, matrices.matrix(sample), weights)
    hidden, nets = np.split(every, [problem.shape.first_output])
    if problem.shape.hidden:
        slack = 1e-9 * (1 if record.smooth else max(1, np.abs(every).max()))
        classes, doubtful = _sure_classes(problem, nets, slack)
        for cut in () if record.smooth else (record.lower, record.upper):
            doubtful |= (np.abs(hidden - float(cut)) <= slack).any(axis=0)
        return classes, doubtful
    peaks = np.array([peak / sample.unit for peak in sample.peaks])
    cuts = float(abs(record.lower) + abs(record.upper))
    size = (np.abs(np.asarray(weights, float)) @ peaks).max(axis=0) + cuts
    return _sure_classes(problem, nets, rounding_error(size[..., None], len(peaks)))


def _sure_classes(problem: Problem, nets: Array, slack: Any) -> tuple[Array, Array]:
    record = problem.rule
    if record.compete:
        ranked = np.sort(nets, axis=0)
        return nets.argmax(axis=0), ranked[-1] - ranked[-2] <= 2 * slack
    above = nets > float(record.upper) + slack
    below = nets < float(record.lower) - slack
    doubtful = ~(above | below).all(axis=0)
    if len(nets) == 1:
        return above[0].astype(np.int64), doubtful
    classes = np.full(nets.shape[1:], NO_CLASS)
    for index, target in enumerate(problem.coding.targets):
        classes[np.all([row == (t == 1) for row, t in zip(above, target, strict=True)], 0)] = index
    return classes, doubtful
