"""The settings that assignments name, against plain NumPy."""

import json
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from helpers import GATE, write
from perceptron_tui import load, train
from perceptron_tui.engine.fast import choosing

SKLEARN = {"outputs": "bipolar", "tie": "undecided", "update": "target", "weights": "zeros"}


def noisy(seed, count=60):
    chance = np.random.default_rng(seed)
    inputs = chance.normal(size=(count, 3)).round(2)
    return inputs, np.where(inputs @ [1, -2, 0.5] + chance.normal(size=count) > 0, 1, -1)


@pytest.mark.parametrize("ends", [(0, 1), (-2, -1), (-0.001, 0.001), (0.333, 0.334), (-50, 900)])
def test_random_weights_fill_their_range(ends):
    runs = (load("letters", weight_range=ends, seed=seed) for seed in range(3))
    for start in (np.ravel(run.start).astype(float) for run in runs):
        span = ends[1] - ends[0]
        assert len(set(start)) == len(start) and 0 not in start
        assert 0 <= start.min() - ends[0] < span / 8 and 0 <= ends[1] - start.max() < span / 8
    usual = load("xor-backprop", weights="random")
    assert load("xor-backprop", weights="random", weight_range=[-0.5, 0.5]).start == usual.start


@pytest.mark.parametrize("stop", ["clean-epoch", "clean-run", "limit"])
def test_every_step_is_on_a_wrong_pattern_until_none_is(stop):
    inputs = noisy(1)[0]
    targets = np.sign(inputs[:, 0] + 0.3051).astype(int)
    run = train(inputs, targets, order="random-mistake", stop=stop, **SKLEARN)
    x, w = np.column_stack([np.ones(60), inputs]), np.zeros(4)
    for step in run:
        assert targets[step.pattern - 1] * x[step.pattern - 1] @ w <= 1e-12
        w += targets[step.pattern - 1] * x[step.pattern - 1]
    assert (targets * (x @ w) > 0).all() and (run.outcome, run.updates) == ("converged", run.steps)


def test_each_wrong_pattern_is_as_likely():
    inputs, targets = [[n] for n in range(1, 21)], [-1, -1, -1, *[1] * 17]
    run = train(inputs, targets, order="random-mistake", weights=[1, 1], rate=0, max_steps=900)
    counts = Counter(step.pattern for step in run)
    assert set(counts) == {1, 2, 3} and sum((n - 300) ** 2 / 300 for n in counts.values()) < 13.8


@pytest.mark.parametrize("settings", [{}, {"order": "random-mistake"}, {"batch": True}])
@pytest.mark.parametrize("compiled", [False, True])
def test_the_limit_on_updates(settings, compiled):
    inputs, targets = noisy(2, 400)
    longer = train(inputs, targets, max_updates=60, **SKLEARN, **settings)
    if compiled and not settings:
        choosing.expect_long_work(longer.document.problem)
    run = train(inputs, targets, max_updates=50, **SKLEARN, **settings)
    assert (run.outcome, run.updates, run[-1].updated) == ("limit", 50, True)
    assert run.weights == longer.step(run.steps).after


@pytest.mark.parametrize(("rate", "tolerance"), [(0.0025, None), (0.01, 1e-3), (1e-9, None)])
def test_adaline_stops_when_the_error_stops_changing(rate, tolerance):
    inputs, targets = noisy(3, 30)
    run = train(inputs, targets, rule="delta", rate=rate, stop="error-change", tolerance=tolerance)
    x, w, epochs = np.column_stack([np.ones(30), inputs]), np.array(run.start), 0
    old, new = np.inf, np.mean((targets - x @ w) ** 2)
    while abs(old - new) > (tolerance or 1e-6):
        for row, target in zip(x, targets, strict=True):
            w += rate * (target - row @ w) * row
        old, new, epochs = new, np.mean((targets - x @ w) ** 2), epochs + 1
    assert (run.outcome, run.epochs) == ("converged", epochs) and np.allclose(run.weights, w)


@pytest.mark.parametrize("inputs", [1, 2, 7])
def test_generated_patterns_are_separable_and_depend_only_on_the_seed(cli, inputs):
    write("g.yaml", f"generate: {{patterns: 40, inputs: {inputs}}}")
    seen = set()
    for seed in range(5):
        found = json.loads(cli("check", "g.yaml", "--seed", seed, "--format", "json")[0])
        assert (found["separable"], len(found["classes"]), found["patterns"]) == (True, 2, 40)
        other = load("g.yaml", seed=seed, rate=3, order="shuffle").document.scenario.patterns
        assert list(map(float, other.inputs(0))) == found["first"]
        seen.add(tuple(found["first"]))
    assert len(seen) == 5


def test_flip_mislabels_that_share_of_the_same_points():
    clean, flipped = (
        train(generate={"patterns": 200, "flip": flip}, max_epochs=1).document.scenario.patterns
        for flip in (0, 0.1)
    )
    assert clean.rows == flipped.rows and np.abs(clean.rows).max() <= clean.unit
    assert (np.array(clean.labels) != flipped.labels).sum() == 20


def test_the_perceptron_on_generated_data_is_as_in_learning_from_data(cli):
    """Abu-Mostafa's first homework: about 10 updates, and a tenth of fresh points wrong."""
    write("g.yaml", json.dumps({"generate": {"patterns": 10}, "order": "random-mistake"} | SKLEARN))
    runs = json.loads(cli("compare", "g.yaml", "--runs", 300, "--format", "json")[0])["runs"]
    assert 5 <= np.median([run["updates"] for run in runs]) <= 8
    assert 0.87 < np.mean([run["control_accuracy"] for run in runs]) < 0.91
    cli("run", "g.yaml", "--seed", 7, "-o", "replay.yaml")
    assert load("replay.yaml").updates == runs[6]["updates"]


@pytest.mark.parametrize("settings", [{}, {"activation": "tanh"}, {"outputs": "bipolar"}])
def test_quantities_out_of_reach_are_scaled_and_answered_in_their_own_units(settings):
    targets = [[1200, -0.004], [1500, -0.001], [1900, 0.003], [2600, 0.002]]
    run = train(GATE, targets, rule="backprop", hidden=[4], rate=0.3, **settings)
    gaps = np.abs(np.array(run.predict(GATE)) - targets)
    assert run.outcome == "converged" and (gaps < [60, 0.0003]).all()
    assert max(abs(Fraction(t)) for step in run[:4] for t in step.target) < 0.92
    said = " ".join(run.table().split()).rpartition("mean squared error")[2]
    assert float(re.search(r"\d[\d.]*\d", said)[0]) == pytest.approx(np.mean(gaps**2), rel=0.01)
