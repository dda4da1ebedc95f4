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
        return next(iter(self.students)) if len(self.students) == 1 and not self.doubtful else None


class _Names:
    def __init__(self, students: list[Student]) -> None:
        self._ids = {student.id: student for student in students}
        self._spelt: dict[str, set[Student]] = defaultdict(set)
        """Each name run together, with its words in any order."""
        self._written: dict[str, set[Student]] = defaultdict(set)
        for student in students:
            words = name_words(student.name)
            self._written["".join(words)].add(student)
            for order in permutations(words) if len(words) < 6 else [words]:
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
        words, found, reached = name_words(text)[:MOST_WORDS], set[Student](), 0
        for start in range(len(words)):
            for end in range(len(words), max(start, reached), -1):
                own, spelt = "-".join(words[start:end]), "".join(words[start:end])
                by_id = {self._ids[own]} if own in self._ids and own in text.lower() else set()
                if named := self._written.get(spelt) or self._spelt.get(spelt) or by_id:
                    found, reached = found | named, end
                    break
        return found

    def in_path(self, file: HandedIn) -> set[Student]:
        """Its folders and its name must agree, if more than one of them names anybody."""
        parts = (*file.parts[:-1], PurePosixPath(file.parts[-1]).stem)
        named = [own for own in map(self.within, parts) if own]
        return (set.intersection(*named) or set.union(*named)) if named else set()


def claims(files: list[HandedIn], students: list[Student]) -> list[Claim]:
    names, numbered = _Names(students), {own.number: own for own in students if own.number}
    # The outermost, since a student chooses every name inside their folder.
    filed = {file: next(filter(None, map(submitter, file.parts)), None) for file in files}

    # The numbers of groups, or of another assignment, would match only by accident.
    ours = any(
        n in numbered and agrees(name, numbered[n]) for name, n in filter(None, filed.values())
    )
    stale = any(
        n in numbered and (called := names.called(name)) and numbered[n] not in called
        for name, n in filter(None, filed.values())
    )
    nameless = not numbered and all(re.search(r" \d{3,}$", own.name) for own in students)

    def claim(file: HandedIn) -> Claim:
        name, number = filed[file] or ("", "")
        if not number or nameless:
            return Claim(file, frozenset(names.in_path(file)), number)
        called, student = names.called(name), numbered.get(number)
        # Once one number has proved wrong, a number alone cannot choose between people.
        by_number = student in called if len(called) > 1 else ours and not called
        if student and (called == {student} or (by_number and not stale)):
            return Claim(file, frozenset([student]), number)
        if student:
            return Claim(file, frozenset({student, *called}), number, doubtful=True)
        other = any(own.number for own in called)  # It may be a namesake who is not on the list.
        return Claim(file, frozenset(called or names.within(name)), number, other or not called)

    found, senders = list(map(claim, files)), defaultdict(set)
    for own in found:
        if own.owner and own.number:
            senders[own.owner].add(own.number)
    return [
        replace(own, doubtful=True) if own.owner and len(senders[own.owner]) > 1 else own
        for own in found
    ]
