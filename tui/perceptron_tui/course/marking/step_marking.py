"""Marks a table with a row for each step, cell by cell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from perceptron_tui.course.marking import scheme
from perceptron_tui.course.marking.causes import DIAGNOSED_ROWS, first_causes
from perceptron_tui.course.marking.following import Follower, Taken, in_working_order
from perceptron_tui.course.marking.hand import Hand, agrees
from perceptron_tui.course.marking.matrix_reading import Matrix, mirror
from perceptron_tui.course.marking.misconceptions import Misconception
from perceptron_tui.course.marking.submission import DITTO, Cells, Submission, cell_value
from perceptron_tui.course.marking.verdicts import Judged, Mark, Slip
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Progress
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Step
from perceptron_tui.language.digits import Digits
from perceptron_tui.render.working.columns import (
    AFTER,
    BEFORE,
    CHANGE,
    COUNTER,
    GIVEN,
    WORKED,
    Column,
    change_columns,
    columns,
    matrix_columns,
)


class _Row(NamedTuple):
    line: int
    texts: Cells
    values: dict[Column, Value]
    """Of the cells that hold a number."""


def mark_steps(
    run: Run,
    submission: Submission,
    progress: Progress,
    most_slips: int | None = None,
    misconceptions: Sequence[Misconception] = (),
) -> Mark:
    """With `most_slips` it is only a trial: it stops at that many, and looks for no cause.
    With `misconceptions`, a cell is right if it follows under them."""
    run.finish(progress)
    return _Marking(run, submission, misconceptions).mark(progress, most_slips)


class _Marking:
    def __init__(
        self, run: Run, submission: Submission, misconceptions: Sequence[Misconception]
    ) -> None:
        self._run = run
        self._problem = run.problem
        self._submission = submission
        self._ending = run.finish()
        self._rows = list(_worked_rows(run.problem, submission))
        hand = Hand(run.recorder, run.recorder.start)
        for misconception in misconceptions:
            hand = hand.believing(misconception)
        hand = replace(hand, state=hand.recorder.start)
        self._student = Follower(hand, [row.values for row in self._rows])
        self._is_trial = False
        headed = list(submission.rows[0][1]) if submission.rows else []
        self._earning = scheme.earning(run.problem, headed)
        absent = [column for column in self._earning if column not in headed]
        self._mark = Mark(self._ending.steps, submission.unread, absent, headed)
        self._mark.total_updates = self._ending.updates
        self._mark.stray_numbers = submission.stray_numbers
        self._first_slips: list[tuple[Slip, Taken]] = []
        """Of each of the first rows that have any."""
        self._gaps: list[int] = []
        """The steps that have no row, or a blank cell."""
        self._only_updates = len(self._rows) == len(submission.rows)
        """So far the table has a row for each update, and no others."""

    def mark(self, progress: Progress, most_slips: int | None) -> Mark:
        mark = self._mark
        self._is_trial = most_slips is not None
        if self._submission.matrix or (self._rows and _only_moves(self._run, self._rows[0])):
            self._store(self._submission.matrix)
        for row in self._rows:
            if most_slips and len(mark.slips) >= most_slips:
                break
            progress(mark.rows / len(self._rows))
            self._skip_to(row)
            self._mark_row(row)
        if self._first_slips and not most_slips:
            mark.slips[0] = replace(mark.slips[0], causes=first_causes(self._first_slips))
        self._count_what_is_left()
        return mark

    def _store(self, matrix: Matrix) -> None:
        """Takes the steps that store the patterns, for a table that has only those of recall.

        The weights may be written apart, as a `matrix`. It is symmetric, so one triangle will do.
        """
        presentations = self._problem.presentations
        _count_from(presentations, self._rows)
        for _ in range(presentations - 1):
            self._student.take({})
        # The matrix is marked as the new weights of the step that stores the last pattern.
        both_triangles = {mirror(column): cell for column, cell in matrix.items()} | matrix
        values = _numbers_in({column: text for column, (_, text) in both_triangles.items()})
        taken = self._student.take(values)
        illegible = [column for column in matrix if column not in values]
        wrong = [column for column in matrix if column in taken.wrong or column in illegible]

        mark = self._mark
        mark.illegible += [matrix[column] for column in illegible]
        self._judge_matrix(both_triangles, taken, wrong)
        self._note_matrix_slips(matrix, taken, wrong)
        if matrix:
            mark.absent = [column for column in mark.absent if column.group != AFTER]
            mark.has_matrix = True
            self._only_updates = False

    def _judge_matrix(self, written: Matrix, taken: Taken, wrong: list[Column]) -> None:
        """A weight and its mirror image count as one cell, which has marks unless it is 0."""
        last_stored = self._problem.presentations
        for column in matrix_columns(self._problem):
            if _is_below_diagonal(column):
                continue
            is_wrong = column in wrong or mirror(column) in wrong
            is_blank = column not in written
            due = column.value(taken.due) != 0
            on_diagonal = column == mirror(column)
            if is_wrong or due or not (is_blank or on_diagonal):
                verdict = _verdict(is_wrong, is_blank)
                self._mark.cells.append(Judged(last_stored, column, verdict, due))
            if written and due and is_blank:
                self._gaps.append(last_stored)

    def _note_matrix_slips(self, matrix: Matrix, taken: Taken, wrong: list[Column]) -> None:
        for column in wrong:
            repeats_its_mirror = _is_below_diagonal(column) and mirror(column) in wrong
            if not repeats_its_mirror:
                line, text = matrix[column]
                self._mark.slips.append(Slip(line, column, text, taken.due, []))
        if wrong:
            self._first_slips.append((self._mark.slips[0], taken))

    def _skip_to(self, row: _Row) -> None:
        """Takes the steps before it that the table has no row for."""
        while True:
            at = self._student.hand.state.at
            if at.step + 1 >= self._ending.steps or _is_row_of(self._student.hand, row):
                return
            step = self._student.take({}).step
            self._gaps.append(step.number)
            self._mark.steps_left += 1
            if step.after != step.before:
                self._mark.updates_left += 1
            self._only_updates = self._only_updates and not step.updated

    def _truth(self, number: int) -> Step | None:
        """The run's own step, if it has that many."""
        return self._run.step(number) if number <= self._ending.steps else None

    def _mark_row(self, row: _Row) -> None:
        mark = self._mark
        problem = self._problem
        number = self._student.hand.state.at.step + 1
        truth = None if self._is_trial else self._truth(number)
        taken = self._student.take(row.values, truth)
        step = taken.step
        illegible = [
            column
            for column, text in row.texts.items()
            if text not in DITTO and column not in row.values and column.group != COUNTER
        ]
        wrong = in_working_order([*taken.wrong, *illegible], step)
        blank = _left_blank(problem, step, row.texts)

        slips = _slips(row, taken, wrong)
        if slips and len(self._first_slips) < DIAGNOSED_ROWS:
            self._first_slips.append((slips[0], taken))
        if slips and not mark.slips and not self._student.hand.misconceptions:
            slips[0] = replace(slips[0], right=self._truth(number) or slips[0].right)
        if truth and (mark.slips or slips):
            mark.carried += _count_carried(problem, row, slips, truth)
        is_incomplete = bool(blank) and number <= self._ending.steps
        if is_incomplete:
            self._gaps.append(step.number)
        mark.slips += slips
        mark.illegible += [(row.line, row.texts[column]) for column in illegible]
        mark.cells += self._judged(row, taken, wrong, blank)
        if step.after != step.before:
            mark.changing.append(step.number)
        mark.nets |= {value for column, value in row.values.items() if column.kind == "net"}
        mark.rows += 1
        self._only_updates = self._only_updates and step.updated and not is_incomplete

    def _judged(
        self, row: _Row, taken: Taken, wrong: list[Column], blank: list[Column]
    ) -> Iterator[Judged]:
        number = taken.step.number
        earning = [column for column in self._earning if column.value(taken.due) is not None]
        if number == 1:  # The weights that it starts from are given.
            earning = [column for column in earning if column.group != BEFORE]
        for column in in_working_order(list({*wrong, *earning}), taken.step):
            given = self._given(column, taken.step) if column in wrong else None
            is_repeated = given in self._mark.miscopied
            if given:
                self._mark.miscopied[given] = column
            if column in earning:
                is_blank = column not in row.texts or column in blank
                verdict = _verdict(column in wrong, is_blank)
                yield Judged(number, column, verdict, _is_due(column, taken))
            elif given:
                if not is_repeated:  # It counts once, however often it is used.
                    yield Judged(number, column, "wrong")
            elif not self._is_miscount_again(column):
                yield Judged(number, column, "wrong")

    def _is_miscount_again(self, column: Column) -> bool:
        """A column that numbers its rows wrongly counts once."""
        return column.group == COUNTER and any(cell.column == column for cell in self._mark.cells)

    def _given(self, column: Column, step: Step) -> object:
        """Which of the sheet's givens a cell is a copy of, if any."""
        if column.kind in ("input", "target"):
            return step.pattern, column
        if column.group == BEFORE and (step.number == 1 or not self._problem.rule.learns):
            return column
        is_first_move = self._problem.stores and step.number == self._problem.presentations + 1
        if is_first_move and all(entry.cell != column.cell for entry in step.working):
            return column  # A cell of the probe.
        return (step.number, column) if scheme.is_told(self._problem, column) else None

    def _count_what_is_left(self) -> None:
        mark = self._mark
        run = self._run
        ending = self._ending
        done = min(self._student.hand.state.at.step, ending.steps)
        updates_left = ending.updates - run.updates_at(done)
        if self._problem.stores:
            updates_left = max(0, self._problem.presentations - done)
        # A table of the updates alone is complete. A sheet whose other rows were left blank is not.
        if self._only_updates and run.updates_at(done) == ending.updates:
            mark.steps_left = 0
            return
        if self._gaps or done < ending.steps:
            mark.missing = min([*self._gaps, done + 1])
        if not self._student.ended:
            mark.steps_left += ending.steps - done
            mark.updates_left += updates_left


