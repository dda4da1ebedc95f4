"""Finds a Hopfield network's weights in a file, written as a square matrix or as one triangle."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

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
    """The cell across the diagonal."""
    return matrix_column(column.index - 1, column.neuron)


def split_matrix(
    grid: Grid, size: int, is_header: Callable[[Sequence[str]], bool]
) -> tuple[Matrix, Grid]:
    """The matrix, and the grid without it. Rows under a table's header are not searched."""
    for block, follows_table in _blocks(grid.rows, is_header):
        _, first_row = block[0]
        headed = _is_numbering(first_row, size)
        matrix = _by_position(block, size) if headed and grid.separator != "space" else None
        if matrix is None:
            matrix = _by_shape(block[1:] if headed else block, size)
        if matrix is None:
            continue
        if follows_table and not headed and _may_be_rows(matrix, size):
            continue
        lines = {line for line, _ in block}
        return matrix, replace(grid, rows=[row for row in grid.rows if row[0] not in lines])
    return {}, grid


def _may_be_rows(matrix: Matrix, size: int) -> bool:
    """Could it be more rows of a table, after a gap? Not a triangle, nor with a diagonal of 0s."""
    diagonal = {text for column, (_, text) in matrix.items() if column == mirror(column)}
    return len(matrix) >= size * (size - 1) and diagonal != {"0"}


def stray_numbers(grid: Grid, is_header: Callable[[Sequence[str]], bool]) -> bool:
    """Are there rows of numbers that belong to no table?"""
    blocks = _blocks(grid.rows, is_header)
    return any(len(block) > 1 and not follows_table for block, follows_table in blocks)


class _Block(NamedTuple):
    rows: list[Row]
    above: Literal["words", "header", "gap"]
    """What is above it. It is a `gap` only where that follows a table."""


def _blocks(
    rows: list[Row], is_header: Callable[[Sequence[str]], bool]
) -> Iterator[tuple[list[Row], bool]]:
    """Each run of rows of numbers or labels that is not right under a table's header, and whether
    only a gap parts it from such a table."""
    blocks = [_Block([], "words")]
    last_line = 0
    for line, cells in rows:
        filled = [cell for cell in cells if cell not in _BLANKS]
        numbers = sum(looks_numeric(cell) or _label(cell) is not None for cell in filled)
        is_rule = all(re.fullmatch(":?-+:?", cell) for cell in filled)  # As in Markdown's tables.
        if line > last_line + 1:
            blocks.append(_Block([], "words" if blocks[-1].above == "words" else "gap"))
        last_line = line
        if is_header(cells):
            blocks.append(_Block([], "header"))
        elif is_rule:
            continue
        elif numbers < len(filled) / 2:
            blocks.append(_Block([], "words"))
        else:
            blocks[-1].rows.append((line, cells))
    for block in blocks:
        if block.rows and block.above != "header":
            yield block.rows, block.above == "gap"


def _label(cell: str) -> int | None:
    """The neuron that `y2`, `w2` or `neuron 2` stands for."""
    found = re.fullmatch(r"[^\W\d]+[ ._]*(\d{1,3})", plain_heading(cell.strip("$")))
    return int(found[1]) if found else None


def _number(cell: str) -> int | None:
    return int(cell) if re.fullmatch("[0-9]{1,3}", cell) else _label(cell)


def _is_numbering(cells: Sequence[str], size: int) -> bool:
    """Does the row count from 1 to `size`, perhaps after a corner cell?"""
    filled = [cell for cell in cells if cell]
    numbers = [_number(cell) for cell in filled[-size:]]
    return len(filled) <= size + 1 and numbers == list(range(1, size + 1))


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
        texts = [cells[1:] for cells in texts]  # The first column only numbers the rows.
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
