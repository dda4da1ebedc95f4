"""Backpropagation with no options, on measured data."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from sklearn import datasets
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

from helpers import GATE, document, state_folder
from perceptron_tui import load, train
from perceptron_tui.engine.run import Run
from perceptron_tui.files import saved_state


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
