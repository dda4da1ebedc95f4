"""The tables that a student fills in, with what is given already written in them."""

from dataclasses import replace

from perceptron_tui.course.marking import scheme
from perceptron_tui.course.marking.following import in_working_order
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Step
from perceptron_tui.render.blocks import Table
from perceptron_tui.render.tables.listing import group_starts
from perceptron_tui.render.working.columns import (
    BEFORE,
    GIVEN,
    WORKED,
    Column,
    change_columns,
    columns,
    in_course_order,
    recall_columns,
)
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.render.working.typeset import typeset, typeset_headings


def blank_table(formulas: Formulas) -> Table:
    """Rows for every epoch allowed, so that their number does not tell when the run ends."""
    problem = formulas.problem
    table = in_course_order(_columns(problem), formulas)
    whole = _run_that_never_learns(problem)
    if problem.rule.presenting and not problem.stores:
        worked = in_working_order(
            [column for column in table if column.group == WORKED], whole.step(1)
        )
        table = [worked.pop(0) if column.group == WORKED else column for column in table]
    chance = problem.new_learner()
    rows = []
    for step in whole.steps(whole.finish().steps, working=False):
        # Every row has its draws, since which steps need theirs is part of the answer.
        draws = problem.rule.next_draws(chance)
        values = dict(step.values)
        for column in table:
            if column.cell and column.kind in draws:
                values[column.cell] = draws[column.kind]
        if not (problem.stores and step.pattern):
            rows.append(_given_cells(formulas, table, replace(step, values=values)))
    headings = [column.heading(formulas) for column in table]
    groups = group_starts([_ruled_group(column) for column in table])
    return Table(headings, rows, groups=groups, typeset=typeset_headings(formulas, table))


def _run_that_never_learns(problem: Problem) -> Run:
    """It presents every pattern of every epoch that is allowed."""
    order = "cyclic" if problem.schedule.restart else problem.scenario.order
    scenario = replace(problem.scenario, stop="limit", rate=0, order=order, max_updates=None)
    return Run(prepare(scenario))


def _ruled_group(column: Column) -> tuple[int, int]:
    """A rule is drawn between groups of columns, and between each neuron's new weights."""
    return column.group, column.neuron if column.group > WORKED else 0


def _given_cells(formulas: Formulas, table: list[Column], step: Step) -> list[str]:
    return [
        column.shown(step, formulas.digits) if _is_given(formulas.problem, column) else ""
        for column in table
    ]


def _columns(problem: Problem) -> list[Column]:
    """A part that is worth nothing has none. A network's old weights would only be copied."""
    worth = scheme.worth(problem)

    def is_wanted(column: Column) -> bool:
        if column.group <= GIVEN or scheme.is_told(problem, column):
            return True
        if column.group == BEFORE:
            return problem.shape.single and "weights" in worth
        return scheme.part_of(column) in worth

    table = recall_columns(problem) if problem.stores else columns(problem)
    if problem.scenario.batch:
        table = [*table, *change_columns(problem)]
    return [column for column in table if is_wanted(column)]


def _is_given(problem: Problem, column: Column) -> bool:
    # When a mistake restarts the epoch, which pattern comes next is part of the answer.
    if problem.schedule.restart:
        return column.kind == "step"
    return (column.group <= GIVEN and column.kind != "rate") or scheme.is_told(problem, column)


def blank_matrix(formulas: Formulas) -> Table | None:
    """For weights that are stored once and for all. No neuron feeds itself."""
    problem = formulas.problem
    if not (problem.stores and "weights" in scheme.worth(problem)):
        return None
    numbers = [str(neuron + 1) for neuron in range(problem.shape.outputs)]
    rows = [[row, *("0" if column == row else "" for column in numbers)] for row in numbers]

    def header(formulas: Formulas) -> list[str]:
        return [formulas.words.term("w"), *numbers]

    return Table(header(formulas), rows, groups=[1], typeset=lambda: header(typeset(formulas)))
