"""A marked table's verdict, in words and as JSON."""

import shlex
from collections.abc import Iterator, Mapping
from itertools import chain

from perceptron_tui.course.diagnosis import cause_text
from perceptron_tui.course.verdicts import Mark
from perceptron_tui.engine.problem import Problem
from perceptron_tui.files.scenario.yaml_writer import flow
from perceptron_tui.text.blocks import Block, Paragraph, Table, Verbatim
from perceptron_tui.text.formula_blocks import working
from perceptron_tui.text.lines import shorten
from perceptron_tui.text.words import Words
from perceptron_tui.text.working.calculation import Working
from perceptron_tui.text.working.columns import CHANGE, COUNTER, Column, in_course_order
from perceptron_tui.text.working.formulas import Formulas

_FLAGS = ("tie", "rate", "order", "weights")
"""The settings that have an option of their own."""


def _options(settings: Mapping[str, object]) -> str:
    texts = ((key, flow(value)) for key, value in settings.items())
    pairs = ([f"--{k}", text] if k in _FLAGS else ["--set", f"{k}={text}"] for k, text in texts)
    return shlex.join(chain(*pairs))


def _command(settings: Mapping[str, object]) -> Verbatim:
    """On a line of its own, never wrapped, so that it can be pasted."""
    return Verbatim([[(f"  {_options(settings)}", "bold")]])


def _fitting(mark: Mark, words: Words) -> str:
    return words("mark.fits_read" if mark.unread else "mark.fits")


def cause(mark: Mark, words: Words) -> str:
    """Why the table is not correct. Empty if it is."""
    if not mark.fits:
        return _under_own_settings(mark, words)
    said = f"{_fitting(mark, words)} {_options(mark.fits)}"
    named = mark.slips and mark.slips[0].causes
    return f"{said} ({_under_own_settings(mark, words)})" if named else said


def _under_own_settings(mark: Mark, words: Words) -> str:
    if mark.slips and mark.by_epoch:
        return words("mark.epoch_slip", epoch=mark.slips[0].right.epoch)
    if mark.slips:
        return cause_text(mark.slips[0].causes, mark.slips[0].written, words)
    if mark.status == "correct":
        return ""
    key = "unfinished_epoch" if mark.by_epoch and mark.rows else mark.status
    return words(f"mark.{key}", step=mark.missing, total=mark.total_steps)


def _heading(column: Column, mark: Mark, formulas: Formulas) -> str:
    heading = column.heading(formulas)
    return heading.removesuffix("'") if mark.by_epoch else heading


def mark_blocks(mark: Mark, problem: Problem, words: Words) -> Iterator[Block]:
    formulas = Formulas(problem, words)
    if mark.fits:
        yield Paragraph(_fitting(mark, words), "bold")
        yield _command(mark.fits)
        meanings = (f"choice.{key}.{flow(value)}" for key, value in mark.fits.items())
        yield from (Paragraph(words(key)) for key in meanings if key in words)
    if mark.nearly:
        yield from (Paragraph(words("mark.nearly"), "bold"), _command(mark.nearly))
    if mark.status == "correct":
        key = "mark.correct_read" if mark.unread else "mark.correct"
        yield Paragraph(words(key, count=mark.rows))
    elif not mark.slips:
        yield Paragraph(_under_own_settings(mark, words))
    else:
        rows = [
            [
                str(slip.right.epoch if mark.by_epoch else slip.right.number),
                _heading(slip.column, mark, formulas),
                shorten(words.text(slip.written), 24),
                slip.column.shown(slip.right, formulas.digits),
            ]
            for slip in mark.slips[: 1 if mark.fits else 20]
        ]
        first, unit = mark.slips[0], words("term.epoch" if mark.by_epoch else "term.step")
        facts = dict(zip(("step", "heading", "written", "right"), rows[0], strict=True))
        yield Paragraph(
            words("mark.parts" if mark.fits else "mark.first", unit=unit, **facts)
            + (words("mark.line", line=first.line) if first.line else "")
        )
        if not mark.by_epoch:
            kind = "after" if first.column.group == CHANGE else first.column.kind
            place = (first.column.neuron, first.column.index)
            yield working(formulas, lambda own: Working(own, first.right).explain(kind, *place))
        if first.causes or not mark.fits:
            yield Paragraph(_under_own_settings(mark, words))
        if not mark.fits:
            yield Paragraph(words("mark.slips", count=len(mark.slips)))
        if mark.carried and not mark.fits:
            yield Paragraph(words("mark.carried", count=mark.carried))
        if len(rows) > 1:
            header = [unit, words("mark.column"), words("mark.written"), words("mark.follows")]
            yield Table(header, rows)
    if mark.rows:
        headings = [_heading(c, mark, formulas) for c in in_course_order(mark.checked, formulas) if c.group > COUNTER]
        yield Paragraph(
            words(f"mark.checked{'_epochs' * mark.by_epoch}", headings=", ".join(headings))
        )
    if mark.unread:
        yield Paragraph(words("mark.unread", headings=mark.unread))


def mark_facts(mark: Mark) -> dict[str, object]:
    first = mark.slips[0] if mark.slips else None
    return {
        "correct": mark.status == "correct",
        "first_wrong": first and {"step": first.right.number, "column": first.column.key},
        "cause": cause(mark, Words("en")) or None,
        "status": mark.status,
        "causes": first.causes if first else [],
        "written": first and first.written,
        "expected": first and first.column.written(first.right),
        "slips": len(mark.slips),
        "carried": mark.carried,
        "rows": mark.rows,
        "steps": mark.total_steps,
        "unread": mark.unread,
        "score": mark.score,
        "fits": mark.fits,
        "checked": [column.key for column in mark.checked],
        "by_epoch": mark.by_epoch,
    }