def _is_below_diagonal(column: Column) -> bool:
    """Neurons count from 0 and their weights from 1, so the diagonal is at `neuron + 1`."""
    return column.index <= column.neuron


def _verdict(is_wrong: bool, is_blank: bool) -> Literal["right", "wrong", "blank"]:
    if is_wrong:
        return "wrong"
    return "blank" if is_blank else "right"


def _count_carried(problem: Problem, row: _Row, slips: list[Slip], truth: Step) -> int:
    """The cells that differ from the run's own step, though they are not slips themselves."""
    slipped = {slip.column.kind for slip in slips}
    count = 0
    for column, written in row.values.items():
        right = None if column.kind in slipped else column.value(truth)
        if right is not None and not agrees(problem, column, written, right):
            count += 1
    return count


def _numbers_in(texts: Cells) -> dict[Column, Value]:
    values = {column: cell_value(text) for column, text in texts.items()}
    return {column: value for column, value in values.items() if value is not None}


def _worked_rows(problem: Problem, submission: Submission) -> Iterator[_Row]:
    """The rows in which the student has written something."""
    order = [*columns(problem), *change_columns(problem)]
    # A blank sheet has its draws and its turns, but none of the patterns that are stored.
    printed = {
        column for column in order if scheme.is_told(problem, column) and column.kind != "sign"
    }
    worked = {column for column in order if column.group > GIVEN} - printed
    for line, cells in submission.rows:
        texts = {column: cells[column] for column in order if column in cells}
        if any(column in worked and text not in DITTO for column, text in texts.items()):
            yield _Row(line, texts, _numbers_in(texts))


