"""A linear neuron's weights for the inputs as they were before scaling."""

from fractions import Fraction

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.exact_text import significant
from perceptron_tui.engine.data.samples import Recipe
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.problem import Problem

Equations = list[list[Fraction]]
ALL_DIGITS = 17


def original_weights(problem: Problem, weights: Weights) -> Equations:
    """(constant, w1, …) for each neuron. Empty unless it is linear in inputs that were scaled.

    They have as many digits as it takes to do as well on the user's own numbers as `weights` do.
    """
    if not problem.linear or not problem.recipe.scaling or problem.recipe.products:
        return []
    if (key := ("original", weights)) not in problem.derived:
        problem.derived[key] = _shortest(problem, weights)
    known: Equations = problem.derived[key]
    return known


def _shortest(problem: Problem, weights: Weights) -> Equations:
    unscaled = problem.remade(Recipe(bias=1, products=(), scaling=()))

    def score(digits: int) -> Score:
        rows = _rounded(problem, weights, digits)
        return Score(problem, unscaled, tuple(tuple(map(problem.number, row)) for row in rows))

    full = score(ALL_DIGITS)
    for digits in range(4, ALL_DIGITS + 1):
        own = score(digits)
        if own.error <= 1.01 * full.error and own.wrong == full.wrong:
            break
    return _rounded(problem, weights, digits)


def _rounded(problem: Problem, weights: Weights, digits: int) -> Equations:
    """The constant keeps the digits that count when an input such as a year is far from 0."""
    scaling, found = problem.recipe.scaling, []
    for w0, *rest in ([Fraction(w) for w in row] for row in weights):
        exact = [w / spread for w, (_, spread) in zip(rest, scaling, strict=True)]
        slopes = [significant(w, digits) for w in exact]
        constant = w0 * problem.scenario.bias - sum(
            w * centre for w, (centre, _) in zip(slopes, scaling, strict=True)
        )
        swing = sum(map(abs, rest)) or abs(constant) or 1
        whole = len(str(int(abs(constant) / swing)))
        found.append([significant(constant, digits - 1 + whole), *slopes])
    return found
