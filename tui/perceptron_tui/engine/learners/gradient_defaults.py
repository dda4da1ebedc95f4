"""The scale, the rate and the tolerance that gradient descent gets when none is given."""

from fractions import Fraction
from math import floor, lcm, log10, sqrt
from typing import TYPE_CHECKING

from perceptron_tui.engine.data.patterns import BY_HAND, Number
from perceptron_tui.engine.task import Task

if TYPE_CHECKING:
    from perceptron_tui.engine.learners.least_squares import Least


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


def usual_tolerance(task: Task) -> Number:
    if task.coding.graded:
        return Fraction(1, 100)
    return _one_digit(min(1e-4, variance(task) / 100 or 1e-4))


def usual_rate(task: Task) -> Number:
    """A one-digit rate that is stable for inputs of this size."""
    count, batch, low = len(task.training), task.scenario.batch, task.coding.low
    energy, largest = task.training.energy
    if task.shape.hidden:
        rate = min(1, 6 * count / energy) / (count / 4 if batch else 1)
        # Near 0 the bipolar sigmoid is almost a line through the origin. On a few patterns,
        # large steps shrink the small starting weights to 0 before it can bend.
        rate *= min(0.25, count / 200) if low else 1
    elif task.activation == "sigmoid":
        rate = 16 / (1 - low) ** 2 / energy * (1 if batch else max(8, count / 16))
    elif batch:
        rate = 1 / (energy if count <= BY_HAND else least(task).steepest or 1)
    else:
        # Each step also follows its own pattern's noise, which costs about rate·|x|²/2.
        rate = min((0.5 if task.coding.graded else 1) / largest, max(4, count / 25) / energy)
        best = least(task)
        if task.scenario.order != "shuffle" and best.drift:
            aim = best.error + min(1e-9 * variance(task), negligible(task))
            rate = min(rate, sqrt(0.04 * aim / best.drift) or rate)
    return _one_digit(min(1, rate))


def _one_digit(value: float) -> Number:
    unit = Fraction(10) ** floor(log10(value))
    return max(1, floor(value / unit + 1e-9)) * unit if value < 1 else 1
