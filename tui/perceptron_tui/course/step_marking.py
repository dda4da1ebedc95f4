"""Marks a table with a row for each step.

Each cell is checked against the student's own earlier cells. So a slip that is carried forward
correctly counts once, and the first cell that fails is the first that differs from the run.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, takewhile

from perceptron_tui.course import credit
from perceptron_tui.course.diagnosis import SLIPS, diagnose
from perceptron_tui.course.habits import Followed, Row, follow, habits, standing_still
from perceptron_tui.course.hand import Hand, agrees
from perceptron_tui.course.submission import DITTO, Submission, cell_value
from perceptron_tui.course.verdicts import Mark, Slip
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Progress
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.working.terms import Cell
from perceptron_tui.text.digits import Digits
from perceptron_tui.text.working.columns import (
    AFTER,
    BEFORE,
    CHANGE,
    COUNTER,
    GIVEN,
    WORKED,
    Column,
    change_columns,
    columns,
)

DIAGNOSED_ROWS = 12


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


class _Student:
    """Where the table has got to, under each habit of rounding."""

    def __init__(self, run: Run, rows: list[Row]) -> None:
        self._habits = habits(run.problem, rows)
        self._hands = [Hand(run.recorder, run.recorder.start)] * len(self._habits)
        self._last: Weights = run.problem.start
        """The weights from which the latest row's step started."""

    @property
    def hand(self) -> Hand:
        return self._hands[0]

    def take(self, row: Row) -> tuple[Followed, set[Column]]:
        """The next step, and which of its cells are right."""
        new = any(column.group == AFTER for column in row)
        still = standing_still(row, self.hand.state.memory["w"] if new else self._last)
        right = {c for c in row if c.group == COUNTER and row[c] == c.value(self.hand.step)}
        pairs = zip(self._hands, self._habits, strict=True)
        ways = [follow(hand, habit, row, right, still) for hand, habit in pairs]
        step = ways[0].step
        written = {entry.cell for entry in step.working}
        for column in (c for c in row if c.kind == "rate" or not step.pattern):
            # A move does not work out all that its row holds.
            due = column.value(step)
            told = column.group == GIVEN or (column.group == WORKED and column.cell not in written)
            if due is None or (told and agrees(self.hand.problem, column, row[column], due)):
                right.add(column)
        self._hands, self._last = [way.hand for way in ways], ways[0].step.before
        return ways[0], right


def _as_named(column: Column, text: str) -> str:
    return dict(enumerate(column.names, 1)).get(cell_value(text), text)  # type: ignore[arg-type]


def _row_slips(
    hand: Hand, way: Followed, line: int, cells: dict[Column, str], right: set[Column]
) -> list[Slip]:
    """Weights that went wrong together did so for one reason, so they are one slip."""
    order = {entry.cell: n for n, entry in enumerate(way.step.working)}
    wrong = [c for c, text in cells.items() if text not in DITTO and c not in right]
    first: dict[str, Column] = {}
    for column in sorted(wrong, key=lambda c: (c.group, order.get(c.cell or Cell(""), 0))):
        first.setdefault(column.kind, column)
    return [
        Slip(line, c, _as_named(c, cells[c]), hand.step if c.group <= BEFORE else way.due, [])
        for c in first.values()
    ]


def _diagnosed(
    hand: Hand, way: Followed, slip: Slip, row: Row, right: set[Column], first: Slip | None
) -> Slip:
    """A later slip only serves to choose among the `first` one's causes, so it tries those."""
    if slip.column not in row or (
        first and not (first.causes and first.column.kind == slip.column.kind)
    ):
        return slip
    hands = [hand]
    if hand.problem.learner.smooth:
        cells = takewhile(lambda cell: cell != slip.column.cell, way.step.values)
        known = {column.cell for column in right}
        written = {cell: way.step.values[cell] for cell in cells if cell in known}
        hands.append(replace(hand.holding(w=way.step.before), written=written))
        hands.append(replace(hands[-1], places=Digits(hand.problem).places))
    for among in (first.causes, SLIPS) if first else (SLIPS,):
        found = (diagnose(own, slip.column, row[slip.column], row, among) for own in hands)
        if causes := list(dict.fromkeys(chain(*found))):
            break
    return replace(slip, causes=causes)


def _fitting(first: Slip, later: list[Slip]) -> list[str]:
    """Of the first slip's causes, those that best fit the later slips of its kind."""
    alike = [slip.causes for slip in later if slip.column.kind == first.column.kind]
    fits = {cause: sum(cause in own for own in alike) for cause in first.causes}
    best = max(fits.values(), default=0)
    coincidence = alike.count([]) > max(1, best)
    return [] if coincidence else [cause for cause in fits if fits[cause] == best]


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


