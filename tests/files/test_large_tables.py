"""Tables such as MNIST's, whose cells are read through a codebook."""

import numpy as np
import pytest

from helpers import write
from perceptron_tui import load
from perceptron_tui.engine import limits

ROWS, PIXELS = 700, 144


def pictures():
    chance = np.random.default_rng(1)
    pixels = chance.integers(0, 256, (ROWS, PIXELS)) * (chance.random((ROWS, PIXELS)) < 0.3)
    return np.column_stack([chance.integers(0, 10, ROWS), pixels])


def lines(rows, separator=",", form="{}"):
    header = ["label", *(f"pixel{n}" for n in range(PIXELS))]
    cells = [[str(label), *map(form.format, pixels)] for label, *pixels in rows.tolist()]
    return [separator.join(row) for row in (header, *cells)]


@pytest.mark.parametrize(
    ("separator", "form", "ending", "divisor"),
    [
        (",", "{}", "\n", 1),
        (", ", "{}", "\r\n", 1),
        ("\t", "{}.0", "\n", 1),
        (";", "0,{:03}", "\n\n", 1000),
    ],
)
def test_however_it_is_saved_it_holds_the_same_numbers(separator, form, ending, divisor):
    rows = pictures()
    write("digits.csv", ending.join(["Some digits", "", *lines(rows, separator, form)]))
    patterns = load("digits.csv").document.scenario.patterns
    assert list(patterns.labels) == rows[:, 0].tolist()
    assert np.array_equal(np.array(patterns.rows) * divisor, rows[:, 1:] * patterns.unit)


def test_a_step_is_worked_on_the_pixels_over_the_largest():
    rows = pictures()
    write("digits.csv", "\n".join(lines(rows)))
    step = load("digits.csv", rule="backprop", max_epochs=1).step(500)
    assert np.allclose(np.array(step.inputs, float), rows[step.pattern - 1, 1:] / 255)


def test_a_bad_cell_is_blamed_on_its_line():
    text = lines(pictures())
    text[600] = text[600].replace(",0,", ",o,", 1)
    write("digits.csv", "\n".join(text))
    with pytest.raises(ValueError, match=r"digits\.csv.*601.*“o”"):
        load("digits.csv")


def test_past_the_usual_limit_its_cells_must_repeat(monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 100_000)
    monkeypatch.setattr(limits, "DIFFERENT_CELLS", 1000)
    write("digits.csv", "\n".join(lines(pictures())))
    assert len(load("digits.csv").document.scenario.patterns) == ROWS
    write("varied.csv", "\n".join(lines(pictures() + 256 * np.arange(ROWS)[:, None])))
    with pytest.raises(ValueError, match="at most 1000 different values"):
        load("varied.csv")
