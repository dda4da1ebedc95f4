"""What a view draws, said once. The terminal, an image and a LaTeX figure each set it out.

Places are in character cells from the plot's bottom left corner, and a cell is twice as tall as it
is wide. Shapes stay inside the plot, and later ones lie on top. A `label` goes in the legend.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from perceptron_tui.render.charts.axes import Axis

Point = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Area:
    """A light tint in class `k`'s colour, inside an odd number of the rings."""

    rings: Sequence[Sequence[Point]]
    k: int
    label: str = ""


@dataclass(frozen=True, eq=False)
class Path:
    pieces: Sequence[Sequence[Point]]
    role: str = "line"
    style: str = "thin"
    """`thick`, `thin`, `dashed`, or `arrow` for a head on each piece's last point."""
    label: str = ""


@dataclass(frozen=True, eq=False)
class Dots:
    places: Sequence[Point]
    """For many, a NumPy array of two columns."""
    k: int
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
    """Points out dots or pixels without hiding them: as `wrong`, or as the `current` one."""

    places: Sequence[Point]
    kind: str
    label: str = ""


@dataclass(frozen=True, eq=False)
class Text:
    at: Point
    text: str
    """Lines are parted by newlines, and the first is at the height of `at`."""
    role: str = ""
    align: float = 0.5
    """The share of its width that is left of `at`."""
    boxed: bool = False


@dataclass(frozen=True, eq=False)
class Pixels:
    corner: Point
    """The top left."""
    columns: int
    shares: Sequence[float]
    """From -1 to 1, row by row. Positive ones are in class 1's colour, negative in class 0's."""
    size: tuple[int, int]
    """Of one pixel."""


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
