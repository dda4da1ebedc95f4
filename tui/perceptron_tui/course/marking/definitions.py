"""Quantities that a rule carries on from the step before, and a student may work out afresh.

The two ways agree until there is a slip, and then either is honest.
"""

from typing import Any

from perceptron_tui.course.marking.hand import Hand
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.step import Step
from perceptron_tui.render.working.columns import Column


def by_definition(column: Column, step: Step, after: Hand) -> Value | None:
    """From the student's own weights and state, if the quantity is such a one."""
    problem = after.problem
    if column.kind == "wrong_before":
        return len(Score(problem, problem.training, step.before).wrong)
    if column.kind == "energy" and problem.stores:
        network: Any = problem.new_learner({**after.state.memory, "w": step.after})
        if problem.rule.learns:  # A student's weight on the diagonal adds nothing.
            network.w = network.w * network.links
        energy: Value = network.whole_energy()
        return energy
    return None
