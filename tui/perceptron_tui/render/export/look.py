"""How a figure looks on paper, in an image and in LaTeX alike. No mark differs by colour alone.

Lengths are in points, of which there are 72 to the inch.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from perceptron_tui.render.charts.figure import (
    Area,
    Dots,
    Figure,
    Flags,
    Path,
    Pixels,
    Point,
    Shape,
    Text,
)
from perceptron_tui.render.lines import shorten, text_width

Colour = tuple[int, int, int]
"""Red, green and blue, from 0 to 255."""
Dashes = tuple[float, ...]
"""Lengths drawn and left out, by turns."""
Keyed = Area | Path | Dots | Flags
"""The shapes that a legend can name."""

COLUMN = 6.5
ROW = 13.0
"""The room of one character. An axis's length is given in these."""
LETTER = 5.6
"""An average one's width."""
MOST_KEYS = 36
_KEY_WIDTH = 33.0
"""What an entry of the legend takes besides its label."""
_CROWD = 400
"""So many dots begin to cover each other."""

BLACK = (26, 26, 26)
WHITE = (255, 255, 255)
GREY = (105, 105, 105)
_EMPTY_PIXEL = (246, 246, 246)
_HIGHLIGHT = (255, 226, 130)
_AMBER = (230, 160, 0)
_CLASS_COLOURS = (
    (213, 94, 0),
    (0, 94, 160),
    (0, 140, 100),
    (170, 70, 140),
    (160, 125, 0),
    (60, 160, 210),
)
_ROLE_COLOURS = {
    **{f"class{k}": colour for k, colour in enumerate(_CLASS_COLOURS)},
    "old": (140, 140, 140),
    "arrow": (110, 50, 160),
    "note": (150, 95, 0),
    "bad": (200, 20, 50),
    "good": (0, 120, 60),
    "changed": (150, 95, 0),
    "dim": GREY,
    "frame": (165, 165, 165),
}
BOLD_ROLES = ("bold", "head", "cursor", "changed")
_LINE_WIDTHS = {"thick": 2.2, "arrow": 1.5, "thin": 1.1, "dashed": 1.1}
_SOLID: Dashes = ()
_DASHES: tuple[Dashes, ...] = (
    (5, 3),
    (1.2, 2),
    (7, 2, 1.2, 2),
    (11, 3),
    (6, 2, 1.2, 2, 1.2, 2),
    (2.5, 5),
)
# Seven of each and six colours, so that many classes go by before two look alike.
_OUTLINES = ("circle", "circle", "triangle", "square", "diamond", "wedge", "square")
_HATCHES = ("\\", "", "/", "-", "|", "x", "+")


class Plate(NamedTuple):
    """A figure with its headings, as a book prints one."""

    figure: Figure
    title: str
    subtitle: str


class Stroke(NamedTuple):
    colour: Colour
    width: float
    dashes: Dashes


MINUS_STROKE = Stroke(BLACK, 0.7, _SOLID)


class Marker(NamedTuple):
    outline: str
    radius: float
    colour: Colour
    fill: Colour | None

    @property
    def edge(self) -> float:
        return min(1.3, self.radius / 3)


class Tint(NamedTuple):
    colour: Colour
    hatch: str
    """One of matplotlib's signs, or none."""
    hatch_colour: Colour


class Square(NamedTuple):
    """One of `Pixels`, in the figure's units."""

    corners: list[Point]
    colour: Colour
    minus: list[Point]
    """The stroke across a negative one."""


def plot_size(figure: Figure) -> tuple[float, float]:
    return figure.x.cells * COLUMN, figure.y.cells * ROW


def colour_of(role: str) -> Colour:
    return _ROLE_COLOURS.get(role, BLACK)


def _class_colour(group: int, strength: float = 1.0) -> Colour:
    """At a strength of 0 it is white."""
    full = _CLASS_COLOURS[group % len(_CLASS_COLOURS)]
    red, green, blue = (round(255 - (255 - part) * strength) for part in full)
    return red, green, blue


def text_offset(text: Text) -> tuple[float, float]:
    """How far right of and above its point to hold a text, by the middle of its height."""
    columns, rows = text.offset or (0, 0)
    further_lines = text.text.count("\n")
    return columns * COLUMN, (rows - further_lines / 2) * ROW


def pixel_colour(share: float) -> Colour:
    """Negative ones are paler, so that in grey the dark ones alone make the picture."""
    size = min(1.0, abs(share))
    if share > 0:
        return _class_colour(1, 0.05 + 0.95 * size)
    if share < 0:
        return _class_colour(0, 0.05 + 0.55 * size)
    return _EMPTY_PIXEL


def squares(pixels: Pixels) -> Iterator[Square]:
    width, height = pixels.size
    left, top = pixels.corner
    for n, share in enumerate(pixels.shares):
        row, column = divmod(n, pixels.columns)
        x, y = left + column * width, top - row * height
        corners = [(x, y), (x + width, y), (x + width, y - height), (x, y - height)]
        minus = [(x + width * along, y - height / 2) for along in (0.3, 0.7)]
        yield Square(corners, pixel_colour(share), minus if share < 0 else [])


