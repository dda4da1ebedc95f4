"""Marks what a whole class handed in."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from perceptron_tui.course.marking.classroom import Classroom, Student
from perceptron_tui.course.marking.copies import Keys
from perceptron_tui.course.marking.mark_report import lecturers_summary
from perceptron_tui.course.marking.marker import mark
from perceptron_tui.course.marking.matching import Claim, claims
from perceptron_tui.course.marking.score_report import loss_texts, score_texts
from perceptron_tui.course.marking.submission import read_submission
from perceptron_tui.course.marking.verdicts import Mark
from perceptron_tui.engine.faults import Fault, Progress, unwatched
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.run import Run
from perceptron_tui.files.datasets.grid import WORKBOOKS
from perceptron_tui.files.handed_in import HandedIn
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.language.characters import clean
from perceptron_tui.language.words import Words
from perceptron_tui.render.working.formulas import Formulas

GRADEBOOK = (
    "student", "name", "status", "step", "column", "slips", "carried", "rows", "steps", "cause",
    "file", "score",
)  # fmt: skip
MOST_ON_OWN_EXERCISE = 0.25
LEAST_ON_OTHER_EXERCISE = 0.8
"""A table with slips is taken for another student's only if its two scores are within these."""
_TABLE_SUFFIXES = (".csv", ".tsv", *WORKBOOKS)


@dataclass
class Verdict:
    """One row of the gradebook."""

    student: Student | None
    """Nobody, for a stray file."""
    status: str
    files: list[HandedIn] = field(default_factory=list)
    number: str = ""
    """The participant to whom Moodle should give the feedback."""
    fault: Fault | None = None
    marked: tuple[Mark, Problem] | None = None
    others: list[Student] = field(default_factory=list)
    """Those whose an ambiguous file may be; or the one whose exercise a table answers."""

    @property
    def score(self) -> float | None:
        """None where it takes a person to say."""
        if not self.marked or self.others:
            return None
        result, _ = self.marked
        return result.score

    def remarks(self, words: Words) -> str:
        """For the lecturer."""
        if self.fault:
            return words.fault(self.fault)
        if self.status == "ambiguous":
            return words("gradebook.ambiguous")
        if not self.marked:
            return words(f"mark.{self.status}")
        if self.others:
            return words("gradebook.not_yours")
        result, problem = self.marked
        formulas = Formulas(problem, words)
        remarks = loss_texts(result, formulas)
        if result.score is None:
            remarks += score_texts(result, formulas)
        if result.status != "empty":
            remarks.insert(0, lecturers_summary(result, words))
        if result.unread:
            remarks += [words("mark.unread", headings=result.unread), words("mark.name_it")]
        return " ".join(filter(None, remarks))


def _likely_tables(files: list[HandedIn]) -> list[HandedIn]:
    """A closed archive, which may hold anything; or else the spreadsheets; or else every file."""
    closed = [file for file in files if file.closed]
    spreadsheets = [file for file in files if file.suffix in _TABLE_SUFFIXES]
    return closed[:1] or spreadsheets or files


def _answers_other_exercise(on_their_own: Mark, on_the_other: Mark) -> bool:
    if on_the_other.rows and not on_the_other.slips:
        return True
    fails_their_own = (on_their_own.score or 0) <= MOST_ON_OWN_EXERCISE
    return fails_their_own and (on_the_other.score or 0) >= LEAST_ON_OTHER_EXERCISE


class _Marker:
    def __init__(self, folder: Path, keys: Keys, amend: Callable[[Document], Document]) -> None:
        self._folder = folder
        self._keys = keys
        self._amend = amend

    def _sheet(self, student: Student) -> Document:
        return Document.open(self._folder / "sheets" / f"{student.id}.yaml").checked()

    def verdict(self, student: Student, files: list[HandedIn]) -> Verdict:
        tables = _likely_tables(files)
        if len(tables) > 1:
            return Verdict(student, "several", tables)
        verdict = Verdict(student, "unreadable", tables)
        try:
            sheet = self._sheet(student)
        except Fault as fault:
            verdict.fault = fault
            return verdict
        problem = self._amend(sheet).problem  # A fault here is the lecturer's, and no student's.
        try:
            self._mark(verdict, student, problem)
        except Fault as fault:
            verdict.fault = fault
        except Exception as error:  # Whatever one file holds, the rest of the class is marked.
            verdict.fault = Fault("unmarkable", reason=repr(error))
        if verdict.fault:
            verdict.fault.file = tables[0].name
        return verdict

    def _mark(self, verdict: Verdict, student: Student, problem: Problem) -> None:
        if verdict.files[0].suffix == ".zip":
            raise Fault("inner_zip")
        submission = read_submission(verdict.files[0].fetch(), problem)
        result = mark(Run(problem), submission)
        if result.slips and (other := self._keys.likelier(submission, student)):
            with suppress(Fault):
                theirs = mark(Run(self._amend(self._sheet(other)).problem), submission)
                if _answers_other_exercise(result, theirs):
                    verdict.others = [other]
        verdict.marked = result, problem
        unread = result.grade.doubt in ("unread", "matrix") or (result.unread and not result.rows)
        verdict.status = "unchecked" if unread and not result.slips else result.status


