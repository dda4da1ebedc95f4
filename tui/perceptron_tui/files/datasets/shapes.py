"""Turns a file of any layout into one table, with a pattern to a row."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets import headings, other_programs
from perceptron_tui.files.datasets.bitmaps import find_bitmaps, unpacked
from perceptron_tui.files.datasets.finding import filled_rows, find_table, width_fault
from perceptron_tui.files.datasets.grid import (
    Grid,
    Row,
    check_size,
    looks_numeric,
    meant_as_number,
    read_grid,
    text_grid,
)
from perceptron_tui.files.datasets.repeating import padded
from perceptron_tui.files.datasets.spec import DataSpec
from perceptron_tui.files.datasets.table import Picture, Table, fault_at, is_missing
from perceptron_tui.files.disk import blamed

_MOST_SIDEWAYS_ROWS = 1100
"""A file with more rows is taken to have a pattern to a row: as inputs, they would be too many."""


def open_grid(spec: DataSpec) -> Grid:
    """The file's cells. CSV pasted into one column of a workbook is split as its text would be."""
    assert spec.file
    grid = read_grid(spec.file, spec.separator, spec.sheet)
    if grid.separator or not grid.rows or any(any(cells[:-1]) for _, cells in grid.rows):
        return grid
    lines = [""] * grid.rows[-1][0]
    for number, cells in grid.rows:
        lines[number - 1] = cells[-1]
    pasted = text_grid(lines, spec.separator)
    return replace(pasted, sheet=grid.sheet, other_sheets=grid.other_sheets)


def shaped(
    grid: Grid,
    spec: DataSpec,
    like: Picture | None = None,
    known: Collection[str] = (),
    features: range | None = None,
) -> Table:
    """The table, by the first layout that the grid turns out to have.

    `like`, `known` and `features` are a training file's pictures, words and LIBSVM indices.
    """
    may_count = spec.header is None and not spec.rows
    try:
        table = (
            other_programs.arff(grid)
            or other_programs.libsvm(grid, features)
            or (_transposed(grid, spec, known) if spec.transpose else None)
            or (other_programs.fann(grid) if may_count else None)
            or (other_programs.counted(grid) if may_count else None)
            or find_bitmaps(grid, spec.rows, like)
            or other_programs.set_apart(grid)
            or (
                _transposed(grid, spec, known)
                if spec.transpose is None and _is_sideways(grid)
                else None
            )
            or unpacked(find_table(grid, spec.header, known))
        )
    except Fault as fault:
        if fault.code in ("row_width", "row_split") and (lines := _lines_to_a_record(grid)):
            raise fault_at(fault.line, "several_lines", count=lines) from None
        raise
    return _with_targets(table, spec.target_file) if spec.target_file else table


