"""Axes whose ends the user has chosen, and a figure cut down to them."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor, isclose
from typing import NamedTuple

import numpy as np

from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings.numbers import parse_number
from perceptron_tui.render.charts.axes import (
    FINEST,
    LARGEST,
    Axis,
    LogAxis,
    Tick,
    round_step,
    tick_label,
)
from perceptron_tui.render.charts.figure import Dots, Figure, Flags, Points, Shape, Text, as_array

Ends = tuple[Fraction, Fraction]

_MOST_GAPS = 8
"""Between an axis's ticks."""
_COLUMNS = 60
"""The width of a plot that cannot stay square."""
_SQUARE_COLUMNS = range(26, 105)
"""A plot whose axes share a scale keeps it, if it is then neither a sliver nor a strip."""


class Limits(NamedTuple):
    x: Ends
    y: Ends


@dataclass(frozen=True)
class ChosenAxis(Axis):
    def clamp(self, value: Value) -> float:
        """What lies beyond the ends is left there to be cut off, and not drawn at the edge."""
        return min(max(float(value), -LARGEST), LARGEST)


def read_limits(text: str) -> Limits:
    """`X0,X1,Y0,Y1`. With semicolons between the numbers, commas are decimal."""
    parts = text.split(";" if ";" in text else ",")
    if len(parts) != 4:
        raise Fault("limits_form", text=text)
    left, right, bottom, top = (Fraction(parse_number(part)) for part in parts)
    for low, high in ((left, right), (bottom, top)):
        if low >= high:
            raise Fault("limits_order", text=text)
        if high - low < FINEST * abs(high):
            raise Fault("limits_close", text=text)
    return Limits((left, right), (bottom, top))


def between(ends: Ends, cells: int, whole: bool = False) -> ChosenAxis:
    """An axis with round ticks. With `whole`, they are whole numbers."""
    low, high = ends
    step = round_step((high - low) / _MOST_GAPS)
    if whole:
        step = max(step, Fraction(1))
    values = [n * step for n in range(ceil(low / step), floor(high / step) + 1)]
    labels = [tick_label(value) for value in values]
    if any(Fraction(label) != value for label, value in zip(labels, values, strict=True)):
        labels = [exact_text(value) for value in values]  # Rounded, they might all be the same.
    ticks = tuple(map(Tick, map(float, values), labels))
    return ChosenAxis(float(low), float(high), cells, ticks)


def _chosen(ends: Ends, cells: int, usual: Axis) -> ChosenAxis:
    """Its ticks are whole numbers if the usual ones are, and it has room for a few."""
    low, high = ends
    are_whole = all(float(tick.value).is_integer() for tick in usual.ticks)
    return between(ends, cells, whole=are_whole and high - low >= 2)


def within(limits: Limits, x: Axis, y: Axis) -> tuple[Axis, Axis]:
    """In place of a view's usual axes. An upright one with no ticks measures nothing, and stays."""
    if not y.ticks:
        return _chosen(limits.x, x.cells, x), y
    columns = x.cells
    if isclose(y.cell_size, 2 * x.cell_size):  # A row is as long as two columns.
        proportion = (limits.x[1] - limits.x[0]) / (limits.y[1] - limits.y[0])
        columns = round(2 * y.cells * proportion)
        if columns not in _SQUARE_COLUMNS:
            columns = _COLUMNS
    return _chosen(limits.x, columns, x), _chosen(limits.y, y.cells, y)


def _inside(points: Points, x: Axis, y: Axis) -> Points:
    xs, ys = as_array(points).T
    is_inside = (x.low <= xs) & (xs <= x.high) & (y.low <= ys) & (ys <= y.high)
    return np.asarray(as_array(points)[is_inside])


def cut_to(limits: Limits, figure: Figure) -> Figure:
    """Without the marks and words that are outside. An image clips lines and areas itself."""
    if not figure.names or isinstance(figure.x, LogAxis):
        raise Fault("limits_unsuited")
    x, y = figure.x, figure.y
    if not isinstance(x, ChosenAxis):
        x, y = within(limits, x, y)
    shapes: list[Shape] = []
    for shape in figure.shapes:
        if isinstance(shape, Dots | Flags):
            shapes.append(replace(shape, points=_inside(shape.points, x, y)))
        elif not isinstance(shape, Text) or len(_inside([shape.at], x, y)):
            shapes.append(shape)
    return replace(figure, x=x, y=y, shapes=shapes)
