"""A data file as rows of text cells: CSV, TSV, aligned text or a workbook."""

import csv
import re
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings.numbers import SIGNS
from perceptron_tui.files.datasets.repeating import BLOCK, Codebook, TooVaried
from perceptron_tui.files.datasets.workbook import read_sheets
from perceptron_tui.files.datasets.workbook_parts import UNCOMPUTED
from perceptron_tui.files.disk import READING_PROGRESS, blamed, decode, read_bytes

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
COMMENTS = ("#", "%", "//")
_NUMERIC = re.compile(
    r"[~≈]?[-+]?(?:[0-9][0-9.,'’\u00a0\u202f]*+|[.,][0-9]++)(?:[eE][-+]?[0-9]++)?(?:/[0-9]++)?"
)
_WELL_FORMED = re.compile(r"[^.,]*([.,][^.,]*)?|[-+]?\d{1,3}([.,]\d{3})+([.,]\d*)?")
FAILED = re.compile("#[¡¿]?[A-Z/0]+[!?]|#N/[AD]|#GETTING_DATA")
"""What a spreadsheet shows in a cell that it could not work out, such as #DIV/0!"""
MOST_SHARED = 300_000
"""With more different cells than this, looking for equal ones no longer saves memory."""
LONGEST_ROW = 100 * limits.INPUTS
FEWEST_CODED = 100_000
NARROWEST_CODED = limits.CELLS // limits.PATTERNS
"""A table with fewer cells or fewer columns gains little from a codebook."""
SPLITTING_SHARE = 0.6
"""Of the time that a large file takes to read, about this much goes on splitting its lines."""

Row = tuple[int, Sequence[str]]
"""A line or row number, and its cells up to the last that is not empty."""


def looks_numeric(cell: str) -> bool:
    cell = cell.translate(SIGNS)
    return bool(_NUMERIC.fullmatch(cell) and _WELL_FORMED.fullmatch(cell))


def meant_as_number(cell: str) -> bool:
    """A row of errors is a row of the table, and not a title or a note."""
    return bool(FAILED.fullmatch(cell)) if cell[:1] == "#" else looks_numeric(cell)


def failure(cell: str, line: int, column: str) -> Fault:
    """The fault for a cell that is `FAILED`."""
    fault = Fault("uncomputed" if cell == UNCOMPUTED else "failed_cell", text=cell, column=column)
    fault.line = line
    return fault


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    separator: str = ""
    """Empty for a workbook."""
    sheet: str = ""
    other_sheets: tuple[str, ...] = ()
    lines: Sequence[str] = ()
    """As written, for what is aligned or drawn and not separated."""

    @property
    def listed_rows(self) -> list[tuple[int, list[str]]]:
        """With plain lists of cells, however large the table is."""
        return [(number, list(cells)) for number, cells in self.rows]


