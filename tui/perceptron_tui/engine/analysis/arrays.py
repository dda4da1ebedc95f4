"""Many patterns at once, in NumPy's doubles.

Doubles settle only what is beyond doubt. A net that is within its rounding error of a
threshold or of another net goes to the rules themselves, so results stay exact.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from perceptron_tui.engine.arithmetic import Vector
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.targets import NO_CLASS
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.rules import Conventions
from perceptron_tui.engine.shape import Weights
from perceptron_tui.engine.trainer import Units, make_neurons

Array = Any
DOUBT = 1e-12
"""Above the relative error of any sum of up to 4,000 products of doubles."""


def matrix(sample: Sample) -> Array:
    """The inputs, a row per pattern."""
    if "matrix" not in sample.derived:
        small = sample.unit < 1e100 and max(sample.peaks) < 1e100
        rows = np.array(sample.rows, float) / sample.unit if small else np.array(sample.floats)
        sample.derived["matrix"] = np.asfortranarray(rows)
    return sample.derived["matrix"]


def classes(sample: Sample) -> Array:
    if "classes" not in sample.derived:
        sample.derived["classes"] = np.array(sample.classes)
    return sample.derived["classes"]


def targets(sample: Sample) -> Array:
    if "targets" not in sample.derived:
        sample.derived["targets"] = np.array(sample.targets, float).T
    return sample.derived["targets"]


def respond(problem: Problem, inputs: Array, weights: Weights) -> tuple[Array, Array]:
    """Nets and, for smooth neurons, outputs: a row per neuron and a column per pattern."""
    if not problem.method.smooth:
        nets = np.array(weights, float) @ inputs.T
        return nets, nets
    # The forward pass works on whole columns just as it does on single numbers.
    neurons = make_neurons(problem, weights, batch=False)
    with np.errstate(all="ignore"):
        problem.method.forward(neurons, list(inputs.T), problem.how)
    return np.array(neurons.net), np.array(neurons.output)


def rounding_error(problem: Problem, sample: Sample, weights: Array) -> Array:
    """A bound on the error of each row of weights' net, for any pattern."""
    peaks = np.array([peak / sample.unit for peak in sample.peaks])
    cuts = float(abs(problem.how.lower) + abs(problem.how.upper))
    return DOUBT * (np.abs(weights) @ peaks + cuts)


def rough_classes(problem: Problem, nets: Array, slack: Array) -> tuple[Array, Array]:
    """Classes, and which of them are in doubt, from nets with a row per output neuron."""
    if problem.how.compete:
        ranked = np.sort(nets, axis=0)
        return nets.argmax(axis=0), ranked[-1] - ranked[-2] <= 2 * slack
    above = nets > float(problem.how.upper) + slack
    doubtful = ~(above | (nets < float(problem.how.lower) - slack)).all(axis=0)
    if len(nets) == 1:
        return above[0].astype(np.int64), doubtful
    chosen = np.full(nets.shape[1:], NO_CLASS)
    for index, target in enumerate(problem.coding.targets):
        chosen[np.all([row == (t == 1) for row, t in zip(above, target, strict=True)], 0)] = index
    return chosen, doubtful


def classify(problem: Problem, sample: Sample, weights: Weights, frozen: Any) -> Array:
    nets = respond(problem, matrix(sample), weights)[0][problem.shape.first_output :]
    slack = DOUBT
    if not problem.shape.hidden:
        slack = rounding_error(problem, sample, np.array(weights, float)).max()
    chosen, doubtful = rough_classes(problem, nets, slack)
    indices = doubtful.nonzero()[0].tolist()
    if indices:
        class_of = frozen(problem, sample, weights).class_of
        flat = not any(w for row in weights for w in row[1:])
        chosen[indices] = class_of(0) if flat else [class_of(i) for i in indices]
    return chosen


def squared_error(problem: Problem, sample: Sample, weights: Weights) -> float:
    outputs = respond(problem, matrix(sample), weights)[1][problem.shape.first_output :]
    with np.errstate(all="ignore"):
        return float(np.mean((targets(sample) - outputs) ** 2))


def requirements(problem: Problem, how: Conventions) -> tuple[Array, Array]:
    """For one neuron on the loop's scale: a pattern is right if its row · weights > its bound."""
    sample = problem.training
    signs = np.where(classes(sample) == 1, 1.0, -1.0)
    rows = matrix(sample) * (signs * (float(sample.unit) if problem.exact else 1.0))[:, None]
    return np.ascontiguousarray(rows), np.where(signs > 0, float(how.upper), -float(how.lower))


def lookahead(problem: Problem, units: Units) -> Callable[[Vector, Vector, int, int], int] | None:
    """A function that counts how many patterns ahead some weights surely get right."""
    if max(units.unit, problem.training.unit, *problem.training.peaks) > 1e100:
        return None
    rows, bounds = requirements(problem, units.how)
    peaks, bounds = np.abs(rows).max(axis=0) * DOUBT, bounds + DOUBT * np.abs(bounds)
    in_order = problem.scenario.order in ("cyclic", "restart")

    def count(weights: Vector, order: Vector, place: int, most: int) -> int:
        ahead = slice(place, place + most) if in_order else np.array(order[place : place + most])
        w = np.array(weights, float)
        doubtful = rows[ahead].dot(w) - bounds[ahead] <= np.abs(w).dot(peaks)
        first = int(doubtful.argmax())
        return first if doubtful[first] else most

    return count
