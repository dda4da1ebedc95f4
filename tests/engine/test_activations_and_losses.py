"""Each activation, loss and variation of gradient descent, against a network written here."""

import json
import random
from itertools import product

import numpy as np
import pytest

from helpers import document, run_of
from perceptron_tui import train
from perceptron_tui.engine.analysis import advice
from perceptron_tui.engine.analysis.result import conclude
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.faults import Fault
from perceptron_tui.language.words import Words

FUNCTIONS = {
    "linear": lambda net: net,
    "sigmoid": lambda net: 1 / (1 + np.exp(-net)),
    "tanh": np.tanh,
    "relu": lambda net: np.maximum(net, 0),
    "softmax": lambda net: np.exp(net) / np.exp(net).sum(),
}
HIDDEN = list(FUNCTIONS)[:4]
ENDS = [*product(HIDDEN, ["squared"]), *product(["sigmoid", "softmax"], ["cross-entropy"])]
INPUTS, TARGETS = [[0.7, -1.3], [-0.4, 0.9], [1.1, 0.2]], [[0.2, 0.8], [1, 0], [0.5, 0.5]]
ALL_IRIS = {"positive": "", "negative": "", "control": "none", "rate": ""}


def loss_of(weights, names, loss, x, target):
    signal, rows, target = np.array(x), list(weights), np.array(target)
    for name in names:
        signal = FUNCTIONS[name](np.array([rows.pop(0) @ [1, *signal] for _ in "ab"]))
    if loss == "squared":
        return ((target - signal) ** 2).sum() / 2
    rest = (1 - target) @ np.log(1 - signal) if names[-1] == "sigmoid" else 0
    return -(target @ np.log(signal) + rest)


def gradient(weights, *rest):
    nudges = 1e-6 * np.eye(weights.size).reshape(-1, *weights.shape)
    slopes = [loss_of(weights + h, *rest) - loss_of(weights - h, *rest) for h in nudges]
    return np.reshape(slopes, weights.shape) / 2e-6


def network(names, loss, seed, **settings):
    chance, count = random.Random(seed), 2 * len(names)
    start = np.array([[chance.randint(5, 60) / 100 for _ in "abc"] for _ in range(count)])
    start[:, 2] *= -1
    neurons = [*(f"h{j + 1}" for j in range(count - 2)), "y1", "y2"]
    weights = {
        name: {f"w{i}": float(w) for i, w in enumerate(row)}
        for name, row in zip(neurons, start, strict=True)
    }
    rule = (
        {"rule": "backprop", "hidden": [2] * (len(names) - 1)} if names[1:] else {"rule": "delta"}
    )
    settings |= {"activation": list(names), "loss": loss, "weights": weights, "stop": "limit"}
    return start, train(INPUTS, TARGETS, **rule, **settings)


@pytest.mark.parametrize(("last", "loss"), ENDS)
def test_each_change_is_minus_the_gradient(last, loss):
    for seed, hidden in enumerate([(), *product(HIDDEN), *product(HIDDEN, HIDDEN)]):
        names = (*hidden, last)
        start, run = network(names, loss, seed, rate=1, max_steps=1)
        slope = gradient(start, names, loss, INPUTS[0], TARGETS[0])
        assert np.array(run.weights) - start == pytest.approx(-slope, abs=1e-7), names


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize(("momentum", "freeze"), [(0.9, "none"), (0, "bias"), (0.5, "bias")])
@pytest.mark.parametrize("decay", [1, 0.5, "1/t"])
def test_momentum_freezing_and_decay(batch, momentum, freeze, decay):
    names, loss = ("tanh", "softmax"), "cross-entropy"
    settings = {"batch": batch, "momentum": momentum, "freeze": freeze, "decay": decay}
    w, run = network(names, loss, 1, rate=0.3, max_epochs=3, **settings)
    change, patterns = 0, list(zip(INPUTS, TARGETS, strict=True))
    for epoch in range(3):
        rate = 0.3 / (epoch + 1) if decay == "1/t" else 0.3 * decay**epoch
        for group in [patterns] if batch else [[own] for own in patterns]:
            slope = sum(gradient(w, names, loss, *own) for own in group)
            change = (momentum * change - rate * slope) * [freeze == "none", 1, 1]
            w = w + change
    assert np.array(run.weights) == pytest.approx(w, abs=1e-7)
    assert list(run)[-1].after == run.weights


@pytest.mark.parametrize("last", ["sigmoid", "softmax"])
@pytest.mark.parametrize("copies", [1, 200])
def test_cross_entropy_is_a_mean_for_each_answer(last, copies):
    settings = {"rule": "delta", "activation": last, "loss": "cross-entropy", "rate": 0}
    run = train(INPUTS * copies, TARGETS * copies, max_epochs=1, **settings)
    weights, pairs = np.array(run.weights), zip(INPUTS, TARGETS, strict=True)
    mean = np.mean([loss_of(weights, [last], "cross-entropy", *own) for own in pairs])
    frozen = Score(run._problem, run._problem.training, run.weights).error
    assert frozen == pytest.approx(mean / (2 if last == "sigmoid" else 1))
    assert run.error_per_epoch == pytest.approx([frozen])


