"""Marks a table, in whichever reading of it fits best."""

from dataclasses import replace
from math import inf
from typing import Any

from perceptron_tui.course.epoch_marking import mark_epochs
from perceptron_tui.course.fitting import find_fit
from perceptron_tui.course.step_marking import mark_steps
from perceptron_tui.course.submission import Submission
from perceptron_tui.course.verdicts import Mark
from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.engine.problem import prepare
from perceptron_tui.engine.run import Run


def _one(run: Run, reading: Submission, progress: Progress, brief: bool = False) -> Mark:
    """With `brief`, it stops at the first slip and looks for no cause."""
    return (mark_epochs if reading.by_epoch else mark_steps)(run, reading, progress, brief)


def _reach(found: Mark) -> float:
    """The line of the first slip."""
    return found.slips[0].line if found.slips else inf


def _but_for_answers(run: Run, reading: Submission, progress: Progress) -> dict[str, Any] | None:
    """Many programs print an answer by one test, and decide whether to update by another."""
    rows = [
        (line, {c: text for c, text in cells.items() if c.kind not in ("output", "error")})
        for line, cells in reading.rows
    ]
    rest = replace(reading, rows=rows)
    if rest == reading or not (found := _one(run, rest, progress, True)).slips:
        return None
    return find_fit(run, rest, found, lambda own: _one(own, rest, progress, True))


def mark(run: Run, submission: Submission, progress: Progress = unwatched) -> Mark:
    marks = [(_one(run, own, progress), own) for own in (*submission.alternatives, submission)]
    # Rows that do not say that they are epochs are taken for them only if that gets further.
    steps = max((_reach(own) for own, _ in marks if not own.by_epoch), default=0)
    marks.sort(
        key=lambda m: (
            bool(m[0].slips) and m[0].by_epoch and _reach(m[0]) <= steps,
            len(m[0].slips),
            m[0].missing > 0,
        )
    )
    best, problem = marks[0][0], run.problem
    if best.status == "correct":
        best.fits = {}
    elif best.status == "unfinished" and "clean-run" in problem.learner.choices["stop"]:
        sooner = Run(prepare(replace(problem.scenario, stop="clean-run")))
        if problem.stop == "clean-epoch" and not _one(sooner, marks[0][1], progress).missing:
            best.fits = {"stop": "clean-run"}
    elif best.slips:
        for own, reading in marks:
            own.fits = find_fit(run, reading, own, lambda r: _one(r, reading, progress, True))  # noqa: B023 (used at once)
        fitting = (own for own, _ in marks if own.fits)
        best = min(fitting, key=lambda own: len(own.fits or ()), default=best)
        if not best.fits and len(best.slips) > 4:
            best.nearly = _but_for_answers(run, marks[0][1], progress)
    return best
