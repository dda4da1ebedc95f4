import random
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import GATE, document, problem_of
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.analysis.separability import separability
from perceptron_tui.engine.analysis.theorem import convergence_bound
from perceptron_tui.engine.run import Run


@pytest.mark.parametrize(("inputs", "separable"), [(1, 4), (2, 14), (3, 104)])
def test_the_known_counts_of_threshold_functions(inputs, separable):
    corners = list(product((0, 1), repeat=inputs))
    tables = product((0, 1), repeat=len(corners))
    verdicts = [separability(problem_of(corners, targets)).separable for targets in tables]
    assert (verdicts.count(True), verdicts.count(None)) == (separable, 0)


def test_xor_conflicts_in_four_lines():
    assert separability(document("xor").problem).conflict == ((0, 1), (1, 1), (2, 1), (3, 1))


def test_with_no_bias_the_conventions_decide():
    def verdict(**conventions):
        return separability(problem_of(GATE, [0, 1, 1, 1], bias=0, **conventions)).separable

    assert (verdict(), verdict(tie="low"), verdict(threshold=1)) == (False, True, True)


@settings(max_examples=200)
@given(st.data())
def test_each_verdict_carries_its_proof(data):
    point = st.tuples(*[st.integers(-3, 3)] * data.draw(st.integers(1, 3)))
    inputs = data.draw(st.lists(point, min_size=1, max_size=8))
    targets = [data.draw(st.sampled_from([-1, 1])) for _ in inputs]
    problem = problem_of(
        inputs,
        targets,
        outputs="bipolar",
        bias=data.draw(st.sampled_from([1, -1, 0])),
        tie=data.draw(st.sampled_from(["high", "low", "undecided"])),
        threshold=data.draw(st.sampled_from([0, 2, -1])),
        band=data.draw(st.sampled_from([0, 1])),
    )
    verdict = separability(problem)
    assert verdict.separable is not None
    if verdict.separable:
        assert not Score(problem, problem.training, (verdict.weights,)).wrong
        return
    for column in range(len(inputs[0]) + 1):
        rows = problem.training.rows
        assert sum(times * targets[i] * rows[i][column] for i, times in verdict.conflict) == 0
    assert Run(problem).finish().outcome != "converged"


@pytest.mark.parametrize("digits", [3, 7, 12, 25])
def test_a_hair_of_margin_is_never_called_wrongly(digits):
    hair, half = Fraction(1, 10**digits), Fraction(1, 2)
    for sign, truth in ((1, True), (-1, False)):
        inputs = [(0, 0), (1, 1), (1, 0), (half, half + sign * hair)]
        verdict = separability(problem_of(inputs, [0, 0, 0, 1])).separable
        assert verdict is truth or (verdict is None and digits > 7)


def test_many_patterns_and_inputs():
    chance = random.Random(1)
    inputs = [[chance.randint(-999, 999) for _ in range(30)] for _ in range(3000)]
    targets = [int(sum(x[:20]) > 17) for x in inputs]
    assert separability(problem_of(inputs, targets)).separable is True
    noisy = [1 - t if n % 50 == 0 else t for n, t in enumerate(targets)]
    assert 2 <= len(separability(problem_of(inputs, noisy)).conflict) <= 32


def test_the_theorems_bound_holds():
    problem = document("or", weights="zeros").problem
    # R² = 3, and the widest line (-1, 2, 2) has margin 1/3.
    assert convergence_bound(problem, separability(problem).weights).from_zero == 27
    for name, seed in product(("and", "cloud", "majority", "li-hang", "hagan"), range(5)):
        problem = document(name, weights="random", seed=seed, rate="0.01").problem
        bound = convergence_bound(problem, separability(problem).weights)
        assert Run(problem).finish().updates <= bound.from_start


@pytest.mark.parametrize("extra", [{}, {"threshold": 3}, {"band": 2}])
def test_separating_weights_for_measured_data_are_of_a_readable_size(extra):
    rng = random.Random(1)
    rows = [[Fraction(rng.randrange(10**4), 10**4) for _ in range(12)] for _ in range(14)]
    problem = problem_of(rows, [int(row[0] > row[1]) for row in rows], **extra)
    weights = separability(problem).weights
    assert 0 < max(map(abs, weights)) < 1000
    for row in rows:
        net = weights[0] + sum(w * x for w, x in zip(weights[1:], row, strict=True))
        lead = (net - extra.get("threshold", 0)) * (1 if row[0] > row[1] else -1)
        assert lead > extra.get("band", 0)


def test_the_bound_counts_a_bipolar_error_as_two():
    # R² = 2 and the line (0, 1) has margin 1. Steps of 2·x from (0, -20) give
    # |(0, -10) - (0, 2)|²/2 = 72, where steps of x would give 242.
    problem = problem_of([(1,), (-1,)], [1, -1], (0, -20))
    assert convergence_bound(problem, (0, 1)).from_start == 72
    problem = problem_of([(1,), (-1,)], [1, -1], (0, -20), update="target")
    assert convergence_bound(problem, (0, 1)).from_start == 242
