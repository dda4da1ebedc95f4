"""A figure's shapes painted on the terminal's cells, so that no line or text hides a dot."""

from collections.abc import Sequence
from itertools import groupby
from weakref import WeakKeyDictionary

from perceptron_tui.language.characters import to_ascii_in_place
from perceptron_tui.render.charts.figure import Area, Dots, Flags, Path, Pixels, Shape, Text
from perceptron_tui.render.charts.grid import (
    EMPTY_PIXEL,
    Cell,
    Grid,
    area_cells,
    path_cells,
    pixel_cells,
)
from perceptron_tui.render.lines import Line, Span, text_width

SPARSE = 40
"""Up to this many dots, there is room to write beside each."""
WRONG = ("!", "bad")
_SHADES = '`:,"~;'
"""Stand for the classes' tints where there is no colour. A theme has a colour for each."""
_SHADES_APART = 6
"""Columns from one of a tint's marks to the next."""
_LEFT_OF_ANCHOR = {"left": 0.0, "center": 0.5, "right": 1.0}
_covered: WeakKeyDictionary[Shape, tuple[Grid, dict[Cell, Span]]] = WeakKeyDictionary()


def dot_mark(dots: Dots) -> Span:
    return dots.sign, f"class{dots.group % len(_SHADES)}"


def tint_mark(area: Area) -> Span:
    colour = area.group % len(_SHADES)
    return _SHADES[colour], f"tint{colour}"


def _cover(shape: Path | Dots | Pixels, grid: Grid) -> dict[Cell, Span]:
    """Remembered for as long as the shape lives, which for most is many steps."""
    if shape in _covered and _covered[shape][0] == grid:
        return _covered[shape][1]
    if isinstance(shape, Path):
        cells = {cell: (char, shape.role) for cell, char in path_cells(shape, grid).items()}
    elif isinstance(shape, Dots):
        cells = dict.fromkeys(grid.cells(shape.points), dot_mark(shape))
    else:
        cells = pixel_cells(shape, grid)
    _covered[shape] = grid, cells
    return cells


def _lines_of(text: Text, ascii: bool) -> list[str]:
    """With a cell to each character, and the sides of any box."""
    lines = [
        line if text_width(line) == len(line) else to_ascii_in_place(line)
        for line in text.text.split("\n")
    ]
    if not text.boxed:
        return lines
    if text.role == "cursor":  # Its background is its box.
        left, right = " ", " "
    elif len(lines) == 1:
        left, right = "[", "]"
    else:
        left = right = "|" if ascii else "│"
    width = max(len(line) for line in lines)
    return [left + line.center(width) + right for line in lines]


