"""A row for each step: the trace."""

from collections.abc import Iterable, Iterator

from perceptron_tui.engine.analysis.result import Result
from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.step import Step
from perceptron_tui.text.tables.listing import Field, Listing
from perceptron_tui.text.working.columns import Column, change_columns, columns, in_course_order
from perceptron_tui.text.working.formulas import Formulas
from perceptron_tui.text.working.typeset import typeset_headings


def longest_trace(problem: Problem, worked: bool) -> int:
    """Past this many steps, they are left out unless they are asked for."""
    steps, cells = (500, 50_000) if worked else (5000, 500_000)
    # A row is mostly weights: each is there before the update and after it.
    row, learner = 2 * sum(problem.shape.widths), problem.learner
    if learner.presenting and learner.moves and row * len(problem.order) < 2 * cells:
        row = 3 * len(problem.start)  # But not in the moves that follow the patterns.
    return min(steps, cells // row)


def chosen_steps(result: Result, trace: str, progress: Progress = unwatched) -> Iterator[Step]:
    if trace != "none":
        for step in result.run.steps(result.ending.steps, updates_only=trace == "updates"):
            progress(step.number / result.ending.steps)
            yield step


def steps_listing(
    result: Result, formulas: Formulas, steps: Iterable[Step], changes: bool = False
) -> Listing:
    """People read each change before the weight that it leads to. As data, the changes go last."""
    table = [*columns(result.problem), *(change_columns(result.problem) if changes else ())]

    def for_people(column: Column) -> Field:
        def shown(step: Step) -> str:
            return column.shown(step, formulas.digits)

        return Field("", column.heading(formulas), shown, group=column.group)

    fields = [Field(c.key, "", c.written if c.names else c.value) for c in table]
    fields += map(for_people, shown := in_course_order(table, formulas))
    widest = result.run.step(result.ending.steps)
    return Listing(fields, steps, widest=widest, typeset=typeset_headings(formulas, shown))
