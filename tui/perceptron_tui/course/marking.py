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
from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.shape import Weights
from perceptron_tui.engine.step import Step
from perceptron_tui.text.working.columns import GROUP, KINDS, Column, columns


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


class _Student:
    """The run as the student has it, which after a slip is no longer the true one."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        endless = replace(
            problem.scenario,
            stop="limit", max_epochs=10**7, max_steps=None, tolerance=None, rate=0,
            order="cyclic" if problem.plan.restart else problem.scenario.order,
        )  # fmt: skip
        self._patterns = Run(prepare(endless))
        self._weights = problem.start
        self._stale: Weights | None = None
        self._pending: Weights | None = None
        self.number, self._epoch, self._place = 1, 1, 1

    def hand(self) -> Hand:
        step = self._patterns.step(self._place if self.problem.plan.restart else self.number)
        step = replace(step, number=self.number, epoch=self._epoch, before=self._weights)
        return Hand(self.problem, step, self._stale, self._pending)

    def took(self, step: Step) -> None:
        if step.after != step.before:
            self._stale = step.before
        ends = step.ends_epoch or (step.mistake and self.problem.plan.restart)
        self._weights, self._pending = step.after, None if ends else step.batch
        self.number, self._epoch = self.number + 1, self._epoch + ends
        self._place = 1 if ends else self._place + 1


def _is_row_of(step: Step, values: dict[Column, Value]) -> bool:
    """False if the row says that it is of a later step."""
    said = {c.kind: v for c, v in values.items() if GROUP[c.kind] == 0}
    if "step" in said:
        return said["step"] <= step.number
    return (
        len(said) < 2
        or (said["epoch"], said["pattern"]) == (step.epoch, step.pattern)
        or said["epoch"] < step.epoch
    )


def _with_written(step: Step, kind: str, written: dict[Column, Value]) -> Any:
    """One of the step's quantities, with the values that the student wrote in its place."""
    if kind in ("before", "after"):
        weights = [list(row) for row in getattr(step, kind)]
        for column, value in written.items():
            weights[column.neuron][column.index] = value
        return tuple(map(tuple, weights))
    values = list(getattr(step, "x" if kind == "input" else kind))
    for column, value in written.items():
        values[column.neuron if kind in ("net", "output") else column.index] = value
    return tuple(values)


def _check_row(
    hand: Hand, truth: Step | None, line: int, cells: dict[Column, str], values: dict[Column, Value]
) -> tuple[list[Slip], Step]:
    """The row's own slips, and the step that the student goes on from.

    `truth` is the run's own step, for as long as the student has made no slip.
    """
    problem, step = hand.problem, hand.work()
    slips: list[Slip] = []
    given: dict[str, Any] = {}
    for kind in KINDS:
        own = [column for column in cells if column.kind == kind and cells[column] not in DITTO]
        accepted = [step, truth] if truth and not slips else [step]
        wrong = [
            c
            for c in own
            if c not in values
            or not any(agrees(problem, c, values[c], c.value(s)) for s in accepted)
        ]
        if wrong:
            # Weights that went wrong together did so for one reason, so they are one slip.
            column = wrong[0]
            causes = (
                diagnose(hand, column, values[column], values)
                if column in values and not slips
                else []
            )
            slips.append(Slip(line, column, cells[column], accepted[-1], causes))
        # Exact work goes on from the exact value. Work in doubles goes on from the digits written.
        taken = own if problem.method.smooth else wrong
        written = {c: problem.number(values[c]) for c in taken if c in values}
        if written and kind == "after":
            step = replace(step, after=_with_written(step, kind, written))
        elif written and GROUP[kind] and kind != "delta":
            given["x" if kind == "input" else kind] = _with_written(step, kind, written)
            step = hand.work(**given)
    return slips, step


def _worked_rows(
    submission: Submission, order: list[Column]
) -> Iterator[tuple[int, dict[Column, str], dict[Column, Value]]]:
    for line, unordered in submission.rows:
        cells = {column: unordered[column] for column in order if column in unordered}
        values: dict[Column, Value] = {
            c: v for c, text in cells.items() if (v := cell_value(text)) is not None
        }
        if any(GROUP[c.kind] > 1 and text not in DITTO for c, text in cells.items()):
            yield line, cells, values


def _incomplete(step: Step, cells: dict[Column, str]) -> bool:
    """A weight that does not change may be left blank."""
    blank = [c for c, text in cells.items() if text in DITTO and GROUP[c.kind] > GROUP["before"]]
    return any(c.kind != "after" or c.value(step) != step.before[c.neuron][c.index] for c in blank)


def mark(run: Run, submission: Submission, progress: Progress = unwatched) -> Mark:
    """Under whichever reading of the headings leaves the fewest slips."""
    readings = filter(None, (submission.alternative, submission))
    return min((_mark(run, reading, progress) for reading in readings), key=lambda m: len(m.slips))


def _mark(run: Run, submission: Submission, progress: Progress) -> Mark:
    problem, ending = run.problem, run.finish(progress)
    present = submission.rows[0][1] if submission.rows else {}
    absent = [
        c.key for c in columns(problem) if GROUP[c.kind] > GROUP["before"] and c not in present
    ]
    result, student = Mark(ending.steps, submission.unread, absent), _Student(problem)
    gaps, only_updates = [], True
    for line, cells, values in _worked_rows(submission, columns(problem)):
        progress(result.rows / len(submission.rows))
        while (
            not _is_row_of((hand := student.hand()).step, values) and student.number < ending.steps
        ):
            gaps.append(student.number)
            student.took(step := hand.work())
            only_updates = only_updates and not step.updated
        truth = run.step(student.number) if student.number <= ending.steps else None
        slips, step = _check_row(hand, None if result.slips else truth, line, cells, values)
        if truth and _incomplete(step, cells):
            gaps.append(step.number)
            only_updates = False
        if truth and (result.slips or slips):
            slipped = {slip.column.kind for slip in slips}
            others = [(c, v) for c, v in values.items() if c.kind not in slipped]
            result.carried += sum(not agrees(problem, c, v, c.value(truth)) for c, v in others)
        result.slips += slips
        result.rows += 1
        only_updates = only_updates and step.updated
        student.took(step)

    # A table of the updates alone is complete. A sheet whose other rows were left blank is not.
    only_updates = only_updates and result.rows == len(submission.rows)
    if not (only_updates and run.updates_at(student.number - 1) == ending.updates):
        result.missing = (
            min([*gaps, student.number]) if gaps or student.number <= ending.steps else 0
        )
    return result
