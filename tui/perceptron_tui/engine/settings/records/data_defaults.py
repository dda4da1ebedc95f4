"""`defaults: data`: what backpropagation gets on measured data. docs/rules.md has it as a table.

The textbook's two hidden neurons, in a fixed order until every pattern is right, suit a gate.
These constants were found by trial; tests/benchmarks/networks.py sets them against scikit-learn.
"""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import ceil, sqrt

from perceptron_tui.engine.data.exact_text import significant
from perceptron_tui.engine.data.patterns import BY_HAND, Number, Patterns
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.data.shape import Shape, Start
from perceptron_tui.engine.data.targets import choose_coding
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.task import Task

FEWEST_HIDDEN = 16
"""With fewer, a run often stalls on a curved boundary."""
MOST_HIDDEN = 64
"""More gain little, and every step takes longer."""
START_REACH = {"sigmoid": 8, "relu": 2}
"""The first layer's random weights, from ±0.5, are multiplied by this over √inputs, so that each
sigmoid starts with a bend among the patterns. Otherwise, on a few inputs all are nearly straight
and stay so for long, and on hundreds many are flat. A ReLU's output has no ceiling, so it needs
less."""
SIGMOID_RATE = Fraction(1, 2)
BIPOLAR_RATE = Fraction(1, 10)
"""Errors, slopes and outputs are all twice as large from -1 to 1."""
LINEAR_RATE = Fraction(1, 100)
"""A linear output has no slope under 1 to damp its steps."""
RELU_STEADINESS = 10
"""Through ReLUs, a step moves the output by about rate·neurons·|x|²/24 of its error. A rate of
this over neurons·|x|² keeps that under a half."""
CLASSES_SHARE = 0.02
QUANTITIES_SHARE = 0.001
"""The squared error that is low enough, as a share of the targets' variance."""
LEAST_FALL = 0.02
PATIENT_UPDATES = 10_000
PATIENT_RELU_UPDATES = 3000
"""ReLUs have no long plateaus to wait out, and meanwhile they would learn the noise."""
PATIENT_EPOCHS = 5
"""Training stops if the error has not fallen by that share in both so many updates and epochs."""
MOST_STEPS = 2_000_000
"""About a minute of training."""
FEWEST_EPOCHS = 20


def are_used(scenario: Scenario) -> bool:
    return scenario.own.get("defaults") == "data"


def are_measured(patterns: Patterns) -> bool:
    """They are too many for an exercise, and are not a gate's whole truth table."""
    if len(patterns) == 2**patterns.width:
        values = {x for row in patterns.rows for x in row}
        if len(values) == 2:
            return False
    return len(patterns) > BY_HAND


def completed(scenario: Scenario, has_order: bool, most_epochs: int) -> Scenario:
    """With `defaults` settled, and the keys that follow from it before any sample is drawn."""
    if scenario.weights == "random" and are_measured(scenario.patterns):
        scenario = replace(scenario, own={"defaults": "data", **scenario.own})
    if not are_used(scenario):
        return scenario
    if not (scenario.activation or scenario.own.get("loss") == "cross-entropy"):
        with suppress(Fault):  # `prepare` will raise it.
            if choose_coding(scenario, smooth=True).kind == "numbers":
                layers = len(scenario.hidden) if scenario.hidden else 1
                scenario = replace(scenario, activation=("relu",) * layers + ("linear",))
    if scenario.batch:
        return scenario
    epochs = min(most_epochs, max(FEWEST_EPOCHS, MOST_STEPS // len(scenario.patterns)))
    order = scenario.order if has_order else "shuffle"
    return replace(scenario, order=order, max_epochs=scenario.max_epochs or epochs)


def layer_size(inputs: int, outputs: int) -> int:
    return min(MOST_HIDDEN, max(FEWEST_HIDDEN, 2 * outputs + round(sqrt(inputs))))


def scale(scenario: Scenario) -> str:
    """Standardising pixels would blow up the few specks of ink near a picture's edge."""
    if brightest := scenario.patterns.brightest:
        return "none" if brightest == 1 else "pixels"
    can_move_centre = scenario.bias != 0
    return "lossless" if can_move_centre else "none"


def resized(start: Start, shape: Shape, activation: str) -> Start:
    if activation not in START_REACH:
        return start
    factor = significant(START_REACH[activation] / sqrt(shape.widths[0]), digits=1)
    count = shape.hidden[0]
    first_layer = [tuple(w * factor for w in row) for row in start[:count]]
    return (*first_layer, *start[count:])


def rate(task: Task, hidden: set[str], last: str) -> Number | None:
    """By the layers' activations, if there is one for them."""
    neurons = task.shape.hidden[-1]
    if (hidden, last) == ({"sigmoid"}, "sigmoid"):
        return BIPOLAR_RATE if task.coding.low else SIGMOID_RATE
    if (hidden, last) == ({"sigmoid"}, "linear"):
        # Over 2/|x|² it would diverge, and each hidden output may be 1.
        return min(LINEAR_RATE, Fraction(1, neurons))
    if (hidden, last) == ({"relu"}, "linear"):
        _, longest = task.training.squared_lengths
        return min(LINEAR_RATE, Fraction(RELU_STEADINESS / (neurons * longest)))
    return None


def patience(task: Task) -> int:
    """In epochs."""
    has_relus = "relu" in (task.scenario.activation or ())
    updates = PATIENT_RELU_UPDATES if has_relus else PATIENT_UPDATES
    updates_per_epoch = 1 if task.scenario.batch else len(task.order)
    return max(PATIENT_EPOCHS, ceil(updates / updates_per_epoch))
