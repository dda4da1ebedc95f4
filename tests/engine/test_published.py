"""Numbers that courses and books print. Each bundled scenario's first line credits its source."""

from fractions import Fraction

import pytest

from helpers import GATE, LECTURE, exact, problem_of, run_of, write
from perceptron_tui.engine.run import Run


def test_the_lectures_table():
    run = run_of("or")
    assert run.finish().steps == 12
    for row, s in zip(LECTURE, run.steps(12), strict=True):
        cells = (s.number, s.epoch, *s.x[1:], *s.target, *s.before[0], *s.net, *s.output)
        assert (*cells, *s.of("error"), *s.after[0]) == exact(" ".join(row))


@pytest.mark.parametrize(
    ("name", "settings", "outcome", "steps", "weights"),
    [
        ("or", {"tie": "low"}, "converged", 16, "-0.5 1.5 1.5"),
        ("and", {"rate": "0.1"}, "converged", 24, "-0.3 0.2 0.1"),
        ("xor", {}, "cycle", 20, "0.5 -1.5 -0.5"),
        ("negnevitsky", {}, "converged", 20, "0 0.1 0.1"),
        ("fausett", {}, "converged", 40, "-4 2 3"),
        ("hagan", {}, "converged", 6, "0 3 0.2"),
        ("li-hang", {}, "converged", 18, "-3 1 1"),
        ("wikipedia-nand", {}, "converged", 34, "0.8 -0.2 -0.1"),
        ("hebb", {}, "limit", 4, "-2 2 2"),
    ],
)
def test_endings(name, settings, outcome, steps, weights):
    ending = run_of(name, **settings).finish()
    assert (ending.outcome, ending.steps, ending.weights) == (outcome, steps, (exact(weights),))


def test_floating_point_gives_what_a_numpy_program_prints():
    ending = run_of("and", rate="0.1", arithmetic="float").finish()
    assert (ending.epochs, ending.weights) == (4, ((-0.20000000000000004, 0.2, 0.1),))


def test_batch_update_from_notes_after_duda_and_hart():
    conventions = {"tie": "undecided", "update": "target", "batch": True, "max_epochs": 1}
    inputs = [(1, 5), (2, 5), (4, 1), (5, 1)]
    run = Run(problem_of(inputs, [1, 1, -1, -1], (-25, 6, 3), **conventions))
    assert [step.net[0] for step in run.steps(4)] == [-4, 2, 2, 8]
    assert run.finish().weights == ((-26, -2, 6),)


def test_a_lab_program_that_restarts_after_each_mistake():
    conventions = {"tie": "low", "bias": 0, "threshold": 1, "order": "restart"}
    problem = problem_of(GATE, [0, 1, 1, 1], exact("0 .6 .6"), rate=Fraction(1, 2), **conventions)
    assert [step.pattern for step in Run(problem).steps(99)] == [1, 2, 1, 2, 3, 1, 2, 3, 4]


def test_zuradas_unsupervised_hebb_and_sigmoid_delta_rule():
    start, once = exact("0 1 -1 0 .5"), {"bias": 0, "max_epochs": 1}
    inputs = [exact("1 -2 1.5 0"), exact("1 -.5 -2 -1.5"), exact("0 1 -1 1.5")]
    hebb = problem_of(inputs, [None] * 3, start, rule="hebb", update="output", **once)
    assert Run(hebb).finish().weights == (exact("0 1 -3.5 4.5 .5"),)

    inputs = [exact("1 -2 0 -1"), exact("0 1.5 -.5 -1"), exact("-1 1 .5 -1")]
    settings = {"rule": "delta", "activation": "sigmoid", "rate": Fraction(1, 10), **once}
    weights = Run(problem_of(inputs, [-1, -1, 1], start, **settings)).finish().weights[0]
    assert weights[1:] == pytest.approx((0.94737155, -0.92963027, 0.01608141, 0.50464886))


def test_han_and_kambers_backpropagation_step():
    path = write(
        "net.yaml",
        "rule: backprop\nrate: 0.9\npatterns: [{inputs: [1, 0, 1], target: 1}]\nweights:\n"
        "  h1: {w0: -0.4, w1: 0.2, w2: 0.4, w3: -0.5}\n"
        "  h2: {w0: 0.2, w1: -0.3, w2: 0.1, w3: 0.2}\n  y1: {w0: 0.1, w1: -0.3, w2: -0.2}\n",
    )
    step = run_of(path).step(1)
    assert step.output == pytest.approx((0.332, 0.525, 0.474), abs=1e-3)
    assert step.of("delta") == pytest.approx((-0.0087, -0.0065, 0.1311), abs=1e-4)
    assert step.after[2] == pytest.approx((0.218, -0.261, -0.138), abs=1e-3)