def _lines_to_a_record(grid: Grid) -> int:
    """If the rows' widths repeat in a cycle, but for a few at the top, its length; or else 0."""
    widths = [len(re.findall(r"[^\s,;|]+", " ".join(cells))) for _, cells in filled_rows(grid)]
    for count in range(2, min(len(widths) // 2, 64) + 1):
        body = widths[min(4, len(widths) - 2 * count) :][:1000]
        if len(set(body)) > 1 and body[count:] == body[:-count]:
            return count
    return 0


def _without_margin(cells: Sequence[str]) -> Sequence[str]:
    """Without the margin that a spreadsheet may have."""
    return cells[next(n for n, cell in enumerate(cells) if cell) :]


def _is_sideways(grid: Grid) -> bool:
    """Has the file a pattern to a column?"""
    if len(grid.rows) > _MOST_SIDEWAYS_ROWS:
        return False
    rows = [_without_margin(cells) for _, cells in filled_rows(grid)]
    if not rows:
        return False
    width = Counter(map(len, rows)).most_common(1)[0][0]
    return _ends_in_a_row_of_classes(rows, width) or _rows_begin_with_names(rows, width)


def _ends_in_a_row_of_classes(rows: Sequence[Sequence[str]], width: int) -> bool:
    """Are they rows of numbers, and then a row of a few words that repeat?"""
    *upper, bottom = rows
    repeats = len(bottom) == width > 3 and len(set(bottom)) <= width / 2 + 1
    if not (upper and repeats):
        return False
    if any(is_missing(cell) or meant_as_number(cell) for cell in bottom):
        return False
    return all(len(cells) == width and all(map(looks_numeric, cells[1:])) for cells in upper)


def _rows_begin_with_names(rows: Sequence[Sequence[str]], width: int) -> bool:
    """Has each row a name of its own, and is the first or the last that of a target?"""
    full_rows = [cells for cells in rows if len(cells) == width]
    named = {cells[0]: cells[1:] for cells in full_rows}
    if len(named) < max(2, len(full_rows)) or width < 3 or any(map(looks_numeric, named)):
        return False
    first, *_, last = named
    has_inputs = any(map(headings.says_input, named)) or set(map(str.lower, named)) == {"x", "y"}
    for name in (last, first):
        values = named[name]
        hinted = headings.hints_target(name) or headings.says_one_output(name)
        named_as_target = headings.says_target(name) or (hinted and has_inputs)
        could_be_targets = all(map(looks_numeric, values)) or len(set(values)) < len(values)
        if named_as_target and could_be_targets:
            return True
    return False


def _transposed(grid: Grid, spec: DataSpec, known: Collection[str]) -> Table:
    rows = filled_rows(grid)
    width = Counter(len(cells) for _, cells in rows).most_common(1)[0][0] if rows else 0

    def is_title_or_note(cells: Sequence[str]) -> bool:
        return len(cells) < width and not any(map(looks_numeric, cells[1:]))

    while rows and is_title_or_note(rows[0][1]):
        rows = rows[1:]
    while rows and is_title_or_note(rows[-1][1]):
        rows = rows[:-1]
    check_size(width, len(rows))
    for line, cells in rows:
        if len(cells) > width or (len(cells) < width and grid.separator == "space"):
            raise width_fault(grid, line, cells, width)
    columns = zip(*(padded(cells, width) for _, cells in rows), strict=True)
    turned: list[Row] = [(n, list(cells)) for n, cells in enumerate(columns, 1) if any(cells)]
    table = find_table(Grid(turned), spec.header, known)
    used = {line for line, _ in rows}
    return replace(
        table,
        grid=grid,
        header_line=0,
        numbers=[rows[number - 1][0] for number in table.numbers],
        skipped=[line for line, _ in grid.rows if line not in used],
        transposed=True,
    ).noting("transposed")


def _target_rows(path: Path, count: int) -> tuple[Sequence[str], list[Row]]:
    """The names, if any, and a row for each pattern."""
    grid = open_grid(DataSpec(path))
    rows = filled_rows(grid)
    lies_sideways = len(rows) not in (count, count + 1) and all(
        len(cells) == count for _, cells in rows
    )
    if rows and lies_sideways:
        columns = zip(*(cells for _, cells in rows), strict=True)
        return [], [(rows[0][0], list(column)) for column in columns]
    if grid.separator in ("space", "comma") and len({len(cells) for _, cells in rows}) > 1:
        # Names of several words, or numbers with a decimal comma.
        rows = [(line, [grid.lines[line - 1].strip()]) for line, _ in rows]
    header: Sequence[str] = []
    if len(rows) > 1 and all(cells != rows[0][1] for _, cells in rows[1:]):
        name = rows[0][1][-1]
        extra = len(rows) == count + 1 and not looks_numeric(name)
        if extra or headings.says_target(name):
            header = rows[0][1]
            rows = rows[1:]
    if len(rows) != count:
        raise Fault("target_count", found=len(rows), wanted=count)
    width = len(header or rows[0][1])
    for line, cells in rows:
        if len(cells) != width:
            raise width_fault(grid, line, cells, width)
    return header, rows


def _with_targets(table: Table, path: Path) -> Table:
    """The table with the columns of a file of targets added at its end."""
    with blamed(path):
        header, rows = _target_rows(path, len(table.lines))
        targets = Table.of(table.grid, rows, header)
        first = targets.columns[0]
        numbered = len(set(first)) == len(first) > 3 and all(map(str.isdecimal, first))
        has_ids = len(targets.columns) > 1 and (numbered or headings.says_code(targets.name(0)))
        start = 1 if has_ids else 0
        if (
            has_ids
            and set(first) == set(table.columns[0])
            and tuple(first) != tuple(table.columns[0])
        ):
            raise fault_at(rows[0][0], "target_order")
    kept = len(table.columns)
    if table.picture and table.outputs:  # The targets take the place of the pictures' names.
        kept -= table.outputs
    added = len(targets.columns) - start
    last = table.numbers[kept - 1]
    return replace(
        table,
        header=table.header and [*table.header[:kept], *(targets.header[start:] or [""] * added)],
        columns=[*table.columns[:kept], *targets.columns[start:]],
        numbers=[*table.numbers[:kept], *range(last + 1, last + 1 + added)],
        outputs=added,
        target_file=path,
        target_lines=targets.lines,
    ).noting("target_file", file=path.name)
