"""Who is in a class, and which files of its folder are whose."""

import json
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.disk import read_text
from perceptron_tui.files.moodle import ANONYMOUS, EMAIL, participants
from perceptron_tui.files.roster import Roster
from perceptron_tui.files.worksheet import Worksheet
from perceptron_tui.language.characters import clean, to_ascii

STUDENTS = "students.json"
SEED = "keys/seed.txt"
FORMAT = 2
"""The version of the folder's layout."""
_LONGEST_ID = 60
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'’]")
_WORD_CATEGORIES = "LMN"
"""Unicode's letters, marks and numbers."""


@dataclass(frozen=True)
class Student:
    id: str
    """Names their files. Letters, digits and hyphens only, so that no name can become a path."""
    name: str
    number: str = ""
    """Moodle's, for this participant in this assignment."""
    lot: str = ""
    """Decides their exercise, with the seed. It stays the same when a namesake joins."""


def name_words(text: str) -> list[str]:
    """In any script, without case, punctuation or the accents that typists leave out."""
    text = _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", text.casefold()))
    kept = (char if unicodedata.category(char)[0] in _WORD_CATEGORIES else " " for char in text)
    return "".join(kept).split()


def _is_anonymous(words: list[str]) -> bool:
    """Such as `Participant 12`."""
    return "".join(words).rstrip("0123456789") in ANONYMOUS


def agrees(name: str, student: Student) -> bool:
    """Is it theirs, in any order? While Moodle hides names, any may be."""
    listed = name_words(student.name)
    given = name_words(name)
    return set(listed) <= set(given) or _is_anonymous(listed) or _is_anonymous(given)


def _stem(name: str) -> str:
    """A name as it can be in a file's name. One in another script gets a code made from it."""
    stem = re.sub("[^a-z0-9]+", "-", to_ascii(name).lower())[:_LONGEST_ID].strip("-")
    if stem and all("LATIN" in unicodedata.name(char, "") for char in name if char.isalpha()):
        return stem
    code = sha256(" ".join(name_words(name)).encode()).hexdigest()[:6]
    return f"{stem or 'student'}-{code}"


@dataclass(frozen=True)
class Classroom:
    students: list[Student]
    roster: Roster
    """In the same order."""

    def text(self) -> str:
        """The contents of `students.json`, which `open` reads back."""
        names = {student.id: student.name for student in self.students}
        roster: dict[str, object] = {"headings": self.roster.headings, "rows": self.roster.rows}
        if Worksheet.of(self.roster):  # It goes back to Moodle as it came.
            roster["source"] = self.roster.source
        return json.dumps({"format": FORMAT, "students": names, "roster": roster}, indent=1) + "\n"

    @classmethod
    def open(cls, folder: Path) -> "Classroom":
        try:
            stored = json.loads(read_text(folder / STUDENTS, limits.DATA_BYTES))
            names = {student_id: str(name) for student_id, name in stored["students"].items()}
            table = stored.get("roster", {"headings": [], "rows": []})
            headings = list(map(str, table["headings"]))
            rows = [[str(row[n]) for n in range(len(headings))] for row in table["rows"]]
            rows_are_lost = headings and len(rows) != len(names)
            if stored["format"] > FORMAT or not names or rows_are_lost:
                raise ValueError
            roster = Roster(list(names.values()), headings, rows, str(table.get("source", "")))
            students = zip(names, names.values(), participants(roster), strict=True)
            if not all(re.fullmatch("[a-z0-9-]+", student_id) for student_id in names):
                raise ValueError
            return cls([Student(*fields) for fields in students], roster)
        except (Fault, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise Fault("not_exercises").at(folder) from None

    def numbered_by(self, worksheet: Worksheet) -> "Classroom":
        """With this worksheet's numbers. Each assignment has its own, so if the class was listed
        from something else, a student's row is the one with their address, or else their name."""
        listed = dict(zip(worksheet.numbers, worksheet.roster.names, strict=True))
        for student in self.students:
            is_listed = student.number and student.number in listed
            if is_listed and agrees(listed[student.number], student):
                return self  # It is the assignment that the class was listed from.
        by_address = any(self.roster.cells(EMAIL)) and any(worksheet.roster.cells(EMAIL))

        def keys(roster: Roster) -> list[str]:
            if by_address:
                return [address.strip().casefold() for address in roster.cells(EMAIL)]
            return [" ".join(sorted(name_words(name))) for name in roster.names]

        class_keys = keys(self.roster)
        worksheet_keys = keys(worksheet.roster)
        in_class = Counter(class_keys)
        in_worksheet = Counter(worksheet_keys)
        numbers = {}
        for key, number in zip(worksheet_keys, worksheet.numbers, strict=True):
            if key and in_class[key] == 1 and in_worksheet[key] == 1:
                numbers[key] = number
        if not numbers:
            raise Fault("other_class")
        students = [
            replace(student, number=numbers.get(key, ""))
            for student, key in zip(self.students, class_keys, strict=True)
        ]
        return replace(self, students=students)


def enrol(roster: Roster) -> Classroom:
    """Namesakes all get a number, so that a file with the bare name is never taken for one's."""
    stems = [_stem(name) for name in roster.names]
    namesakes = Counter(stems)
    seen: Counter[str] = Counter()
    taken = set(stems)
    students = []
    for name, stem, number in zip(roster.names, stems, participants(roster), strict=True):
        seen[stem] += 1
        suffix = number or seen[stem]
        student_id = stem
        while namesakes[stem] > 1 and student_id in taken:
            student_id += f"-{suffix}"
        taken.add(student_id)
        students.append(Student(student_id, clean(name), number, lot=f"{stem} {suffix}"))
    return Classroom(students, roster)
