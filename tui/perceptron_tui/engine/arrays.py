"""Many patterns at once, in NumPy's doubles.

The learner's own `weigh` runs on whole columns. Doubles settle only what is beyond doubt: a net
that is within its rounding error of a threshold or of another net is left to the learner.
"""

from typing import Any, Protocol

import numpy as np

from perceptron_tui.engine.data.matrices import Array, matrix, targets
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.shape import Shape, Weights
from perceptron_tui.engine.data.targets import NO_CLASS, Coding
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.rounding import rounding_error


class Network(Protocol):
    """What is needed of a problem. A learner can make one, to try its own weights."""

    @property
    def learner(self) -> Learner: ...
    @property
    def shape(self) -> Shape: ...
    @property
    def coding(self) -> Coding: ...


def respond(problem: Network, inputs: Array, weights: Any) -> tuple[Array, Array]:
    """Nets and outputs: a row per neuron and a column per pattern."""
    if not problem.learner.by_nets:
        return _one_by_one(problem, inputs, weights)[:2]
    learner = _weighed(problem, inputs, weights)
    nets = np.array(learner.net)
    return nets, np.array(learner.output) if learner.lowers_error else learner.step(nets)


def _weighed(problem: Network, inputs: Array, weights: Any) -> Learner:
    own = problem.learner
    high, low, tie, lower, upper = map(float, (own.high, own.low, own.tie, own.lower, own.upper))

    def step(net: Array) -> Array:
        return np.where(net > upper, high, np.where(net < lower, low, tie))

    learner = own.copy(w=[np.asarray(row, float) for row in weights], step=step)
    with np.errstate(all="ignore"):
        learner.weigh(inputs.T)
    return learner


def _one_by_one(problem: Network, inputs: Array, weights: Weights) -> tuple[Array, Array, Array]:
    learner, known = problem.learner.copy(), problem.coding.class_of_answer
    learner.recall({"w": tuple(tuple(map(float, row)) for row in weights)})
    nets, outputs, chosen = [], [], []
    for x in inputs.tolist():
        learner.answer(learner.row(x))
        nets.append(learner.net[:])
        outputs.append(learner.output[:])
        chosen.append(
            known.get(tuple(map(learner.decision, range(problem.shape.outputs))), NO_CLASS)
        )
    return np.array(nets, float).T, np.array(outputs, float).T, np.array(chosen)


def regions(problem: Network, inputs: Array, weights: Weights) -> Array:
    """The class of each point of a picture, where a doubt is too fine to be seen."""
    if not problem.learner.by_nets:
        return _one_by_one(problem, inputs, weights)[2]
    nets = np.array(_weighed(problem, inputs, weights).net)
    # The nets that step neurons feed are often on the threshold all over a region.
    own = problem.learner
    slack = float(own.lower - own.upper) - 1e-12 if own.tie == own.high else 1e-12
    return _sure_classes(problem, nets[problem.shape.first_output :], slack)[0]


def classify(problem: Network, sample: Sample, weights: Any) -> tuple[Array, Array]:
    """Each pattern's class, and whether it is in doubt.

    With no hidden layer, each neuron may have many rows of weights, and gets a result for each.
    """
    every, learner = np.array(_weighed(problem, matrix(sample), weights).net), problem.learner
    hidden, nets = np.split(every, [problem.shape.first_output])
    if problem.shape.hidden:
        slack = 1e-9 * (1 if learner.smooth else max(1, np.abs(every).max()))
        chosen, doubtful = _sure_classes(problem, nets, slack)
        for cut in () if learner.smooth else (learner.lower, learner.upper):
            doubtful |= (np.abs(hidden - float(cut)) <= slack).any(axis=0)
        return chosen, doubtful
    peaks = np.array([peak / sample.unit for peak in sample.peaks])
    cuts = float(abs(problem.learner.lower) + abs(problem.learner.upper))
    size = (np.abs(np.asarray(weights, float)) @ peaks).max(axis=0) + cuts
    return _sure_classes(problem, nets, rounding_error(size[..., None], len(peaks)))


def _sure_classes(problem: Network, nets: Array, slack: Array) -> tuple[Array, Array]:
    learner = problem.learner
    if learner.compete:
        ranked = np.sort(nets, axis=0)
        return nets.argmax(axis=0), ranked[-1] - ranked[-2] <= 2 * slack
    above = nets > float(learner.upper) + slack
    doubtful = ~(above | (nets < float(learner.lower) - slack)).all(axis=0)
    if len(nets) == 1:
        return above[0].astype(np.int64), doubtful
    chosen = np.full(nets.shape[1:], NO_CLASS)
    for index, target in enumerate(problem.coding.targets):
        chosen[np.all([row == (t == 1) for row, t in zip(above, target, strict=True)], 0)] = index
    return chosen, doubtful


def mean_loss(problem: Network, sample: Sample, weights: Weights) -> float:
    learner, wanted = _weighed(problem, matrix(sample), weights), targets(sample)
    with np.errstate(all="ignore"):
        return float(np.mean(learner.loss(wanted))) / len(wanted)
