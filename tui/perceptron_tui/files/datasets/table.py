"""Finds the table inside a grid: its header, its rows, and the titles and notes around it."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.failed_cells import FAILED, failure
from perceptron_tui.files.datasets.grid import COMMENTS, Grid, Row, meant_as_number

_RULE = re.compile(r"[-=_+:| ]+")


def fault_at(line: int, code: str, **facts: object) -> Fault:
    fault = Fault(code, **facts)
    fault.line = line
    return fault


@dataclass(frozen=True)
class Table:
    grid: Grid
    header: list[str]
    """Empty if there is none."""
    header_line: int
    lines: list[int]
    columns: list[tuple[str, ...]]
    numbers: list[int]
    """Each column's number in the file, from 1. Columns with nothing in them are left out."""
    skipped: list[int]
    unfilled: list[str]
    """The names of columns with nothing in them."""

    def name(self, column: int) -> str:
        return self.header[column] if self.header else ""

    def title(self, column: int) -> str:
        """How a message names a column."""
        number, name = self.numbers[column], self.name(column)
        return f"{number} ({name})" if name else str(number)

    @cached_property
    def numeric(self) -> list[bool]:
        """Whether each column is mostly numbers."""
        samples = [column[:: 1 + len(column) // 50] for column in self.columns]
        return [2 * sum(map(meant_as_number, cells)) > sum(map(bool, cells)) for cells in samples]

    @cached_property
    def _failed(self) -> list[tuple[int, int]]:
        """The row and the column of each column's first spreadsheet error, from the top."""
        return sorted(
            (cells.index(cell), column)
            for column, cells in enumerate(self.columns)
            if "#" in "".join(cells) and (cell := next(filter(FAILED.fullmatch, cells), ""))
        )

    def refuse_failed(self, used: Collection[int]) -> None:
        for row, column in self._failed:
            if column in used:
                raise failure(self.columns[column][row], self.lines[row], self.title(column))


def _is_data(cells: list[str], width: int, usual: int) -> bool:
    filled = [cell for cell in cells if cell]
    numbers = sum(map(meant_as_number, filled))
    if len(cells) == width and numbers >= max(1, usual / 2 + (usual > 2) * 0.5):
        return True
    return numbers >= 2 and 2 * numbers > len(filled)


def _is_remark(cells: list[str]) -> bool:
    first = cells[0]
    if first.startswith(COMMENTS):
        return not FAILED.fullmatch(first)
    return first[:2] in ("", "--", "==", "__", "+-", ":-") and _ruled(cells)


def _ruled(cells: list[str]) -> bool:
    text = "".join(cells)
    return len(text) > 2 and _RULE.fullmatch(text) is not None


def find_table(grid: Grid, has_header: bool | None = None) -> Table:
    rows = [row for row in grid.rows if not _is_remark(row[1])]
    sample = [cells for _, cells in rows[:30] + rows[30 :: 1 + len(rows) // 50]]
    shapes = Counter((len(cells), sum(map(meant_as_number, cells))) for cells in sample)
    numeric = [shape for shape in shapes if shape[1]]
    if not numeric:
        raise fault_at(rows[0][0] if rows else 0, "no_numbers")
    width, usual = max(numeric, key=lambda shape: (shapes[shape], shape[1], shape[0]))
    start = next(i for i, (_, cells) in enumerate(rows) if _is_data(cells, width, usual))
    if (has_header and start == 0) or (has_header is None and _numbered_header(rows[start:])):
        start += 1
    if has_header is False and start and len(rows[start - 1][1]) == width:
        start -= 1
    stop = len(rows)
    while stop > start and _is_footnote(rows[stop - 1][1], width, usual):
        stop -= 1
    if start >= stop:
        raise fault_at(rows[0][0], "no_numbers")

    header_line, header = (0, []) if has_header is False else _header(grid, rows, start, width)
    body = [row for row in rows[start:stop] if row[1] != header]
    width = max(width, len(header))
    for line, cells in body:
        if len(cells) > width or (len(cells) < width and grid.separator == "space"):
            raise fault_at(line, "row_width", found=len(cells), wanted=width)
        if len(cells) < width:
            cells += [""] * (width - len(cells))
    columns = list(zip(*(cells for _, cells in body), strict=True))
    kept = [i for i, column in enumerate(columns) if any(column)]
    lines = [line for line, _ in body]
    used = {header_line, *lines} if len(lines) + bool(header) < len(grid.rows) else None
    return Table(
        grid,
        [" ".join(header[i].split())[:100] for i in kept] if header else [],
        header_line,
        lines,
        [columns[i] for i in kept],
        [i + 1 for i in kept],
        [line for line, _ in grid.rows if line not in used] if used else [],
        [name for i, name in enumerate(header) if name and i not in kept],
    )


def _is_footnote(cells: list[str], width: int, usual: int) -> bool:
    filled = [cell for cell in cells if cell]
    if filled[0].casefold().strip(":") in ("total", "totals", "totales", "sum", "suma"):
        return True
    whole_row = len(filled) == width and any(map(meant_as_number, filled))
    return not (meant_as_number(filled[0]) or whole_row or _is_data(cells, width, usual))


def _numbered_header(rows: list[Row]) -> bool:
    """pandas names unnamed columns 0, 1, 2, …"""
    first = [cell for cell in rows[0][1] if cell]
    if len(first) < 3 or len(rows) < 4 or first != [str(i) for i in range(len(first))]:
        return False
    return all(cells[-1] != first[-1] for _, cells in rows[1:])


def _commented_header(grid: Grid, first_line: int, width: int) -> tuple[int, list[str]]:
    """NumPy writes the header as a comment."""
    for line, cells in reversed([row for row in grid.rows[:100] if row[0] < first_line]):
        names = [cells[0].lstrip("#%/ ") or "#", *cells[1:]]
        names = names[1:] if len(names) > width and names[0] == "#" else names
        not_prose = grid.separator != "space" or any(re.search(r"\d", name) for name in names)
        if len(names) == width and not_prose and not _ruled(cells) and max(map(len, names)) < 25:
            return line, names
    return 0, []


def _header(grid: Grid, rows: list[Row], start: int, width: int) -> tuple[int, list[str]]:
    """The header's line and its names, or no names if the row above the data is only a title."""
    if not start:
        return _commented_header(grid, rows[0][0], width)
    line, cells = rows[start - 1]
    # A row of units may lie between the names and the numbers.
    if start > 1 and len(rows[start - 2][1]) == width and any(c[:1] in ("(", "[") for c in cells):
        line, cells = rows[start - 2]
    if len(cells) == width:
        return line, cells
    firsts = [own[0] for _, own in rows[start:]]
    # R leaves out the name of the column of row numbers.
    if 1 < len(cells) == width - 1 and firsts[0] in ("0", "1") and len(set(firsts)) == len(firsts):
        return line, ["", *cells]
    if grid.separator == "space":
        written = grid.lines[line - 1].strip() if line <= len(grid.lines) else ""
        aligned = re.split(r"\s{2,}|\t", written)
        return (line, aligned) if len(aligned) == width else (0, [])
    names = [cell for cell in cells if cell]
    if len(cells) > width and len(names) >= width:
        return line, cells
    if len(names) < 3 or max(len(name.split()) for name in names) > 3:
        return 0, []
    if grid.separator == "comma" and len(cells) < width:
        raise fault_at(line, "header_width", found=len(cells), wanted=width)
    return line, cells + [""] * (width - len(cells))
