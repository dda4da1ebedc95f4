"""A row for each step: the trace."""

from collections.abc import Iterable, Iterator, Sequence

from perceptron_tui.engine.analysis.result import Result
from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.step import Step
from perceptron_tui.render.tables.listing import DELIMITERS, Field, Listing
from perceptron_tui.render.working.columns import Column, columns, in_course_order
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.render.working.typeset import typeset_headings

MOST_STEPS = 5000
"""In a table, unless more are asked for."""
MOST_CELLS = 500_000
"""Of weights in such a table."""
MOST_COLUMNS = 60
"""Of plain text, or in a notebook. A longer row would fill several lines of a terminal."""
WORKED_VALUES = 240
"""What a worked solution has room for in a few pages."""
WORKED_MOVES = 16
"""Of those that follow the stored patterns."""
MOST_WEIGHTS_WORKED = 5000
"""With more, even one step's working would fill a book."""


def longest_trace(problem: Problem) -> int:
    """Past this many steps, they are left out of a table unless they are asked for."""
    # A row is mostly weights: each is there before the update and after it.
    row = 2 * sum(problem.shape.widths)
    if problem.stores and row * len(problem.order) < 2 * MOST_CELLS:
        row = 3 * len(problem.start)  # But not in the moves that follow the patterns.
    return min(MOST_STEPS, MOST_CELLS // row)


def is_too_wide(problem: Problem) -> bool:
    return len(columns(problem)) > MOST_COLUMNS


def is_too_large(result: Result, format: str) -> bool:
    """Then the table of steps is left out of the results, unless it is asked for."""
    problem = result.problem
    if format in DELIMITERS:
        return False
    if format == "table" and is_too_wide(problem):
        return True
    return result.ending.steps > longest_trace(problem)


def first_steps(result: Result) -> int:
    """How many a worked solution gives: all of a short run, or enough to show the method."""
    problem = result.problem
    steps = result.ending.steps
    weights = problem.shape.count
    if weights > MOST_WEIGHTS_WORKED:
        return 0
    if problem.stores:
        return min(steps, problem.presentations + WORKED_MOVES)
    values = weights + len(result.run.step(1).values)
    # Exact sums are short, and a step that changes nothing takes one line.
    if steps * values <= WORKED_VALUES * (1 if problem.rule.smooth else 2):
        return steps
    # A third of the room shows the method: in whole epochs, if it holds more than one.
    shown = max(1, WORKED_VALUES // 3 // values)
    epoch = problem.epoch_length
    return shown - shown % epoch if shown > epoch else shown


def chosen_steps(
    result: Result, trace: str, progress: Progress = unwatched, working: bool = False
) -> Iterator[Step]:
    """`trace` is `all`, `updates`, `first` or `none`."""
    if trace != "none":
        last = first_steps(result) if trace == "first" else result.ending.steps
        for step in result.run.steps(last, updates_only=trace == "updates", working=working):
            progress(step.number / last)
            yield step


def steps_listing(
    result: Result, formulas: Formulas, steps: Iterable[Step], table: Sequence[Column] = ()
) -> Listing:
    """Of the usual columns, or those of `table`. People read them in their course's order."""
    table = table or columns(result.problem)

    def for_people(column: Column) -> Field:
        def shown(step: Step) -> str:
            return column.shown(step, formulas.digits)

        return Field("", column.heading(formulas), shown, group=column.group)

    def for_data(column: Column) -> Field:
        return Field(column.key, "", column.written if column.names else column.value)

    shown = in_course_order(table, formulas)
    fields = [*map(for_data, table), *map(for_people, shown)]
    widest = result.run.step(result.ending.steps)
    return Listing(fields, steps, widest=widest, typeset=typeset_headings(formulas, shown))
