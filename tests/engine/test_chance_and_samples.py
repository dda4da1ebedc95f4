from collections import Counter
from fractions import Fraction
from statistics import fmean, pstdev

import pytest

from helpers import document, exact, problem_of, run_of
from perceptron_tui.engine.data.shape import USUAL
from perceptron_tui.engine.rng import next_state, random_weights, shuffle, stream


def test_the_generator_is_park_and_millers():
    state = 1
    for _ in range(10_000):
        state = next_state(state)
    assert state == 399268537  # The C++ standard's check value for minstd_rand.


def test_a_seed_gives_the_same_run_in_every_release():
    run = run_of("iris", order="shuffle")
    assert run.problem.start == (exact("0.35 -0.45 -0.25 0.48 0.2"),)
    assert run.problem.control.numbers[:5] == [7, 18, 24, 25, 29]
    assert [step.pattern for step in run.steps(5)] == [78, 36, 79, 19, 60]


@pytest.mark.parametrize(("count", "unit"), [(3, 100), (100, 100), (101, 1000)])
def test_random_weights_follow_the_essay(count, unit):
    for seed in range(20):
        weights = random_weights(seed, count, *USUAL)
        assert len(set(weights)) == count
        assert all(0 < abs(w) <= Fraction(1, 2) and (w * unit).denominator == 1 for w in weights)


def test_shuffles_are_uniform():
    seen, order = Counter(), [0] * 4
    for epoch in range(24_000):
        shuffle(order, stream(1, "order"), epoch)
        seen[tuple(order)] += 1
    assert len(seen) == 24
    assert sum((n - 1000) ** 2 / 1000 for n in seen.values()) < 50  # χ², 23 degrees, p = 0.001


def test_the_split_is_within_each_class_and_independent_of_the_other_draws():
    problem = document("iris", positive="", negative="", control="20%").problem
    assert Counter(problem.control.classes) == {0: 10, 1: 10, 2: 10}
    assert sorted([*problem.training.numbers, *problem.control.numbers]) == list(range(1, 151))
    other = document("iris", positive="", negative="", weights="zeros", order="shuffle").problem
    assert other.control.numbers == problem.control.numbers
    assert (
        document("iris", seed=2).problem.control.numbers != document("iris").problem.control.numbers
    )
    assert document("or").problem.control is None


def test_scaling_is_fitted_on_the_training_sample_and_rounded():
    problem = document("iris", scale="standard").problem
    raw = problem.scenario.patterns
    column = [float(raw.inputs(n - 1)[2]) for n in problem.training.numbers]
    for i, number in enumerate(problem.control.numbers):
        expected = (float(raw.inputs(number - 1)[2]) - fmean(column)) / pstdev(column)
        assert problem.control.x(i)[3] == Fraction(f"{expected:.4f}")
    minmax = problem_of([(2, 5), (3, 5), (5, 5)], [0, 1, 1], scale="minmax").training
    assert [minmax.x(i)[1:] for i in range(3)] == [(0, 0), exact("0.3333 0"), (1, 0)]


def test_products_are_exact_and_let_the_perceptron_learn_xor():
    products = (("x1", "x2"), ("x1", "x1", "x2"))
    problem = problem_of([exact("1/3 0.5"), (1, 1)], [0, 1], products=products)
    assert problem.training.x(0) == exact("1 1/3 1/2 1/6 1/18")
    assert run_of("xor", products="[[x1, x2]]").finish().outcome == "converged"


def test_choosing_classes():
    two = document("iris", positive="Virginica", negative="versicolor", control="none").problem
    assert (two.coding.classes, len(two.training)) == (("versicolor", "virginica"), 100)
    rest = document("iris", negative="", control="none").problem
    assert Counter(rest.training.classes) == {0: 100, 1: 50}
