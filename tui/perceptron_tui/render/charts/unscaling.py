"""A figure of scaled inputs, put back into the data's units.

The screen shows the numbers of the working beside it. An image stands alone, and its reader may
add points of their own.
"""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from perceptron_tui.render.charts.axes import FINEST, Axis, Floats
from perceptron_tui.render.charts.figure import (
    Area,
    Figure,
    Path,
    Pixels,
    Points,
    Shape,
    Text,
    as_array,
)
from perceptron_tui.render.charts.limits import Ends, Limits, between


class AxisUnits(NamedTuple):
    """Along one axis, a value in the data's units is centre + spread·(the scaled value)."""

    centre: Fraction = Fraction(0)
    spread: Fraction = Fraction(1)

    def unscale(self, value: Fraction) -> Fraction:
        return self.centre + self.spread * value

    def scale(self, ends: Ends) -> Ends:
        low, high = ends
        return (low - self.centre) / self.spread, (high - self.centre) / self.spread


AS_GIVEN = AxisUnits()


def scaled_limits(limits: Limits, across: AxisUnits, up: AxisUnits) -> Limits:
    return Limits(across.scale(limits.x), up.scale(limits.y))


def _axis(axis: Axis, units: AxisUnits) -> Axis:
    if units == AS_GIVEN:
        return axis
    low = units.unscale(Fraction(axis.low))
    high = units.unscale(Fraction(axis.high))
    hair = (high - low) * FINEST  # Or rounding might lose a tick at either end.
    return between((low - hair, high + hair), axis.cells)


def unscaled(figure: Figure, across: AxisUnits, up: AxisUnits) -> Figure:
    """It looks the same, but for its ticks."""
    centres = (float(across.centre), float(up.centre))
    spreads = (float(across.spread), float(up.spread))

    def moved(points: Points) -> Floats:
        return as_array(points) * spreads + centres

    def moved_shape(shape: Shape) -> Shape:
        assert not isinstance(shape, Pixels)
        if isinstance(shape, Area):
            return replace(shape, rings=[moved(ring) for ring in shape.rings])
        if isinstance(shape, Path):
            return replace(shape, pieces=[moved(piece) for piece in shape.pieces])
        if isinstance(shape, Text):
            ((x, y),) = moved([shape.at])
            return replace(shape, at=(x, y))
        return replace(shape, points=moved(shape.points))

    shapes = [moved_shape(shape) for shape in figure.shapes]
    return replace(figure, x=_axis(figure.x, across), y=_axis(figure.y, up), shapes=shapes)
