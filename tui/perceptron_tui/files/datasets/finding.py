"""Finds the table inside a grid: its header, its rows, and the titles and notes around it."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import takewhile

from perceptron_tui.files.datasets import headings
from perceptron_tui.files.datasets.bare_numbers import bare_numbers
from perceptron_tui.files.datasets.grid import COMMENTS, FAILED, Grid, Row, meant_as_number
from perceptron_tui.files.datasets.repeating import padded
from perceptron_tui.files.datasets.table import Table, fault_at, is_missing

_RULED_LINE = re.compile(r"[-=_+:| ]+")


def _has_enough_numbers(cells: Sequence[str], width: int, usual_numbers: int) -> bool:
    filled = [cell for cell in cells if cell]
    numbers = sum(map(meant_as_number, filled))
    needed = (usual_numbers + 1) / 2 if usual_numbers > 2 else 1
    if len(cells) == width and numbers >= needed:
        return True
    return numbers >= 2 and 2 * numbers > len(filled)


def _is_remark(cells: Sequence[str]) -> bool:
    first = cells[0]
    if first.startswith(COMMENTS):
        return not FAILED.fullmatch(first)
    return first[:2] in ("", "--", "==", "__", "+-", ":-") and _ruled(cells)


def _ruled(cells: Sequence[str]) -> bool:
    text = "".join(cells)
    return len(text) > 2 and _RULED_LINE.fullmatch(text) is not None


def filled_rows(grid: Grid) -> list[Row]:
    """Those that are not comments or ruled lines."""
    return [row for row in grid.rows if not _is_remark(row[1])]


def _familiarity_test(
    sample: Sequence[Sequence[str]], width: int, known: Collection[str]
) -> Callable[[Sequence[str]], bool]:
    """A test of whether a row of words is a pattern.

    A pattern's words recur in their columns, and a header's do not.
    """
    distinct = {tuple(cells) for cells in sample if len(cells) == width}
    seen = Counter(pair for cells in distinct for pair in enumerate(map(str.casefold, cells)))

    def is_familiar(cells: Sequence[str]) -> bool:
        if len(cells) != width or width < (1 if known else 2):
            return False
        seen_in_itself = 1 if tuple(cells) in distinct else 0
        values = 0
        for column, cell in enumerate(map(str.casefold, cells)):
            if not cell:
                continue
            recurs = seen[column, cell] > seen_in_itself
            if recurs or meant_as_number(cell) or cell in known or is_missing(cell):
                values += 1
        if width > 2 or any(map(meant_as_number, cells)):
            return 2 * values > width
        return 2 * values >= width

    return is_familiar


def _usual_shape(sample: Sequence[Sequence[str]], known: Collection[str]) -> tuple[int, int]:
    """How many cells a pattern's row has, and how many of them are numbers."""
    shapes = Counter((len(cells), sum(map(meant_as_number, cells))) for cells in sample)
    ranked = sorted(shapes, key=lambda shape: (shapes[shape], shape[1], shape[0]), reverse=True)
    for width, numbers in ranked:
        if numbers:
            return width, numbers
        if 2 * sum(map(_familiarity_test(sample, width, known), sample)) >= len(sample):
            return width, 0
    return 0, 0


def width_fault(grid: Grid, line: int, cells: Sequence[str], width: int) -> Exception:
    """For a row of the wrong width. Decimal commas may have split its numbers in two."""
    split = grid.separator == "comma" and len(cells) > width and "." not in "".join(cells[:width])
    code = "row_split" if split else "row_width"
    return fault_at(line, code, found=len(cells), wanted=width)


