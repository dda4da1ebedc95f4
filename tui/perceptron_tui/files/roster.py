"""A class list: a name on each line, or any table that has a column of names."""

import csv
import io
import re
from dataclasses import dataclass, field
from pathlib import Path

from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.grid import LONGEST_ROW, WORKBOOKS, read_grid
from perceptron_tui.files.datasets.headings import folded
from perceptron_tui.files.disk import blamed, read_text

_NAME = re.compile(
    "(first|last|full|sur|given|family|student)?name|students?|alumn[oa]s?|estudiantes?"
    "|nombres?(completo)?(yapellidos?|del(alumno|estudiante|usuario))?"
    "|(primer|segundo)?apellidos?(ynombres?|[mp]aterno)?"
)
IDENTIFIER = re.compile("identifier|identificador")
"""Moodle's worksheet has this and no names, while the marking is anonymous."""


@dataclass(frozen=True)
class Roster:
    names: list[str]
    headings: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    """If it has headings: for each name, a cell under each."""

    def column(self, heading: str | re.Pattern[str]) -> int | None:
        """The first whose heading matches, without its case, accents and punctuation."""
        return next(iter(_columns(self.headings, heading)), None)

    def cells(self, heading: str | re.Pattern[str]) -> list[str]:
        """Empty ones, if there is no such column."""
        at = self.column(heading)
        return [""] * len(self.names) if at is None else [row[at] for row in self.rows]


def _columns(headings: list[str], heading: str | re.Pattern[str]) -> list[int]:
    return [n for n, own in enumerate(headings) if re.fullmatch(heading, folded(own))]


def _rows(path: Path) -> list[list[str]]:
    if path.suffix.lower() in WORKBOOKS:
        return [cells for _, cells in read_grid(path).rows]
    text = read_text(path, limits.SCENARIO_BYTES)
    if path.suffix.lower() not in (".csv", ".tsv"):
        return [line.split("\t") for line in text.split("\n")]
    # A cell may hold paragraphs, which a reader of data files would take for rows.
    start = re.sub('"[^"]*"', "", text[:20_000]).strip().split("\n")[:10]
    sign = max("\t;,", key=lambda sign: sum(sign in line for line in start))
    csv.field_size_limit(limits.SCENARIO_BYTES)
    reader = csv.reader(io.StringIO(text), delimiter=sign, strict=True)
    rows: list[list[str]] = []
    try:
        for row in reader:
            rows.append(row)
            # Moodle's worksheet holds whatever the students typed in, however long.
            if sum(map(len, row)) > LONGEST_ROW and not _columns(rows[0], IDENTIFIER):
                fault = Fault("long_row", limit=LONGEST_ROW, inputs=limits.INPUTS)
                raise fault.at(path, reader.line_num - "".join(row).count("\n"))
    except csv.Error:
        raise Fault("roster_quotes").at(path, reader.line_num) from None
    return rows


def read_roster(path: Path) -> Roster:
    with blamed(path):
        rows = [row for row in _rows(path) if any(map(str.strip, row))]
        if len(rows) > limits.STUDENTS + 10:
            raise Fault("student_count", limit=limits.STUDENTS)
        headings, named = list[str](), list[int]()
        for n, row in enumerate(rows[:10]):
            if named := _columns(row, _NAME) or _columns(row, IDENTIFIER):
                headings = row[: limits.INPUTS]
                rows = [(own + [""] * len(headings))[: len(headings)] for own in rows[n + 1 :]]
                break
        spelt = (" ".join([row[i] for i in named] or row) for row in rows)
        names = [" ".join(name.split())[: limits.NAME] for name in spelt]
        if not any(names):
            raise Fault("no_names")
        if sum(map(bool, names)) > limits.STUDENTS:
            raise Fault("student_count", limit=limits.STUDENTS)
    kept = [row for row, name in zip(rows, names, strict=True) if name and headings]
    return Roster(list(filter(None, names)), headings, kept)
