"""Axes whose round ticks fall exactly on character cells."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, floor, log10
from typing import Any

from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.patterns import Value

Range = tuple[Value, Value]
Ticks = tuple[tuple[int, str], ...]
"""(cell, label). A tick is at its cell's centre."""

FRAME_ROWS = 4
"""Around a plot: the title, the axis, its labels and the legend."""


@dataclass(frozen=True)
class Axis:
    low: Fraction
    cell: Fraction
    count: int
    ticks: Ticks = ()

    @cached_property
    def _rough(self) -> tuple[float, float]:
        return float(self.low), float(self.cell)

    def place(self, value: Any) -> Any:
        """In cells from the low edge, for a number or an array."""
        if isinstance(value, int | Fraction):
            return float((value - self.low) / self.cell)
        return (value - self._rough[0]) / self._rough[1]

    def value(self, place: Any) -> Any:
        return self._rough[0] + place * self._rough[1]

    @property
    def margin(self) -> int:
        """The columns that this takes as a vertical axis."""
        return 1 + max((len(label) for _, label in self.ticks), default=0)


def _label(value: Fraction) -> str:
    text = exact_text(value)
    return text if len(text) <= 7 else min(text, f"{float(value):.6g}", key=len)


def blank(count: int) -> Axis:
    """A diagram's, or the upright one of a chart with one input."""
    return Axis(Fraction(-(count // 2) * 2 - 1, 2), Fraction(1), count)


def _centred(span: Range, count: int, step: Fraction, cells: int) -> Axis:
    """With a tick at each `step`, `cells` apart."""
    cell, middle = step / cells, (Fraction(span[0]) + Fraction(span[1])) / 2
    first = floor(middle / cell - Fraction(count - 2, 2))
    ticks = tuple((i, _label((first + i) * cell)) for i in range(count) if (first + i) % cells == 0)
    return Axis((first - Fraction(1, 2)) * cell, cell, count, ticks)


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
    return _centred((low, high), count, *best[1:])


def axes(
    xs: Range, ys: Range | None, width: int, height: int, whole: tuple[bool, bool] = (False, False)
) -> tuple[Axis, Axis]:
    """Axes for a chart of this size overall. With no `ys` the vertical one is blank."""
    rows = max(2, height - FRAME_ROWS)
    y = nice_axis(*ys, rows, False, whole[1]) if ys else blank(rows)
    if y.margin > width // 3:
        y = Axis(y.low, y.cell, y.count)
    return nice_axis(*xs, max(4, width - y.margin), True, whole[0]), y


def square_axes(
    xs: Range, ys: Range, width: int, height: int, whole: bool = False
) -> tuple[Axis, Axis]:
    """Two columns to a row, so that a square looks square and a right angle right."""
    rows, middle = max(2, height - FRAME_ROWS), (Fraction(ys[0]) + Fraction(ys[1])) / 2
    margin = 2
    while True:
        columns = max(4, width - margin)
        needed = Fraction(xs[1] - xs[0]) * 2 * (rows - 1) / (columns - 2)
        half = max(needed, Fraction(ys[1] - ys[0])) / 2
        y = nice_axis(middle - half, middle + half, rows, False, whole)
        if y.margin <= margin or margin > width // 3:
            break
        margin += 1
    y = y if y.margin <= margin else Axis(y.low, y.cell, y.count)
    # No chart is helped by being over three times as wide as its subject.
    columns = min(width - y.margin, max(3 * rows, ceil(3 * Fraction(xs[1] - xs[0]) / y.cell)))
    cells = 2 * (y.ticks[1][0] - y.ticks[0][0] if len(y.ticks) > 1 else y.cell.denominator)
    for times in (1, 2, 5, 10):
        x = _centred(xs, max(4, columns), times * cells * y.cell / 2, times * cells)
        if all(len(label) < times * cells - 1 for _, label in x.ticks):
            break
    return x, y


def ceiling(value: float) -> float:
    """The next of 1, 2, 5, 10, …, so that an axis grows seldom."""
    power = 10.0 ** int(f"{value:e}".partition("e")[2])
    return next(float(f"{n * power:.1e}") for n in (1, 2, 5, 10) if n * power >= value * (1 - 1e-9))