def find_table(grid: Grid, has_header: bool | None = None, known: Collection[str] = ()) -> Table:
    """`known` are words, in lower case, that are values and so not names of columns."""
    rows = filled_rows(grid)
    sample = [cells for _, cells in rows[:30] + rows[30 :: 1 + len(rows) // 50]]
    width, usual_numbers = _usual_shape(sample, known)
    if not width:
        raise fault_at(rows[0][0] if rows else 0, "no_numbers")
    familiar = _familiarity_test(sample, width, known)
    # Among numbers, two rows of names may well share their words.
    wordy = width - usual_numbers > 1 or not usual_numbers

    def is_data(cells: Sequence[str]) -> bool:
        if _has_enough_numbers(cells, width, usual_numbers):
            return True
        has_gaps = any(cell and is_missing(cell) for cell in cells)
        return (wordy or has_gaps) and familiar(cells)

    start = next((i for i, (_, cells) in enumerate(rows) if is_data(cells)), len(rows))
    if not usual_numbers:
        start = _back_to_header(rows, start, width)
    if has_header is None:
        if _numbered_header(rows[start:]):
            start += 1
    elif has_header:
        start = max(start, 1)
    elif start > 0 and len(rows[start - 1][1]) == width:  # What looked like a header is a pattern.
        start -= 1
    stop = len(rows)
    while stop > start:
        _, last = rows[stop - 1]
        if not (_is_summary(last, sample) or _is_footnote(last, width, usual_numbers, is_data)):
            break
        stop -= 1
    if start >= stop:
        raise fault_at(rows[0][0], "no_numbers")

    header_line, header = (0, []) if has_header is False else _header(grid, rows, start, width)
    body = [row for row in rows[start:stop] if row[1] != header]
    width = max(width, len(header))
    for line, cells in body:
        if len(cells) > width or (len(cells) < width and grid.separator == "space"):
            raise width_fault(grid, line, cells, width)
    body = [(line, padded(cells, width)) for line, cells in body]
    table = bare_numbers(Table.of(grid, body, header, header_line))
    rows_used = len(body) + 1 if header else len(body)
    if rows_used >= len(grid.rows):
        return table
    used = {header_line, *table.lines}
    return replace(table, skipped=[line for line, _ in grid.rows if line not in used])


def _back_to_header(rows: list[Row], start: int, width: int) -> int:
    """An earlier start, if patterns with rare words lie above the first familiar one."""
    while start > 1:
        _, above = rows[start - 1]
        _, above_that = rows[start - 2]
        if len(above) != width or len(above_that) != width or headings.are_units(above):
            break
        start -= 1
    return start


def _is_summary(cells: Sequence[str], sample: Sequence[Sequence[str]]) -> bool:
    """A total or a mean. In a column of Alta, Media and Baja, the word is only a value."""
    column, name = next((c, cell) for c, cell in enumerate(cells) if cell)
    if not headings.says_summary(name):
        return False
    above = [row[column] for row in sample if len(row) > column and row[column]]
    words = [cell for cell in above if not (meant_as_number(cell) or is_missing(cell))]
    if name.casefold().startswith(("total", "sum")):
        return words.count(name) < 2
    if len(set(words)) < len(words):
        return False
    if len(words) < len(above) or 2 * len(above) < len(sample):
        return True
    # Among the patterns' names, Max on its own is somebody.
    person = headings.folded(name) in ("max", "min", "maximo")
    return len(words) > 5 and (not person or sum(map(headings.says_summary, words)) > 1)


def _is_footnote(
    cells: Sequence[str], width: int, usual_numbers: int, is_data: Callable[[Sequence[str]], bool]
) -> bool:
    filled = [cell for cell in cells if cell]
    whole_row = len(filled) == width and (not usual_numbers or any(map(meant_as_number, filled)))
    return not (meant_as_number(filled[0]) or whole_row or is_data(cells))


def _numbered_header(rows: list[Row]) -> bool:
    """Is the first row 0, 1, 2, …, as pandas names columns that have no names?"""
    first = [cell for cell in rows[0][1] if cell]
    numbered = list(takewhile(meant_as_number, first))  # A named column may have been added.
    if len(numbered) < 3 or len(rows) < 4 or numbered != [str(i) for i in range(len(numbered))]:
        return False
    if any(map(meant_as_number, first[len(numbered) :])):
        return False
    return all(cells[-1] != first[-1] for _, cells in rows[1:])


def _commented_header(grid: Grid, first_line: int, width: int) -> tuple[int, Sequence[str]]:
    """NumPy writes the header as a comment."""
    for line, cells in reversed([row for row in grid.rows[:100] if row[0] < first_line]):
        names = [cells[0].lstrip("#%/ ") or "#", *cells[1:]]
        names = names[1:] if len(names) > width and names[0] == "#" else names
        if len(names) == width and not _ruled(cells) and not _is_prose(names, grid.separator):
            return line, names
    return 0, []


def _is_prose(names: list[str], separator: str) -> bool:
    """Is a comment a sentence, and not the columns' names?"""
    without_units = [re.sub(r"\s*[(\[].*", "", name) for name in names]
    for name in without_units:
        is_long = len(name) > 24 or len(name.split()) > 2
        if is_long or re.search(r"[:=]|^\d+\b|\w{4}\.$", name):
            return True
    telling = headings.says_target(names[-1]) or headings.hints_target(names[-1])
    numbered = sum(bool(re.fullmatch(r"\D+\d+", name)) for name in names) > len(names) // 3
    if telling or numbered:
        return False
    return separator == "space" or any(" " in name for name in without_units)


def _header(grid: Grid, rows: list[Row], start: int, width: int) -> tuple[int, Sequence[str]]:
    """The header's line and its names, or no names if the row above the data is only a title."""
    if not start:
        return _commented_header(grid, rows[0][0], width)
    line, cells = rows[start - 1]
    # A row of units may lie between the names and the numbers.
    for above in range(start - 2, max(-1, start - 4), -1):
        names = rows[above][1]
        under = rows[above + 1][1]
        has_blanks = grid.separator != "space" and all(names) and sum(map(bool, under)) < width
        if len(names) != width or not (has_blanks or headings.are_units(under)):
            break
        line, cells = rows[above]
    if len(cells) == width:
        return line, cells
    firsts = [row[0] for _, row in rows[start:]]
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
        split = all(re.fullmatch(r"[-+]?\d*|\D+", cell) for cell in rows[start][1])
        code = "header_width" if split else "header_short"
        raise fault_at(line, code, found=len(cells), wanted=width)
    return line, padded(cells, width)
