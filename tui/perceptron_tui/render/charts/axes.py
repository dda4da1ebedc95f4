"""A chart's axes: their limits and ticks, in the data's units.

Limits are chosen so that, in the terminal, each round tick falls at the centre of a character
cell. That is worked out in fractions, so that the labels are exact.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import ceil, floor, log1p, log10
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.patterns import Value

Floats = NDArray[np.float64]
OneOrMany = TypeVar("OneOrMany", float, Floats)
Range = tuple[Value, Value]
"""(low, high)"""

FRAME_ROWS = 4
"""Around a plot: the title, the axis, its labels and the legend."""
FEWEST_ROWS = 2
FEWEST_COLUMNS = 4
LARGEST = 1e100
"""A diverging run's numbers are held to this, so that sums of them are still finite."""
FINEST = Fraction(1, 10**12)
"""An axis spans at least this share of its values' size, or doubles could not tell them apart."""
_LONGEST_EXACT_LABEL = 7


class Tick(NamedTuple):
    value: float
    label: str


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    cells: int
    """How long it is drawn: in columns of characters if it runs across, and else in rows."""
    ticks: tuple[Tick, ...] = ()

    def share(self, value: OneOrMany) -> OneOrMany:
        """How far along the axis a value is, from 0 at the low end to 1 at the high one."""
        return (value - self.low) / (self.high - self.low)

    def value_at(self, share: OneOrMany) -> OneOrMany:
        return self.low + share * (self.high - self.low)

    def clamp(self, value: Value) -> float:
        """The value, or the end of the axis that it is beyond."""
        return min(max(float(value), self.low), self.high)

    @property
    def cell_size(self) -> float:
        """How much of the data one character covers."""
        return (self.high - self.low) / self.cells

    @cached_property
    def margin(self) -> int:
        """The columns that this and its labels take as an upright axis."""
        return 1 + max((len(tick.label) for tick in self.ticks), default=0)


@dataclass(frozen=True)
class LogAxis(Axis):
    """Logarithmic on both sides of 0, as far as ±`high`.

    The middle cell is for 0 alone, so that the side of the smallest value can still be seen.
    """

    RATIO = 300
    """Of `high` to the value below which the scale is nearly even."""

    def share(self, value: OneOrMany) -> OneOrMany:
        outwards = np.log1p(self.RATIO * abs(value) / self.high) / log1p(self.RATIO)
        cells_from_zero = 1 + outwards * (self.cells / 2 - 1)
        share: OneOrMany = 0.5 + np.sign(value) * cells_from_zero / self.cells
        return share

    def value_at(self, share: OneOrMany) -> OneOrMany:
        cells_from_zero = abs(share - 0.5) * self.cells
        outwards = np.maximum(cells_from_zero - 1, 0) / (self.cells / 2 - 1)
        size = self.high * np.expm1(outwards * log1p(self.RATIO)) / self.RATIO
        value: OneOrMany = np.sign(share - 0.5) * size
        return value


def diagram_axis(cells: int) -> Axis:
    """A diagram has no data to measure. It sets text out, so its unit is the character."""
    return Axis(0, cells, cells)


