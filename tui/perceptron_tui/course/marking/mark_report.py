"""A marked table's verdict, in words and as JSON.

Whoever runs `perceptron mark` is given the options that make the table right. A student who is
sent feedback has no command line, and is told the same in words.
"""

import shlex
from collections.abc import Iterator, Mapping

from perceptron_tui.course.marking.diagnosis import LONGEST_QUOTE, cause_text
from perceptron_tui.course.marking.score_report import lacking_text, loss_texts, score_texts
from perceptron_tui.course.marking.verdicts import Mark, Slip
from perceptron_tui.engine.problem import Problem
from perceptron_tui.files.scenario.yaml_writer import flow
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Paragraph, Table, Verbatim
from perceptron_tui.render.formula_blocks import working
from perceptron_tui.render.lines import Line, shorten
from perceptron_tui.render.working.calculation import Working
from perceptron_tui.render.working.columns import CHANGE, COUNTER, Column, in_course_order
from perceptron_tui.render.working.formulas import Formulas

_FLAGS = ("tie", "rate", "order", "weights")
"""The settings that have an option of their own."""
_MOST_SLIPS = 20
"""That are listed."""


def mark_blocks(mark: Mark, problem: Problem, words: Words) -> Iterator[Block]:
    """For whoever ran the command."""
    formulas = Formulas(problem, words)
    if mark.fits:
        yield Paragraph(_fitting(mark, words), "bold")
        yield _command(mark.fits)
        meanings = (f"choice.{key}.{flow(value)}" for key, value in mark.fits.items())
        yield from (Paragraph(words(key)) for key in meanings if key in words)
    if mark.nearly:
        yield Paragraph(words("mark.nearly"), "bold")
        yield _command(mark.nearly)
    yield from _findings(mark, formulas)
    if mark.rows:
        in_order = in_course_order(mark.checked, formulas)
        # Counters, such as the step and the epoch, only say which row it is.
        checked = [column for column in in_order if column.group != COUNTER]
        headings = ", ".join(_heading(column, mark, formulas) for column in checked)
        key = "mark.checked_epochs" if mark.by_epoch else "mark.checked"
        yield Paragraph(words(key, headings=headings))
    if mark.unread:
        yield Paragraph(f"{words('mark.unread', headings=mark.unread)} {words('mark.name_it')}")
    yield from map(Paragraph, [*loss_texts(mark, formulas), *score_texts(mark, formulas)])


def feedback_blocks(mark: Mark, problem: Problem, words: Words) -> Iterator[Block]:
    """For a student. It opens with the very words of their comment in Moodle."""
    formulas = Formulas(problem, words)
    yield from map(Paragraph, comment_texts(mark, problem, words))
    if mark.slips and mark.score is not None:
        yield from _slip_blocks(mark, formulas, "mark.first")
    if mark.fits and mark.slips and not mark.grade.misconceptions:
        settings = [_in_words(key, value, words) for key, value in mark.fits.items()]
        yield Paragraph(words("mark.fits_student", settings=" ".join(settings)))
    if mark.unread:
        yield Paragraph(words("mark.unread", headings=mark.unread))


def comment_texts(mark: Mark, problem: Problem, words: Words) -> list[str]:
    """The score, and in brief why it is not full."""
    formulas = Formulas(problem, words)
    texts = score_texts(mark, formulas)
    if mark.score is None:
        return texts
    if mark.status == "correct":
        lacking = lacking_text(mark, formulas)
        texts.append(words("gradebook.rest_right" if lacking else "gradebook.all_right"))
    elif not mark.slips:
        texts.append(_what_is_wrong(mark, words))
    elif not mark.grade.explained:
        first = mark.slips[0]
        in_matrix = first.column.storing and mark.has_matrix
        key = "gradebook.from_matrix" if in_matrix else "gradebook.from_step"
        texts.append(words(key, step=first.right.number))
    texts += loss_texts(mark, formulas)
    if mark.grade.explained and (others := _unexplained(mark)):
        texts.append(words("gradebook.other_slips", count=len(others)))
    return texts


def lecturers_summary(mark: Mark, words: Words) -> str:
    """Why the table is not correct, after any options that would make it so. Empty if it is."""
    if not mark.fits:
        return _what_is_wrong(mark, words)
    said = f"{_fitting(mark, words)} {_options(mark.fits)}"
    has_known_cause = mark.slips and mark.slips[0].causes
    return f"{said} ({_what_is_wrong(mark, words)})" if has_known_cause else said


def _options(settings: Mapping[str, object]) -> str:
    """As they would be typed: `--tie low --set bias=-1`."""
    arguments = []
    for key, value in settings.items():
        if key in _FLAGS:
            arguments += [f"--{key}", flow(value)]
        else:
            arguments += ["--set", f"{key}={flow(value)}"]
    return shlex.join(arguments)


def _command(settings: Mapping[str, object]) -> Verbatim:
    """On a line of its own, never wrapped, so that it can be pasted."""
    return Verbatim([[(f"  {_options(settings)}", "bold")]])


