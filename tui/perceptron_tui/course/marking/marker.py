"""Marks a table, in whichever reading of it fits best."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import inf

from perceptron_tui.course.marking.epoch_marking import mark_epochs
from perceptron_tui.course.marking.fitting import decimals_written, find_fit
from perceptron_tui.course.marking.grading import grade
from perceptron_tui.course.marking.misconceptions import NO_UPDATE, Misconception, misconceptions
from perceptron_tui.course.marking.step_marking import mark_steps
from perceptron_tui.course.marking.submission import Submission
from perceptron_tui.course.marking.verdicts import Mark
from perceptron_tui.engine.faults import Fault, Progress, unwatched
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.run import Run

_FEW_SLIPS = 4
"""With more, the table may come from a program that answers by another test than it learns by."""


def mark(run: Run, submission: Submission, progress: Progress = unwatched) -> Mark:
    try:
        best, reading = _best_reading(run, submission, progress)
    except OverflowError:
        raise Fault("table_overflows") from None

    def remark(held: Sequence[Misconception], most_slips: int) -> Mark:
        try:
            return mark_steps(run, reading, progress, most_slips, held)
        except (ArithmeticError, ValueError, Fault):  # Under a misconception, a rule may break.
            return best

    best.grade = grade(run.problem, best, _possible(run.problem, reading), remark)
    if best.slips and best.slips[0].place in best.grade.explained:
        # Of the causes that give the first slip, the whole table has chosen one.
        first = best.slips[0]
        held = [name for name in first.causes if name in best.grade.misconceptions]
        best.slips[0] = replace(first, causes=held or first.causes)
    elif len(best.slips) > _FEW_SLIPS and not (best.fits or best.grade.baseless):
        best.nearly = _but_for_answers(run, reading, progress)
    return best


def _possible(problem: Problem, reading: Submission) -> list[Misconception]:
    """The misconceptions to try. Of two that explain as much, the earlier is taken."""
    found = [other for other in misconceptions(problem) if other is not NO_UPDATE]
    if problem.learner.learns and not problem.stores:  # With no memories there is nothing to do.
        found.insert(0, NO_UPDATE)
    if places := decimals_written(problem, reading):
        found.append(Misconception("rounding", settings={"decimals": places}))
    if problem.exact and "arithmetic" in problem.learner.uses:
        found.append(Misconception("float", settings={"arithmetic": "float"}))
    return found


def _best_reading(run: Run, submission: Submission, progress: Progress) -> tuple[Mark, Submission]:
    readings = (*submission.alternatives, submission)
    marks = [(_marked(run, reading, progress), reading) for reading in readings]
    # Rows that do not say that they are epochs are taken for them only if that gets further.
    as_steps = max((_reach(found) for found, _ in marks if not found.by_epoch), default=0)

    def unlikeliness(pair: tuple[Mark, Submission]) -> tuple[bool, int, bool]:
        found = pair[0]
        no_further = bool(found.slips) and found.by_epoch and _reach(found) <= as_steps
        return no_further, len(found.slips), found.missing > 0

    marks.sort(key=unlikeliness)
    best, reading = marks[0]
    if best.status == "correct":
        best.fits = {}
    elif best.status == "unfinished":
        best.fits = _stops_sooner(run.problem, reading, progress)
    elif best.slips:
        for found, other in marks:
            found.fits = find_fit(run, other, found, partial(_to_first_slip, other, progress))
        if fitting := [pair for pair in marks if pair[0].fits]:
            return min(fitting, key=lambda pair: len(pair[0].fits or ()))
    return best, reading


def _marked(
    run: Run, reading: Submission, progress: Progress, most_slips: int | None = None
) -> Mark:
    if reading.by_epoch:
        return mark_epochs(run, reading, progress, most_slips)
    return mark_steps(run, reading, progress, most_slips)


def _to_first_slip(reading: Submission, progress: Progress, run: Run) -> Mark:
    return _marked(run, reading, progress, most_slips=1)


def _reach(found: Mark) -> float:
    """The line of the first slip."""
    return found.slips[0].line if found.slips else inf


def _stops_sooner(
    problem: Problem, reading: Submission, progress: Progress
) -> dict[str, object] | None:
    """The setting that makes an unfinished table complete: to stop after a clean run of steps."""
    if problem.stop != "clean-epoch" or "clean-run" not in problem.learner.choices["stop"]:
        return None
    sooner = Run(prepare(replace(problem.scenario, stop="clean-run")))
    return None if _marked(sooner, reading, progress).missing else {"stop": "clean-run"}


def _but_for_answers(run: Run, reading: Submission, progress: Progress) -> dict[str, object] | None:
    """Many programs print an answer by one test, and decide whether to update by another."""
    rows = [
        (line, {c: text for c, text in cells.items() if c.kind not in ("output", "error")})
        for line, cells in reading.rows
    ]
    rest = replace(reading, rows=rows)
    if rest == reading:
        return None
    found = _to_first_slip(rest, progress, run)
    if not found.slips:
        return None
    return find_fit(run, rest, found, partial(_to_first_slip, rest, progress))
