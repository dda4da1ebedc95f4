"""From the data's units to the terminal's character cells: which cells each shape covers.

A `point` is in the data's units. A `place` is in cells from the plot's bottom left corner, and may
be between them. A `cell` is a whole column and row, counted from the top as lines are printed.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import atan2, ceil, pi
from typing import NamedTuple

import numpy as np

from perceptron_tui.render.charts import raster
from perceptron_tui.render.charts.axes import Axis, Floats
from perceptron_tui.render.charts.figure import Area, Path, Pixels, Point, Points, as_array
from perceptron_tui.render.lines import Span

Cell = tuple[int, int]
Place = tuple[float, float]

_DECIMALS = 9
"""Places are rounded to so many, or one on the edge of a cell might fall to either side."""
_BY_HEIGHT = "_..---''"
"""A flat line in ASCII, from the bottom of a cell to its top."""


class Grid(NamedTuple):
    x: Axis
    y: Axis
    ascii: bool

    @property
    def columns(self) -> int:
        return self.x.cells

    @property
    def rows(self) -> int:
        return self.y.cells

    def place(self, point: Point) -> Place:
        across = self.x.share(point[0]) * self.columns
        up = self.y.share(point[1]) * self.rows
        return round(across, _DECIMALS), round(up, _DECIMALS)

    def _places(self, points: Points) -> tuple[Floats, Floats]:
        """As `place`, for many at once: all the columns, and all the heights."""
        xs, ys = as_array(points).T
        across = self.x.share(xs) * self.columns
        up = self.y.share(ys) * self.rows
        return across.round(_DECIMALS), up.round(_DECIMALS)

    def pieces(self, pieces: Sequence[Points]) -> list[tuple[Place, ...]]:
        """The places of each piece. They go to NumPy together, since most pieces are short."""
        if not pieces:
            return []
        across, up = self._places(np.concatenate([as_array(piece) for piece in pieces]))
        places = zip(across.tolist(), up.tolist(), strict=True)
        return [tuple([next(places) for _ in range(len(piece))]) for piece in pieces]

    def cell_at(self, place: Place) -> Cell:
        """The nearest, for a place outside the plot."""
        column = min(max(place[0], 0), self.columns - 1)
        height = min(max(place[1], 0), self.rows - 1)
        return int(column), self.rows - 1 - int(height)

    def cells(self, points: Points) -> set[Cell]:
        """Those that hold any of the points."""
        if not len(points):
            return set()
        across, up = self._places(points)
        columns = across.clip(0, self.columns - 1).astype(int)
        rows = self.rows - 1 - up.clip(0, self.rows - 1).astype(int)
        # There may be far more points than cells, so each cell is one number until the repeats go.
        numbers = set((columns * self.rows + rows).tolist())
        return {divmod(number, self.rows) for number in numbers}

    def ticks(self) -> tuple[raster.Ticks, raster.Ticks]:
        def in_cells(axis: Axis) -> raster.Ticks:
            cells = [min(int(axis.share(at) * axis.cells), axis.cells - 1) for at, _ in axis.ticks]
            return tuple(zip(cells, [label for _, label in axis.ticks], strict=True))

        return in_cells(self.x), in_cells(self.y)


def _crossings(a: float, b: float, start: float, end: float) -> Iterator[tuple[int, float]]:
    """Each cell's centre from a to b, and where something that goes from start to end is then."""
    for n in range(ceil(min(a, b) - 0.5), ceil(max(a, b) - 0.5)):
        yield n, start + (end - start) * (n + 0.5 - a) / (b - a)


def _segment_in_ascii(start: Place, end: Place, grid: Grid) -> Iterator[tuple[Cell, str]]:
    """A steep one has a character in each row, and any other in each column."""
    (x0, y0), (x1, y1) = start, end
    run = abs(x1 - x0)
    rise = abs(y1 - y0)
    slanted = "/" if (x1 > x0) == (y1 > y0) else "\\"
    if rise > run:
        for row, x in _crossings(y0, y1, x0, x1):
            yield grid.cell_at((x, row)), "|" if rise > 3 * run else slanted
    else:
        for column, y in _crossings(x0, x1, y0, y1):
            flat = _BY_HEIGHT[int(y % 1 * len(_BY_HEIGHT)) % len(_BY_HEIGHT)]
            yield grid.cell_at((column, y)), slanted if rise > 0.4 * run else flat


def _dashed(cells: dict[Cell, str]) -> dict[Cell, str]:
    """Every third column or row is left out, so that the gaps stay put as the line moves."""
    kept = {}
    for (x, y), char in cells.items():
        flat = (x - 1, y) in cells or (x + 1, y) in cells
        along = x if flat else y
        if along % 3 < 2:
            kept[x, y] = char
    return kept


def _arrow_head(start: Place, end: Place, ascii: bool) -> str:
    angle = atan2(2 * (end[1] - start[1]), end[0] - start[0])  # A row is as long as two columns.
    heads = ">^^^<vvv" if ascii else "→↗↑↖←↙↓↘"
    return heads[round(angle / (pi / 4)) % 8]


