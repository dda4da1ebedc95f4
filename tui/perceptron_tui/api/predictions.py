"""A trained network's answers to new inputs, in the forms that scikit-learn gives them."""

from fractions import Fraction
from typing import Any

import numpy as np

from perceptron_tui.engine import answering
from perceptron_tui.engine.analysis.answers import Answers
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.patterns import parts_of
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.functions import Array
from perceptron_tui.engine.problem import Problem

_TINY = 1e-300
"""Outputs that have all sunk to 0 share the probability equally."""


def as_array(values: list[Any]) -> Array:
    """Fractions become doubles. Words beside numbers, or `None`, leave an array of objects."""
    cells = np.array(values, object)
    kinds = set(map(type, cells.flat))
    if kinds <= {int}:
        return np.array(values)
    return cells.astype(float) if kinds <= {int, float, Fraction, np.float64} else cells


def _last_layer(answers: Answers) -> tuple[Array, Array]:
    """Its nets and its outputs, in doubles, with a row for each pattern."""
    problem = answers.problem
    inputs = matrices.matrix(problem.unlabelled(answers.patterns))
    nets, outputs = answering.respond(problem, inputs, answers.weights)
    first = problem.shape.first_output
    return nets[first:].T.astype(float), outputs[first:].T.astype(float)


def leads(answers: Answers) -> Array:
    """A row for each pattern and a column for each class: how far the nets lean towards it."""
    record = answers.problem.rule
    nets, _ = _last_layer(answers)
    if answers.problem.coding.outputs > 1:
        return nets
    return np.hstack([np.zeros_like(nets), nets - float(record.lower + record.upper) / 2])


def has_probabilities(problem: Problem) -> bool:
    """Only outputs that go smoothly from low to high can be read as a class's probability."""
    record = problem.rule
    if problem.coding.kind not in ("two", "several") or not record.activations:
        return False
    last = record.activations[-1]
    return (last.least, last.most) == (problem.coding.low, 1)


def probabilities(answers: Answers) -> Array:
    """A row for each pattern and a column for each class. Each row adds up to 1."""
    coding = answers.problem.coding
    if not has_probabilities(answers.problem):
        raise Fault("no_probabilities")
    _, outputs = _last_layer(answers)
    shares = (outputs - coding.low) / (1 - coding.low)
    if coding.outputs == 1:
        return np.hstack([1 - shares, shares])
    shares = np.maximum(shares, _TINY)
    return np.asarray(shares / shares.sum(axis=1, keepdims=True))


def score(answers: Answers) -> float:
    """The share of right answers; or for quantities, R²."""
    coding = answers.problem.coding
    if not answers.labelled:
        raise Fault("nothing_to_score")
    if coding.kind == "numbers":
        return _determination(answers)
    if not answers.judged:
        raise Fault("nothing_to_score")
    # A class that training never met is got wrong. One that was left out is not asked about.
    asked = sum(n for label, n in answers.patterns.sizes.items() if label not in coding.dropped)
    right, _ = answers.tally
    return right / asked


def _determination(answers: Answers) -> float:
    """1 − (squared error) / (squared error of always answering the mean), over the outputs."""
    outputs = np.array([answer.outputs for answer in answers], float)
    targets = np.array([parts_of(label) for label in answers.patterns.labels], float)
    error = ((targets - outputs) ** 2).sum(axis=0)
    spread = ((targets - targets.mean(axis=0)) ** 2).sum(axis=0)
    each = [1 - e / s if s else float(e == 0) for e, s in zip(error, spread, strict=True)]
    return float(np.mean(each))
