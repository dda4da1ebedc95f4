"""Backpropagation with no options, on measured data."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from sklearn import datasets
from sklearn.linear_model import LinearRegression
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import train_test_split

from helpers import GATE, document, state_folder, write
from perceptron_tui import load, train
from perceptron_tui.engine.run import Run
from perceptron_tui.files import saved_state
from perceptron_tui.files.old_defaults import with_old_defaults


def sorted_split(inputs, targets):
    x, new_x, y, new_y = train_test_split(inputs, targets, random_state=7)
    order = np.argsort(y)
    return x[order], y[order], new_x, new_y


def table(name, inputs, targets):
    np.savetxt(name, np.column_stack([inputs, targets]), "%.6g", ",")
    return name


def noisy():
    return datasets.make_classification(120, 20, flip_y=0.3, random_state=3)


@pytest.mark.parametrize(
    ("data", "least"),
    [
        (lambda: datasets.load_wine(return_X_y=True), 0.95),
        (lambda: datasets.load_digits(return_X_y=True), 0.95),
        (lambda: datasets.make_circles(300, noise=0.08, factor=0.5, random_state=5), 0.97),
    ],
)
def test_sorted_classes_are_learnt(data, least):
    x, y, new_x, new_y = sorted_split(*data())
    assert train(x, y, rule="backprop").score(new_x, new_y) >= least


def test_quantities_of_any_size_are_fitted_better_than_by_a_plane():
    inputs, targets = datasets.make_friedman1(400, noise=0.5, random_state=5)
    x, y, new_x, new_y = sorted_split(inputs, 100_000 + 20_000 * targets)
    plane = LinearRegression().fit(x, y).score(new_x, new_y)
    assert train(x, y, rule="backprop").score(new_x, new_y) > plane + 0.05
    run = train(x, y, rule="backprop", activation=["sigmoid", "linear"], max_epochs=50)
    assert run.score(new_x, new_y) > plane - 0.05


def test_a_gate_keeps_the_textbooks_network():
    assert len(train(GATE, [0, 1, 1, 0], rule="backprop", max_epochs=1).weights) == 3


def test_the_least_control_error_is_named_and_decides_nothing():
    x, y, new_x, new_y = sorted_split(*noisy())
    settings = {"rule": "backprop", "max_epochs": 30}
    run = train(x, y, control=(new_x, new_y), **settings)
    assert run.weights == train(x, y, **settings).weights
    lowest = min(run.rows("epochs"), key=lambda row: row["control_error"])
    said = re.search(r"long before the end: ≈(\S+), in epoch (\d+)", " ".join(str(run).split()))
    assert (float(said[1]), int(said[2])) == (round(lowest["control_error"], 4), lowest["epoch"])
    assert "long before" not in str(train(x, y, control=(x, y), **settings))


def test_results_fit_a_screen_and_the_weights_are_a_table(cli):
    name = table("wine.csv", *datasets.load_wine(return_X_y=True))
    arguments = ("run", name, "--rule", "backprop", "--control", "0.2")
    results, _ = cli(*arguments)
    assert len(results.splitlines()) <= 24 and "--table weights" in results
    rows, _ = cli(*arguments, "--table", "weights", "--format", "csv")
    listed = [[float(w) for w in row.split(",")[1:] if w] for row in rows.splitlines()[1:]]
    assert listed == list(map(list, load(name, rule="backprop", control=0.2).weights))


def test_a_saved_run_goes_on_with_the_defaults_that_it_had(cli):
    name = table("prices.csv", *datasets.make_friedman1(60, random_state=1))
    cli("run", name, "--rule", "backprop", "--max-epochs", 2, "--trace", "none", "-o", "first.json")
    first = load(name, rule="backprop", max_epochs=2)
    second = load(name, rule="backprop", weights="first.json", rate=0, max_epochs=1)
    assert second.predict([[0.5] * 10]) == first.predict([[0.5] * 10])


@pytest.mark.parametrize(
    ("rule", "old"), [("backprop", {"defaults": "textbook"}), ("competitive", {"scale": "none"})]
)
def test_a_place_from_before_these_defaults_is_the_run_that_it_was(rule, old):
    name = table("wine.csv", *datasets.load_wine(return_X_y=True))
    keeper = saved_state.Keeper()
    keeper.keep(saved_state.Place(document(name, rule=rule), 5, None))
    keeper.flush()

    def step(found):
        return Run(found.problem).step(5).after

    assert step(next(saved_state.places()).document) == step(document(name, rule=rule))
    (path,) = Path(state_folder()).glob("place-*")
    stored = json.loads(path.read_text("utf-8"))
    del stored["knows_data_defaults"]
    path.write_text(json.dumps(stored), "utf-8")
    reopened = step(next(saved_state.places()).document)
    assert reopened == step(document(name, rule=rule, **old)) != step(document(name, rule=rule))


def test_an_old_places_tolerance_and_targets_are_those_of_its_scaled_run():
    """Version 0.2.0 scaled these targets into 0.1 to 0.9, and measured the tolerance there."""
    write("old.csv", "x,y\n0,10\n1,20\n2,30\n3,50\n")
    given = {"rule": "delta", "activation": "sigmoid", "weights": "{w0: 0, w1: 0}", "rate": 1}
    old = with_old_defaults(document("old.csv", tolerance=0.01, **given)).problem
    targets = [float(target) for (target,) in old.training.targets]
    assert targets == pytest.approx([0.1, 0.3, 0.5, 0.9])
    assert float(old.tolerance) == pytest.approx(0.01 * (40 / 0.8) ** 2)


def test_a_comparison_says_when_the_default_rate_differs(cli):
    name = table("prices.csv", *datasets.make_friedman1(40, random_state=1))
    comparing = ("compare", name, "--rule", "backprop", "--max-epochs", 1, "--vary", "hidden=2,200")
    rate = load(name, rule="backprop", hidden=200).document.problem.rate
    assert f"hidden=2: 0.01; hidden=200: {float(rate)})" in " ".join(cli(*comparing)[0].split())
    assert "default rate" not in cli(*comparing, "--rate", 0.001)[0]


def test_a_fit_shows_the_control_sample_too():
    x, y, new_x, new_y = sorted_split(*datasets.make_friedman1(40, random_state=1))
    run = train(x, y, rule="backprop", control=(new_x, new_y), max_epochs=20)
    marks = [line.get_xydata() for line in run.plot("fit.svg", view="fit").axes[0].lines]
    (control,) = [points for points in marks if len(points) == len(new_y)]
    assert np.allclose(control, np.column_stack([new_y, run.predict(new_x)]))


def test_the_confusion_matrix_is_scikit_learns():
    x, y, new_x, new_y = sorted_split(*datasets.load_iris(return_X_y=True))
    run = train(x, y, rule="backprop", control=(new_x, new_y), max_epochs=1)
    found = run.frame("confusion").set_index("true_class").to_numpy()
    assert np.array_equal(found, confusion_matrix(new_y, run.predict(new_x)))
    assert np.trace(found) < len(new_y)


def test_the_ticks_of_large_scaled_inputs_differ():
    moments = [[1.7e9 + 180 * n, n % 7] for n in range(20)]
    run = train(moments, [0] * 10 + [1] * 10, scale="standard")
    axes = run.plot("moments.svg").axes[0]
    assert [float(label.get_text()) for label in axes.get_xticklabels()] == list(axes.get_xticks())
