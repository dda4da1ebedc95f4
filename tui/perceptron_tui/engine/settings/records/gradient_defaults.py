"""The neurons, weights, tolerance and rate that gradient descent gets when none is given.

A constant is derived only where a comment derives it. The rest were tuned: found by trial, on
gates and on measured data. With `defaults: data`, those of `data_defaults.py` come first.
"""

from fractions import Fraction
from math import ceil, floor, lcm, log10, sqrt
from statistics import mean

import perceptron_tui.engine.settings.records.data_defaults as for_data
import perceptron_tui.engine.settings.records.gradient_choices as chosen
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.exact_text import significant
from perceptron_tui.engine.data.patterns import BY_HAND, DATA_LIMITS, Number
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.data.shape import Shape, Start
from perceptron_tui.engine.settings.records.least_squares import least_squares
from perceptron_tui.engine.task import Task

# Hidden neurons, and their first weights

CLASSIC_HIDDEN = (2,)
"""The textbook's network for XOR."""
LAYER_SIZE = 4
RELU_LAYER_SIZE = 8
"""Some ReLUs die, so there are some to spare."""


def usual_hidden(scenario: Scenario, outputs: int) -> tuple[int, ...]:
    activations = _hidden_activations(scenario)
    if for_data.are_used(scenario):
        return (for_data.layer_size(scenario.patterns.width, outputs),) * len(activations)
    only_sigmoids = set(chosen.written(scenario)) <= {"sigmoid"}
    if only_sigmoids and len(activations) == 1 and chosen.loss_name(scenario) == "squared":
        return CLASSIC_HIDDEN
    return tuple(RELU_LAYER_SIZE if name == "relu" else LAYER_SIZE for name in activations)


def _hidden_activations(scenario: Scenario) -> tuple[str, ...]:
    """One for each hidden layer, when only `activation` says how many there are."""
    names = chosen.written(scenario)
    if len(names) > 1:  # One for each layer, and the last is the outputs'.
        return names[:-1]
    if names in ((), ("softmax",)):  # Softmax cannot be hidden.
        return ("sigmoid",)
    return names  # The same for one hidden layer as for the outputs.


def first_weights(scenario: Scenario, shape: Shape) -> Start:
    """A ReLU that is off for every pattern never learns, so random ones are made to start on."""
    start = list(shape.start(scenario))
    if scenario.weight_range or not shape.drawn(scenario.weights):
        return tuple(start)
    names = chosen.layer_names(chosen.written(scenario), len(shape.hidden))
    if for_data.are_used(scenario):
        start = list(for_data.resized(tuple(start), shape, names[0] if names else "sigmoid"))
    for layer, name in enumerate(names):
        if name != "relu":
            continue
        for neuron in range(shape.layers[layer], shape.layers[layer + 1]):
            w0, *others = start[neuron]
            if neuron >= shape.first_output:
                others = [w if w > 0 else -w for w in others]
            # The net gets w0·x0, which is positive if w0 has the sign of x0, the `bias`.
            start[neuron] = ((w0 if w0 > 0 else -w0) * scenario.bias, *others)
    return tuple(start)


def runaway_net(task: Task) -> float:
    """One that only diverging weights give."""
    largest_weight = max(1, *(abs(float(w)) for row in task.given_start for w in row))
    largest_input = max(1, task.training.peak / task.training.unit)
    return 1e12 * largest_input * largest_weight**2


# How low the error must get

CLASSES_SQUARED_ERROR = Fraction(1, 100)
CLASSES_CROSS_ENTROPY = Fraction(1, 20)
QUANTITIES_SQUARED_ERROR = 1e-4
ERROR_CHANGE = Fraction(1, 10**6)


def usual_tolerance(task: Task) -> Number:
    """In the data's units, so that it is as strict whether or not the targets are scaled."""
    squared_unit = Fraction(mean(task.coding.squared_units))
    if task.stop == "error-change":
        return significant(ERROR_CHANGE * squared_unit, 1)
    if chosen.loss_name(task.scenario) == "cross-entropy":
        return CLASSES_CROSS_ENTROPY if task.coding.graded else _near_the_targets_own_entropy(task)
    if for_data.are_used(task.scenario):
        share = for_data.CLASSES_SHARE if task.coding.graded else for_data.QUANTITIES_SHARE
        return significant(Fraction(share * _variance(task) or ERROR_CHANGE) * squared_unit, 1)
    if task.coding.graded:
        return CLASSES_SQUARED_ERROR
    share_of_variance = _variance(task) / 100 or QUANTITIES_SQUARED_ERROR
    tolerance = _one_digit(min(QUANTITIES_SQUARED_ERROR, share_of_variance))
    return significant(tolerance * squared_unit, 3)


