"""A data file as rows of text cells: CSV, TSV, aligned text or a workbook."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings.numbers import SIGNS
from perceptron_tui.files.disk import blamed, decode, read_bytes

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
COMMENTS = ("#", "%", "//")
_NUMERIC = re.compile(
    r"[~≈]?[-+]?(?:[0-9][0-9.,'’\u00a0\u202f]*+|[.,][0-9]++)(?:[eE][-+]?[0-9]++)?(?:/[0-9]++)?"
)
_WELL_FORMED = re.compile(r"[^.,]*([.,][^.,]*)?|[-+]?\d{1,3}([.,]\d{3})+([.,]\d*)?")

Row = tuple[int, list[str]]
"""A line or row number, and its cells up to the last that is not empty."""


def looks_numeric(cell: str) -> bool:
    cell = cell.translate(SIGNS)
    return bool(_NUMERIC.fullmatch(cell) and _WELL_FORMED.fullmatch(cell))


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    separator: str = ""
    """Empty for a workbook."""
    sheet: str = ""
    other_sheets: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    """The first lines as written, for headers that are aligned and not separated."""


def read_grid(path: Path, separator: str | None = None, sheet: str | None = None) -> Grid:
    with blamed(path):
        data = read_bytes(path, limits.DATA_BYTES)
        if path.suffix.lower() in WORKBOOKS:
            return _workbook(data, sheet)
        _check_size(max(data.count(b"\n"), data.count(b"\r")) // 2, 0)
        lines = decode(data).rstrip("\x1a").split("\n")
        filled = [line for line in lines if line.strip()]
        if max(map(len, filled), default=0) > 100 * limits.INPUTS:
            raise Fault("too_many_inputs", limit=limits.INPUTS)
        sample = [line for line in filled if not line.lstrip().startswith(COMMENTS)]
        sample = sample[:20] + sample[20 :: 1 + len(sample) // 40]
        separator = separator or max(SEPARATORS, key=lambda name: _fit(sample, name))
        _check_size(len(filled), _usual_width(list(_split(sample, separator))))
        return Grid(list(_split(_rejoined(lines), separator)), separator, lines=tuple(lines[:100]))


def _check_size(rows: int, columns: int) -> None:
    if columns > limits.INPUTS + 10:
        raise Fault("too_many_inputs", limit=limits.INPUTS)
    if rows > limits.PATTERNS + 100 or rows * columns > limits.CELLS:
        raise Fault("too_many_patterns", rows=limits.PATTERNS, cells=limits.CELLS)


def _trimmed(rows: Iterable[Row]) -> Iterator[Row]:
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


def _split(lines: list[str], separator: str) -> Iterator[Row]:
    sign = SEPARATORS[separator]

    def cells(line: str) -> list[str]:
        if '"' in line:
            # A line at a time, so that a stray quote cannot swallow the rows after it.
            line = " ".join(line.split()) if sign == " " else line
            parts = next(csv.reader([line], delimiter=sign, skipinitialspace=True))
            return [part.strip() for part in parts]
        return line.split() if sign == " " else list(map(str.strip, line.split(sign)))

    return _trimmed(enumerate(map(cells, lines), 1))


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(len(cells) for _, cells in rows if any(map(looks_numeric, cells)))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _fit(sample: list[str], separator: str) -> float:
    """How much this separator makes the lines look like a table of numbers.

    General CSV sniffers look only at shape, and take the commas in `5,4 3,7 1,5` for separators.
    """
    rows = list(_split(sample, separator))
    width = _usual_width(rows) or max((len(cells) for _, cells in rows), default=0)
    shares = [
        sum(map(looks_numeric, filled)) / len(filled)
        for filled in ([cell for cell in cells if cell] for _, cells in rows if len(cells) == width)
    ]
    return sum(0.2 + share for share in shares) / (1 if width > 1 else 100)


def _workbook(data: bytes, wanted: str | None) -> Grid:
    import zipfile

    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            _check_unpacked(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = list(book.sheet_names)
        candidates = [
            name
            for number, name in enumerate(names, 1)
            if wanted is None or wanted.casefold() in (name.casefold(), str(number))
        ]
        if not candidates:
            raise Fault("no_such_sheet", sheet=wanted, sheets=names)
        for name in candidates:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            _check_size(sheet.height, sheet.width)
            values = sheet.to_python(skip_empty_area=False)
            rows = list(_trimmed((n, list(map(_cell, row))) for n, row in enumerate(values, 1)))
            if sum(any(map(looks_numeric, cells)) for _, cells in islice(rows, 100)) > 1:
                break
    except (CalamineError, zipfile.BadZipFile, NotImplementedError):
        raise Fault("bad_workbook") from None
    return Grid(rows, sheet=name, other_sheets=tuple(other for other in names if other != name))


def _check_unpacked(data: bytes) -> None:
    import zipfile

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
            raise Fault("file_size", limit=limits.UNPACKED_BYTES // 2**20)
        # A sheet is loaded as one dense block, so a stray cell far away would take all memory.
        for name in (name for name in archive.namelist() if "worksheets/" in name):
            with archive.open(name) as sheet:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', sheet.read(4096))
            if corner and 26 ** (len(corner[1]) - 1) * int(corner[2]) > 4 * limits.CELLS:
                raise Fault("too_many_patterns", rows=limits.PATTERNS, cells=limits.CELLS)


def _cell(value: object) -> str:
    # Spreadsheets hold doubles but show 15 digits, and what they show is what was meant.
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip()
