"""The activations, loss and targets that a scenario asks for, and what is refused."""

from dataclasses import replace
from fractions import Fraction

import perceptron_tui.engine.settings.records.data_defaults as for_data
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.data.targets import Coding, Scale, choose_coding, neuron_for_each
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.rules.activations import (
    Activation,
    BipolarSigmoid,
    Linear,
    Relu,
    Sigmoid,
    Softmax,
    Tanh,
)
from perceptron_tui.engine.rules.losses import (
    CrossEntropy,
    HalfSquared,
    Loss,
    SoftmaxCrossEntropy,
    Squared,
)
from perceptron_tui.engine.task import Task

ACTIVATIONS = {
    "linear": Linear(),
    "sigmoid": Sigmoid(),
    "tanh": Tanh(),
    "relu": Relu(),
    "softmax": Softmax(),
}
BIPOLAR_SIGMOID = BipolarSigmoid()
SQUARED = Squared()
HALF_SQUARED = HalfSquared()
CROSS_ENTROPY = CrossEntropy()
SOFTMAX_CROSS_ENTROPY = SoftmaxCrossEntropy()


def written(scenario: Scenario) -> tuple[str, ...]:
    """The activations that the scenario names: none, one for every layer, or one for each."""
    given = scenario.activation or ()
    return (given,) if isinstance(given, str) else given


def reported_loss(scenario: Scenario) -> str:
    """The value of the key `loss`."""
    usual = "cross-entropy" if written(scenario)[-1:] == ("softmax",) else "squared"
    return scenario.own.get("loss") or usual


def loss_name(scenario: Scenario) -> str:
    """What it trains as: `squared` or `cross-entropy`."""
    return reported_loss(scenario).removeprefix("half-")


def loss_share(scenario: Scenario) -> Fraction:
    """How much of that loss is reported, and held against a tolerance."""
    return Fraction(1, 2) if reported_loss(scenario) == "half-squared" else Fraction(1)


def coding(scenario: Scenario, usual: str) -> Coding:
    """With no `outputs` given, the targets go where the last layer can reach them."""
    last = written(scenario)[-1:]
    found = choose_coding(scenario, smooth=True)
    # Whoever gives the weights is working an example, whose 0s and 1s are the very targets.
    as_written = scenario.weights != "random" and (found.plain or found.kind == "vectors")
    if scenario.outputs is None:
        if last == ("relu",) or loss_name(scenario) == "cross-entropy":
            found = choose_coding(replace(scenario, outputs="binary"), smooth=True)
        elif last == ("tanh",) and not as_written:
            found = choose_coding(replace(scenario, outputs="bipolar"), smooth=True)
    name = (last or (usual,))[0]
    is_bounded = name in ("sigmoid", "tanh") and loss_name(scenario) == "squared"
    if found.kind == "numbers" and is_bounded and not _is_by_hand(scenario):
        return _within_reach(scenario, found, -1 if name == "tanh" else found.low)
    if found.kind == "numbers" and name in ("linear", "relu") and for_data.are_used(scenario):
        columns = _target_columns(scenario, found)
        scales = [Scale.standard(c) if name == "linear" else Scale.into(0, c) for c in columns]
        return replace(found, scales=tuple(scales))
    return neuron_for_each(found) if last == ("softmax",) else found


def _is_by_hand(scenario: Scenario) -> bool:
    """Whoever gives both the weights and the rate means the targets as they are written."""
    given = scenario.weights != "random" and scenario.rate is not None
    return given and scenario.targets != "scaled"


def _target_columns(scenario: Scenario, found: Coding) -> list[tuple[Number, ...]]:
    """For each output, its different targets."""
    return list(zip(*map(found.target_of, scenario.patterns.sizes), strict=True))


def _within_reach(scenario: Scenario, found: Coding, low: int) -> Coding:
    columns = _target_columns(scenario, found)
    if all(low <= min(column) and max(column) <= 1 for column in columns):
        return found
    return replace(found, scales=tuple(Scale.into(low, column) for column in columns))


def layer_names(given: tuple[str, ...], hidden: int) -> tuple[str, ...]:
    """A name for each layer, unless none was `given`."""
    if not given:
        return ()
    if len(given) == 1:
        given = ("sigmoid" if given == ("softmax",) else given[0],) * hidden + given
    if len(given) != hidden + 1:
        raise Fault("activation_count", "activation", found=len(given), count=hidden + 1)
    if "softmax" in given[:-1]:
        raise Fault("softmax_hidden", "activation")
    return given


def activations(task: Task) -> tuple[Activation, ...]:
    """One for each layer. Sigmoids are bipolar when it takes that to reach the low target."""
    known = dict(ACTIVATIONS)
    low = task.coding.low
    name = task.activation
    if name == "sigmoid" and low:
        known["sigmoid"] = BIPOLAR_SIGMOID
    least, most = known[name].least, known[name].most
    if low < least:
        raise Fault("never_negative", "outputs", activation=name)
    is_as_written = _is_by_hand(task.scenario) and loss_name(task.scenario) == "squared"
    for target in task.training.targets if task.coding.kind == "numbers" else ():
        for value in target:
            if not (least <= float(value) <= most or is_as_written):
                if most > 1:
                    raise Fault("below_relu", "patterns", value=value)
                raise Fault("out_of_reach", "patterns", value=value, low=least, activation=name)
        if name == "softmax" and (len(target) < 2 or abs(float(sum(target)) - 1) > 1e-9):
            raise Fault("softmax_targets", "patterns")
    names = layer_names(written(task.scenario) or (name,), len(task.shape.hidden))
    return tuple(known[name] for name in names)


def loss(task: Task) -> Loss:
    if loss_name(task.scenario) == "squared":
        if task.activation == "softmax":
            raise Fault("softmax_squared", "loss")
        return SQUARED if loss_share(task.scenario) == 1 else HALF_SQUARED
    if task.activation not in ("sigmoid", "softmax"):
        raise Fault("needs_probability", "loss", activation=task.activation)
    if task.coding.low:
        raise Fault("bipolar_probability", "outputs")
    return SOFTMAX_CROSS_ENTROPY if task.activation == "softmax" else CROSS_ENTROPY