def _left_blank(step: Step, cells: dict[Column, str]) -> list[Column]:
    """A weight that does not change may be."""
    blank = [c for c, text in cells.items() if text in DITTO and c.group > BEFORE]
    return [
        c
        for c in blank
        if c.value(step) is not None
        and (c.group < CHANGE or step.after[c.neuron][c.index] != step.before[c.neuron][c.index])
    ]


def _only_moves(run: Run, first: Row) -> bool:
    """Does a table leave out the patterns that are stored before the moves begin?"""
    if not (run.problem.learner.moves and run.problem.presentations):
        return False
    return all(column.value(run.step(1)) is None for column in first if column.group > GIVEN)


def _count_from(skipped: int, rows: list[dict[Column, Value]]) -> None:
    """Such a table may well number its moves and its sweeps from 1."""
    for column in [c for c, value in rows[0].items() if c.group == COUNTER and value == 1]:
        for row in (own for own in rows if column in own):
            row[column] += skipped if column.kind == "step" else 1


def mark_steps(run: Run, submission: Submission, progress: Progress, brief: bool) -> Mark:
    problem, ending = run.problem, run.finish(progress)
    present = submission.rows[0][1] if submission.rows else {}
    absent = [c.key for c in columns(problem) if c.group > BEFORE and c not in present]
    worked = list(_worked_rows(submission, [*columns(problem), *change_columns(problem)]))
    student = _Student(run, [values for _, _, values in worked])
    skipped = problem.presentations if worked and _only_moves(run, worked[0][2]) else 0
    if skipped:
        _count_from(problem.presentations, [values for _, _, values in worked])
        for _ in range(problem.presentations):
            student.take({})
    result = Mark(ending.steps, submission.unread, absent, list(present))
    shares: list[tuple[float, bool]] = []
    gaps, only_updates, diagnosed = [], True, list[Slip]()
    for line, cells, values in worked:
        progress(result.rows / len(submission.rows))
        while not _is_row_of(step := student.hand.step, values) and step.number < ending.steps:
            gaps.append(step.number)
            only_updates = only_updates and not step.updated
            student.take({})
        hand, (way, right) = student.hand, student.take(values)
        truth = run.step(step.number) if step.number <= ending.steps else None
        slips = _row_slips(hand, way, line, cells, right)
        if slips and brief:
            return replace(result, slips=slips)
        if slips and len(diagnosed) < DIAGNOSED_ROWS:
            first = diagnosed[0] if diagnosed else None
            diagnosed.append(_diagnosed(hand, way, slips[0], values, right, first))
        if slips and truth and not result.slips:
            slips[0] = replace(slips[0], right=truth)
        blank = _left_blank(way.step, cells)
        if truth:
            miscopied = any(slip.column.group == GIVEN for slip in slips)
            shares.append((credit.share(problem, way.step, list(cells), blank), miscopied))
        if truth and blank:
            gaps.append(step.number)
            only_updates = False
        if truth and (result.slips or slips):
            slipped = {slip.column.kind for slip in slips}
            others = [(c, v) for c, v in values.items() if c.kind not in slipped]
            result.carried += sum(not agrees(problem, c, v, c.value(truth)) for c, v in others)
        result.slips += slips
        result.rows += 1
        only_updates = only_updates and way.step.updated
    if diagnosed:
        result.slips[0] = replace(result.slips[0], causes=_fitting(diagnosed[0], diagnosed[1:]))

    # A table of the updates alone is complete. A sheet whose other rows were left blank is not.
    done = student.hand.state.at.step
    only_updates = only_updates and result.rows == len(submission.rows)
    if not (only_updates and run.updates_at(done) == ending.updates):
        result.missing = min([*gaps, done + 1]) if gaps or done < ending.steps else 0
    _credit(result, run, student.hand, shares, skipped)
    return result


def _credit(
    result: Mark, run: Run, hand: Hand, shares: list[tuple[float, bool]], skipped: int
) -> None:
    """`shares` has each row's, and whether its pattern was copied wrongly."""
    at, steps = hand.state.at, result.total_steps - skipped
    # After a slip, the student's own run may well end sooner.
    ended = (
        bool(result.slips) and run.problem.goal == "clean-epoch" and not (at.place or at.changes)
    )
    if not result.missing or (ended and result.missing > at.step and 2 * at.step >= steps):
        steps = len(shares)
    # A table that is mostly of other patterns is of another exercise.
    other = 3 * sum(miscopied for _, miscopied in shares) > len(shares) > 2
    if shares:
        result.done = sum(share for share, wrong in shares if not (other and wrong)) / steps
        filled = sum(share for share, _ in shares) / len(shares)
        result.slip_cost = max(filled * credit.SLIP, 1 / credit.parts(run.problem) / steps)
