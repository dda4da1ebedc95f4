"""Quantities that a rule carries on from the step before, and a student may work out afresh.

The two ways agree until there is a slip, and then either is honest.
"""

from fractions import Fraction

from perceptron_tui.course.marking.hand import Hand
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.step import Step
from perceptron_tui.render.working.columns import Column


def by_definition(column: Column, step: Step, after: Hand) -> Value | None:
    """From the student's own weights and state, if the quantity is such a one."""
    problem = after.problem
    if column.kind == "wrong_before":
        return len(Score(problem, problem.training, step.before).wrong)
    learner = problem.learner
    if column.kind == "energy" and hasattr(learner, "whole_energy"):
        learner = learner.copy()
        learner.recall({**after.state.memory, "w": _symmetric(step.after)})
        energy: Value = learner.whole_energy()
        return energy
    return None


def _symmetric(w: Weights) -> Weights:
    """It has the same energy, which the learner adds up from one triangle."""
    neurons = range(len(w))
    return tuple((0, *(Fraction(w[j][i + 1] + w[i][j + 1]) / 2 for i in neurons)) for j in neurons)
