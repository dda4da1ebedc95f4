"""The formats of Moodle's assignments, as its `mod/assign` reads and writes them.

`classes/downloader.php` names the submissions, `gradingtable.php` writes the grading worksheet,
and `feedback/offline` and `feedback/file` take back the grades and the feedback files.
"""

import re
from collections import Counter
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.headings import folded
from perceptron_tui.files.disk import blamed
from perceptron_tui.files.roster import IDENTIFIER, Roster, read_roster

ANONYMOUS = ("participant", "participante")
EMAIL = "email(address)?|(direccion(de)?)?(correo(electronico)?|email)"
_GRADE = "grade|calificacion"
_MAXIMUM = "maximumgrade|calificacionmaxima"
_MODIFIED = "lastmodifiedgrade|ultimamodificacioncalificacion"
_CHANGEABLE = "gradecanbechanged|lacalificacion(se)?puede.*"
_COMMENTS = "feedbackcomments|comentariosde(la)?retroalimentacion"
_SUBMISSION = re.compile(r"(.*?)_([0-9]{1,18})_assign(?:submission|feedback)_[a-z]+")
_POINTS = re.compile(r"([0-9]{1,9})(?:([.,])([0-9]{1,5}))?")


def submitter(part: str) -> tuple[str, str] | None:
    """The name and the participant's number with which Moodle starts a folder's or a file's name.

    For a group's submission they are the group's.
    """
    found = _SUBMISSION.match(part)
    return (found[1], found[2]) if found else None


def feedback_name(name: str, number: str, file: str) -> str:
    """Moodle splits it at underscores, so `name` must have none."""
    return f"{name}_{number}_assignsubmission_file_{file}"


def participants(roster: Roster) -> list[str]:
    """Each row's number, from `Participant 123`; or nothing."""
    found = (re.fullmatch(r"(\D+)([0-9]{1,18})", own.strip()) for own in roster.cells(IDENTIFIER))
    numbers = [own[2] if own and folded(own[1]) in ANONYMOUS else "" for own in found]
    for number, count in Counter(filter(None, numbers)).items():
        if count > 1:
            raise Fault("participant_twice", number=number)
    return numbers


@dataclass(frozen=True)
class Worksheet:
    roster: Roster
    numbers: list[str]
    grade: int
    comments: int | None
    """The places of these columns."""

    @classmethod
    def of(cls, roster: Roster) -> "Worksheet | None":
        """If it has the three columns without which Moodle refuses it."""
        grade, numbers = roster.column(_GRADE), participants(roster)
        if grade is None or roster.column(_MODIFIED) is None or not any(numbers):
            return None
        return cls(roster, numbers, grade, roster.column(_COMMENTS))

    @property
    def in_points(self) -> bool:
        """Rather than on a scale of words, or not graded at all."""
        most = (own.strip() for own in self.roster.cells(_MAXIMUM))
        return all(_POINTS.fullmatch(own) and own.strip("0.,") for own in most)

    def locked(self, row: list[str]) -> bool:
        at = self.roster.column(_CHANGEABLE)
        return at is not None and folded(row[at]) == "no"

    def points(self, row: list[str], score: float) -> str:
        """Out of the row's maximum, and with its decimal mark."""
        most = row[self.roster.column(_MAXIMUM) or 0].strip()
        exact = Decimal(most.replace(",", ".")) * Decimal(str(score))
        text = str(exact.quantize(Decimal("0.01"), ROUND_HALF_UP))
        return text.replace(".", ",") if "," in most else text


def read_worksheet(path: Path) -> Worksheet:
    with blamed(path):
        worksheet = Worksheet.of(read_roster(path))
        if not worksheet:
            raise Fault("not_a_worksheet")
        if not worksheet.in_points:
            raise Fault("not_in_points")
    return worksheet