@pytest.mark.parametrize("net", [1e6, -1e6])
def test_softmax_does_not_overflow(net):
    weights = {"y1": {"w0": net, "w1": 1}, "y2": {"w0": net, "w1": 0}}
    run = train([[1], [0]], ["a", "b"], rule="delta", activation="softmax", weights=weights)
    assert next(iter(run)).output == pytest.approx([1 / (1 + np.exp(-1)), 1 / (1 + np.e)])


@pytest.mark.parametrize("name", ["xor", "iris"])
@pytest.mark.parametrize("activation", ["tanh", "relu", "softmax", "relu,softmax", "relu,linear"])
def test_defaults_learn(name, activation):
    result = conclude(run_of(name, rule="backprop", activation=activation, rate=""))
    assert (result.ending.outcome, list(result.training.wrong)) == ("converged", [])


def test_a_dead_relu_is_named(cli):
    out, _ = cli("run", "softmax", "--set", "weights.h1.w0=-9", "--max-epochs", 20)
    assert "Neuron h1 is a dead ReLU" in out and "without converging" in out


@pytest.mark.parametrize("activation", ["relu,softmax", "linear,softmax", "linear,sigmoid"])
@pytest.mark.parametrize("rate", ["30", "1e30"])
def test_a_wild_rate_shows_only_numbers(cli, activation, rate, monkeypatch):
    monkeypatch.setattr(advice, "EFFORT", 1000)
    words = ("softmax", "--set", f"activation={activation}", "--rate", rate, "--max-epochs", 30)
    out, _ = cli("run", *words, "--format", "json")
    assert json.loads(out, parse_constant=pytest.fail)["outcome"] in ("diverged", "limit")


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"activation": "softmax,sigmoid"}, "only for the last layer"),
        ({"activation": "relu,relu,relu"}, "there are 2 layers"),
        ({"activation": "softmax", "loss": "squared"}, "depends on every net"),
        ({"activation": "tanh", "loss": "cross-entropy"}, "probabilities"),
        ({"loss": "cross-entropy", "outputs": "bipolar"}, "probabilities"),
        ({"activation": "relu", "outputs": "bipolar"}, "never negative"),
        ({"activation": "softmax", "targets": "numbers"}, "add up to 1"),
        ({"momentum": 1}, "under 1"),
        ({"freeze": "bias", "bias": "none"}, "no w0"),
        ({"classes": "0, 2"}, "class “1”"),
        ({"classes": "0, 1, 1"}, "each of them once"),
        ({"classes": "0, 1, 2, 3", "positive": 2, "negative": 3}, "no pattern"),
    ],
)
def test_nonsense_is_refused_with_the_reason(settings, reason):
    with pytest.raises(Fault) as refusal:
        _ = document("xor-backprop", **settings).problem
    assert reason in Words().fault(refusal.value)


@pytest.mark.parametrize(
    ("labels", "settings", "targets"),
    [
        ([0, 1], {"activation": "tanh", "weights": [0.1, 0.2]}, [0, 1]),
        ([0, 1], {"activation": "tanh"}, [-1, 1]),
        (["a", "b"], {"activation": "tanh"}, [-1, 1]),
        ([-1, 1], {"activation": "sigmoid", "loss": "cross-entropy"}, [0, 1]),
        ([0, 1], {"activation": "softmax"}, [(1, 0), (0, 1)]),
        (["cat", "dog"], {"classes": ["Dog", "CAT"]}, [1, 0]),
        ([7, 3], {"classes": [7, 5, 3]}, [(1, 0, 0), (0, 0, 1)]),
    ],
)
def test_targets_suit_the_last_layer_and_the_declared_classes(labels, settings, targets):
    run = train([[0], [1]], labels, rule="delta", max_steps=2, **settings)
    assert [step.target for step in run] == targets


def test_a_declared_class_may_turn_up_only_in_the_control_sample():
    settings = {"classes": "c, 1, 0", "control": "[{inputs: [2, 2], target: C}]"}
    result = conclude(run_of("or", weights="zeros", **settings))
    assert result.ending.outcome == "converged" and result.control.confusion == {(0, 1): 1}


def test_a_linear_neuron_that_rounds_can_be_stepped_through():
    steps = list(run_of("line-fit", round=2, max_epochs=3).steps(15))
    assert len(steps) == 15 and all(w == round(w, 2) for step in steps for w in step.after[0])


def test_nothing_is_said_of_what_is_off(cli):
    words = ("run", "xor-backprop", "--solution", "--set", "max_steps=2")
    assert not {"momentum", "frozen:", "total"} & set(cli(*words)[0].split())
    out, _ = cli(*words, "--set", "momentum=0.9", "--set", "freeze=bias")
    assert "momentum·last Δw" in out and "Every w0 is frozen" in out
