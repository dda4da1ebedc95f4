"""Moodle's grading worksheet, which goes back with our grades in it and all else as it came.

In Moodle's `mod/assign`, `gradingtable.php` writes it and `feedback/offline` imports it.
"""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.csv_cells import quoted, records
from perceptron_tui.files.datasets.headings import folded
from perceptron_tui.files.disk import blamed
from perceptron_tui.files.moodle import participant, participants
from perceptron_tui.files.roster import IDENTIFIER, Roster, read_roster

_GRADE = "grade|calificacion"
_MAXIMUM = "maximumgrade|calificacionmaxima"
_MODIFIED = "lastmodifiedgrade|ultimamodificacioncalificacion"
_CHANGEABLE = "gradecanbechanged|lacalificacion(se)?puede.*"
_COMMENTS = "feedbackcomments|comentariosde(la)?retroalimentacion"
_POINTS = re.compile(r"([0-9]{1,9})(?:([.,])([0-9]{1,5}))?")

_MONTHS = (
    "ene jan", "feb", "mar", "abr apr", "may", "jun", "jul", "ago aug", "sep set", "oct", "nov",
    "dic dec",
)  # fmt: skip
"""How each starts. A server with no Spanish locale puts English names in a Spanish date."""
_DATE = re.compile(
    r"(?P<day>\d{1,2}) (?:de )?(?P<month>[a-z]{3})[a-z]*\.? (?:del? )?(?P<year>\d{4})\D+"
    r"(?P<hour>\d{1,2}):(?P<minute>\d\d)(?: ?(?P<half>[ap])\.? ?m)?"
)
_ENGLISH_DATE = re.compile(r"[A-Z][a-z]+day,( \d+| [A-Z][a-z]+,?){2},? \d{4}, \d+:\d\d( [AP]M)?")


@dataclass(frozen=True)
class Worksheet:
    roster: Roster
    numbers: list[str]
    grade: int
    modified: int
    comments: int | None
    """The places of these columns."""

    @classmethod
    def of(cls, roster: Roster) -> "Worksheet | None":
        """The roster as a worksheet, if it has the three columns that Moodle insists on."""
        grade = roster.column(_GRADE)
        modified = roster.column(_MODIFIED)
        numbers = participants(roster)
        if grade is None or modified is None or not any(numbers):
            return None
        return cls(roster, numbers, grade, modified, roster.column(_COMMENTS))

    @property
    def in_points(self) -> bool:
        """Is it graded in points, rather than on a scale of words or not at all?"""
        maxima = (cell.strip() for cell in self.roster.cells(_MAXIMUM))
        return all(_POINTS.fullmatch(most) and most.strip("0.,") for most in maxima)

    def obstacle(self, row: list[str]) -> str:
        """Why a row can take no grade, if it cannot."""
        changeable = self.roster.column(_CHANGEABLE)
        if changeable is not None and folded(row[changeable]) == "no":
            return "locked"
        if row[self.grade].strip() not in ("", "-"):
            return "has_grade"
        return "undated" if importable_date(row[self.modified]) is None else ""

    def graded(self, row: list[str], score: float, comment: str) -> dict[int, str]:
        """The cells that give a row its grade, by their places."""
        cells = {self.grade: self._points(row, score)}
        if self.comments is not None and not row[self.comments].strip():
            cells[self.comments] = comment
        date = importable_date(row[self.modified])
        if date and date != row[self.modified]:
            cells[self.modified] = date
        return cells

    def _points(self, row: list[str], score: float) -> str:
        """The score out of the row's maximum, written with that number's decimal mark."""
        most = row[self.roster.column(_MAXIMUM) or 0].strip()
        exact = Decimal(most.replace(",", ".")) * Decimal(str(score))
        text = str(exact.quantize(Decimal("0.01"), ROUND_HALF_UP))
        return text.replace(".", ",") if "," in most else text

    def with_changes(self, changes: Mapping[str, Mapping[int, str]]) -> bytes:
        """The file with these cells, by participant and place. Every other byte stays."""
        text = self.roster.source or self._as_moodle_writes()
        identifier = self.roster.column(IDENTIFIER) or 0
        pieces = []
        copied = 0
        for record in records(text, ","):
            number = participant(record[identifier].text) if identifier < len(record) else ""
            for place, new in sorted(changes.get(number, {}).items()):
                pieces += [text[copied : record[place].start], quoted(new)]
                copied = record[place].end
        return "".join([*pieces, text[copied:]]).encode(errors="replace")

    def _as_moodle_writes(self) -> str:
        """For one that a spreadsheet has saved in its own way."""
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([self.roster.headings, *self.roster.rows])
        return "\ufeff" + text.getvalue()


def importable_date(cell: str) -> str | None:
    """The same moment, in a form that PHP's `strtotime` reads; or `None` if we cannot read it.

    Moodle compares it with the grade's own date, so as not to overwrite a later grade. It cannot
    read the Spanish dates that it writes, and skips such a row as out of date.
    """
    if cell.strip() in ("", "-") or _ENGLISH_DATE.fullmatch(cell) or re.match(r"\d{4}-", cell):
        return cell
    spaced = " ".join(cell.casefold().split())
    day_first = re.sub(r"([a-z]+) (\d+), (?=\d{4})", r"\2 \1 ", spaced)
    found = _DATE.search(day_first)
    if not found:
        return None
    months = [n for n, names in enumerate(_MONTHS, 1) if found["month"] in names.split()]
    if not months:
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    return f"{found['year']}-{months[0]:02}-{int(found['day']):02} {hour:02}:{found['minute']}"


def read_worksheet(path: Path) -> Worksheet:
    with blamed(path):
        worksheet = Worksheet.of(read_roster(path))
        if not worksheet:
            raise Fault("not_a_worksheet")
        if not worksheet.in_points:
            raise Fault("not_in_points")
    return worksheet
