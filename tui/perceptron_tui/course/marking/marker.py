"""Marks a table: chooses how to read it, looks for settings that make it right, and grades it.

Headings can be meant in more than one way. Under `w0 w1 w2` alone, a row may be the weights before
a step, after a step, or after a whole epoch. Each of these is a *reading* of the table.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple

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


class _MarkedReading(NamedTuple):
    mark: Mark
    reading: Submission


def mark(run: Run, submission: Submission, progress: Progress = unwatched) -> Mark:
    try:
        readings = (*submission.alternatives, submission)
        marked = [_MarkedReading(_marked(run, one, progress), one) for one in readings]
        best, reading = _fitted(run, _likeliest_first(marked), progress)
    except OverflowError:
        raise Fault("table_overflows") from None

    def mark_again(held: Sequence[Misconception], most_slips: int) -> Mark:
        try:
            return mark_steps(run, reading, progress, most_slips, held)
        except (ArithmeticError, ValueError, Fault):  # Under a misconception, a rule may break.
            return best

    best.grade = grade(run.problem, best, _possible(run.problem, reading), mark_again)
    if best.slips and best.slips[0].place in best.grade.explained:
        _narrow_first_causes(best)
    elif _has_many_unexplained_slips(best):
        best.nearly = _fit_without_answers(run, reading, progress)
    return best


def _narrow_first_causes(found: Mark) -> None:
    """Of the causes that could give the first slip, keeps those that the whole table bears out."""
    first = found.slips[0]
    held = [name for name in first.causes if name in found.grade.misconceptions]
    found.slips[0] = replace(first, causes=held or first.causes)


def _has_many_unexplained_slips(found: Mark) -> bool:
    """No other settings account for them, and yet the table is more than guesswork."""
    return len(found.slips) > _FEW_SLIPS and not found.fits and not found.grade.baseless


def _possible(problem: Problem, reading: Submission) -> list[Misconception]:
    """The misconceptions to try. Of two that explain as much, the earlier is taken."""
    found = [other for other in misconceptions(problem) if other is not NO_UPDATE]
    if problem.rule.learns and not problem.stores:  # With no memories there is nothing to do.
        found.insert(0, NO_UPDATE)
    if places := decimals_written(problem, reading):
        found.append(Misconception("rounding", settings={"decimals": places}))
    if problem.exact and "arithmetic" in problem.rule.uses:
        found.append(Misconception("float", settings={"arithmetic": "float"}))
    return found


def _likeliest_first(marked: list[_MarkedReading]) -> list[_MarkedReading]:
    """The fewest slips come first; and of equals, a complete table before an unfinished one.

    But a table is not taken for epochs, with slips, unless it gets further that way. Say that as
    steps it has 5 slips from line 4 on, and as epochs 2 slips from line 3 on. It is read as steps.
    """
    furthest_as_steps = max(
        (_line_of_first_slip(found) for found, _ in marked if not found.by_epoch), default=0
    )

    def is_doubtful_as_epochs(found: Mark) -> bool:
        if not (found.by_epoch and found.slips):
            return False
        return _line_of_first_slip(found) <= furthest_as_steps

    def objections(one: _MarkedReading) -> tuple[bool, int, bool]:
        """The gravest first, since tuples are compared from the left."""
        return is_doubtful_as_epochs(one.mark), len(one.mark.slips), one.mark.missing > 0

    return sorted(marked, key=objections)


def _fitted(run: Run, ranked: list[_MarkedReading], progress: Progress) -> _MarkedReading:
    """The first reading, with its `Mark.fits` filled in.

    If it has slips, it gives way to whichever reading is right with the fewest settings changed.
    """
    likeliest = ranked[0]
    if likeliest.mark.status == "correct":
        likeliest.mark.fits = {}
    elif likeliest.mark.status == "unfinished":
        likeliest.mark.fits = _stops_sooner(run.problem, likeliest.reading, progress)
    elif likeliest.mark.slips:
        for found, reading in ranked:
            found.fits = find_fit(run, reading, found, partial(_to_first_slip, reading, progress))
        if fitting := [one for one in ranked if one.mark.fits]:
            return min(fitting, key=lambda one: len(one.mark.fits or ()))
    return likeliest


def _marked(
    run: Run, reading: Submission, progress: Progress, most_slips: int | None = None
) -> Mark:
    if reading.by_epoch:
        return mark_epochs(run, reading, progress, most_slips)
    return mark_steps(run, reading, progress, most_slips)


def _to_first_slip(reading: Submission, progress: Progress, run: Run) -> Mark:
    return _marked(run, reading, progress, most_slips=1)


def _line_of_first_slip(found: Mark) -> float:
    return found.slips[0].line if found.slips else inf


def _stops_sooner(
    problem: Problem, reading: Submission, progress: Progress
) -> dict[str, object] | None:
    """The setting that makes an unfinished table complete: to stop after a clean run of steps."""
    if problem.stop != "clean-epoch" or "clean-run" not in problem.rule.choices["stop"]:
        return None
    sooner = Run(prepare(replace(problem.scenario, stop="clean-run")))
    return None if _marked(sooner, reading, progress).missing else {"stop": "clean-run"}


def _fit_without_answers(
    run: Run, reading: Submission, progress: Progress
) -> dict[str, object] | None:
    """Settings under which all is right but the output and the error.

    Many programs print an answer by one test, and decide whether to update by another.
    """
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