class Canvas:
    def __init__(self, grid: Grid, shapes: Sequence[Shape]) -> None:
        self._grid = grid
        self._dots: dict[Cell, Span] = {}
        self._wrong: set[Cell] = set()
        self._marks: list[dict[int, Span]] = [{} for _ in range(grid.rows)]
        """For each row, what is in each column that is not empty."""
        self._tints: list[list[tuple[range, Span]]] = [[] for _ in range(grid.rows)]
        for shape in shapes:
            if isinstance(shape, Area):
                self._tint(shape)
            elif isinstance(shape, Path | Pixels):
                self._paint(_cover(shape, grid))
            elif isinstance(shape, Dots):
                self._add_dots(shape)
        self._paint(self._dots)
        self._taken = set(self._dots)
        """The cells that text must keep off."""
        for shape in shapes:
            if isinstance(shape, Flags):
                self._flag_wrong(shape)
            elif isinstance(shape, Text):
                self._write(shape)
        self.rows = [self._row(y, self._marks[y]) for y in range(grid.rows)]

    def _tint(self, area: Area) -> None:
        mark = tint_mark(area)
        for y, columns in area_cells(area, self._grid):
            self._tints[y].append((columns, mark))

    def _paint(self, cells: dict[Cell, Span]) -> None:
        rows = self._grid.rows
        for (x, y), mark in cells.items():
            if 0 <= y < rows:
                self._marks[y][x] = mark

    def _add_dots(self, dots: Dots) -> None:
        cells = _cover(dots, self._grid)
        shared = cells.keys() & self._dots.keys() if dots.mixes else set()
        self._dots.update(cells)
        for cell in shared:
            self._dots[cell] = ("#" if self._grid.ascii else "◆", "bold")

    def _beside(self, x: int, y: int, *offsets: int) -> int | None:
        """The first of these columns that is in the plot and has no dot."""
        for offset in offsets:
            if 0 <= x + offset < self._grid.columns and (x + offset, y) not in self._dots:
                return x + offset
        return None

    def _flag_wrong(self, flags: Flags) -> None:
        """Beside the dot if there is room, or else in its place."""
        self._wrong = self._grid.cells(flags.points)
        sparse = len(self._dots) <= SPARSE
        for x, y in self._wrong:
            beside = self._beside(x, y, 1, -1) if sparse and (x, y) in self._dots else None
            column = x if beside is None else beside
            self._marks[y][column] = WRONG
            self._taken.add((column, y))

    def _top_left(self, text: Text, width: int) -> Cell:
        grid = self._grid
        across, up = grid.place(text.at)
        if text.offset:  # From the middle of the cell that shows the mark.
            across = int(across) + 0.5 + text.offset[0]
            up += text.offset[1]
        left = round(across - _LEFT_OF_ANCHOR[text.align] * width)
        _, top = grid.cell_at((across, up))
        return max(0, min(left, grid.columns - width)), top

    def _write(self, text: Text) -> None:
        """Where it was asked for; or else above, below or to the left; or else not at all."""
        lines = _lines_of(text, self._grid.ascii)
        width = max(len(line) for line in lines)
        left, top = self._top_left(text, width)
        for x, y in ((left, top), (left, top - 1), (left, top + 1), (left - width - 1, top)):
            if x < 0 or not 0 <= y < self._grid.rows:
                continue
            cells = {
                (x + column, y + row): (char, text.role)
                for row, line in enumerate(lines)
                for column, char in enumerate(line)
            }
            if text.boxed or self._is_free(cells):
                self._paint(cells)
                for (column, row), (char, _) in cells.items():
                    if char != " " or text.boxed:
                        self._taken.update([(column - 1, row), (column, row), (column + 1, row)])
                return

    def _is_free(self, cells: dict[Cell, Span]) -> bool:
        blanks = {cell for cell, (char, _) in cells.items() if char == " "}
        return self._taken.isdisjoint(cells.keys() - blanks) and blanks.isdisjoint(self._dots)

    def _row(self, y: int, marks: dict[int, Span]) -> Line:
        """A role such as `line+tint1` is one on a tint. A tint's sparse marks keep clear of all
        others, and a terminal with colour fills it in."""
        cells: list[Span] = [(" ", "")] * self._grid.columns
        for columns, (shade, tint) in self._tints[y]:
            cells[columns.start : columns.stop] = [(" ", tint)] * len(columns)
            staggered = (y * _SHADES_APART // 2 - columns.start) % _SHADES_APART
            for x in columns[staggered::_SHADES_APART]:
                if marks.keys().isdisjoint(range(x - 2, x + 3)):
                    cells[x] = (shade, tint)
        for x, (char, role) in marks.items():
            if 0 <= x < len(cells):
                _, tint = cells[x]
                cells[x] = (char, f"{role}+{tint}" if tint else role)
        return [
            ("".join([char for char, _ in alike]), role)
            for role, alike in groupby(cells, lambda cell: cell[1])
        ]

    def pointing_at(self, current: Flags) -> list[Line]:
        """The rows, with brackets round the current dot."""
        rows = list(self.rows)
        for x, y in self._grid.cells(current.points):
            marks = dict(self._marks[y])
            sign, role = self._dots.get((x, y)) or marks.get(x, EMPTY_PIXEL)
            left = self._beside(x, y, -1)
            right = self._beside(x, y, 1)
            if left is None or right is None or len(self._dots) > SPARSE:
                role = "cursor"  # Brackets alone would not be seen.
            marks[x] = (sign, role)
            if left is not None:
                marks[left] = ("[", "bold")
            if right is not None:
                marks[right] = ("]", "bold")
            if (x, y) in self._wrong and sign != WRONG[0]:
                outside = self._beside(x, y, 2, -2)
                if outside is not None:
                    marks[outside] = WRONG
            rows[y] = self._row(y, marks)
        return rows
