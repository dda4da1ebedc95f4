"""Marks a table worked by hand.

Each cell is checked against the student's own earlier cells. So a slip that is carried forward
correctly counts once, and the first cell that fails is the first that differs from the run.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from perceptron_tui.course.diagnosis import diagnose
from perceptron_tui.course.hand import Hand, agrees
from perceptron_tui.course.submission import DITTO, Submission, cell_value
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.trainer import State
from perceptron_tui.engine.working.terms import Cell, Term
from perceptron_tui.text.working.columns import AFTER, BEFORE, COUNTER, GIVEN, Column, columns


@dataclass(frozen=True)
class Slip:
    line: int
    column: Column
    written: str
    right: Step
    """The step as it follows from the cells before this one."""
    causes: list[str]


@dataclass
class Mark:
    total_steps: int
    unread: list[str]
    absent: list[str]
    """Columns of the working that the table does not have."""
    slips: list[Slip] = field(default_factory=list)
    rows: int = 0
    carried: int = 0
    """Cells that are wrong only because of an earlier slip."""
    missing: int = 0
    """The first step that is absent or has a blank cell."""

    @property
    def status(self) -> str:
        if self.slips:
            return "wrong"
        return "empty" if not self.rows else "unfinished" if self.missing else "correct"


def _is_row_of(step: Step, values: dict[Column, Value]) -> bool:
    """False if the row says that it is of a later step."""
    said = {c.kind: v for c, v in values.items() if c.group == COUNTER}
    if "step" in said:
        return said["step"] <= step.number
    return (
        len(said) < 2
        or (said["epoch"], said["pattern"]) == (step.epoch, step.pattern)
        or said["epoch"] < step.epoch
    )


def _with_written(weights: Weights, written: dict[Column, Value]) -> Weights:
    rows = [list(row) for row in weights]
    for column, value in written.items():
        rows[column.neuron][column.index] = value
    return tuple(map(tuple, rows))


def _check_row(
    hand: Hand, truth: Step | None, line: int, cells: dict[Column, str], values: dict[Column, Value]
) -> tuple[list[Slip], Step, State]:
    """The row's own slips, and the step and the state that the student goes on from.

    `truth` is the run's own step, for as long as the student has made no slip.
    """
    problem, filled = hand.problem, [column for column in cells if cells[column] not in DITTO]
    wrong: dict[str, Column] = {}
    """Weights that went wrong together did so for one reason, so they are one slip."""

    def taken(column: Column, due: Any) -> Any:
        """A step neuron's work goes on from the true value, and a smooth one's from the digits."""
        accepted = [due, column.value(truth)] if truth and not wrong else [due]
        given = values.get(column)
        right = given is not None and any(agrees(problem, column, given, v) for v in accepted)
        if not right:
            wrong.setdefault(column.kind, column)
        return (
            due
            if given is None or (right and not problem.learner.smooth)
            else problem.number(given)
        )

    given = {c: taken(c, c.value(hand.step)) for c in filled if c.group <= BEFORE}
    before = _with_written(hand.step.before, {c: v for c, v in given.items() if c.group == BEFORE})
    by_cell, due = {column.cell: column for column in filled}, {}

    def adopt(cell: Cell, term: Term) -> Any:
        due[cell], column = term.value, by_cell.get(cell)
        if column is None:
            return term.value
        return given[column] if column in given else taken(column, term.value)

    step, state = hand.recorder.take(hand.holding(w=before).state, adopt)
    after = {c: taken(c, c.value(step)) for c in filled if c.group == AFTER}
    follows, slips = replace(step, values={**step.values, **due}), list[Slip]()
    for column in wrong.values():
        causes = (
            diagnose(hand, column, values[column], values) if column in values and not slips else []
        )
        own = hand.step if column.group <= BEFORE else follows
        slips.append(
            Slip(line, column, cells[column], truth if truth and not slips else own, causes)
        )
    step = replace(step, after=_with_written(step.after, after))
    return slips, step, State(state.at, {**state.memory, "w": step.after})


def _next(hand: Hand, step: Step, state: State) -> Hand:
    return Hand(hand.recorder, state, step.before if step.after != step.before else hand.stale)


def _worked_rows(
    submission: Submission, order: list[Column]
) -> Iterator[tuple[int, dict[Column, str], dict[Column, Value]]]:
    for line, unordered in submission.rows:
        cells = {column: unordered[column] for column in order if column in unordered}
        values: dict[Column, Value] = {
            c: v for c, text in cells.items() if (v := cell_value(text)) is not None
        }
        if any(c.group > GIVEN and text not in DITTO for c, text in cells.items()):
            yield line, cells, values


def _incomplete(step: Step, cells: dict[Column, str]) -> bool:
    """A weight that does not change may be left blank."""
    blank = [c for c, text in cells.items() if text in DITTO and c.group > BEFORE]
    blank = [column for column in blank if column.value(step) is not None]
    return any(c.kind != "after" or c.value(step) != step.before[c.neuron][c.index] for c in blank)


def mark(run: Run, submission: Submission, progress: Progress = unwatched) -> Mark:
    """Under whichever reading of the headings leaves the fewest slips."""
    readings = filter(None, (submission.alternative, submission))
    return min((_mark(run, reading, progress) for reading in readings), key=lambda m: len(m.slips))


def _mark(run: Run, submission: Submission, progress: Progress) -> Mark:
    problem, ending = run.problem, run.finish(progress)
    present = submission.rows[0][1] if submission.rows else {}
    absent = [c.key for c in columns(problem) if c.group > BEFORE and c not in present]
    result, hand = (
        Mark(ending.steps, submission.unread, absent),
        Hand(run.recorder, run.recorder.start),
    )
    gaps, only_updates = [], True
    for line, cells, values in _worked_rows(submission, columns(problem)):
        progress(result.rows / len(submission.rows))
        while not _is_row_of(hand.step, values) and hand.step.number < ending.steps:
            gaps.append(hand.step.number)
            only_updates = only_updates and not hand.step.updated
            hand = _next(hand, *hand.right)
        number = hand.step.number
        truth = run.step(number) if number <= ending.steps else None
        slips, step, state = _check_row(hand, None if result.slips else truth, line, cells, values)
        if truth and _incomplete(step, cells):
            gaps.append(number)
            only_updates = False
        if truth and (result.slips or slips):
            slipped = {slip.column.kind for slip in slips}
            others = [(c, v) for c, v in values.items() if c.kind not in slipped]
            result.carried += sum(not agrees(problem, c, v, c.value(truth)) for c, v in others)
        result.slips += slips
        result.rows += 1
        only_updates = only_updates and step.updated
        hand = _next(hand, step, state)

    # A table of the updates alone is complete. A sheet whose other rows were left blank is not.
    done, only_updates = hand.state.at.step, only_updates and result.rows == len(submission.rows)
    if not (only_updates and run.updates_at(done) == ending.updates):
        result.missing = min([*gaps, done + 1]) if gaps or done < ending.steps else 0
    return result
