"""Gradient descent on the squared error: the delta rule, and through layers, backpropagation."""

from fractions import Fraction
from typing import ClassVar

import perceptron_tui.engine.learners.gradient_defaults as defaults
from perceptron_tui.engine.arithmetic import Real, Reals, dot, dot_column
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.declarations import ERROR, quantity
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.learners.activations import ACTIVATIONS
from perceptron_tui.engine.position import GOING, SETTLED, TOLERANCE, Position, TrainingData
from perceptron_tui.engine.task import Task

NEAR, CLOSE = 1.12, 1.01
"""Multiples of a linear neuron's least error: near enough once it stalls, and near enough."""


class Delta(Learner, name="delta", compiles=True, by_nets=True):
    """Layer k is neurons `layers[k]` up to `layers[k + 1]`. The delta rule has just one."""

    delta: Reals = quantity(ERROR)
    previous: Reals = quantity(each="once", kept=True)
    """The error with the weights that the last epoch ended on."""

    def weigh(self, x: Reals) -> None:
        inputs = x
        for k in range(len(self.layers) - 1):
            first, passed_on = self.layers[k], self.signals[k]
            passed_on[0] = x[0]
            for j in range(first, self.layers[k + 1]):
                self.net[j] = dot(self.w[j], inputs)
                self.output[j] = self.activation.function(self.net[j])
                passed_on[1 + j - first] = self.output[j]
            inputs = passed_on

    def answer(self, x: Reals) -> None:
        self.weigh(x)
        self.decide(self.answers)

    def learn(self, x: Reals, target: Reals) -> None:
        layers, last = self.layers, len(self.layers) - 2
        for j in range(layers[last], layers[last + 1]):
            self.error[j] = target[j - layers[last]] - self.output[j]
            self.delta[j] = self.error[j] * self.activation.slope(self.output[j])

        # A hidden neuron has no target. Its error is its share of the deltas of those it feeds.
        for k in range(last - 1, -1, -1):
            fed = range(layers[k + 1], layers[k + 2])
            for j in range(layers[k], layers[k + 1]):
                share = dot_column(self.delta, self.w, fed, 1 + j - layers[k])
                self.delta[j] = share * self.activation.slope(self.output[j])

        inputs = x
        for k in range(last + 1):
            for j in range(layers[k], layers[k + 1]):
                self.adjust(j, self.rate, self.delta[j], inputs)  # w ← w + rate·δ·input
            inputs = self.signals[k]

    def decision(self, k: int) -> Real:
        return self.answers[k]

    def loss(self, target: Reals) -> float:
        total, first = 0.0, len(self.output) - len(target)
        for k in range(len(target)):
            gap = target[k] - self.output[first + k]
            total += gap * gap
        return total

    def finished(self, at: Position, data: TrainingData) -> int:
        count = len(data.order) * len(self.answers)
        if not self.settles and at.loss / count > self.enough:
            return GOING
        if not self.confirm:
            return TOLERANCE
        # On sorted data the error during an epoch flatters, as the weights chase each class in
        # turn. So try the patterns again with the weights frozen.
        error, right = 0.0, True
        for pattern in data.order:
            self.answer(data.inputs[pattern])
            error += self.loss(data.targets[pattern]) / count
            right = right and not (self.strict and self.wrong(data.targets[pattern]))
        if not self.settles:
            return TOLERANCE if right and error <= self.enough else GOING
        fall, self.previous[0] = self.previous[0] - error, error
        stalled = (
            at.epochs > 1 and fall < 2e-4 * self.least + min(error - self.least, self.nil) / 20
        )
        goal = NEAR * self.least + self.nil if stalled else CLOSE * self.least + self.nil / 10_000
        return SETTLED if right and error <= goal else GOING

    uses: ClassVar[tuple[str, ...]] = ("tolerance",)
    choices = {**Learner.choices, "activation": ("linear", "sigmoid")}
    smooth = True

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        scenario, shape, coding = task.scenario, task.shape, task.coding
        if scenario.tolerance is not None and task.stop == "limit":
            raise Fault("tolerance_unused", "tolerance")
        if coding.kind == "numbers" and task.activation == "sigmoid":
            for value in (value for target in task.training.targets for value in target):
                if not coding.low <= value <= 1:
                    raise Fault("out_of_reach", "patterns", value=value, low=coding.low)
        self.activation = ACTIVATIONS[task.activation][-coding.low]
        self.unshown = ("delta",) if task.activation == "linear" else ()
        self.layers, self.answers = list(shape.layers), [0.0] * shape.outputs
        self.signals = [[0.0] * (1 + size) for size in (*shape.hidden, shape.outputs)]
        """What each layer passes on: the constant input, then its outputs."""
        self.enough, self.confirm = float(self.tolerance(task)), scenario.tolerance is None
        self.settles = self.confirm and task.activation == "linear" and task.stop != "limit"
        """It aims at its least error, which is seldom 0, and not at a tolerance."""
        self.strict, self.least, self.nil = coding.graded, 0.0, 0.0
        """Every pattern must be right; the least error; an error too small to matter."""
        if self.settles:
            best = defaults.least(task)
            self.strict, self.least = best.all_right, best.error
            self.nil = defaults.negligible(task)

    @classmethod
    def usual_scale(cls, scenario: Scenario) -> str:
        """A rate or weights that were given were meant for the inputs as they are."""
        free = scenario.rate is None and scenario.weights == "random" and scenario.bias != 0
        return "lossless" if free and scenario.patterns.need_scaling else "none"

    def aim(self, task: Task) -> str:
        if not self.confirm:
            return "tolerance"
        return "least" if self.settles else "learnt" if task.coding.graded else "tolerance"

    def least_error(self, task: Task) -> float | None:
        return defaults.least(task).error if task.activation == "linear" else None

    def cut(self, task: Task) -> Number:
        return Fraction(1 + task.coding.low, 2) if task.activation == "linear" else 0

    def tolerance(self, task: Task) -> Number:
        given = task.scenario.tolerance
        return defaults.usual_tolerance(task) if given is None else given

    def usual_rate(self, task: Task) -> Number:
        return defaults.usual_rate(task)


class Backprop(Delta, name="backprop", compiles=True):
    uses = (*Delta.uses, "hidden")
    choices = {**Learner.choices, "activation": ("sigmoid",)}
    hidden = (2,)
    max_epochs = 20_000