def _only_moves(run: Run, first: _Row) -> bool:
    """Does a table leave out the patterns that are stored before the moves begin?"""
    if not (run.problem.stores and run.problem.rule.learns):
        return False
    return all(column.value(run.step(1)) is None for column in first.values if column.group > GIVEN)


def _count_from(skipped: int, rows: list[_Row]) -> None:
    """Such a table may well number its moves and its sweeps from 1."""
    first = rows[0].values if rows else {}
    for column in [c for c, value in first.items() if c.group == COUNTER and value == 1]:
        for row in rows:
            if column in row.values:
                row.values[column] += skipped if column.kind == "step" else 1


def _is_row_of(hand: Hand, row: _Row) -> bool:
    """False if the row says that it is of a later step than the next."""
    said = {column.kind: value for column, value in row.values.items() if column.group == COUNTER}
    if "step" in said:
        return said["step"] <= hand.state.at.step + 1
    if "epoch" not in said or "pattern" not in said:
        return True
    step = hand.step
    is_this = (said["epoch"], said["pattern"]) == (step.epoch, step.pattern)
    return is_this or said["epoch"] < step.epoch


def _left_blank(problem: Problem, step: Step, texts: Cells) -> list[Column]:
    """The cells that should not have been. A weight that does not change may be."""
    blank = []
    for column, text in texts.items():
        if text not in DITTO or column.group < WORKED or column.value(step) is None:
            continue
        j, i = column.neuron, column.index
        stays = column.group >= CHANGE and step.after[j][i] == step.before[j][i]
        if not (stays or scheme.is_told(problem, column)):
            blank.append(column)
    return blank


def _is_due(column: Column, taken: Taken) -> bool:
    """A weight earns marks only where it should change, by enough to be seen."""
    if column.group == WORKED:
        return True
    if column.group == BEFORE:  # It shows the change that the row above made.
        old = taken.previous
        new: Weights = taken.hand.state.memory["w"]
    else:
        old = taken.due.before
        new = taken.due.after
    change = new[column.neuron][column.index] - old[column.neuron][column.index]
    problem = taken.hand.problem
    if problem.rule.smooth:
        in_last_places = abs(float(change)) * 10.0 ** Digits(problem).places
        return in_last_places > 0.5
    return change != 0


def _slips(row: _Row, taken: Taken, wrong: list[Column]) -> list[Slip]:
    """The first of each kind: weights that went wrong together did so for one reason."""
    first: dict[str, Column] = {}
    for column in wrong:
        first.setdefault(column.kind, column)
    slips = []
    for column in first.values():
        # A neuron or a weight was read as its number, and is quoted by its name.
        names: dict[Value | None, str] = dict(enumerate(column.names, 1))
        written = names.get(row.values.get(column), row.texts[column])
        right = taken.hand.step if column.group <= BEFORE else taken.due
        slips.append(Slip(row.line, column, written, right, []))
    return slips
