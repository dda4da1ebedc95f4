"""Whose each file is. Where there is any doubt it is nobody's, and the doubt is kept."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import PurePosixPath

from perceptron_tui.course.marking.classroom import Student, agrees, name_words
from perceptron_tui.files.handed_in import HandedIn
from perceptron_tui.files.moodle import submitter

MOST_WORDS = 40
"""Of a file's name, that are searched for a student's."""
_MOST_WORDS_REORDERED = 5
"""A longer name has too many orders to list."""


@dataclass(frozen=True)
class Claim:
    file: HandedIn
    students: frozenset[Student]
    """Those whose it may be."""
    number: str = ""
    """The participant under whom Moodle filed it."""
    doubtful: bool = False

    @property
    def owner(self) -> Student | None:
        if self.doubtful or len(self.students) != 1:
            return None
        [student] = self.students
        return student


class _Names:
    def __init__(self, students: list[Student]) -> None:
        self._ids = {student.id: student for student in students}
        self._spelt: dict[str, set[Student]] = defaultdict(set)
        """Each name run together, with its words in any order."""
        self._written: dict[str, set[Student]] = defaultdict(set)
        """The same, in the order of the class's list."""
        for student in students:
            words = name_words(student.name)
            self._written["".join(words)].add(student)
            orders = permutations(words) if len(words) <= _MOST_WORDS_REORDERED else [words]
            for order in orders:
                self._spelt["".join(order)].add(student)

    def called(self, text: str) -> set[Student]:
        """Ana Gil Paz is not Ana Paz Gil, if the class has both."""
        spelt = "".join(name_words(text))
        return self._written.get(spelt) or self._spelt.get(spelt, set())

    def within(self, text: str) -> set[Student]:
        """Everyone whose name or id it holds, other than as part of a longer one."""
        text = re.sub(r" ?\(\d+\)$", "", text)  # A browser's second download.
        if text in self._ids:
            return {self._ids[text]}
        words = name_words(text)[:MOST_WORDS]
        found: set[Student] = set()
        reached = 0
        for start in range(len(words)):
            # The longest name that starts here, unless it is within one that was found already.
            for end in range(len(words), max(start, reached), -1):
                if named := self._named_by(words[start:end], text):
                    found |= named
                    reached = end
                    break
        return found

    def _named_by(self, words: list[str], text: str) -> set[Student]:
        """An id counts only if `text` has it with its hyphens."""
        spelt = "".join(words)
        if named := self._written.get(spelt) or self._spelt.get(spelt):
            return named
        student_id = "-".join(words)
        if student_id in self._ids and student_id in text.lower():
            return {self._ids[student_id]}
        return set()

    def in_path(self, file: HandedIn) -> set[Student]:
        """Its folders and its name must agree, if more than one of them names anybody."""
        parts = (*file.parts[:-1], PurePosixPath(file.parts[-1]).stem)
        named = [students for students in map(self.within, parts) if students]
        if not named:
            return set()
        return set.intersection(*named) or set.union(*named)


def _filed_under(file: HandedIn) -> tuple[str, str] | None:
    """The name and number that Moodle gave it. They are in the outermost part of its path, since
    a student chooses every name inside their folder."""
    return next(filter(None, map(submitter, file.parts)), None)


class _Matcher:
    def __init__(self, files: list[HandedIn], students: list[Student]) -> None:
        self._names = _Names(students)
        self._by_number = {student.number: student for student in students if student.number}
        self._some_number_is_right = False
        """The numbers of groups, or of another assignment, would match only by accident."""
        self._some_number_is_wrong = False
        """Then a number alone cannot choose between people."""
        for name, number in filter(None, map(_filed_under, files)):
            if student := self._by_number.get(number):
                called = self._names.called(name)
                if agrees(name, student):
                    self._some_number_is_right = True
                if called and student not in called:
                    self._some_number_is_wrong = True
        self._class_is_nameless = not self._by_number and all(
            re.search(r" \d{3,}$", student.name) for student in students
        )
        """As in `Student 001`, so that Moodle's names say nothing."""

    def claim(self, file: HandedIn) -> Claim:
        name, number = _filed_under(file) or ("", "")
        if not number or self._class_is_nameless:
            return Claim(file, frozenset(self._names.in_path(file)), number)
        called = self._names.called(name)
        student = self._by_number.get(number)
        if student and (called == {student} or self._number_decides(student, called)):
            return Claim(file, frozenset([student]), number)
        if student:
            return Claim(file, frozenset({student, *called}), number, doubtful=True)
        if not called:
            return Claim(file, frozenset(self._names.within(name)), number, doubtful=True)
        # If they have another number, it may be a namesake who is not on the list.
        doubtful = any(namesake.number for namesake in called)
        return Claim(file, frozenset(called), number, doubtful)

    def _number_decides(self, student: Student, called: set[Student]) -> bool:
        """It may choose among namesakes, or stand for a name that is not on the list."""
        if self._some_number_is_wrong:
            return False
        if len(called) > 1:
            return student in called
        return self._some_number_is_right and not called


def claims(files: list[HandedIn], students: list[Student]) -> list[Claim]:
    """One for each file. A student who seems to be two of Moodle's participants owns none."""
    matcher = _Matcher(files, students)
    found = [matcher.claim(file) for file in files]
    numbers = defaultdict(set)
    for claim in found:
        if claim.owner and claim.number:
            numbers[claim.owner].add(claim.number)
    return [
        replace(claim, doubtful=True) if claim.owner and len(numbers[claim.owner]) > 1 else claim
        for claim in found
    ]
