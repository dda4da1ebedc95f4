"""Long lists of patterns are kept and read in other ways than short ones, to the same effect."""

from fractions import Fraction

import numpy as np
import pytest

from helpers import write
from perceptron_tui import load, train
from perceptron_tui.engine.analysis.repeats import clashes
from perceptron_tui.engine.analysis.separability import clearance
from perceptron_tui.engine.data import rows
from perceptron_tui.engine.data.exact_text import exact_text, multiple_text


def first_inputs(run):
    patterns = run.document.scenario.patterns
    return [patterns.inputs(i)[0] for i in range(len(patterns))]


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_floats_of_every_size_are_read_as_they_print(kind):
    chance, tens = np.random.default_rng(1), (10.0 ** np.arange(-8, 14)).astype(kind)
    for values in (
        chance.normal(size=3000) * 10.0 ** chance.integers(-12, 14, 3000),
        chance.integers(-(2**20), 2**20, 3000) / 2.0 ** chance.integers(0, 30, 3000),
        chance.normal(size=500).round(4),
        np.concatenate([tens, np.nextafter(tens, kind(0)), np.nextafter(tens, kind(1e20))]),
    ):
        values = values.astype(kind)
        run = train(values, [1] * len(values), max_steps=1)
        assert first_inputs(run) == [Fraction(str(value)) for value in values]


@pytest.mark.parametrize(
    "cells",
    [
        "0.1 -.25 +3 7. 9999999999.99999",
        "9999999999.999999 0.5 1",
        "0.00000000000001 9.99999999999999 2",
        "1.5e-7 2E19 0.3",
        "0.12345678901234567 -1 4",
    ],
)
def test_a_files_numbers_are_exact_however_long(cells):
    lines = (f"{cell},{n % 2}" for n, cell in enumerate(cells.split()))
    run = load(write("long.csv", "\n".join(["x1,class", *lines])))
    assert first_inputs(run) == list(map(Fraction, cells.split()))


@pytest.mark.parametrize("unit", [1, 3, 8, 30, 1000])
def test_a_multiple_is_written_as_its_fraction_is(unit):
    for top in (0, 1, -7, 10, -500, 3000, 30_000):
        assert multiple_text(top, unit) == exact_text(Fraction(top, unit))


@pytest.mark.parametrize("decimals", [2, 20])
@pytest.mark.parametrize(
    "settings", [{}, {"scale": "standard", "control": 0.2}, {"products": [["x1", "x2"]]}]
)
def test_rows_kept_by_column_give_the_same_run(monkeypatch, decimals, settings):
    chance = np.random.default_rng(decimals)
    x = (chance.normal(size=(60, 3)) * [1, 100, 0.001 if decimals > 2 else 1]).round(decimals)
    x[40], y = x[3], chance.integers(0, 2, 60)
    y[40] = 1 - y[3]

    def outcome():
        run = train(x, y, max_epochs=3, seed=1, **settings)
        kept = type(run.document.scenario.patterns.rows)
        return kept, run.weights, run.rows("training"), clashes(run.document.problem)

    listed = outcome()
    monkeypatch.setattr(rows, "MANY", 20)
    by_column = outcome()
    assert (listed[0], by_column[0]) == (list, rows.ByColumn)
    assert listed[1:] == by_column[1:]
    assert "control" in settings or listed[3] == [[4, 41]]


@pytest.mark.parametrize("weights", [(1, 0, 0), (0, 1, -1), (Fraction(1, 3), 10**9, 1)])
def test_the_nearest_nets_are_found_among_many_that_doubles_cannot_tell_apart(weights):
    chance = np.random.default_rng(2)
    x = [[10**17 + a, 10**17 + b] for a, b in chance.integers(0, 50, (1300, 2)).tolist()]
    y = chance.integers(0, 2, 1300).tolist()
    nets = [
        (k, weights[0] + weights[1] * a + weights[2] * b) for (a, b), k in zip(x, y, strict=True)
    ]
    assert clearance(train(x, y, max_steps=1).document.problem, weights) == {
        0: max(net for k, net in nets if not k),
        1: min(net for k, net in nets if k),
    }


@pytest.mark.parametrize("order", ["cyclic", "restart"])
@pytest.mark.parametrize("decay", ["0.9", "1/t"])
def test_a_decaying_rate_gives_the_weights_of_a_plain_loop(decay, order):
    chance = np.random.default_rng(3)
    x, y = chance.integers(-9, 10, (15, 2)).tolist(), chance.integers(0, 2, 15).tolist()
    run = train(
        x, y, decay=decay, order=order, rate="1/3", weights="zeros", tie="high", max_epochs=30
    )
    w, history = [0, 0, 0], []
    for epoch in range(30):
        rate = (Fraction(1, epoch + 1) if decay == "1/t" else Fraction(decay) ** epoch) / 3
        for (a, b), target in zip(x, y, strict=True):
            error = target - (w[0] + w[1] * a + w[2] * b >= 0)
            w = [old + rate * error * own for old, own in zip(w, (1, a, b), strict=True)]
            history.append(tuple(w))
            if error and order == "restart":
                break
    assert run.weights == history[-1]
    for step in (-2, -6, 7, 20):
        assert run[step].after == history[step]
