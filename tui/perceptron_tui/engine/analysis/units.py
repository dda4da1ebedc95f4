"""A linear neuron's weights for the inputs as they were before scaling."""

from fractions import Fraction

from perceptron_tui.engine.data.exact_text import significant
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.problem import Problem


def original_weights(problem: Problem, weights: Weights) -> list[list[Fraction]]:
    """(constant, w1, …) for each neuron. Empty unless it is linear in inputs that were scaled.

    They are rounded, but keep the digits that count when an input such as a year is far from 0.
    """
    scaling = problem.recipe.scaling
    if problem.activation != "linear" or not scaling or problem.recipe.products:
        return []
    found = []
    for w0, *rest in ([Fraction(w) for w in row] for row in weights):
        exact = [w / spread for w, (_, spread) in zip(rest, scaling, strict=True)]
        slopes = [significant(w, 4) for w in exact]
        constant = w0 * problem.scenario.bias - sum(
            w * centre for w, (centre, _) in zip(slopes, scaling, strict=True)
        )
        swing = sum(map(abs, rest)) or abs(constant) or 1
        whole = len(str(int(abs(constant) / swing)))
        found.append([significant(constant, 3 + whole), *slopes])
    return found