def read_grid(
    path: Path, separator: str | None = None, sheet: str | None = None, most_rows: int | None = None
) -> Grid:
    """A file's cells, up to `most_rows`. Of a workbook, the first visible sheet with numbers."""
    if path.suffix.lower() in WORKBOOKS:
        with closing(sheet_grids(path, sheet, most_rows)) as grids:
            for grid in grids:
                if sum(any(map(meant_as_number, cells)) for _, cells in grid.rows[:100]) > 1:
                    break
        return grid
    with blamed(path):
        data = read_bytes(path, limits.TEXT_DATA_BYTES)
        if not most_rows:
            check_size(max(data.count(b"\n"), data.count(b"\r")) // 2, 0)
        lines = decode(data).rstrip("\x1a").split("\n", most_rows or -1)[:most_rows]
        del data  # It may be large, and the cells need the room.
        return text_grid(lines, separator)


def text_grid(lines: list[str], separator: str | None) -> Grid:
    """Lines split into cells, by the separator that suits them best if none is given."""
    filled = [line for line in lines if line.strip()]
    joined = _rejoined(lines)
    if len(longest := max(joined, key=len)) > LONGEST_ROW:
        fault = Fault("long_row", limit=LONGEST_ROW, inputs=limits.INPUTS)
        fault.line = joined.index(longest) + 1
        raise fault
    sample = [line for line in filled if not line.lstrip().startswith(COMMENTS)]
    # Tabs that only align the columns may be doubled in very few rows.
    doubled = list(islice((line for line in sample if "\t\t" in line), 3))
    sample = sample[:20] + sample[20 :: 1 + len(sample) // 40] + doubled
    separator = separator or max(SEPARATORS, key=lambda name: _fit(sample, name))
    width = _usual_width(list(_split(sample, separator)))
    check_size(len(filled), width, limits.REPEATING_CELLS)
    cells = len(filled) * width
    if cells >= FEWEST_CODED and width >= NARROWEST_CODED:
        try:
            return Grid(_coded_rows(joined, separator), separator, lines=lines)
        except TooVaried:
            if cells > limits.CELLS:
                different = limits.DIFFERENT_CELLS
                raise Fault("too_varied", cells=limits.CELLS, different=different) from None
    return Grid(list(_split(joined, separator)), separator, lines=lines)


def _coded_rows(lines: list[str], separator: str) -> list[Row]:
    codebook = Codebook()
    show_progress = READING_PROGRESS.get()
    rows: list[Row] = []
    for before in range(0, len(lines), BLOCK):
        show_progress(SPLITTING_SHARE * before / len(lines))
        block = lines[before : before + BLOCK]
        if coded := codebook.coded_numbers(block, SEPARATORS[separator]):
            rows += enumerate(coded, before + 1)
        else:
            rows += [
                (before + n, codebook.coded(cells))
                for n, cells in _split(block, separator, share=False)
            ]
    return rows


def sheet_grids(
    path: Path, sheet: str | None, most_rows: int | None
) -> Generator[Grid, None, None]:
    """The sheet that is named, or else each visible one."""

    data = read_bytes(path, limits.DATA_BYTES)
    with blamed(path), closing(read_sheets(data, sheet, most_rows)) as sheets:
        for name, others, cells in sheets:
            rows: list[Row] = list(_trimmed(cells))
            check_size(len(rows), _usual_width(rows[:: 1 + len(rows) // 50]))
            yield Grid(rows, sheet=name, other_sheets=others)


def check_size(rows: int, columns: int, most_cells: int = limits.CELLS) -> None:
    """Refuses a table that is too large. There is slack for titles, notes and unused columns."""
    if columns > limits.INPUTS + 10:
        raise Fault("too_many_inputs", limit=limits.INPUTS)
    if rows > limits.PATTERNS + 100 or rows * columns > most_cells:
        raise Fault("too_many_patterns", rows=limits.PATTERNS, cells=most_cells)


def _trimmed(rows: Iterable[tuple[int, list[str]]]) -> Iterator[tuple[int, list[str]]]:
    """The rows without their last empty cells, and without those that are all empty."""
    for number, cells in rows:
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def _rejoined(lines: list[str]) -> list[str]:
    """A quoted cell may hold a line break. It moves up to its first line, so line numbers stay."""
    odd = [n for n, line in enumerate(lines) if '"' in line and line.count('"') % 2]
    for first, last in zip(odd[::2], odd[1::2], strict=False):
        if last - first < 4 and re.search(r'(^|[,;\t])"[^"]*$', lines[first]):
            lines[first : last + 1] = [" ".join(lines[first : last + 1]), *[""] * (last - first)]
    return lines


def _split(lines: list[str], separator: str, share: bool = True) -> Iterator[Row]:
    delimiter = SEPARATORS[separator]

    known: dict[str, str] = {}

    def shared(parts: list[str]) -> list[str]:
        """Cells that are equal are kept once, for as long as that is what they tend to be."""
        return list(map(known.setdefault, parts, parts)) if len(known) < MOST_SHARED else parts

    def cells(line: str) -> list[str]:
        if '"' in line:
            # A line at a time, so that a stray quote cannot swallow the rows after it.
            line = " ".join(line.split()) if delimiter == " " else line
            parts = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            return [part.strip() for part in parts]
        if delimiter == " ":
            return line.split()
        has_no_spaces = " " not in line and line.isprintable()
        parts = line.split(delimiter)
        return parts if has_no_spaces else list(map(str.strip, parts))

    rows = map(cells, lines)
    return _trimmed(enumerate(map(shared, rows) if share else rows, 1))


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(len(cells) for _, cells in rows if any(map(looks_numeric, cells)))
    widths = widths or Counter(len(cells) for _, cells in rows)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _fit(sample: list[str], separator: str) -> float:
    """How much this separator makes the lines look like a table of numbers.

    General CSV sniffers look only at shape, and take the commas in `5,4 3,7 1,5` for separators.
    """
    rows = list(_split(sample, separator))
    width = _usual_width(rows)
    score = 0.0
    for _, cells in rows:
        if len(cells) == width:
            filled = [cell for cell in cells if cell]
            # A row of the usual width counts for a little even if it is all words.
            score += 0.2 + sum(map(looks_numeric, filled)) / len(filled)
    # A separator that splits nothing is the last resort.
    return score if width > 1 else score / 100
