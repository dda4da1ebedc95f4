"""Finds the exercise that a table looks most like, without marking it against them all."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

from perceptron_tui.course.marking.classroom import Student
from perceptron_tui.course.marking.submission import Submission, cell_value
from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.disk import read_text

VALUES = 4
ROWS = 40
"""So many of each column's first values are compared, out of so many rows."""
Opening = tuple[str, tuple[float, ...]]
"""A column's key and its first values."""


def _opening(key: str, cells: Iterable[str]) -> Opening:
    values = (value for value in map(cell_value, cells) if value is not None)
    return key, tuple(round(float(value), 2) for value in islice(values, VALUES))


class Keys:
    """The class's answer keys, looked up by how their columns start."""

    def __init__(self, folder: Path, students: list[Student]) -> None:
        self._folder = folder
        self._students = students

    @cached_property
    def _owners(self) -> dict[Opening, list[int]]:
        owners = defaultdict(list)
        for n, student in enumerate(self._students):
            with suppress(Fault, csv.Error):  # Marking needs no keys, so they may be gone.
                text = read_text(self._folder / "keys" / f"{student.id}.csv", limits.DATA_BYTES)
                for key, *cells in zip(*csv.reader(text.splitlines()[: ROWS + 1]), strict=False):
                    owners[_opening(key, cells)].append(n)
        return owners

    def likelier(self, submission: Submission, student: Student) -> Student | None:
        """Someone whose key starts more of its columns as the table does than the student's own."""
        rows = [cells for _, cells in submission.rows[:ROWS]]
        if not rows:
            return None
        votes: Counter[int] = Counter()
        for column in rows[0]:
            opening = _opening(column.key, (row.get(column, "") for row in rows))
            votes.update(self._owners.get(opening, ()))
        for likeliest, count in votes.most_common(1):
            if count > votes[self._students.index(student)]:
                return self._students[likeliest]
        return None
