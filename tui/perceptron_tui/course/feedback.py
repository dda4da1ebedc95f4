"""What goes back to the students: a file for each, and their grades for Moodle."""

import csv
import html
import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator

from perceptron_tui.course.classroom import Student
from perceptron_tui.course.gradebook import Verdict
from perceptron_tui.course.mark_report import mark_blocks
from perceptron_tui.files.moodle import Worksheet, feedback_name
from perceptron_tui.text.blocks import Block, Heading, Paragraph, as_text
from perceptron_tui.text.export.data_formats import inert
from perceptron_tui.text.words import Words

GRADES = "moodle/grades.csv"
FILES = "moodle/feedback.zip"


def _letter(verdict: Verdict, student: Student, words: Words) -> Iterator[Block]:
    yield Heading(words("exercise.title", name=student.name))
    if verdict.marked and verdict.others:
        yield Paragraph(words("gradebook.not_yours"))
    elif verdict.marked and verdict.score is not None:
        yield from mark_blocks(*verdict.marked, words)
    else:
        yield Paragraph(verdict.remarks(words))


def feedback_files(verdicts: list[Verdict], words: Words) -> dict[str, str | bytes]:
    """A file for each student, and for Moodle a zip of those whose work has a score."""
    files, packed = dict[str, str | bytes](), io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for verdict in verdicts:
            if student := verdict.student:
                name = f"{student.id}.txt"
                if verdict.number:
                    name = feedback_name(student.id, verdict.number, words("gradebook.file"))
                files[name] = text = "".join(as_text(_letter(verdict, student, words)))
                if verdict.number and verdict.score is not None:
                    archive.writestr(name, text.encode(errors="replace"))
    return files | ({FILES: packed.getvalue()} if archive.namelist() else {})


def _comment(verdict: Verdict, words: Words) -> str:
    """Moodle shows it as HTML."""
    text = verdict.remarks(words) or words("gradebook.all_right")
    if verdict.marked and (slips := verdict.marked[0].slips):
        text = f"{words('gradebook.from_step', step=slips[0].right.number)} {text}"
    return html.escape(text, quote=False)


def fill_worksheet(
    worksheet: Worksheet, verdicts: list[Verdict], words: Words
) -> tuple[str, dict[str, list[str]]]:
    """Its text, and who was `graded` or why not. No grade or comment in it is replaced."""
    known = {own.number: own for own in verdicts if own.number}
    roster, names = worksheet.roster, defaultdict(list)
    rows = [list(row) for row in roster.rows]
    for row, name, number in zip(rows, roster.names, worksheet.numbers, strict=True):
        verdict = known.pop(number, None)
        if not verdict:
            outcome = "no_exercise"
        elif verdict.score is None:
            outcome = "nothing" if verdict.status == "missing" else "by_hand"
        elif worksheet.locked(row):
            outcome = "locked"
        elif row[worksheet.grade].strip() not in ("", "-"):
            outcome = "has_grade"
        else:
            outcome, row[worksheet.grade] = "graded", worksheet.points(row, verdict.score)
            if worksheet.comments is not None and not row[worksheet.comments].strip():
                row[worksheet.comments] = _comment(verdict, words)
        names[outcome].append(name)
    for own in verdicts:
        if own.student and own.score is not None and (not own.number or own.number in known):
            names["no_row"].append(own.student.name)
    text = io.StringIO()
    # A lone dash is Moodle's "never modified", and no formula.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
        [cell if cell == "-" else inert(cell) for cell in row] for row in (roster.headings, *rows)
    )
    return "\ufeff" + text.getvalue(), names
