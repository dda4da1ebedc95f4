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
    bare = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text.casefold()))
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in bare).split()


def agrees(name: str, student: Student) -> bool:
    """Is it theirs, in any order? While Moodle hides names, any may be."""
    ours, theirs = name_words(student.name), name_words(name)
    return set(ours) <= set(theirs) or any(
        "".join(own).rstrip("0123456789") in ANONYMOUS for own in (ours, theirs)
    )


def _stem(name: str) -> str:
    stem = re.sub("[^a-z0-9]+", "-", to_ascii(name).lower())[:60].strip("-")
    if stem and all("LATIN" in unicodedata.name(c, "") for c in name if c.isalpha()):
        return stem
    code = sha256(" ".join(name_words(name)).encode()).hexdigest()[:6]
    return f"{stem or 'student'}-{code}"


@dataclass(frozen=True)
class Classroom:
    students: list[Student]
    roster: Roster
    """In the same order."""

    def text(self) -> str:
        names = {student.id: student.name for student in self.students}
        roster: dict[str, object] = {"headings": self.roster.headings, "rows": self.roster.rows}
        if Worksheet.of(self.roster):  # It goes back to Moodle as it came.
            roster["source"] = self.roster.source
        return json.dumps({"format": FORMAT, "students": names, "roster": roster}, indent=1) + "\n"

    @classmethod
    def open(cls, folder: Path) -> "Classroom":
        try:
            stored = json.loads(read_text(folder / STUDENTS, limits.DATA_BYTES))
            names = {own: str(name) for own, name in stored["students"].items()}
            table = stored.get("roster", {"headings": [], "rows": []})
            headings = list(map(str, table["headings"]))
            rows = [[str(row[n]) for n in range(len(headings))] for row in table["rows"]]
            if stored["format"] > FORMAT or not names or (headings and len(rows) != len(names)):
                raise ValueError
            roster = Roster(list(names.values()), headings, rows, str(table.get("source", "")))
            students = zip(names, names.values(), participants(roster), strict=True)
            if not all(re.fullmatch("[a-z0-9-]+", own) for own in names):
                raise ValueError
            return cls([Student(*own) for own in students], roster)
        except (Fault, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise Fault("not_exercises").at(folder) from None

    def numbered_by(self, worksheet: Worksheet) -> "Classroom":
        """With this worksheet's numbers. Each assignment has its own, so if the class was listed
        from something else, a student's row is the one with their address, or else their name."""
        listed = dict(zip(worksheet.numbers, worksheet.roster.names, strict=True))
        if any(
            s.number and s.number in listed and agrees(listed[s.number], s) for s in self.students
        ):
            return self
        by_address = all(any(own.cells(EMAIL)) for own in (self.roster, worksheet.roster))

        def keys(roster: Roster) -> list[str]:
            if by_address:
                return [address.strip().casefold() for address in roster.cells(EMAIL)]
            return [" ".join(sorted(name_words(name))) for name in roster.names]

        ours, theirs = keys(self.roster), keys(worksheet.roster)
        here, there = Counter(ours), Counter(theirs)
        pairs = zip(theirs, worksheet.numbers, strict=True)
        numbers = {key: number for key, number in pairs if key and here[key] == there[key] == 1}
        if not numbers:
            raise Fault("other_class")
        students = zip(self.students, ours, strict=True)
        return replace(self, students=[replace(s, number=numbers.get(k, "")) for s, k in students])


def enrol(roster: Roster) -> Classroom:
    """Namesakes all get a number, so that a file with the bare name is never taken for one's."""
    stems, students = list(map(_stem, roster.names)), list[Student]()
    shared, seen, taken = Counter(stems), Counter[str](), set(stems)
    for name, stem, number in zip(roster.names, stems, participants(roster), strict=True):
        seen[stem] += 1
        own = stem
        while shared[stem] > 1 and own in taken:
            own += f"-{number or seen[stem]}"
        taken.add(own)
        students.append(Student(own, clean(name), number, f"{stem} {number or seen[stem]}"))
    return Classroom(students, roster)