def path_cells(path: Path, grid: Grid) -> dict[Cell, str]:
    pieces: list[tuple[Place, ...]] = []
    for piece in grid.pieces(path.pieces):
        if len(piece) == 1:
            x, y = piece[0]
            pieces.append(((x - 0.5, y), (x + 0.5, y)))
        elif piece:
            pieces.append(piece)
    cells: dict[Cell, str] = {}
    if grid.ascii:
        for piece in pieces:
            for start, end in pairwise(piece):
                cells.update(_segment_in_ascii(start, end, grid))
    elif pieces:
        cells.update(raster.draw(grid.columns, grid.rows, tuple(pieces), path.style == "thick"))
    if path.style == "dashed":
        return _dashed(cells)
    if path.style == "arrow":
        for *_, start, end in pieces:
            cells[grid.cell_at(end)] = _arrow_head(start, end, grid.ascii)
    return cells


def area_cells(area: Area, grid: Grid) -> Iterator[tuple[int, range]]:
    """(row, columns) of the cells whose centres are inside.

    Along a row, the first edge that is met goes in, the second comes out, and so on.
    """
    edges_met: dict[int, list[int]] = {}
    for ring in grid.pieces(area.rings):
        for (x0, y0), (x1, y1) in pairwise([*ring, *ring[:1]]):
            for height, x in _crossings(y0, y1, x0, x1):
                column = min(max(ceil(x - 0.5), 0), grid.columns)
                edges_met.setdefault(height, []).append(column)
    for height, columns in edges_met.items():
        if 0 <= height < grid.rows:
            columns.sort()
            for start, stop in zip(columns[::2], columns[1::2], strict=False):
                yield grid.rows - 1 - height, range(start, stop)


EMPTY_PIXEL = (".", "shade")
_INKED = 0.35
"""A pixel gets a dot if it has this share of the darkest. At a half, thin strokes break up."""
_HALF_BLOCK_BITS = np.array([[1], [2]])
_BRAILLE_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
"""What each dot adds to the code of the blank character."""
_BLANK_BRAILLE = 0x2800


def _pixel(share: float, ascii: bool) -> Span:
    pale, middling, dark = "+*#" if ascii else "░▒█"
    if share > 0.6:
        return dark, "class1"
    if share > 0.3:
        return middling, "class1"
    if share > 0.12:
        return pale, "class1"
    if share < -0.3:
        return "-", "class0"
    return EMPTY_PIXEL


def _block_means(picture: Floats, wide: int, tall: int) -> Floats:
    """A smaller picture, with a pixel for each block of so many."""
    rows, columns = picture.shape
    padded = np.pad(picture, ((0, -rows % tall), (0, -columns % wide)))
    return np.asarray(padded.reshape(len(padded) // tall, tall, -1, wide).mean(axis=(1, 3)))


def _in_dots(picture: Floats, wide: int, tall: int) -> Iterator[tuple[Cell, Span]]:
    """In half blocks, or if a cell has more than two pixels, in Braille's eight dots."""
    if wide == 1:
        values = _HALF_BLOCK_BITS
    else:
        values = _BRAILLE_BITS
        picture = _block_means(picture, wide // 2, tall // 4)
    dot_rows, dot_columns = values.shape
    inked = np.pad(picture > _INKED * picture.max(), ((0, dot_rows), (0, dot_columns)))
    for y, top in enumerate(range(0, len(picture), dot_rows)):
        for x, left in enumerate(range(0, picture.shape[1], dot_columns)):
            bits = int(values[inked[top : top + dot_rows, left : left + dot_columns]].sum())
            if bits:
                sign = " ▀▄█"[bits] if wide == 1 else chr(_BLANK_BRAILLE + bits)
                yield (x, y), (sign, "class1")


def _shrunk(pixels: Pixels, wide: int, tall: int, ascii: bool) -> Iterator[tuple[Cell, Span]]:
    """With `wide` by `tall` pixels in each cell. Dots keep more detail, but have no sign."""
    picture = np.array(pixels.shares).reshape(-1, pixels.columns)
    if not ascii and picture.min() >= 0:
        yield from _in_dots(picture, wide, tall)
        return
    means = _block_means(picture, wide, tall)
    # Means are fainter than their pixels, so they are brought back to the same strength.
    means *= abs(picture).max() / (abs(means).max() or 1)
    for y, row in enumerate(means.tolist()):
        for x, share in enumerate(row):
            yield (x, y), _pixel(share, ascii)


def pixel_cells(pixels: Pixels, grid: Grid) -> dict[Cell, Span]:
    columns_each = pixels.size[0] / grid.x.cell_size
    rows_each = pixels.size[1] / grid.y.cell_size
    left, height = grid.place(pixels.corner)
    top = grid.rows - height
    if rows_each < 1:
        shrunk = _shrunk(pixels, round(1 / columns_each), round(1 / rows_each), grid.ascii)
        return {(int(left) + x, int(top) + y): mark for (x, y), mark in shrunk}
    wide = round(columns_each)
    tall = round(rows_each)
    cells = {}
    for n, share in enumerate(pixels.shares):
        row, column = divmod(n, pixels.columns)
        x, y = int(left) + column * wide, int(top) + row * tall
        mark = _pixel(share, grid.ascii)
        if mark == EMPTY_PIXEL:
            cells[x, y] = mark
        else:
            for cell in product(range(x, x + wide), range(y, y + tall)):
                cells[cell] = mark
    return cells
