"""Which character cells a path or an area covers."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import atan2, ceil, pi
from typing import Any, NamedTuple

from perceptron_tui.render.charts import raster
from perceptron_tui.render.charts.figure import Path, Point

Cell = tuple[int, int]
"""(column, row from the top)"""


class Grid(NamedTuple):
    columns: int
    rows: int
    ascii: bool

    def cell(self, point: Point) -> Cell:
        x, y = min(max(point[0], 0), self.columns - 1), min(max(point[1], 0), self.rows - 1)
        return int(x), self.rows - 1 - int(y)

    def cells(self, places: Any) -> set[Cell]:
        if hasattr(places, "clip"):
            x, y = places.clip(0, (self.columns - 1, self.rows - 1)).astype(int).T
            places = [divmod(n, self.rows) for n in set((x * self.rows + y).tolist())]
        return set(map(self.cell, places))


def _crossings(a: float, b: float, start: float, end: float) -> Iterator[tuple[int, float]]:
    """Each cell's centre from a to b, and where something that goes from start to end is then."""
    for n in range(ceil(min(a, b) - 0.5), ceil(max(a, b) - 0.5)):
        yield n, start + (end - start) * (n + 0.5 - a) / (b - a)


def _in_ascii(pieces: Sequence[Sequence[Point]], grid: Grid) -> dict[Cell, str]:
    """Where it is flat, a character for each column, at its height in the cell. Else, each row."""
    cells: dict[Cell, str] = {}
    for (x0, y0), (x1, y1) in (pair for piece in pieces for pair in pairwise(piece)):
        run, rise = abs(x1 - x0), abs(y1 - y0)
        slanted = "|" if rise > 3 * run else "/" if (x1 > x0) == (y1 > y0) else "\\"
        if rise > run:
            cells |= {grid.cell((x, y)): slanted for y, x in _crossings(y0, y1, x0, x1)}
            continue
        for x, y in _crossings(x0, x1, y0, y1):
            cells[grid.cell((x, y))] = (
                slanted if rise > 0.4 * run else "_..---''"[int(y % 1 * 8) % 8]
            )
    return cells


def path(shape: Path, grid: Grid) -> dict[Cell, str]:
    pieces = tuple(tuple((x, y) for x, y in piece) for piece in shape.pieces if len(piece) > 1)
    if grid.ascii or not pieces:
        cells = _in_ascii(pieces, grid)
    else:
        cells = dict(raster.draw(grid.columns, grid.rows, pieces, shape.style == "thick"))
    if shape.style == "dashed":  # By place, so that the gaps stay put as it moves.
        flat = {(x, y) for x, y in cells if (x - 1, y) in cells or (x + 1, y) in cells}
        return {cell: sign for cell, sign in cells.items() if cell[cell not in flat] % 3 < 2}
    for *_, (x0, y0), (x1, y1) in pieces if shape.style == "arrow" else ():
        turn = round(atan2(2 * (y1 - y0), x1 - x0) / (pi / 4)) % 8
        cells[grid.cell((x1, y1))] = (">^^^<vvv" if grid.ascii else "→↗↑↖←↙↓↘")[turn]
    return cells


def filled(rings: Sequence[Sequence[Point]], grid: Grid) -> Iterator[tuple[int, int, int]]:
    """(row from the top, first column, column after the last) of the cells centred inside."""
    met: dict[int, list[int]] = {}
    for ring in rings:
        for (x0, y0), (x1, y1) in pairwise([*ring, *ring[:1]]):
            for y, x in _crossings(y0, y1, x0, x1):
                met.setdefault(y, []).append(min(max(ceil(x - 0.5), 0), grid.columns))
    for y, columns in met.items():
        columns.sort()
        if 0 <= y < grid.rows:
            yield from (
                (grid.rows - 1 - y, *own) for own in zip(columns[::2], columns[1::2], strict=False)
            )
