"""Kohonen's map and LVQ, against a few independent lines."""

import csv
import io
import json

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris, load_wine

from helpers import run_of, screen, write
from perceptron_tui import train
from perceptron_tui.course.lessons.measures import measure
from perceptron_tui.course.lessons.trial import Trial
from perceptron_tui.files.scenario.library import bundled


def named(w):
    return {
        f"y{j + 1}": {f"w{i + 1}": v for i, v in enumerate(row)} for j, row in enumerate(w.tolist())
    }


def plain_map(x, w, size, gaussian, by_dot, epochs, rate=0.4, radius=1.5, decay=0.7):
    w = w.copy()
    places = np.array([(r, c) for r in range(size[0]) for c in range(size[1])])
    for epoch in range(epochs):
        for pattern in x:
            winner = (w @ pattern).argmax() if by_dot else ((w - pattern) ** 2).sum(1).argmin()
            gaps = abs(places - places[winner])
            now = radius * decay**epoch
            pull = np.exp(-(gaps**2).sum(1) / (2 * now**2)) if gaussian else gaps.max(1) <= now
            w += rate * pull[:, None] * (pattern - w)
            if by_dot:
                w[pull > 0] /= np.linalg.norm(w[pull > 0], axis=1, keepdims=True)
    return w


@pytest.mark.parametrize("by_dot", [False, True])
@pytest.mark.parametrize("gaussian", [False, True])
@pytest.mark.parametrize(("size", "inputs"), [((2, 3), 2), ((5, 4), 7)])
def test_a_map_moves_as_a_plain_loop_does(size, inputs, gaussian, by_dot):
    chance = np.random.default_rng(inputs)
    x = chance.uniform(-1, 1, (15, inputs)).round(2)
    w = chance.uniform(-1, 1, (size[0] * size[1], inputs)).round(2)
    run = train(
        x, rule="competitive", neurons=list(size), weights=named(w), rate=0.4, radius=1.5,
        radius_decay=0.7, max_epochs=3, neighbourhood="gaussian" if gaussian else "square",
        winner="dot" if by_dot else "distance", normalise=by_dot,
    )  # fmt: skip
    assert np.allclose(run.weights, plain_map(x, w, size, gaussian, by_dot, 3), atol=1e-9)
    # A step that is opened and explained has its own epoch's radius.
    assert np.allclose(run.step(30).after, plain_map(x, w, size, gaussian, by_dot, 2), atol=1e-9)
    assert "winner" in str(run.step(30))


def test_lvq_with_several_neurons_to_a_class_moves_and_answers_as_a_plain_loop_does():
    chance = np.random.default_rng(1)
    x = chance.uniform(0, 1, (30, 3)).round(2)
    labels = chance.choice(list("abc"), 30).tolist()
    classes = list("cabca")
    w = chance.uniform(0, 1, (5, 3)).round(2)
    run = train(x, labels, rule="lvq", prototypes=classes, weights=named(w), rate=0.2, max_epochs=2)
    mistakes = []
    for pattern, label in list(zip(x, labels, strict=True)) * 2:
        j = ((w - pattern) ** 2).sum(1).argmin()
        mistakes.append(classes[j] != label)
        w[j] += (-0.2 if mistakes[-1] else 0.2) * (pattern - w[j])
    assert np.allclose(run.weights, w, atol=1e-9)
    assert [step.mistake for step in run] == mistakes
    assert list(run.predict(x)) == [classes[((w - row) ** 2).sum(1).argmin()] for row in x]


def test_a_second_neuron_of_a_class_starts_on_its_second_pattern():
    run = train([[0], [5], [1], [6]], list("abab"), rule="lvq", prototypes=list("aba"))
    assert np.ravel(run.start).tolist() == [0, 5, 1]


@pytest.mark.parametrize(
    ("setting", "said"),
    [("prototypes=A,A", "stands for the class B"), ("prototypes=A,B,Z", "Z")],
)
def test_prototypes_must_cover_the_classes(cli, setting, said):
    assert said in cli("run", "lvq", "--set", setting, status=2)[1]


def as_file(data):
    rows = (
        ",".join([*map(str, row), f"kind {k}"])
        for row, k in zip(data.data, data.target, strict=True)
    )
    return write("data.csv", "\n".join(rows))


@pytest.mark.parametrize(
    ("load", "scaled"), [(load_wine, True), (load_iris, False), (load_digits, False)]
)
def test_only_inputs_of_unlike_size_are_scaled(load, scaled):
    for rule in ("competitive", "lvq"):
        assert (run_of(as_file(load()), rule=rule).problem.scale != "none") == scaled


def test_a_default_map_of_wines_is_in_order_and_its_table_is_in_the_datas_units(cli):
    wine = load_wine()
    options = ("run", as_file(wine), "--rule", "competitive", "--set", "neurons=5,5")
    rows = list(
        csv.DictReader(io.StringIO(cli(*options, "--table", "neurons", "--format", "csv")[0]))
    )
    places = np.array([[float(row[f"x{i}"]) for i in range(1, 14)] for row in rows])
    spread = wine.data.std(axis=0)
    gaps = (((wine.data[:, None] - places) / spread) ** 2).sum(axis=2)
    first, second = gaps.argsort(axis=1)[:, :2].T
    wins = np.array([int(row["wins"]) for row in rows])
    assert abs(wins - np.bincount(first, minlength=25)).sum() <= 4  # The scale has three digits.
    assert sum(int(row["of_that_class"]) for row in rows) >= 0.9 * 178
    are_neighbours = np.maximum(abs(first // 5 - second // 5), abs(first % 5 - second % 5)) == 1
    assert are_neighbours.mean() > 0.8
    assert [(row["row"], row["column"]) for row in rows[4:6]] == [("1", "5"), ("2", "1")]


async def test_the_grid_shows_each_neurons_commonest_class_and_wins(cli):
    path = as_file(load_iris())
    options = ("--rule", "competitive", "--set", "neurons=2,3", "--table", "neurons")
    rows = json.loads(cli("run", path, *options, "--format", "json")[0])
    async with screen(path, rule="competitive", neurons="2,3") as app:
        text = await app.press("f")
    assert "[Map]" in text
    for row in rows:
        assert f"{row['commonest'][-1]}:{row['wins']}" in text


def test_the_lessons_mesh_is_in_order_when_its_note_says_so():
    lesson = bundled("kohonen")
    crossings = [measure(Trial(lesson, {"steps": str(n)}), "crossings") for n in (0, 75, 250)]
    assert crossings[0] > 5
    assert crossings[1:] == [0, 0]