def _near_the_targets_own_entropy(task: Task) -> Number:
    """Even the very targets have a cross-entropy, unless they are 0 or 1. This is 0.001 more."""
    targets = matrices.targets(task.training)
    answers = len(task.training) if task.activation == "softmax" else targets.size
    least = chosen.loss(task).cost(targets, targets).sum() / answers
    return Fraction(ceil(least * 10_000) + 10, 10_000)


def negligible_error(task: Task) -> float:
    """One that is nothing beside the targets' spread, and beside their last digit too."""
    values = {value for target in task.training.targets for value in target}
    largest_square = max(float(value) ** 2 for value in values) or 1.0
    spread = _variance(task) or largest_square
    if task.coding.graded:
        return 4e-3 * spread
    last_digit = 1 / lcm(*{value.denominator for value in values})
    least_trusted = 1e-24 * largest_square  # Doubles can be trusted for about 12 digits.
    return max(min(1e-6 * spread, last_digit**2 / 1000), least_trusted)


def _variance(task: Task) -> float:
    """Of the targets: the error of always answering their mean."""
    targets = matrices.targets(task.training)
    # Less their first, targets that are all alike have a variance of exactly 0.
    return float((targets - targets[:, :1]).var(axis=1).mean())


# The rate. A step changes a net by about rate·δ·|x|², so the longer the inputs, the lower it is.


def usual_rate(task: Task) -> Number:
    """A one-digit rate that is stable for inputs of this size."""
    given = chosen.written(task.scenario) or (task.activation,)
    names = chosen.layer_names(given, len(task.shape.hidden))
    only_sigmoids = set(names) == {"sigmoid"}
    if not task.shape.hidden:
        rate = _one_layer_rate(task)
    elif tuned := _rate_for_data(task, names):
        rate = float(tuned)
    elif only_sigmoids and chosen.loss_name(task.scenario) == "squared":
        rate = _classic_network_rate(task)
    else:
        rate = _modern_network_rate(task, names)
    # Momentum makes steps up to 1/(1 - momentum) times as long. A gate of sigmoids can take it.
    is_gate_of_sigmoids = only_sigmoids and len(task.training) <= BY_HAND
    if not (task.scenario.batch or is_gate_of_sigmoids):
        rate *= 1 - float(task.scenario.own.get("momentum", 0))
    return _one_digit(min(1, rate))


def _rate_for_data(task: Task, names: tuple[str, ...]) -> Number | None:
    """It is for the squared error, a pattern at a time, on small inputs."""
    scenario = task.scenario
    if not for_data.are_used(scenario) or scenario.batch:
        return None
    is_left_large = (
        task.scale == "none" and task.training.peak > DATA_LIMITS.large * task.training.unit
    )
    if chosen.loss_name(scenario) != "squared" or is_left_large:
        return None
    return for_data.rate(task, set(names[:-1]), names[-1])


def _one_layer_rate(task: Task) -> float:
    if task.linear:
        return _linear_rate(task)
    return _relu_rate(task) if task.activation == "relu" else _squashing_rate(task)


def _linear_rate(task: Task) -> float:
    total_length, longest = task.training.squared_lengths
    if task.scenario.batch:
        # 1/(the error's largest curvature) never overshoots. The total length is at least that
        # curvature, and can be checked by hand.
        is_by_hand = len(task.training) <= BY_HAND
        curvature = total_length if is_by_hand else least_squares(task).steepest
        return 1 / curvature if curvature else 1  # It is 0 if every input is.
    # At 1/|x|² a step removes all of its pattern's error. For classes, half of it is plenty.
    rate = min((0.5 if task.coding.graded else 1) / longest, _quiet_rate(task))
    best = least_squares(task)
    if task.scenario.order == "shuffle" or not best.drift:
        return rate
    # In a fixed order the last patterns pull the weights their way, so each epoch ends above the
    # least error, by rate²·drift. Keep that to 4% of the least error.
    aim = best.error + min(1e-9 * _variance(task), negligible_error(task))
    return min(rate, sqrt(0.04 * aim / best.drift)) if aim else rate


