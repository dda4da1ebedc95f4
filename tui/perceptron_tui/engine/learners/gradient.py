"""Gradient descent on the squared error: the delta rule, and through layers, backpropagation."""

from fractions import Fraction
from math import floor, log10
from typing import ClassVar

from perceptron_tui.engine.arithmetic import Real, Reals, dot, dot_column
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.declarations import ERROR, quantity
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.learners.activations import ACTIVATIONS
from perceptron_tui.engine.position import GOING, SETTLED, TOLERANCE, Position, TrainingData
from perceptron_tui.engine.task import Task

PATIENCE = 10
"""Epochs without progress after which the squared error counts as settled."""


class Delta(Learner, name="delta", compiles=True, by_nets=True):
    """Layer k is neurons `layers[k]` up to `layers[k + 1]`. The delta rule has just one."""

    delta: Reals = quantity(ERROR)
    best: Reals = quantity(each="once", kept=True)
    best_epoch: Reals = quantity(each="once", kept=True)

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
        error = at.loss / count
        if at.epochs == 1 or error < self.best[0] * (1.0 - self.progress):
            self.best[0], self.best_epoch[0] = error, at.epochs
        stale = at.epochs - self.best_epoch[0] >= PATIENCE
        settled = stale and error < min(self.settles_below, 1.1 * self.best[0])
        if not (settled or error <= self.enough):
            return GOING
        if self.confirm:
            frozen = 0.0
            for pattern in data.order:
                self.answer(data.inputs[pattern])
                frozen += self.loss(data.targets[pattern])
            if frozen > (self.settles_below if settled else self.enough) * count:
                return GOING
        return SETTLED if settled else TOLERANCE

    uses: ClassVar[tuple[str, ...]] = ("tolerance",)
    choices = {**Learner.choices, "activation": ("linear", "sigmoid")}
    smooth = True
    goal = "tolerance"

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        scenario, shape, coding = task.scenario, task.shape, task.coding
        targets = [value for target in task.training.float_targets for value in target]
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
        self.enough = float(self.tolerance(task))
        self.confirm = scenario.tolerance is None
        """On sorted data the error while training flatters, as the weights chase each class."""
        self.progress = 3e-3 * min(1.0, self.rate / float(self.usual_rate(task)))
        self.settles_below = -1.0
        if not shape.hidden and scenario.tolerance is None and self.rate:
            mean = sum(targets) / len(targets)
            self.settles_below = 1.3 * sum((t - mean) ** 2 for t in targets) / len(targets)

    def cut(self, task: Task) -> Number:
        return Fraction(1 + task.coding.low, 2) if task.activation == "linear" else 0

    def tolerance(self, task: Task) -> Number:
        if task.scenario.tolerance is not None:
            return task.scenario.tolerance
        graded = task.coding.graded
        return Fraction(1, 100 if graded else 10**4 if task.activation == "sigmoid" else 10**6)

    def usual_rate(self, task: Task) -> Number:
        """A one-digit rate that is stable for inputs of this size."""
        count, batch, low = len(task.training), task.scenario.batch, task.coding.low
        energy, largest = task.training.energy
        if task.shape.hidden:
            rate = min(1, 6 * count / energy) / (count / 4 if batch else 1)
            # Near 0 the bipolar sigmoid is almost a line through the origin. On a few patterns,
            # large steps shrink the small starting weights to 0 before it can bend.
            rate *= min(0.25, count / 200) if low else 1
        elif task.activation == "sigmoid":
            rate = min(1, 16 / (1 - low) ** 2 / energy * (1 if batch else 8))
        else:
            gentle = min((0.5 if task.coding.graded else 1) / largest, 4 / energy)
            rate = 1 / energy if batch else gentle
        unit = Fraction(10) ** floor(log10(rate))
        return max(1, floor(rate / unit + 1e-9)) * unit if rate < 1 else 1


class Backprop(Delta, name="backprop", compiles=True):
    uses = (*Delta.uses, "hidden")
    choices = {**Learner.choices, "activation": ("sigmoid",)}
    hidden = (2,)
    max_epochs = 20_000
