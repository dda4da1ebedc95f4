"""The marking scheme: the parts of a step, what each is worth, and which columns earn it."""

from collections.abc import Collection
from fractions import Fraction

from perceptron_tui.engine.declarations import ERROR, NET, OUTPUT, PATTERN, UPDATE
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.settings.forms import PARTS
from perceptron_tui.render.working.columns import AFTER, BEFORE, CHANGE, WORKED, Column, columns

_PART_OF_STAGE = {PATTERN: "net", NET: "net", OUTPUT: "output", ERROR: "error", UPDATE: "output"}
"""A quantity that is updated, as a Hopfield neuron's state is, takes the output's value."""


def part_of(column: Column) -> str:
    """What is only copied goes with the first part that needs it."""
    if column.kind == "mistakes":  # In a table of epochs, whose weights are all that earns.
        return "weights"
    if column.group == WORKED:
        return _PART_OF_STAGE[column.stage]
    return "weights" if column.group >= BEFORE or column.kind == "rate" else "net"


def is_told(problem: Problem, column: Column) -> bool:
    """Is it a quantity that the sheet gives: a draw, or whose turn it is to recall?"""
    rule = problem.rule
    if column.group != WORKED or column.kind not in rule.quantities:
        return False
    if not rule.quantities[column.kind].given:
        return False
    return not rule.draws or column.kind in problem.drawn_quantities


def asked(problem: Problem) -> list[Column]:
    """The columns that a student works out."""
    return [
        column
        for column in columns(problem)
        if column.group >= WORKED and not is_told(problem, column)
    ]


def worth(problem: Problem) -> dict[str, Fraction]:
    """The marks for each part that has any. Unless the scenario says otherwise, each has 1, and
    the new weights have as many as the rest together."""
    given = problem.scenario.marks
    present = {part_of(column) for column in asked(problem)}
    if problem.rule.learns:
        present.add("weights")
    marks = {part: Fraction(given.get(part, 1)) for part in PARTS if part in present}
    if "weights" in marks and "weights" not in given:
        the_rest = sum(marks.values()) - marks["weights"]
        marks["weights"] = the_rest or Fraction(1)
    if not any(marks.values()):
        raise Fault("no_marks", "marks", parts=list(marks))
    return {part: value for part, value in marks.items() if value}


def earning(problem: Problem, headed: Collection[Column]) -> list[Column]:
    """The columns that earn the marks, in a table that has those that are `headed`.

    Any of a part's quantities will do for it, such as the error or the delta. A weight counts in
    its new value, or else in its change, or else in its value at the start of the next row.
    """
    worked = [column for column in asked(problem) if column.group == WORKED]
    kinds = {column.kind for column in worked if column in headed}
    shown = {part_of(column) for column in worked if column in headed}
    found = [column for column in worked if column.kind in kinds or part_of(column) not in shown]
    weights = {
        (column.neuron, column.index): column for column in asked(problem) if column.group == AFTER
    }
    for group in (BEFORE, CHANGE, AFTER):  # A later group takes the place of an earlier one.
        for column in headed:
            if column.group == group and (column.neuron, column.index) in weights:
                weights[column.neuron, column.index] = column
    return [*found, *weights.values()]
