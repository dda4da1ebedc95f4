"""How Moodle's assignments name things, as `mod/assign` reads and writes them.

`classes/downloader.php` names the submissions, and `feedback/file` takes back the feedback files.
"""

import re
from collections import Counter

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.headings import folded
from perceptron_tui.files.roster import IDENTIFIER, Roster

ANONYMOUS = ("participant", "participante")
EMAIL = "email(address)?|(direccion(de)?)?(correo(electronico)?|email)"
_SUBMISSION = re.compile(r"(.*?)_([0-9]{1,18})_assign(?:submission|feedback)_[a-z]+")


def submitter(part: str) -> tuple[str, str] | None:
    """The name and the participant's number with which Moodle starts a folder's or a file's name.

    For a group's submission they are the group's.
    """
    found = _SUBMISSION.match(part)
    return (found[1], found[2]) if found else None


def feedback_name(name: str, number: str, file: str) -> str:
    """Moodle splits it at underscores, so `name` must have none."""
    return f"{name}_{number}_assignsubmission_file_{file}"


def participant(identifier: str) -> str:
    """The number in `Participant 123`; or nothing."""
    found = re.fullmatch(r"(\D+)([0-9]{1,18})", identifier.strip())
    return found[2] if found and folded(found[1]) in ANONYMOUS else ""


def participants(roster: Roster) -> list[str]:
    numbers = list(map(participant, roster.cells(IDENTIFIER)))
    for number, count in Counter(filter(None, numbers)).items():
        if count > 1:
            raise Fault("participant_twice", number=number)
    return numbers