def _in_words(key: str, value: object, words: Words) -> str:
    if (choice := f"choice.{key}.{flow(value)}") in words:
        return words(choice)
    name = words(f"name.{key}")
    return f"{name[0].upper()}{name[1:]}: {flow(value)}."


def _fitting(mark: Mark, words: Words) -> str:
    return words("mark.fits_read" if mark.unread else "mark.fits")


def _what_is_wrong(mark: Mark, words: Words) -> str:
    """Under the scenario's own settings: what explains the first slip, or where the table stops."""
    if mark.slips and mark.by_epoch:
        return words("mark.epoch_slip", epoch=mark.slips[0].right.epoch)
    if mark.slips:
        return cause_text(mark.slips[0].causes, mark.slips[0].written, words)
    if mark.status == "correct":
        return ""
    key = "unfinished_epoch" if mark.by_epoch and mark.rows else mark.status
    return words(f"mark.{key}", step=mark.missing, total=mark.total_steps)


def _unexplained(mark: Mark) -> list[Slip]:
    """The slips that no misconception accounts for."""
    if not mark.grade.explained:
        return mark.slips
    return [slip for slip in mark.slips if slip.place in mark.grade.remaining]


def _heading(column: Column, mark: Mark, formulas: Formulas) -> str:
    if column.storing and mark.has_matrix:
        return formulas.words("mark.in_matrix", row=column.neuron + 1, column=column.index)
    heading = column.heading(formulas)
    if mark.by_epoch:  # A prime tells the new w1' from the old w1, and an epoch's row has only one.
        return heading.removesuffix("'")
    return heading


def _findings(mark: Mark, formulas: Formulas) -> Iterator[Block]:
    words = formulas.words
    if mark.slips:
        yield from _slip_blocks(mark, formulas, "mark.parts" if mark.fits else "mark.first")
    elif mark.status == "correct":
        key = "mark.correct_read" if mark.unread else "mark.correct"
        yield Paragraph(words(key, count=mark.rows))
    else:
        yield Paragraph(_what_is_wrong(mark, words))


def _working_of(slip: Slip, formulas: Formulas) -> Block:
    column = slip.column
    # A change Δw has no working of its own. It shows in that of the weight after the step.
    kind = "after" if column.group == CHANGE else column.kind

    def lines(formulas: Formulas) -> list[Line]:
        return Working(formulas, slip.right).explain(kind, column.neuron, column.index)

    return working(formulas, lines)


def _slip_blocks(mark: Mark, formulas: Formulas, opening: str) -> Iterator[Block]:
    """The first wrong cell with its working, and then any others that have a cause of their own."""
    words = formulas.words
    first = mark.slips[0]
    unit = words("term.epoch" if mark.by_epoch else "term.step")

    def cells(slip: Slip) -> list[str]:
        return [
            str(slip.right.epoch if mark.by_epoch else slip.right.number),
            _heading(slip.column, mark, formulas),
            shorten(words.text(slip.written), LONGEST_QUOTE),
            slip.column.shown(slip.right, formulas.digits),
        ]

    step, heading, written, right = cells(first)
    said = words(opening, unit=unit, step=step, heading=heading, written=written, right=right)
    line = words("mark.line", line=first.line) if first.line else ""
    yield Paragraph(said + line)
    if not mark.by_epoch:
        yield _working_of(first, formulas)
    has_one_reason = mark.fits or first.place in mark.grade.explained
    if first.causes or not has_one_reason:
        yield Paragraph(_what_is_wrong(mark, words))
    if mark.fits:
        return
    slips = _unexplained(mark)
    if not mark.grade.explained:
        yield Paragraph(words("mark.slips", count=len(slips)))
    if mark.carried and not (mark.grade.baseless or mark.grade.doubt):
        yield Paragraph(words("mark.carried", count=mark.carried))
    if any(slip is not first for slip in slips):
        header = [unit, words("mark.column"), words("mark.written"), words("mark.follows")]
        yield Table(header, map(cells, slips[:_MOST_SLIPS]))


def mark_facts(mark: Mark) -> dict[str, object]:
    first = mark.slips[0] if mark.slips else None
    grade = mark.grade
    total = sum(grade.worth.values())
    return {
        "correct": mark.status == "correct",
        "first_wrong": first and {"step": first.right.number, "column": first.column.key},
        "cause": lecturers_summary(mark, Words("en")) or None,
        "status": mark.status,
        "causes": first.causes if first else [],
        "written": first and first.written,
        "expected": first and first.column.written(first.right),
        "slips": len(mark.slips),
        "carried": mark.carried,
        "rows": mark.rows,
        "steps": mark.total_steps,
        "unread": mark.unread,
        "score": grade.score,
        "parts": grade.shares,
        "worth": {part: round(float(marks / total), 4) for part, marks in grade.worth.items()},
        "misconceptions": list(grade.misconceptions),
        "doubt": grade.doubt or None,
        "fits": mark.fits,
        "checked": [column.key for column in mark.checked],
        "by_epoch": mark.by_epoch,
    }
