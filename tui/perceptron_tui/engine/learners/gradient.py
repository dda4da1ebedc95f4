"""Gradient descent on a loss: the delta rule, and through layers, backpropagation."""

from typing import Any, ClassVar

import perceptron_tui.engine.learners.gradient_choices as chosen
import perceptron_tui.engine.learners.gradient_defaults as defaults
from perceptron_tui.engine.arithmetic import (
    Real,
    Reals,
    add,
    bare,
    dot,
    dot_column,
    exp,
    larger,
    less,
)
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.data.shape import Shape, Start
from perceptron_tui.engine.data.targets import Coding
from perceptron_tui.engine.declarations import ERROR, OUTPUT, UPDATE, quantity, setting
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.learners.activations import ACTIVATIONS
from perceptron_tui.engine.position import (
    GOING,
    SETTLED,
    TOLERANCE,
    UNCHANGING,
    Position,
    TrainingData,
)
from perceptron_tui.engine.settings.values import Setting
from perceptron_tui.engine.task import Task
from perceptron_tui.engine.updates import add_from, glide

NEAR, CLOSE = 1.12, 1.01
"""Multiples of a linear neuron's least error: near enough once it stalls, and near enough."""


class Delta(Learner, name="delta", compiles=True, by_nets=True):
    """Layer k is neurons `layers[k]` up to `layers[k + 1]`. The delta rule has just one."""

    delta: Reals = quantity(ERROR)
    denominator: Reals = quantity(OUTPUT, "once")
    """Of softmax."""
    earlier: list[Reals] = quantity(UPDATE, "weight", kept=True)
    """With momentum, the weights before their last change."""
    momentum: Real = setting(0, 0, 1)
    previous: Reals = quantity(each="once", kept=True)
    """The error with the weights that the last epoch ended on."""

    def weigh(self, x: Reals) -> None:
        layers, net, output = self.layers, self.net, self.output
        inputs, last = x, len(layers) - 2
        for k in range(last + 1):
            first, activation, passed_on = layers[k], self.activations[k], self.signals[k]
            passed_on[0] = x[0]
            for j in range(first, layers[k + 1]):
                net[j] = dot(self.w[j], inputs)
                if k < last or not self.softmax:
                    output[j] = activation.function(net[j])
                    passed_on[1 + j - first] = output[j]
            inputs = passed_on
        if self.softmax:
            self.share_out(layers[last], layers[last + 1])

    def share_out(self, first: int, stop: int) -> None:
        """Softmax: output = e^net / Σ e^net."""
        # Taking the same from every net changes no output, and keeps e^net from overflowing.
        top = bare(self.net[first])
        for j in range(first + 1, stop):
            top = larger(top, bare(self.net[j]))
        shift = top // 1 * (abs(top) > 20)
        total = exp(less(self.net[first], shift))
        for j in range(first + 1, stop):
            total = total + exp(less(self.net[j], shift))
        self.denominator[0] = total
        for j in range(first, stop):
            self.output[j] = exp(less(self.net[j], shift)) / self.denominator[0]

    def answer(self, x: Reals) -> None:
        self.weigh(x)
        self.decide(self.answers)

    def learn(self, x: Reals, target: Reals) -> None:
        layers, last = self.layers, len(self.layers) - 2
        output, error, delta = self.output, self.error, self.delta
        for j in range(layers[last], layers[last + 1]):
            error[j] = target[j - layers[last]] - output[j]
            delta[j] = self.criterion.descent(error[j], output[j], self.activation)

        # A hidden neuron has no target. Its error is its share of the deltas of those it feeds.
        for k in range(last - 1, -1, -1):
            fed, activation = range(layers[k + 1], layers[k + 2]), self.activations[k]
            for j in range(layers[k], layers[k + 1]):
                share = dot_column(delta, self.w, fed, 1 + j - layers[k])
                delta[j] = share * activation.slope(output[j])

        inputs = x
        for k in range(last + 1):
            for j in range(layers[k], layers[k + 1]):
                self.adjust(j, self.rate, delta[j], inputs)  # w ← w + rate·δ·input
            inputs = self.signals[k]

    def adjust(self, j: int, rate: Real, signal: Real, x: Reals) -> None:
        w = self.held[j] if self.batch else self.w[j]
        if self.glides and not self.batch:  # … + momentum·(the last change)
            moves = glide(w, rate, signal, x, int(self.frozen_bias), self.momentum, self.earlier[j])
        elif self.frozen_bias:
            moves = add_from(w, rate, signal, x, 1)
        else:
            moves = add(w, rate, signal, x)
        if moves or (self.glides and self.batch):
            self.called[0] = True

    def apply_held(self) -> None:
        for j in range(len(self.w)):
            if self.glides:
                glide(self.w[j], 1, 1, self.held[j], 0, self.momentum, self.earlier[j])
            else:
                add(self.w[j], 1, 1, self.held[j])

    def decision(self, k: int) -> Real:
        return self.answers[k]

    def loss(self, target: Reals) -> float:
        total, first = 0.0, len(self.output) - len(target)
        for k in range(len(target)):
            total += self.criterion.cost(target[k], self.output[first + k]) * self.squared_units[k]
            if self.unbounded:  # An output that levels off would hide weights that run away.
                total += 1e300 * (abs(self.net[first + k]) > self.runaway)
        # The mean is taken over the outputs too, but softmax's outputs make one answer.
        return total * len(target) if self.softmax else total

    def finished(self, at: Position, data: TrainingData) -> int:
        count = len(data.order) * len(self.answers)
        if not (self.settles or self.by_change):
            if at.loss / count > self.enough:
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
        if not (self.settles or self.by_change):
            return TOLERANCE if right and error <= self.enough else GOING
        fall, self.previous[0] = self.previous[0] - error, error
        if self.by_change:
            return UNCHANGING if abs(fall) <= self.enough else GOING
        stalled = (
            at.epochs > 1 and fall < 2e-4 * self.least + min(error - self.least, self.nil) / 20
        )
        goal = NEAR * self.least + self.nil if stalled else CLOSE * self.least + self.nil / 10_000
        return SETTLED if right and error <= goal else GOING

    uses: ClassVar[tuple[str, ...]] = ("tolerance",)
    choices = {
        **Learner.choices,
        "activation": tuple(ACTIVATIONS),
        "stop": ("clean-epoch", "error-change", "limit"),
    }
    options = {
        "loss": Setting(choices=("squared", "cross-entropy")),
        "freeze": Setting(choices=("none", "bias"), default="none"),
    }
    smooth = True

    def __init__(self, task: Task) -> None:
        scenario, shape, coding = task.scenario, task.shape, task.coding
        self.criterion, self.activations = chosen.loss(task), chosen.activations(task)
        self.activation, self.softmax = self.activations[-1], task.activation == "softmax"
        if self.option(scenario, "momentum") == 1:
            raise Fault("endless_momentum", "momentum")
        super().__init__(task)
        self.frozen_bias, self.glides = self.option(scenario, "freeze") == "bias", self.momentum > 0
        if self.frozen_bias and not shape.biased:
            raise Fault("nothing_to_freeze", "freeze")
        if scenario.tolerance is not None and task.stop == "limit":
            raise Fault("tolerance_unused", "tolerance")
        self.earlier = [self.row(row) for row in self.w]
        self.kept = tuple(name for name in self.kept if name != "earlier" or self.glides)
        self.unshown = ("delta",) * task.linear + ("momentum",) * (not self.glides)
        self.topics += (chosen.loss_name(scenario), *["momentum"] * self.glides)
        self.topics += ("frozen-bias",) * self.frozen_bias
        self.squared_units = coding.squared_units
        self.unbounded = any(own.most > 1 for own in self.activations[:-1])
        self.runaway = defaults.runaway(task) if self.unbounded else 0.0
        self.layers, self.answers = list(shape.layers), [0.0] * shape.outputs
        self.signals = [[0.0] * (1 + size) for size in (*shape.hidden, shape.outputs)]
        """What each layer passes on: the constant input, then its outputs."""
        self.enough, self.confirm = float(self.tolerance(task)), scenario.tolerance is None
        self.settles = self.confirm and self._solvable(task) and task.stop == "clean-epoch"
        """It aims at its least error, which is seldom 0, and not at a tolerance."""
        self.strict, self.least, self.nil = coding.graded, 0.0, 0.0
        """Every pattern must be right; the least error; an error too small to matter."""
        if self.settles:
            best = defaults.least(task)
            self.strict, self.least = best.all_right, best.error
            self.nil = defaults.negligible(task)
        self.by_change = task.stop == "error-change"
        if self.by_change:  # The first epoch's is measured from the starting weights' error.
            sample = task.training
            for i in task.order:
                self.answer(sample.floats[i])
                self.previous[0] += self.loss(sample.float_targets[i])
            self.previous[0] /= len(task.order) * shape.outputs

    def _solvable(self, task: Task) -> bool:
        """Least squares gives its best weights."""
        return task.linear and not self.frozen_bias

    @classmethod
    def option(cls, scenario: Scenario, key: str) -> Any:
        return chosen.loss_name(scenario) if key == "loss" else super().option(scenario, key)

    @classmethod
    def coding(cls, scenario: Scenario) -> Coding:
        return chosen.coding(scenario, cls.choices["activation"][0])

    @classmethod
    def first_weights(cls, scenario: Scenario, shape: Shape, training: Sample) -> Start:
        return defaults.first_weights(scenario, shape)

    @classmethod
    def usual_scale(cls, scenario: Scenario) -> str:
        return scenario.needed_scale

    def aim(self, task: Task) -> str:
        if not self.confirm:
            return "tolerance"
        return "least" if self.settles else "learnt" if task.coding.graded else "tolerance"

    def least_error(self, task: Task) -> float | None:
        return defaults.least(task).error if self._solvable(task) else None

    def cut(self, task: Task) -> Number:
        return self.activation.cut(task.coding.low)

    def tolerance(self, task: Task) -> Number:
        given = task.scenario.tolerance
        return defaults.usual_tolerance(task) if given is None else given

    def usual_rate(self, task: Task) -> Number:
        return defaults.usual_rate(task)


class Backprop(Delta, name="backprop", compiles=True):
    uses = (*Delta.uses, "hidden")
    choices = {**Delta.choices, "activation": tuple(dict.fromkeys(("sigmoid", *ACTIVATIONS)))}
    hidden = (2,)
    max_epochs = 20_000

    @classmethod
    def usual_hidden(cls, scenario: Scenario) -> tuple[int, ...]:
        return defaults.usual_hidden(scenario) or cls.hidden
