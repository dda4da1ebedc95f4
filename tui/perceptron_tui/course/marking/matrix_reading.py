"""Finds a Hopfield network's weights in a file, written as a square matrix or as one triangle."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from perceptron_tui.course.marking.headings import plain_heading
from perceptron_tui.files.datasets.grid import Grid, Row, looks_numeric
from perceptron_tui.render.working.columns import Column, matrix_column

Matrix = dict[Column, tuple[int, str]]
"""The line and the text of each cell that is filled in."""
_BLANKS = ("", "-", "–", "—", "·", ".", "*", "x", "X")
_SHAPES: tuple[Callable[[int, int], Sequence[int]], ...] = (
    lambda row, size: range(size),
    lambda row, size: [column for column in range(size) if column != row],
    lambda row, size: range(row, size),
    lambda row, size: range(row + 1, size),
    lambda row, size: range(row + 1),
    lambda row, size: range(row),
)
"""The columns that a row has: all, the upper triangle or the lower, each with and without the
diagonal."""


def mirror(column: Column) -> Column:
    return matrix_column(column.index - 1, column.neuron)


def split_matrix(
    grid: Grid, size: int, is_header: Callable[[list[str]], bool]
) -> tuple[Matrix, Grid]:
    """The matrix, and the grid without it. Rows under a table's header are not searched."""
    for block, follows_table in _blocks(grid.rows, is_header):
        headed = _is_numbering(block[0][1], size)
        matrix = _by_position(block, size) if headed and grid.separator != "space" else None
        if matrix is None:
            matrix = _by_shape(block[1:] if headed else block, size)
        if matrix is None or (follows_table and not headed and _may_be_rows(matrix, size)):
            continue
        lines = {line for line, _ in block}
        return matrix, replace(grid, rows=[row for row in grid.rows if row[0] not in lines])
    return {}, grid


def _may_be_rows(matrix: Matrix, size: int) -> bool:
    """Could it be more rows of a table, after a gap? Not a triangle, nor with a diagonal of 0s."""
    diagonal = {text for column, (_, text) in matrix.items() if column == mirror(column)}
    return len(matrix) >= size * (size - 1) and diagonal != {"0"}


def stray_numbers(grid: Grid, is_header: Callable[[list[str]], bool]) -> bool:
    """Are there rows of numbers that belong to no table?"""
    return any(len(block) > 1 and not after for block, after in _blocks(grid.rows, is_header))


def _blocks(
    rows: list[Row], is_header: Callable[[list[str]], bool]
) -> Iterator[tuple[list[Row], bool]]:
    """Each run of rows of numbers or labels that is not right under a table's header, and whether
    only a gap parts it from such a table."""
    runs: list[tuple[list[Row], str]] = [([], "words")]
    last_line = 0
    for line, cells in rows:
        filled = [cell for cell in cells if cell not in _BLANKS]
        numbered = sum(looks_numeric(cell) or _label(cell) is not None for cell in filled)
        is_rule = all(re.fullmatch(":?-+:?", cell) for cell in filled)
        if line > last_line + 1:
            runs.append(([], "words" if runs[-1][1] == "words" else "gap"))
        if is_header(cells):
            runs.append(([], "header"))
        elif not is_rule and 2 * numbered < len(filled):
            runs.append(([], "words"))
        elif not is_rule:
            runs[-1][0].append((line, cells))
        last_line = line
    return ((run, above == "gap") for run, above in runs if run and above != "header")


def _label(cell: str) -> int | None:
    """The neuron that `y2`, `w2` or `neuron 2` stands for."""
    found = re.fullmatch(r"[^\W\d]+[ ._]*(\d{1,3})", plain_heading(cell.strip("$")))
    return int(found[1]) if found else None


def _number(cell: str) -> int | None:
    return int(cell) if re.fullmatch("[0-9]{1,3}", cell) else _label(cell)


def _is_numbering(cells: list[str], size: int) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) <= size + 1 and [*map(_number, filled[-size:])] == [*range(1, size + 1)]


def _by_position(block: list[Row], size: int) -> Matrix | None:
    """Under a row that numbers the columns, any cells may be blank."""
    (_, header), *rows = block
    start = len(header) - size
    if len(rows) > size or any(len(cells) > len(header) for _, cells in rows):
        return None
    matrix: Matrix = {}
    for place, (line, cells) in enumerate(rows):
        number = next(filter(None, map(_number, cells[:start])), place + 1)
        if number > size:
            return None
        for column, text in enumerate(cells[start:]):
            if text not in _BLANKS:
                matrix[matrix_column(number - 1, column)] = line, text
    only_diagonal = all(column == mirror(column) for column in matrix)
    return {} if only_diagonal else matrix


def _by_shape(rows: list[Row], size: int) -> Matrix | None:
    """Otherwise the count of numbers in each row must be that of a square or a triangle."""
    texts = [[cell for cell in cells if cell not in _BLANKS] for _, cells in rows]
    firsts = [_number(cells[0]) if cells else None for cells in texts]
    if firsts and firsts[0] in (1, 2) and firsts == [*range(firsts[0], firsts[0] + len(rows))]:
        texts = [cells[1:] for cells in texts]
    written = [(line, cells) for (line, _), cells in zip(rows, texts, strict=True) if cells]
    for shape in _SHAPES:
        places = [(row, shape(row, size)) for row in range(size) if shape(row, size)]
        if [len(cells) for _, cells in written] == [len(columns) for _, columns in places]:
            return {
                matrix_column(row, column): (line, text)
                for (row, columns), (line, cells) in zip(places, written, strict=True)
                for column, text in zip(columns, cells, strict=True)
            }
    return None
