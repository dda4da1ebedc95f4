"""The neurons, weights, rate and tolerance that gradient descent gets when none is given."""

from fractions import Fraction
from math import ceil, floor, lcm, log10, sqrt
from statistics import mean
from typing import TYPE_CHECKING

import perceptron_tui.engine.learners.gradient_choices as chosen
from perceptron_tui.engine.data.exact_text import significant
from perceptron_tui.engine.data.patterns import BY_HAND, Number
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.data.shape import Shape, Start
from perceptron_tui.engine.task import Task

if TYPE_CHECKING:
    from perceptron_tui.engine.learners.least_squares import Least

GENTLER = {"sigmoid": 1, "tanh": 0.4, "relu": 0.2, "linear": 0.1}
LAST = {"sigmoid": 1, "tanh": 0.25, "relu": 0.1, "linear": 0.25}
"""What a network's rate is multiplied by, for its hidden layers and for its last."""


def least(task: Task) -> "Least":
    from perceptron_tui.engine.learners.least_squares import least_squares

    return least_squares(task)


def variance(task: Task) -> float:
    """Of the targets: the error of always answering their mean."""
    if "variance" not in task.training.derived:
        columns = list(zip(*task.training.float_targets, strict=True))
        means = [sum(own) / len(own) for own in columns]
        total = sum((t - mean) ** 2 for own, mean in zip(columns, means, strict=True) for t in own)
        task.training.derived["variance"] = total / len(columns) / len(columns[0])
    return task.training.derived["variance"]  # type: ignore[no-any-return]


def negligible(task: Task) -> float:
    """An error that is nothing beside the targets' spread, and beside their last digit too."""
    values = {value for target in task.training.targets for value in target}
    square = max(float(value) ** 2 for value in values) or 1.0
    size = variance(task) or square
    if task.coding.graded:
        return 4e-3 * size
    last_digit = 1 / lcm(*{value.denominator for value in values})
    # Doubles can be trusted for about 12 digits, however many the targets have.
    return max(min(1e-6 * size, last_digit**2 / 1000), 1e-24 * square)


def runaway(task: Task) -> float:
    """A net that only diverging weights give."""
    weight = max(1, *(abs(float(w)) for row in task.given_start for w in row))
    return 1e12 * max(1, task.training.peak / task.training.unit) * weight**2


def usual_hidden(scenario: Scenario) -> tuple[int, ...]:
    """Nothing for the classic network of sigmoids. Some ReLUs die, so there are some to spare."""
    names = chosen.written(scenario)
    layers = names[:-1] or [name for name in names if name != "softmax"]
    if set(names) <= {"sigmoid"} and len(layers) < 2 and chosen.loss_name(scenario) == "squared":
        return ()
    return tuple(8 if name == "relu" else 4 for name in layers or ["sigmoid"])


def first_weights(scenario: Scenario, shape: Shape) -> Start:
    """A ReLU that is off for every pattern never learns, so random ones are made to start on."""
    start, names = list(shape.start(scenario)), chosen.written(scenario)
    if scenario.weight_range or not shape.drawn(scenario.weights):
        return tuple(start)
    for k, name in enumerate(chosen.layer_names(names, len(shape.hidden))):
        for j in range(*shape.layers[k : k + 2]) if name == "relu" else ():
            w0, *rest = (w if w > 0 else -w for w in start[j])
            outermost = k == len(shape.hidden)
            start[j] = (w0 * scenario.bias, *(rest if outermost else start[j][1:]))
    return tuple(start)


def usual_tolerance(task: Task) -> Number:
    """In the data's units, so that it is as strict whether or not the targets are scaled."""
    squared_unit = mean(task.coding.squared_units)
    if task.stop == "error-change":
        return significant(Fraction(squared_unit) / 10**6, 1)
    if chosen.loss_name(task.scenario) == "cross-entropy":
        if task.coding.graded:
            return Fraction(1, 20)
        # Even the very targets have a cross-entropy, unless they are 0 or 1.
        cost, targets = chosen.loss(task).cost, task.training.float_targets
        answers = len(targets) * (1 if task.activation == "softmax" else task.shape.outputs)
        least = sum(cost(t, t) for target in targets for t in target) / answers
        return Fraction(ceil(least * 10_000) + 10, 10_000)
    if task.coding.graded:
        return Fraction(1, 100)
    tolerance = _one_digit(min(1e-4, variance(task) / 100 or 1e-4))
    return significant(tolerance * Fraction(squared_unit), 3)


def usual_rate(task: Task) -> Number:
    """A one-digit rate that is stable for inputs of this size."""
    count, batch, low = len(task.training), task.scenario.batch, task.coding.low
    energy, largest = task.training.energy
    entropy = chosen.loss_name(task.scenario) == "cross-entropy"
    given = chosen.written(task.scenario) or (task.activation,)
    names = chosen.layer_names(given, len(task.shape.hidden))
    if task.shape.hidden and (entropy or set(names) - {"sigmoid"}):
        rate = min(1, 3 * count / energy) / (max(1, count / 4) if batch else 1)
        rate *= min(GENTLER[name] for name in names[:-1]) * (1 / 2 if entropy else LAST[names[-1]])
        rate *= min(1, max(0.3, count / 50)) if low else 1  # As for the bipolar sigmoid, below.
        if task.coding.kind == "numbers":  # Larger targets need larger weights, which steepen it.
            rate /= max(1, *(abs(t) for target in task.training.float_targets for t in target))
    elif task.shape.hidden:
        rate = min(1, 6 * count / energy) / (count / 4 if batch else 1)
        # Near 0 the bipolar sigmoid is almost a line through the origin. On a few patterns,
        # large steps shrink the small starting weights to 0 before it can bend.
        rate *= min(0.25, count / 200) if low else 1
    elif task.activation == "relu":
        rate = 0.5 / energy if batch else min(0.2 / largest, max(4, count / 25) / energy)
    elif not task.linear:
        # The loss curves more sharply than a sigmoid's squared error does, by this much.
        sharper = 4 if entropy else 16 if task.activation == "tanh" else (1 - low) ** 2
        rate = 16 / sharper / energy * (1 if batch else max(8, count / 16))
    elif batch:
        rate = 1 / (energy if count <= BY_HAND else least(task).steepest or 1)
    else:
        # Each step also follows its own pattern's noise, which costs about rate·|x|²/2.
        rate = min((0.5 if task.coding.graded else 1) / largest, max(4, count / 25) / energy)
        best = least(task)
        if task.scenario.order != "shuffle" and best.drift:
            aim = best.error + min(1e-9 * variance(task), negligible(task))
            rate = min(rate, sqrt(0.04 * aim / best.drift) or rate)
    if not batch and (count > BY_HAND or set(names) != {"sigmoid"}):
        # Momentum makes steps up to 1/(1 - momentum) times as long. A gate of sigmoids can take it.
        rate *= 1 - float(task.scenario.own.get("momentum", 0))
    return _one_digit(min(1, rate))


def _one_digit(value: float) -> Number:
    unit = Fraction(10) ** floor(log10(value))
    return max(1, floor(value / unit + 1e-9)) * unit if value < 1 else 1