def unmarked_axis(rows: int) -> Axis:
    """The upright axis of a chart with one input. Its middle row is at 0, and the next at 1."""
    low = -(rows // 2) - 0.5
    return Axis(low, low + rows, rows)


def plot_rows(height: int) -> int:
    """What is left for the plot, of a chart this high overall."""
    return max(FEWEST_ROWS, height - FRAME_ROWS)


def tick_label(value: Fraction) -> str:
    exact = exact_text(value)
    if len(exact) <= _LONGEST_EXACT_LABEL:
        return exact
    return min(exact, f"{float(value):.6g}", key=len)


def _widened(span: Range) -> tuple[Fraction, Fraction]:
    """So that its ends differ."""
    low, high = Fraction(span[0]), Fraction(span[1])
    if low == high:
        low, high = low - 1, high + 1
    missing = max(Fraction(0), FINEST * abs(high) - (high - low))
    return low - missing / 2, high + missing / 2


class _Spacing(NamedTuple):
    """From one tick to the next."""

    step: Fraction
    cells: int

    @property
    def cell_size(self) -> Fraction:
        return self.step / self.cells


def _centred(middle: Fraction, cells: int, spacing: _Spacing) -> Axis:
    """The cells' centres are whole multiples of their size, so the ticks fall on some of them."""
    size = spacing.cell_size
    first = floor(middle / size - Fraction(cells - 2, 2))
    marked = [n * size for n in range(first, first + cells) if n % spacing.cells == 0]
    ticks = tuple(Tick(float(value), tick_label(value)) for value in marked)
    low = (first - Fraction(1, 2)) * size
    return Axis(float(low), float(low + cells * size), cells, ticks)


def _best_spacing(low: Fraction, high: Fraction, cells: int, across: bool, whole: bool) -> _Spacing:
    """Of round steps, the best has room for its labels, then two ticks or more, and then a plot
    that the data fills, with many ticks."""
    span = high - low
    gaps = max(1, cells - 1)
    power = Fraction(10) ** (floor(log10(span.numerator) - log10(span.denominator)) - 1)
    candidates = [((False, False, 0.0), _Spacing(span, gaps))]
    for factor in (1, 2, 5, 10, 20, 50, 100):
        step = power * factor
        apart = floor(gaps * step / span)
        if not apart or (whole and step < 1):
            continue
        first_tick = ceil(low / step) * step
        last_tick = floor(high / step) * step
        needed = 2
        if across:
            longest = max(len(tick_label(tick + step)) for tick in (first_tick, last_tick))
            needed = max(5, longest + 2)
        cells_filled = apart / step * span
        sparseness = min(float(step / span), 1.0)
        fullness = float(cells_filled * (1 - sparseness / 2))
        merit = (apart >= needed, first_tick < last_tick, fullness)
        candidates.append((merit, _Spacing(step, apart)))
    return max(candidates)[1]


def nice_axis(span: Range, cells: int, across: bool, whole: bool = False) -> Axis:
    """An axis that covers `span`, with round ticks. With `whole`, they are whole numbers."""
    low, high = _widened(span)
    return _centred((low + high) / 2, cells, _best_spacing(low, high, cells, across, whole))


def axes(
    xs: Range,
    ys: Range | None,
    width: int,
    height: int,
    whole_x: bool = False,
    whole_y: bool = False,
) -> tuple[Axis, Axis]:
    """Axes for a chart of this size overall. With no `ys` the upright one is unmarked."""
    rows = plot_rows(height)
    y = nice_axis(ys, rows, across=False, whole=whole_y) if ys else unmarked_axis(rows)
    if y.margin > width // 3:
        y = replace(y, ticks=())
    columns = max(FEWEST_COLUMNS, width - y.margin)
    return nice_axis(xs, columns, across=True, whole=whole_x), y


def square_axes(
    xs: Range, ys: Range, width: int, height: int, whole: bool = False
) -> tuple[Axis, Axis]:
    """Two columns to a row, so that a square looks square and a right angle right."""
    left, right = _widened(xs)
    bottom, top = _widened(ys)
    middle = (bottom + top) / 2
    rows = plot_rows(height)

    # The scale depends on the room that the labels leave, and the labels on the scale.
    margin = 2
    while True:
        columns = max(FEWEST_COLUMNS, width - margin)
        height_for_xs = (right - left) * 2 * (rows - 1) / (columns - 2)
        half = max(height_for_xs, top - bottom) / 2
        spacing = _best_spacing(middle - half, middle + half, rows, across=False, whole=whole)
        y = _centred(middle, rows, spacing)
        if y.margin <= margin or margin > width // 3:
            break
        margin += 1
    if y.margin > margin:
        y = replace(y, ticks=())

    # No chart is helped by being half as wide again as both its height and its subject.
    useful = max(3 * rows, ceil(3 * (right - left) / spacing.cell_size))
    columns = max(FEWEST_COLUMNS, min(width - y.margin, useful))
    rows_apart = spacing.cells if len(y.ticks) > 1 else spacing.cell_size.denominator
    for times in (1, 2, 5, 10):
        wider = _Spacing(times * rows_apart * spacing.cell_size, 2 * times * rows_apart)
        x = _centred((left + right) / 2, columns, wider)
        if all(len(tick.label) < wider.cells - 1 for tick in x.ticks):
            break
    return x, y


def ceiling(value: float) -> float:
    """The next of 1, 2, 5, 10, …, so that an axis grows seldom."""
    exponent = int(f"{value:e}".partition("e")[2])
    # Read from text, since 5 * 10.0**-3 need not be the double that is nearest to 0.005.
    candidates = (float(f"{digit}e{exponent}") for digit in (1, 2, 5, 10))
    return next(candidate for candidate in candidates if candidate >= value * (1 - 1e-9))


def round_step(least: Fraction) -> Fraction:
    """As `ceiling`, exactly."""
    return Fraction(repr(ceiling(float(least))))
