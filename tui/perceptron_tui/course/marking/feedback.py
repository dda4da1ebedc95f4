"""What goes back to the students: a file for each, and their grades for Moodle."""

import html
import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator

from perceptron_tui.course.marking.classroom import Student
from perceptron_tui.course.marking.gradebook import Verdict
from perceptron_tui.course.marking.mark_report import comment_texts, feedback_blocks
from perceptron_tui.files.moodle import feedback_name
from perceptron_tui.files.worksheet import Worksheet
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Heading, Paragraph, as_text

GRADES = "moodle/grades.csv"
FILES = "moodle/feedback.zip"


def _letter(verdict: Verdict, student: Student, words: Words) -> Iterator[Block]:
    yield Heading(words("exercise.title", name=student.name))
    if verdict.marked and verdict.others:
        yield Paragraph(words("gradebook.not_yours"))
    elif verdict.marked:
        yield from feedback_blocks(*verdict.marked, words)
    elif verdict.status == "missing":
        yield Paragraph(words("mark.missing"))
    else:
        yield Paragraph(words("score.none", why=words(f"doubt.{verdict.status}")))


def feedback_files(
    verdicts: list[Verdict], worksheet: Worksheet | None, words: Words
) -> dict[str, str | bytes]:
    """A file for each student, and for Moodle a zip of those whose score becomes their grade."""
    ungraded = set()
    if worksheet:
        rows = zip(worksheet.numbers, worksheet.roster.rows, strict=True)
        ungraded = {number for number, row in rows if worksheet.obstacle(row)}
    files: dict[str, str | bytes] = {}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for verdict in verdicts:
            student = verdict.student
            if not student:
                continue
            name = f"{student.id}.txt"
            if verdict.number:
                name = feedback_name(student.id, verdict.number, words("gradebook.file"))
            text = "".join(as_text(_letter(verdict, student, words)))
            files[name] = text
            if verdict.number and verdict.number not in ungraded and verdict.score is not None:
                archive.writestr(name, text.encode(errors="replace"))
    if archive.namelist():
        files[FILES] = packed.getvalue()
    return files


def _comment(verdict: Verdict, words: Words) -> str:
    """Moodle shows it as HTML, and may take a backslash for an escape."""
    assert verdict.marked
    text = " ".join(comment_texts(*verdict.marked, words))
    return html.escape(text, quote=False).replace("\\", "&#92;")


def fill_worksheet(
    worksheet: Worksheet, verdicts: list[Verdict], words: Words
) -> tuple[bytes, dict[str, list[str]]]:
    """The file, and who was `graded` or why not. No grade or comment in it is replaced."""
    known = {verdict.number: verdict for verdict in verdicts if verdict.number}
    roster = worksheet.roster
    names: dict[str, list[str]] = defaultdict(list)
    changes: dict[str, dict[int, str]] = {}
    for row, name, number in zip(roster.rows, roster.names, worksheet.numbers, strict=True):
        verdict = known.pop(number, None)
        if not verdict:
            outcome = "no_exercise"
        elif verdict.score is None:
            outcome = "nothing" if verdict.status == "missing" else "by_hand"
        elif obstacle := worksheet.obstacle(row):
            outcome = obstacle
        else:
            outcome = "graded"
            changes[number] = worksheet.graded(row, verdict.score, _comment(verdict, words))
        names[outcome].append(name)
    for verdict in verdicts:
        unlisted = not verdict.number or verdict.number in known
        if verdict.student and verdict.score is not None and unlisted:
            names["no_row"].append(verdict.student.name)
    return worksheet.with_changes(changes), names
