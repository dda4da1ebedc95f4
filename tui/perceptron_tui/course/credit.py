"""Partial credit. A step has equal parts: each kind of quantity, and the new weights."""

from collections import Counter
from collections.abc import Container

from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.step import Step
from perceptron_tui.text.working.columns import AFTER, BEFORE, CHANGE, WORKED, Column, columns

SLIP = 0.1
"""The least that a slip costs. Were it one part of a long table, guesses would score well."""


def asked(problem: Problem) -> list[Column]:
    """The columns that a student works out."""
    known = problem.learner.quantities
    return [
        column
        for column in columns(problem)
        if column.group == AFTER or (column.group == WORKED and not known[column.kind].given)
    ]


def parts(problem: Problem) -> int:
    return len({column.kind for column in asked(problem)})


def share(problem: Problem, step: Step, headed: list[Column], blank: Container[Column]) -> float:
    """Of a step's work, in a row with these columns. Weights count in any of their forms."""
    weights = (BEFORE, CHANGE, AFTER)
    slots = {(c.neuron, c.index) for c in headed if c.group in weights and c not in blank}
    filled = {column for column in headed if column not in blank}
    due, done = Counter[str](), Counter[str]()
    for column in asked(problem):
        if column.value(step) is not None:
            due[column.kind] += 1
            slot = column.group == AFTER and (column.neuron, column.index) in slots
            done[column.kind] += slot or column in filled
    return sum(done[kind] / count for kind, count in due.items()) / len(due) if due else 1.0
