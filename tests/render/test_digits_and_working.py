from fractions import Fraction

import pytest

from helpers import document, run_of
from perceptron_tui.language.digits import Digits
from perceptron_tui.language.words import Words
from perceptron_tui.render.lines import plain, width_of
from perceptron_tui.render.working.calculation import Working
from perceptron_tui.render.working.equations import Room
from perceptron_tui.render.working.formulas import Formulas


@pytest.mark.parametrize(
    ("decimals", "value", "shown"),
    [
        ("", "1/3", "1/3"),
        ("", "0.125", "0.125"),
        ("", "0.1234567", "≈0.123457"),
        (2, "1/3", "≈0.33"),
        (2, "-0.125", "≈-0.13"),
        (2, "0.5", "0.5"),
        (2, "-0.0001", "-1e-4"),
        (0, "2.5", "≈3"),
    ],
)
def test_rounding_is_marked_and_never_hides_a_sign(decimals, value, shown):
    assert Digits(document("or", decimals=decimals).problem)(Fraction(value)) == shown


def test_a_net_gets_the_digits_that_decided_it():
    digits = Digits(document("negnevitsky", decimals=2).problem)
    assert digits.net(Fraction("0.19996")) == ("0.19996", False)
    assert Digits(document("or", arithmetic="float").problem)(0.3 - 0.1 - 0.2) == "≈-2.78e-17"


def working(run, number, room=None):
    return [
        plain(line)
        for line in Working(Formulas(run.problem, Words()), run.step(number), room=room).whole()
    ]


@pytest.mark.parametrize(
    ("name", "settings", "number", "lines"),
    [
        ("or", {}, 7, ["output = 1, because 0 ≥ 0", "Net is exactly 0: a tie, which gives 1"]),
        ("or", {"tie": "low"}, 7, ["output = 0, because 0 ≤ 0"]),
        ("or", {"bias": -1}, 1, ["net    = w0·(-1) + w1·x1 + w2·x2"]),
        ("negnevitsky", {}, 3, ["net    = w1·x1 + w2·x2", "output = 1, because 0.3 ≥ 0.2"]),
        ("fausett", {}, 1, ["output = 0, because -0.2 ≤ 0 ≤ 0.2", "new w  = w + rate·target·x"]),
        ("li-hang", {}, 2, ["Right, so the weights stay as they are"]),
        ("or", {"batch": "true"}, 1, ["Δw0    = 0 + 1·(-1)·1 = -1"]),
    ],
)
def test_the_working_follows_the_conventions(name, settings, number, lines):
    assert set(lines) <= set(working(run_of(name, **settings), number))


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_working_fits_a_narrow_pane(language):
    for name, settings in (
        ("iris", {"scale": "standard"}),
        ("letters", {}),
        ("line-fit", {"batch": "true"}),
    ):
        run = run_of(name, **settings)
        own = Working(Formulas(run.problem, Words(language, True)), run.step(5), room=Room(46, 2))
        assert max(map(width_of, own.pattern() + own.calculation() + own.update(8))) <= 46


@pytest.mark.parametrize(
    ("bias", "equation"), [(1, "2·x1 - x2 + 3 = 0"), (-1, "2·x1 - x2 - 3 = 0")]
)
def test_the_lines_equation_has_the_sign_of_the_bias(bias, equation):
    problem = document("or", bias=bias).problem
    assert Formulas(problem, Words()).boundary(((3, 2, -1),)) == f"Line: {equation}"


def test_a_rounded_boundary_says_so_once():
    problem = run_of("adaline").problem
    said = Formulas(problem, Words()).boundary(((1 / 3, -2 / 3, 0.5),))
    assert said == "Line: -0.6667·x1 + 0.5·x2 + 0.3333 ≈ 0.5"
