"""A CSV file's cells with their places in its text, so that some can be replaced in place.

Python's `csv` gives no places. Nor does it read what PHP writes by default, as older Moodles do:
there a quote that follows a backslash is not doubled.
"""

import re
from typing import NamedTuple

from perceptron_tui.engine.faults import Fault

_DOUBLED = r'"(?:[^"]++|"")*+"'
_AS_PHP_WRITES = r'"(?:[^"\\]++|\\.|"")*+"'


class Cell(NamedTuple):
    text: str
    start: int
    end: int


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def records(text: str, separator: str) -> list[list[Cell]]:
    """The rows, each as its cells."""
    try:
        return _records(text, separator, _DOUBLED)
    except Fault:
        return _records(text, separator, _AS_PHP_WRITES)


def _records(text: str, separator: str, in_quotes: str) -> list[list[Cell]]:
    cell = re.compile(
        rf'({in_quotes}|(?!")[^{separator}\r\n]*+)({separator}|\r\n?|\n|\Z)', re.DOTALL
    )
    found: list[list[Cell]] = [[]]
    place = 1 if text.startswith("\ufeff") else 0  # After any byte-order mark.
    while True:
        if not (match := cell.match(text, place)):
            fault = Fault("roster_quotes")
            fault.line = text.count("\n", 0, place) + 1
            raise fault
        written, ending = match.groups()
        plain = written[1:-1].replace('""', '"') if written.startswith('"') else written
        found[-1].append(Cell(plain, *match.span(1)))
        if not ending:
            return found
        if ending != separator:
            found.append([])
        place = match.end()