def _stray(claim: Claim) -> Verdict:
    """For a file that has no sure owner."""
    if claim.students:
        others = sorted(claim.students, key=lambda student: student.id)
        return Verdict(None, "ambiguous", [claim.file], others=others)
    if claim.file.closed:
        try:
            claim.file.fetch()
        except Fault as fault:
            return Verdict(None, "unreadable", [claim.file], fault=fault)
    return Verdict(None, "unknown", [claim.file])


def mark_class(
    folder: Path,
    classroom: Classroom,
    files: list[HandedIn],
    amend: Callable[[Document], Document],
    progress: Progress = unwatched,
) -> list[Verdict]:
    """A verdict for each student, and one for each file that belongs to nobody.

    `amend` gives the scenario to mark by, from the one that the student was set.
    """
    students = classroom.students
    owned: dict[Student | None, list[Claim]] = defaultdict(list)
    doubted: dict[Student, list[HandedIn]] = defaultdict(list)
    for claim in claims(files, students):
        owned[claim.owner].append(claim)
        for student in claim.students:
            doubted[student].append(claim.file)
    closed = [claim.file for claim in owned[None] if claim.file.closed and not claim.students]
    marker = _Marker(folder, Keys(folder, students), amend)
    verdicts = []
    for n, student in enumerate(students):
        progress(n / len(students))
        if theirs := owned[student]:
            verdict = marker.verdict(student, [claim.file for claim in theirs])
        elif doubted[student]:
            verdict = Verdict(student, "ambiguous", doubted[student])
        elif closed:
            verdict = Verdict(student, "unreadable", closed, fault=Fault("maybe_inside"))
        else:
            verdict = Verdict(student, "missing")
        verdict.number = student.number or max((claim.number for claim in theirs), default="")
        verdicts.append(verdict)
    return [*verdicts, *map(_stray, owned[None])]


def _row(verdict: Verdict, words: Words) -> dict[str, object]:
    student = verdict.student
    remarks = verdict.remarks(words)
    if others := [f"{other.name} ({other.id})" for other in verdict.others]:
        remarks += " " + words(f"gradebook.{'answers' if student else 'may_be'}", names=others)
    row: dict[str, object] = dict.fromkeys(GRADEBOOK) | {
        "student": student and student.id,
        "name": student and student.name,
        "status": verdict.status,
        "cause": remarks,
        "file": ", ".join(clean(file.name) for file in verdict.files),
        "score": verdict.score,
    }
    if verdict.marked:
        result, _ = verdict.marked
        first = result.slips[0] if result.slips else None
        row |= {
            "step": first and first.right.number,
            "column": first and first.column.key,
            "slips": len(result.slips),
            "carried": result.carried,
            "rows": result.rows,
            "steps": result.total_steps,
        }
    return row


def gradebook(
    verdicts: list[Verdict], classroom: Classroom, words: Words
) -> list[dict[str, object]]:
    """The roster's own columns come last. One whose heading is taken gets a number."""
    roster = classroom.roster
    keys: list[str] = []
    for heading in roster.headings:
        key = heading
        copy = 1
        while key in (*GRADEBOOK, *keys):
            copy += 1
            key = f"{heading} ({copy})"
        keys.append(key)
    # The students' verdicts come first, in the roster's order. Stray files have no row in it.
    listed = (dict(zip(keys, row, strict=True)) for row in roster.rows)
    return [_row(verdict, words) | next(listed, dict.fromkeys(keys)) for verdict in verdicts]
