"""Marks a table with a row for each epoch, as programs print: the weights, and perhaps mistakes.

Each epoch starts from the weights of the row above, so a slip that is carried forward counts once.
"""

from collections.abc import Container, Iterator
from dataclasses import replace

from perceptron_tui.course.marking import scheme
from perceptron_tui.course.marking.hand import agrees, with_weights
from perceptron_tui.course.marking.headings import MISTAKES
from perceptron_tui.course.marking.submission import (
    DITTO,
    SPARE_ROWS,
    Cells,
    Submission,
    cell_value,
)
from perceptron_tui.course.marking.verdicts import Judged, Mark, Slip
from perceptron_tui.engine import speed
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Progress
from perceptron_tui.engine.position import NEVER
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.training.loop import Pause
from perceptron_tui.engine.training.trainer import State
from perceptron_tui.render.working.columns import AFTER, COUNTER, Column


class _Epochs:
    """Trains an epoch at a time, from any weights, even past the end of the run."""

    def __init__(self, run: Run) -> None:
        self._trainer = speed.trainer(run.problem)
        self._recorder = run.recorder
        self.start = self._trainer.start

    def through(self, state: State) -> State:
        """To the end of the next epoch, or of the run."""
        state = State(replace(state.at, end=None), state.memory)
        epochs = state.at.epochs
        while state.at.epochs == epochs and not state.at.end:
            step = state.at.step
            state = self._trainer.advance(state, NEVER, Pause.AT_EPOCH)[0]
            if state.at.step == step:
                break
        return state

    def last_step(self, start: State, end: State) -> Step:
        state = State(replace(start.at, end=None), start.memory)
        while state.at.step < end.at.step - 1:
            state = self._trainer.advance(state, end.at.step - 1)[0]
        return self._recorder.take(state)[0]


def _number(cells: Cells) -> int | None:
    """The epoch that a row says that it is of."""
    values = (cell_value(text) for column, text in cells.items() if column.group == COUNTER)
    return next((value for value in values if isinstance(value, int)), None)


def _is_start(problem: Problem, cells: Cells) -> bool:
    """Does the row have the starting weights?"""
    for column, text in cells.items():
        if column.group != AFTER:
            continue
        value = cell_value(text)
        start = problem.start[column.neuron][column.index]
        if value is None or not agrees(problem, column, value, start):
            return False
    return True


def mark_epochs(
    run: Run, submission: Submission, progress: Progress, most_slips: int | None = None
) -> Mark:
    """The first row may be the starting weights, whatever its number. If it holds those, the table
    is marked both ways, and the better mark stands. Our epochs count from 1, so:

        rows numbered   the first row is      their epochs   offset
        1, 2, 3         an epoch              1, 2, 3         0
        0, 1, 2         an epoch              1, 2, 3         1
        0, 1, 2         the starting weights  -, 1, 2         0
        1, 2, 3         the starting weights  -, 1, 2        -1
    """
    rows = [
        (line, cells) for line, cells in submission.rows if not set(cells.values()) <= set(DITTO)
    ]
    first_cells = rows[0][1] if rows else {}
    first_number = _number(first_cells)
    offset = 1 if first_number == 0 else 0
    marks = [_mark(run, replace(submission, rows=rows), offset, progress, most_slips)]
    if len(rows) > 1 and _is_start(run.problem, first_cells):
        offset = -(first_number or 0)
        marks.append(_mark(run, replace(submission, rows=rows[1:]), offset, progress, most_slips))
    return min(marks, key=lambda mark: (len(mark.slips), mark.missing > 0))


def _mark(
    run: Run, submission: Submission, offset: int, progress: Progress, most_slips: int | None
) -> Mark:
    """`offset` is added to each row's number to give its epoch."""
    problem = run.problem
    ending = run.finish(progress)
    trainer = _Epochs(run)
    headed = list(submission.rows[0][1]) if submission.rows else []
    absent = [column for column in scheme.earning(problem, headed) if column not in headed]
    result = Mark(ending.epochs, submission.unread, absent, headed, by_epoch=True)
    result.total_updates = ending.updates
    state = trainer.start
    epoch = 0
    for line, cells in submission.rows:
        number = _number(cells)
        # Epochs may be left out: a table may have only every tenth, say.
        goal = max(epoch + 1, 0 if number is None else number + offset)
        has_enough_slips = most_slips and len(result.slips) >= most_slips
        if has_enough_slips or goal > 2 * ending.epochs + SPARE_ROWS:
            break
        above = state.memory["w"]
        while epoch < goal:
            progress(min(1, epoch / ending.epochs))
            start = state
            state = trainer.through(start)
            epoch += 1
        if state.at.step == start.at.step:  # The run has no more steps.
            break
        step = trainer.last_step(start, state)
        wrong = _wrong_cells(problem, step, cells)
        # Weights that went wrong together did so for one reason.
        for column in {column.kind: column for column in reversed(wrong)}.values():
            result.slips.append(Slip(line, column, cells[column], step, []))
        result.cells += _judged(problem, step, above, cells, wrong)
        result.illegible += [(line, cells[c]) for c, value in wrong.items() if value is None]
        written = {
            column: problem.number(value)
            for column, value in wrong.items()
            if column.group == AFTER and value is not None
        }
        state = State(state.at, {**state.memory, "w": with_weights(state.memory["w"], written)})
        if state.memory["w"] != above:
            result.changing.append(step.number)
        result.rows += 1
    if not _is_complete(run, epoch):
        result.missing = epoch + 1
        result.steps_left = result.updates_left = ending.epochs - epoch
    return result


def _wrong_cells(problem: Problem, step: Step, cells: Cells) -> dict[Column, Number | None]:
    """What is written in each, or `None` if it is no number."""
    wrong = {}
    for column, text in cells.items():
        if column.group == COUNTER or text in DITTO:
            continue
        value = cell_value(text)
        if value is None or not agrees(problem, column, value, column.value(step)):
            wrong[column] = value
    return wrong


def _is_complete(run: Run, epoch: int) -> bool:
    """A last epoch that changes nothing may be left out."""
    ending = run.finish()
    if epoch >= ending.epochs:
        return True
    if epoch == 0 or epoch < ending.epochs - 1:
        return False
    return run.weights_at(run.epoch_ends[epoch - 1]) == ending.weights


def _judged(
    problem: Problem, step: Step, above: Weights, cells: Cells, wrong: Container[Column]
) -> Iterator[Judged]:
    """A weight earns marks if it has changed since the row `above`."""
    for column in scheme.asked(problem):
        if column.group == AFTER:
            due = column.value(step) != above[column.neuron][column.index]
            if column in wrong:
                yield Judged(step.number, column, "wrong", due)
            elif column not in cells or (due and cells[column] in DITTO):
                yield Judged(step.number, column, "blank", due)
            else:
                yield Judged(step.number, column, "right", due)
    if MISTAKES in wrong:
        yield Judged(step.number, MISTAKES, "wrong")
