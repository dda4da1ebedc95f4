"""Every printed equation of every learner, redone from its printed numbers."""

import math
import random

import pytest

from helpers import redo
from perceptron_tui import train
from perceptron_tui.engine.settings.records import RECORDS

VARIANTS = [
    {},
    {"batch": True},
    {"bias": -1, "outputs": "bipolar"},
    {"bias": "none", "rate": "1/3"},
    {"tie": "undecided", "band": 0.5, "threshold": 0.25, "outputs": "bipolar"},
    {"hidden": [3, 2], "products": [["x1", "x2"]]},
    {"arithmetic": "float"},
    {"decay": "1/t"},
    {"winner": "dot", "radius": 1, "neurons": 3},
    {"order": "together", "external": True},
    {"momentum": 0.9, "freeze": "bias"},
    {"momentum": 0.5, "batch": True, "activation": "sigmoid", "loss": "cross-entropy"},
]


def usual(choice):
    return {} if choice in ("relu", "softmax") else {"outputs": "bipolar"}


def variants(learner):
    yield from VARIANTS
    for key, choices in learner.choices.items():
        free = "outputs" not in learner.assumes
        yield from ({key: c} | (usual(c) if free else {}) for c in choices[1:])


@pytest.mark.parametrize("name", RECORDS)
@pytest.mark.parametrize(("size", "classes"), [(1, 2), (1, 3), (400, 2), (0.001, 2)])
def test_each_printed_equation_is_true(name, size, classes):
    chance, tried = random.Random(f"{name}{size}"), 0
    for settings in variants(RECORDS[name]):
        inputs = [[round(chance.uniform(-size, size), 5) for _ in "ab"] for _ in range(6)]
        rate = {"rate": round(0.09 / max(1, size) ** 2, 12)} if name != "fixed" else {}
        if name == "hopfield":
            inputs = [[chance.randint(0, 1) for _ in "abcd"] for _ in range(6)]
        labels = ["abc"[n % (2 if name == "reward" else classes)] for n in range(6)]
        try:
            run = train(inputs, labels, rule=name, max_steps=8, **rate | settings)
        except ValueError as refusal:
            assert "ignore" in str(refusal) or "cannot use" in str(refusal)
            continue
        bipolar = settings.get("outputs") == "bipolar"

        def sigmoid(net, bipolar=bipolar):
            return math.tanh(net / 2) if bipolar else 1 / (1 + math.exp(min(700, -net)))

        others = {"tanh": math.tanh, "relu": lambda net: max(0, net)}
        for step in run:
            assert redo(str(step), others.get(settings.get("activation"), sigmoid)) >= 2, step
        tried += 1
    assert tried >= 5


def test_the_check_itself_catches_a_false_line():
    for line in ("w1 = 1.3137 + 0.0001·65.6385·70 ≈ 1.7273", "output = 1, because -0.5 ≥ 0"):
        with pytest.raises(AssertionError):
            redo(line)
