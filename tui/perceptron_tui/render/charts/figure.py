"""What a view draws, said once. The terminal, an image and a LaTeX figure each set it out.

Every point is in the data's units, between the limits of the figure's axes. Later shapes lie on
top, and a shape's `label` goes in the legend. A `role` is a name that a theme gives a colour to.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from perceptron_tui.render.charts.axes import Axis, Floats

Point = tuple[float, float]
Points = Sequence[Point] | Floats
"""An array has a row for each point."""
Style = Literal["thick", "thin", "dashed", "arrow"]
Alignment = Literal["left", "center", "right"]


def as_array(points: Points) -> Floats:
    return np.asarray(points, float).reshape(-1, 2)


@dataclass(frozen=True, eq=False)
class Area:
    """A light tint, wherever a point is inside an odd number of the rings."""

    rings: Sequence[Points]
    group: int
    """Which class's colour it has."""
    label: str = ""


@dataclass(frozen=True, eq=False)
class Path:
    pieces: Sequence[Points]
    """Each is an unbroken line. A piece of one point shows as a short dash."""
    role: str = "line"
    style: Style = "thin"
    """An `arrow` has a head on each piece's last point."""
    label: str = ""


@dataclass(frozen=True, eq=False)
class Dots:
    points: Points
    group: int
    """Which class's marker and colour they have."""
    sign: str
    """The marker as a character."""
    label: str = ""
    mixes: bool = False
    """A character cell that it shares with another class shows that it is shared."""
    large: bool = False
    """They are not patterns, and must stand out from any crowd of them."""


@dataclass(frozen=True, eq=False)
class Flags:
    """Points out dots or pixels without hiding them."""

    points: Points
    kind: Literal["wrong", "current"]
    label: str = ""


@dataclass(frozen=True, eq=False)
class Text:
    at: Point
    text: str
    """Lines are parted by newlines, and the first is at the height of `at`."""
    role: str = ""
    align: Alignment = "center"
    """The part of it that is at `at`."""
    boxed: bool = False
    offset: Point | None = None
    """For the name of a mark at `at`: how many characters to the right of it, and lines above."""


@dataclass(frozen=True, eq=False)
class Pixels:
    corner: Point
    """The top left."""
    columns: int
    shares: Sequence[float]
    """From -1 to 1, row by row. Positive ones are in class 1's colour, negative in class 0's."""
    size: tuple[float, float]
    """The width and height of one pixel."""
    fine: bool = False
    """In an image, a pixel is too small for an outline or a minus sign."""


Shape = Area | Path | Dots | Flags | Text | Pixels


@dataclass(frozen=True)
class Figure:
    x: Axis
    y: Axis
    shapes: Sequence[Shape]
    names: tuple[str, str] | None = None
    """Of the axes. A diagram has none, and no frame."""
    remark: str = ""
    """A few words above the plot."""
    notes: Sequence[str] = ()
    """Sentences under the legend."""
