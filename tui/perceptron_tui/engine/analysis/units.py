"""A linear neuron's weights for the inputs as they were before scaling."""

from fractions import Fraction

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.exact_text import significant
from perceptron_tui.engine.data.samples import Recipe
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.problem import Problem

Equations = list[list[Fraction]]
FEWEST_DIGITS = 4
ALL_DIGITS = 17
"""So many significant digits tell any two doubles apart."""
ERROR_ALLOWANCE = 1.01
"""Rounding the weights may add 1% to the error."""


def original_weights(problem: Problem, weights: Weights) -> Equations:
    """(constant, w1, …) for each neuron. Empty unless it is linear in inputs that were scaled.

    They have as many digits as it takes to do as well on the user's own numbers as `weights` do.
    """
    if not problem.linear or not problem.recipe.scaling or problem.recipe.products:
        return []
    key = ("original", weights)
    if key not in problem.derived:
        problem.derived[key] = _shortest(problem, weights)
    known: Equations = problem.derived[key]
    return known


def _shortest(problem: Problem, weights: Weights) -> Equations:
    unscaled = problem.remade(Recipe(bias=1, products=(), scaling=()))

    def score(digits: int) -> Score:
        rows = _rounded(problem, weights, digits)
        return Score(problem, unscaled, tuple(tuple(map(problem.number, row)) for row in rows))

    full = score(ALL_DIGITS)
    for digits in range(FEWEST_DIGITS, ALL_DIGITS + 1):
        rounded = score(digits)
        if rounded.error <= ERROR_ALLOWANCE * full.error and rounded.wrong == full.wrong:
            break
    return _rounded(problem, weights, digits)


def _rounded(problem: Problem, weights: Weights, digits: int) -> Equations:
    """Undo the scaling: w·(x - centre)/spread is slope·x - slope·centre, if slope is w/spread."""
    centres = [centre for centre, _ in problem.recipe.scaling]
    spreads = [spread for _, spread in problem.recipe.scaling]
    equations = []
    for row in weights:
        w0, *rest = [Fraction(w) for w in row]
        slopes = [significant(w / spread, digits) for w, spread in zip(rest, spreads, strict=True)]
        shift = sum(slope * centre for slope, centre in zip(slopes, centres, strict=True))
        constant = w0 * problem.scenario.bias - shift
        # With an input far from 0, such as a year, the constant dwarfs how much the output
        # varies. Its leading digits only cancel that input, so it gets that many more.
        variation = sum(map(abs, rest)) or abs(constant) or 1
        extra_digits = len(str(int(abs(constant) / variation))) - 1
        equations.append([significant(constant, digits + extra_digits), *slopes])
    return equations