def _is_empty(shape: Keyed) -> bool:
    if isinstance(shape, Dots | Flags):
        return not len(shape.points)
    parts = shape.rings if isinstance(shape, Area) else shape.pieces
    return not any(len(part) for part in parts)


def legend_rows(figure: Figure, width: float) -> list[list[tuple[str, Keyed]]]:
    """Labels and what they name, the patterns' classes first."""
    keyed = [shape for shape in figure.shapes if isinstance(shape, Keyed)]
    keyed = [shape for shape in keyed if shape.label and not _is_empty(shape)]
    keyed.sort(key=lambda shape: not isinstance(shape, Dots))
    once_each = {(type(shape), shape.label): shape for shape in keyed}
    rows: list[list[tuple[str, Keyed]]] = []
    free = 0.0
    for shape in list(once_each.values())[:MOST_KEYS]:
        label = shorten(shape.label, int((width - _KEY_WIDTH) / LETTER))
        needed = _KEY_WIDTH + LETTER * text_width(label)
        if needed > free:
            rows.append([])
            free = width
        rows[-1].append((label, shape))
        free -= needed
    return rows


def _dashes_of_named_paths(figure: Figure) -> dict[tuple[str, str], Dashes]:
    """By role and style. Each gets the dashes least used so far among lines of its thickness."""
    paths = [shape for shape in figure.shapes if isinstance(shape, Path)]
    named = [path for path in paths if path.label and path.style != "arrow"]
    named.sort(key=lambda path: path.style != "dashed")  # Those cannot be solid, so they go first.
    chosen: dict[tuple[str, str], Dashes] = {}
    for path in named:
        thick = path.style == "thick"
        taken = [dashes for (_, style), dashes in chosen.items() if (style == "thick") == thick]
        choices = _DASHES if path.style == "dashed" else (_SOLID, *_DASHES)
        chosen.setdefault((path.role, path.style), min(choices, key=taken.count))
    return chosen


def _dot_radius(count: int) -> float:
    """The more there are, the smaller."""
    for most, radius in ((_CROWD // 10, 4.5), (_CROWD, 3.2), (_CROWD * 10, 2.0)):
        if count <= most:
            return radius
    return 1.1


@dataclass(frozen=True)
class Look:
    """What depends on the company that a shape is in."""

    dots: int
    tints: int
    """How many classes have an area."""
    dashes: dict[tuple[str, str], Dashes]

    @classmethod
    def of(cls, figure: Figure) -> "Look":
        return cls(
            sum(len(shape.points) for shape in figure.shapes if isinstance(shape, Dots)),
            len({shape.group for shape in figure.shapes if isinstance(shape, Area)}),
            _dashes_of_named_paths(figure),
        )

    def stacked(self, figure: Figure) -> list[Shape]:
        """From the bottom up. A crowd of dots would bury the line, so then that comes last."""
        shapes = list(figure.shapes)
        if self.dots > _CROWD:
            shapes.sort(key=lambda shape: isinstance(shape, Path) and shape.style == "thick")
        return shapes

    def stroke(self, path: Path) -> Stroke:
        # Class 0's colour is also that of a negative weight.
        usual = _DASHES[0] if path.style == "dashed" or path.role == "class0" else _SOLID
        dashes = self.dashes.get((path.role, path.style), usual)
        return Stroke(colour_of(path.role), _LINE_WIDTHS[path.style], dashes)

    def marker(self, shape: Dots | Flags, in_legend: bool = False) -> Marker:
        radius = _dot_radius(_CROWD if in_legend else self.dots)
        if isinstance(shape, Dots):
            if shape.large:
                return Marker("square", _dot_radius(1), BLACK, BLACK)
            colour = _class_colour(shape.group)
            outline = _OUTLINES[shape.group % len(_OUTLINES)]
            hollow = shape.group % 2 == 0
            return Marker(outline, radius, colour, None if hollow else colour)
        if not self.dots:  # It lies on a pixel, which may be dark or pale.
            if shape.kind == "wrong":
                return Marker("circle", 3.5, colour_of("bad"), WHITE)
            return Marker("square", 6.0, _AMBER, None)
        # A ring goes round the dot, and a square round the ring.
        if shape.kind == "wrong":
            return Marker("circle", radius * 1.9, colour_of("bad"), None)
        return Marker("square", 5.5 if in_legend else max(6.0, radius * 2.4), BLACK, None)

    def backing(self, text: Text) -> Colour | None:
        """It keeps lines from striking the text out, but would be a hole in a tint."""
        if text.role == "cursor":
            return _HIGHLIGHT
        return WHITE if text.boxed or not self.tints else None

    def tint(self, area: Area) -> Tint:
        hatch = _HATCHES[area.group % len(_HATCHES)] if self.tints > 1 else ""
        fill = _class_colour(area.group, 0.08 if hatch else 0.16)
        return Tint(fill, hatch, _class_colour(area.group, 0.35))
