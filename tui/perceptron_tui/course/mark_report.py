"""A marked table's verdict, in words and as JSON."""

from collections.abc import Iterator

from perceptron_tui.course.diagnosis import cause_text
from perceptron_tui.course.marking import Mark
from perceptron_tui.engine.problem import Problem
from perceptron_tui.text.blocks import Block, Paragraph, Table, Verbatim
from perceptron_tui.text.lines import shorten
from perceptron_tui.text.words import Words
from perceptron_tui.text.working.calculation import Working
from perceptron_tui.text.working.columns import CHANGE
from perceptron_tui.text.working.formulas import Formulas


def cause(mark: Mark, words: Words) -> str:
    """Why the table is not correct. Empty if it is."""
    if mark.slips:
        return cause_text(mark.slips[0].causes, mark.slips[0].written, words)
    if mark.status == "correct":
        return ""
    return words(f"mark.{mark.status}", step=mark.missing, total=mark.total_steps)


def mark_blocks(mark: Mark, problem: Problem, words: Words) -> Iterator[Block]:
    formulas = Formulas(problem, words)
    if mark.status == "correct":
        yield Paragraph(words("mark.correct", count=mark.rows))
    elif not mark.slips:
        yield Paragraph(cause(mark, words))
    else:
        rows = [
            [
                str(slip.right.number),
                slip.column.heading(formulas),
                shorten(words.text(slip.written), 24),
                slip.column.shown(slip.right, formulas.digits),
            ]
            for slip in mark.slips[:20]
        ]
        first = mark.slips[0]
        facts = dict(zip(("step", "heading", "written", "right"), rows[0], strict=True))
        yield Paragraph(
            words("mark.first", **facts)
            + (words("mark.line", line=first.line) if first.line else "")
        )
        yield Verbatim(
            Working(formulas, first.right).explain(
                "after" if first.column.group == CHANGE else first.column.kind,
                first.column.neuron,
                first.column.index,
            )
        )
        yield Paragraph(cause(mark, words))
        yield Paragraph(words("mark.slips", count=len(mark.slips)))
        if mark.carried:
            yield Paragraph(words("mark.carried", count=mark.carried))
        if len(rows) > 1:
            yield Table(
                [
                    words("term.step"),
                    words("mark.column"),
                    words("mark.written"),
                    words("mark.follows"),
                ],
                rows,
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
    }
