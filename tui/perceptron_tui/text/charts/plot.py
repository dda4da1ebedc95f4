"""A grid of characters with axes, which the views draw on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import ceil, floor, log10

from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.text.characters import to_ascii_in_place
from perceptron_tui.text.charts import raster
from perceptron_tui.text.charts.raster import Cells, Point, Ticks
from perceptron_tui.text.lines import Line, shorten, spread, text_width, width_of

FRAME_ROWS = 4
"""Around a plot: the title, the axis, its labels and the legend."""


@dataclass(frozen=True)
class Axis:
    low: Fraction
    cell: Fraction
    count: int
    ticks: Ticks = ()

    def place(self, value: Value) -> float:
        """In cells from the low edge."""
        return float((Fraction(value) - self.low) / self.cell)

    def centre(self, index: int) -> Fraction:
        return self.low + (index + Fraction(1, 2)) * self.cell

    @property
    def margin(self) -> int:
        """The columns that this takes as a vertical axis."""
        return 1 + max((len(label) for _, label in self.ticks), default=0)


def _label(value: Fraction) -> str:
    text = exact_text(value)
    return text if len(text) <= 7 else min(text, f"{float(value):.6g}", key=len)


def nice_axis(low: Value, high: Value, count: int, across: bool, whole: bool = False) -> Axis:
    """An axis that covers `low` to `high`, with round ticks exactly at the centres of cells."""
    low, high = Fraction(low), Fraction(high)
    if low == high:
        low, high = low - 1, high + 1
    span = high - low
    power = Fraction(10) ** (floor(log10(span.numerator) - log10(span.denominator)) - 1)
    best: tuple[tuple[bool, bool, float], Fraction, int] = (
        (False, False, 0.0),
        span,
        max(1, count - 1),
    )
    for step in (power * factor for factor in (1, 2, 5, 10, 20, 50, 100)):
        cells = floor(max(1, count - 1) * step / span)
        ends = (ceil(low / step) * step, floor(high / step) * step)
        least = max(5, 2 + max(len(_label(end + step)) for end in ends)) if across else 2
        if cells and (step >= 1 or not whole):
            # Room for the labels, then two ticks or more, then a full plot with many ticks.
            fullness = float(cells / step * span * (1 - min(float(step / span), 1.0) / 2))
            best = max(best, ((cells >= least, ends[0] < ends[1], fullness), step, cells))
    _, step, cells = best
    cell = step / cells
    first = floor(((low + high) / 2 - cell * (count - 1) / 2) / cell + Fraction(1, 2))
    ticks = tuple((i, _label((first + i) * cell)) for i in range(count) if (first + i) % cells == 0)
    return Axis((first - Fraction(1, 2)) * cell, cell, count, ticks)


def axes(
    xs: tuple[Value, Value],
    ys: tuple[Value, Value] | None,
    width: int,
    height: int,
    whole: tuple[bool, bool] = (False, False),
) -> tuple[Axis, Axis]:
    """Axes for a chart of this size overall. With no `ys` the vertical one is blank."""
    rows = max(2, height - FRAME_ROWS)
    y = (
        nice_axis(*ys, rows, False, whole[1])
        if ys
        else Axis(Fraction(-(rows // 2) * 2 - 1, 2), Fraction(1), rows)
    )
    if y.margin > width // 3:
        y = Axis(y.low, y.cell, y.count)
    return nice_axis(*xs, max(4, width - y.margin), True, whole[0]), y


class Canvas:
    def __init__(self, width: int, height: int, ascii: bool) -> None:
        self.width, self.height, self.ascii = width, height, ascii
        self._rows: list[dict[int, tuple[str, str]]] = [{} for _ in range(height)]

    def copy(self) -> "Canvas":
        twin = Canvas(self.width, self.height, self.ascii)
        twin._rows = [row.copy() for row in self._rows]
        return twin

    def put(self, x: int, y: int, text: str, role: str = "") -> None:
        """Rows count from the top. What falls outside is dropped."""
        if 0 <= y < self.height:
            if text_width(text) != len(text):
                text = to_ascii_in_place(text)
            for column, char in enumerate(text, x):
                if 0 <= column < self.width:
                    self._rows[y][column] = (char, role)

    def paint(self, cells: Cells, role: str) -> None:
        for (x, y), char in cells.items():
            self._rows[y][x] = (char, role)

    def cell(self, point: Point) -> tuple[int, int]:
        """The nearest cell to a point."""
        x, y = min(max(point[0], 0), self.width - 1), min(max(point[1], 0), self.height - 1)
        return int(x), self.height - 1 - int(y)

    def trace(self, paths: Iterable[Sequence[Point]], sign: str = "*") -> Cells:
        """Fine braille lines, or in ASCII lines of `sign`."""
        return raster.draw(self.width, self.height, paths, sign if self.ascii else "braille")

    def row(self, y: int) -> Line:
        """A blank takes the role of what is before it, which saves changes of colour."""
        line: Line = []
        at = 0
        for role, group in groupby(sorted(self._rows[y].items()), key=lambda item: item[1][1]):
            cells = list(group)
            if cells[0][0] > at:
                line.append((" " * (cells[0][0] - at), ""))
            at, text = cells[0][0], ""
            for x, (char, _) in cells:
                text, at = text + " " * (x - at) + char, x + 1
            line.append((text, role))
        return line

    def lines(self) -> list[Line]:
        return [self.row(y) for y in range(self.height)]


def dashed(cells: Cells) -> Cells:
    return {cell: sign for n, (cell, sign) in enumerate(cells.items()) if n % 3 < 2}


def framed(
    rows: Sequence[Line], x: Axis, y: Axis, names: tuple[str, str], remark: Line, legend: Line
) -> list[Line]:
    """A plot's rows between a title row and the axes, with the legend below."""
    frame, width = raster.frame(x.count, y.count, x.ticks, y.ticks), x.count + y.margin
    x_name = f" {shorten(names[0], width * 2 // 3)}" if names[0] else ""
    room = max(6, width - width_of(remark) - 1)
    return [
        spread([(shorten(names[1], room), "dim")], remark, width),
        *([(edge[: y.margin], "frame"), *row] for edge, row in zip(frame, rows, strict=False)),
        [(frame[-2][: width - text_width(x_name)], "frame"), (x_name, "dim")],
        [(frame[-1].rstrip(), "frame")],
        legend,
    ]


def half_plane(
    a: float, b: float, c: float, width: float, height: float
) -> tuple[list[Point], list[Point]]:
    """The part of a box where a·x + b·y + c ≥ 0, and the ends of the line across it, if any."""
    corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
    area: list[Point] = []
    ends: list[Point] = []
    for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
        here, there = a * x0 + b * y0 + c, a * x1 + b * y1 + c
        if here >= 0:
            area.append((x0, y0))
        if (here >= 0) != (there >= 0):
            share = here / (here - there)
            ends.append((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
            area.append(ends[-1])
    return area, ends