def _quiet_rate(task: Task) -> float:
    """Each step also follows its own pattern's noise, which costs about rate·|x|²/2. A rate of
    1/(25·the mean |x|²) holds that to 2% of the error. Under 100 patterns that would learn too
    slowly, so there it is 4/(the total |x|²)."""
    total_length, _ = task.training.squared_lengths
    return max(4, len(task.training) / 25) / total_length


def _relu_rate(task: Task) -> float:
    """Lower than a linear neuron's, since one step too far can turn a ReLU off for good."""
    total_length, longest = task.training.squared_lengths
    return 0.5 / total_length if task.scenario.batch else min(0.2 / longest, _quiet_rate(task))


def _squashing_rate(task: Task) -> float:
    """For one layer of sigmoids, tanh or softmax. A sigmoid's slope is at most 1/4, so its squared
    error curves a sixteenth as sharply as a linear neuron's."""
    # The gentleness comes from the steepest slope: 1/4 for a sigmoid, 1/2 if it is bipolar, and 1
    # for tanh. It is 1/slope² for the squared error, and a sigmoid's 1/slope for cross-entropy.
    if chosen.loss_name(task.scenario) == "cross-entropy":
        gentleness = 4
    elif task.activation == "tanh":
        gentleness = 1
    else:
        gentleness = 4 if task.coding.low == -1 else 16
    total_length, _ = task.training.squared_lengths
    batch_rate = gentleness / total_length
    if task.scenario.batch:
        return batch_rate
    # One pattern's step is shorter than a whole batch's, so the rate can be higher. The 8 and the
    # 16 that say how much higher are tuned.
    return batch_rate * max(8, len(task.training) / 16)


GATE_PATTERNS = 4
"""A batch adds up its patterns' steps, so one of more patterns than a gate's gets a lower rate."""


def _classic_network_rate(task: Task) -> float:
    """For sigmoids and the squared error: 1, unless the inputs' mean |x|² is over 6."""
    count = len(task.training)
    rate = min(1, 6 * count / task.training.squared_lengths[0])
    if task.scenario.batch:
        rate /= count / GATE_PATTERNS
    if task.coding.low == -1:
        # Near 0 the bipolar sigmoid is almost a line through the origin. On a few patterns,
        # large steps shrink the small starting weights to 0 before it can bend.
        rate *= min(0.25, count / 200)
    return rate


HIDDEN_FACTOR = {"sigmoid": 1, "tanh": 0.4, "relu": 0.2, "linear": 0.1}
OUTPUT_FACTOR = {"sigmoid": 1, "tanh": 0.25, "relu": 0.1, "linear": 0.25}
CROSS_ENTROPY_FACTOR = 0.5
"""Steeper activations pass more of each change on, so a network of them gets a lower rate."""


def _modern_network_rate(task: Task, names: tuple[str, ...]) -> float:
    """For other activations, or cross-entropy. The 3 and the factors above are tuned."""
    count = len(task.training)
    rate = min(1, 3 * count / task.training.squared_lengths[0])
    if task.scenario.batch:
        rate /= max(1, count / GATE_PATTERNS)
    is_entropy = chosen.loss_name(task.scenario) == "cross-entropy"
    output_factor = CROSS_ENTROPY_FACTOR if is_entropy else OUTPUT_FACTOR[names[-1]]
    rate *= min(HIDDEN_FACTOR[name] for name in names[:-1]) * output_factor
    if task.coding.low == -1:
        # Few patterns get a lower rate, as in `_classic_network_rate`. The numbers are tuned: 0.3
        # of the rate for up to 15 patterns, rising to all of it at 50.
        rate *= min(1, max(0.3, count / 50))
    if task.coding.kind == "numbers":  # Larger targets need larger weights, which steepen the loss.
        rate /= max(1, abs(matrices.targets(task.training)).max())
    return float(rate)


def _one_digit(value: float) -> Number:
    """Rounded down to one significant digit, and at most 1."""
    if value >= 1:
        return 1
    unit = Fraction(10) ** floor(log10(value))
    return max(1, floor(value / unit + 1e-9)) * unit
