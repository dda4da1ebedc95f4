"""Layouts that say what they hold: ARFF, LIBSVM, FANN, and a first line of counts."""

import csv
import re
from dataclasses import replace

from perceptron_tui.files.datasets.finding import filled_rows, find_table
from perceptron_tui.files.datasets.grid import Grid, Row, check_size, looks_numeric
from perceptron_tui.files.datasets.table import Table, fault_at

_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.IGNORECASE)
_SPARSE = re.compile(r"\s*[-+.,\d]+(?:\s+\w+:[-+.\deE]+)+\s*(?:#.*)?").fullmatch
_PAIR = re.compile(r"([0-9]{1,9}):([-+.\deE]+)")


def arff(grid: Grid) -> Table | None:
    if not any(line.lstrip().lower().startswith("@attribute") for line in grid.lines[:2000]):
        return None
    names: list[str] = []
    rows: list[Row] = []
    for number, line in enumerate(map(str.strip, grid.lines), 1):
        if named := _ATTRIBUTE.match(line):
            names.append(named[named.lastindex or 0])
        elif line and line[0] not in "%@" and names:
            if line[0] == "{":
                raise fault_at(number, "sparse_arff")
            quote, sign = "'" if "'" in line else '"', "," if "," in line else " "
            line = line.replace("\t", " ")
            cells = next(csv.reader([line], delimiter=sign, quotechar=quote, skipinitialspace=True))
            if len(cells) != len(names):
                raise fault_at(number, "row_width", found=len(cells), wanted=len(names))
            rows.append((number, [cell.strip() for cell in cells]))
    return Table.of(grid, rows, names).noting("format", format="ARFF")


def _sparse_row(line: str) -> tuple[str, dict[int, str]] | None:
    label, *pairs = line.partition("#")[0].split() or [""]
    found = [own for pair in pairs if (own := _PAIR.fullmatch(pair))]
    if len(found) < len(pairs) or not looks_numeric(label) or "," in label:
        return None
    values = {int(own[1]): own[2] for own in found}
    return (label, values) if len(values) == len(pairs) else None


def libsvm(grid: Grid) -> Table | None:
    """A class, then `index:value` for each input that is not 0."""
    head = [line for line in grid.lines[:50] if line.partition("#")[0].strip()]
    if 2 * sum(map(bool, map(_SPARSE, head))) <= len(head):
        return None
    sparse = []
    for number, line in enumerate(grid.lines, 1):
        if line.partition("#")[0].strip():
            if not (row := _sparse_row(line)):
                raise fault_at(number, "libsvm_row")
            sparse.append((number, *row))
    used = {index for _, _, values in sparse for index in values}
    span = range(min(1, *used), max(used) + 1)
    check_size(len(sparse), len(span))
    rows = [(n, [*(values.get(i, "0") for i in span), label]) for n, label, values in sparse]
    return replace(Table.of(grid, rows), outputs=1).noting("format", format="LIBSVM")


def _counts(cells: list[str]) -> list[int]:
    whole = all(cell.isascii() and cell.isdecimal() and len(cell) < 8 for cell in cells)
    return list(map(int, cells)) if whole else []


def counted(grid: Grid) -> Table | None:
    """First lines that count the patterns, inputs or outputs. They must agree with the rest."""
    head = filled_rows(replace(grid, rows=grid.rows[:50]))
    if len(head) < 3 or not _counts(head[0][1][:2]):
        return None
    width, first = len(head[-1][1]), head[0][1]
    # scikit-learn's own files follow the counts with the classes' names.
    named = len(first) > 2 and not any(map(looks_numeric, first[2:]))
    if len(first) > 3 and not named:
        return None
    lone = next((n for n, (_, cells) in enumerate(head[:4]) if len(cells) > 1), 0)
    counts = _counts(first[:2] if named else [c for _, own in head[: lone or 1] for c in own])
    if len(first) == width == len(head[1][1]) and counts[:1] < [(len(grid.rows) - 50) // 2]:
        return None
    rows = filled_rows(grid)[lone or 1 :]
    paired = len(counts) == 3 and [len(cells) for _, cells in rows[:2]] == counts[1:]
    if paired and (counts[1] != counts[2] or (len(rows) == 2 * counts[0] and width != 3)):
        return _fann(grid, rows, *counts)
    sizes = list(counts)
    if len(rows) in sizes:
        sizes.remove(len(rows))
    elif len(first) >= width or len(counts) != 2:
        return None
    split = len(sizes) == 2 and sum(sizes) == width and 0 not in sizes
    if not (split or (sizes != counts and (not sizes or sizes[0] in (width, width - 1)))):
        return None
    # As wide as a pattern, it could be one, unless the count is unlike the values under it.
    under = _counts([cells[0] for _, cells in rows]) if len(first) == width else []
    if under and 2 * max(under) >= counts[0]:
        return None
    if len(first) == width and not (split or (named and len(first) > 3)):
        return None
    table = find_table(replace(grid, rows=rows))
    return replace(table, outputs=sizes[1] if split else None).noting("counts", line=head[0][0])


def _fann(grid: Grid, rows: list[Row], count: int, inputs: int, outputs: int) -> Table:
    """Each pattern's inputs on one line, and its targets on the next."""
    for n, (line, cells) in enumerate(rows):
        if len(cells) != (inputs, outputs)[n % 2]:
            raise fault_at(line, "fann_row", inputs=inputs, outputs=outputs)
    if len(rows) != 2 * count:
        raise fault_at(rows[-1][0], "fann_count", wanted=count, found=len(rows) // 2)
    joined = [(line, x + d) for (line, x), (_, d) in zip(rows[::2], rows[1::2], strict=True)]
    return replace(Table.of(grid, joined), outputs=outputs).noting("format", format="FANN")
