"""A class list: a name on each line, or any table that has a column of names."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.csv_cells import records
from perceptron_tui.files.datasets.grid import LONGEST_ROW, WORKBOOKS, read_grid
from perceptron_tui.files.datasets.headings import folded
from perceptron_tui.files.disk import blamed, decode, read_bytes

_NAME = re.compile(
    "(first|last|full|sur|given|family|student)?name|students?|alumn[oa]s?|estudiantes?"
    "|nombres?(completo)?(yapellidos?|del(alumno|estudiante|usuario))?"
    "|(primer|segundo)?apellidos?(ynombres?|[mp]aterno)?"
)
IDENTIFIER = re.compile("identifier|identificador")
"""Moodle's worksheet has this and no names, while the marking is anonymous."""
_MARKDOWN = re.compile(r"(```|~~~).*|#+ .*|[-=|: ]+")
"""A fence, a heading or a rule."""


@dataclass(frozen=True)
class Roster:
    names: list[str]
    headings: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    """If it has headings: for each name, a cell under each."""
    source: str = ""
    """The file's very text, if it is nothing but a table in UTF-8, with commas."""

    def column(self, heading: str | re.Pattern[str]) -> int | None:
        """The first column whose heading matches, without its case, accents and punctuation."""
        return next(iter(_columns(self.headings, heading)), None)

    def cells(self, heading: str | re.Pattern[str]) -> list[str]:
        """Each student's cell under this heading. They are empty if there is no such column."""
        column = self.column(heading)
        return [""] * len(self.names) if column is None else [row[column] for row in self.rows]


def _columns(headings: list[str], heading: str | re.Pattern[str]) -> list[int]:
    return [n for n, text in enumerate(headings) if re.fullmatch(heading, folded(text))]


Line = tuple[int, list[str]]
"""Its number in the file, and its cells."""


def read_roster(path: Path) -> Roster:
    with blamed(path):
        lines, source = _lines(path)
        lines = [(number, cells) for number, cells in lines if any(map(str.strip, cells))]
        if len(lines) > limits.STUDENTS + 10:
            raise Fault("student_count", limit=limits.STUDENTS)
        headings, rows = _headed(path, lines)
        named = _columns(headings, _NAME) or _columns(headings, IDENTIFIER)
        spelt = (" ".join([row[i] for i in named] or row) for row in rows)
        names = [" ".join(name.split())[: limits.NAME] for name in spelt]
        if not any(names):
            raise Fault("no_names")
        if sum(1 for name in names if name) > limits.STUDENTS:
            raise Fault("student_count", limit=limits.STUDENTS)
    kept = [row for row, name in zip(rows, names, strict=True) if name and headings]
    is_whole = all(len(cells) == len(headings) for _, cells in lines) and lines[0][1] == headings
    return Roster(list(filter(None, names)), headings, kept, source if is_whole else "")


def _headed(path: Path, lines: list[Line]) -> tuple[list[str], list[list[str]]]:
    """The headings, if there are any, and the rows under them."""
    for place, (number, cells) in enumerate(lines[:10]):
        if _columns(cells, _NAME) or _columns(cells, IDENTIFIER):
            if place and not _are_titles(lines[:place], lines[place]):
                raise Fault("names_above", text=cells[0], first=lines[0][1][0]).at(path, number)
            width = min(len(cells), limits.INPUTS)
            return cells[:width], [(row + [""] * width)[:width] for _, row in lines[place + 1 :]]
    return [], [cells for _, cells in lines]


def _are_titles(above: list[Line], header: Line) -> bool:
    """Are the lines above the header a title, and not names?

    They are if they are narrower than the table, or if they are one line and then a blank one.
    """

    def width(cells: list[str]) -> int:
        return sum(1 for cell in cells if cell.strip())

    header_number, headings = header
    first_number, _ = above[0]
    narrower = all(width(cells) < width(headings) for _, cells in above)
    return narrower or (len(above) == 1 and header_number > first_number + 1)


def _lines(path: Path) -> tuple[list[Line], str]:
    """The file's lines, and its very text if it is in UTF-8 with commas."""
    if path.suffix.lower() in WORKBOOKS:
        return read_grid(path).listed_rows, ""
    data = read_bytes(path, limits.SCENARIO_BYTES)
    text = decode(data)
    if path.suffix.lower() not in (".csv", ".tsv"):
        return list(enumerate(map(_listed, text.split("\n")), 1)), ""
    # A cell may hold paragraphs, which a reader of data files would take for rows.
    start = re.sub('"[^"]*"', "", text[:20_000]).strip().split("\n")[:10]
    separator = max("\t;,", key=lambda separator: sum(separator in line for line in start))
    lines: list[Line] = []
    number = 1
    for record in records(text, separator):
        cells = [cell.text for cell in record]
        lines.append((number, [] if _MARKDOWN.fullmatch(separator.join(cells)) else cells))
        # Moodle's worksheet holds whatever the students typed in, however long.
        if sum(map(len, cells)) > LONGEST_ROW and not _columns(lines[0][1], IDENTIFIER):
            raise Fault("long_row", limit=LONGEST_ROW, inputs=limits.INPUTS).at(path, number)
        number += 1 + "".join(cells).count("\n")
    source = data.decode(errors="replace")
    return lines, source if separator == "," and source.encode() == data else ""


def _listed(line: str) -> list[str]:
    """The cells of a line of text, which may be an item of a list or a row of a Markdown table."""
    line = line.strip(" ")
    if _MARKDOWN.fullmatch(line):
        return []
    if line.startswith("|"):
        return [cell.strip() for cell in line.strip("|").split("|")]
    return re.sub(r"^([-*•]|\d{1,4}[.)]) +", "", line).split("\t")
