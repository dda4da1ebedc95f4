"""How a figure looks on paper, in an image and in LaTeX alike. No mark differs by colour alone.

Lengths are in points.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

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
Dashes = tuple[float, ...]
Side = Literal["left", "center", "right"]
Keyed = Area | Path | Dots | Flags

CELL = (6.5, 13.0)
LETTER = 5.6
"""An average one's width."""
_KEY = 33.0
"""What an entry of the legend takes besides its label."""
BLACK, WHITE, GREY = (26, 26, 26), (255, 255, 255), (105, 105, 105)
_CLASSES = (
    (213, 94, 0),
    (0, 94, 160),
    (0, 140, 100),
    (170, 70, 140),
    (160, 125, 0),
    (60, 160, 210),
)
_ROLES = {
    **{f"class{k}": colour for k, colour in enumerate(_CLASSES)},
    "old": (140, 140, 140),
    "arrow": (110, 50, 160),
    "note": (150, 95, 0),
    "bad": (200, 20, 50),
    "good": (0, 120, 60),
    "changed": (150, 95, 0),
    "dim": GREY,
    "frame": (165, 165, 165),
}
STRONG = ("bold", "head", "cursor", "changed")
"""The roles of text in bold."""
_WIDTHS = {"thick": 2.2, "arrow": 1.5}
_DASHES: tuple[Dashes, ...] = (
    (), (5, 3), (1.2, 2), (7, 2, 1.2, 2), (11, 3), (6, 2, 1.2, 2, 1.2, 2), (2.5, 5),
)  # fmt: skip
_OUTLINES = ("circle", "circle", "triangle", "square", "diamond", "wedge", "square")
_HATCHES = ("\\", "", "/", "-", "|", "x", "+")
_SIDES: tuple[Side, ...] = ("left", "center", "right")
MOST_KEYS = 36


class Plate(NamedTuple):
    figure: Figure
    title: str
    subtitle: str


class Stroke(NamedTuple):
    colour: Colour
    width: float
    dashes: Dashes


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
    """One of `Pixels`, in cells."""

    corners: list[Point]
    colour: Colour
    minus: list[Point]
    """The stroke across a negative one."""


def colour_of(role: str) -> Colour:
    return _ROLES.get(role, BLACK)


def _class_colour(k: int, strength: float = 1.0) -> Colour:
    red, green, blue = (round(255 - (255 - c) * strength) for c in _CLASSES[k % len(_CLASSES)])
    return red, green, blue


def anchored(text: Text) -> tuple[Point, Side]:
    """The middle of the side that it is held by, and which that is."""
    lines, halves = text.text.split("\n"), round(2 * text.align)
    x = text.at[0] + (halves / 2 - text.align) * max(map(text_width, lines))
    return (x, text.at[1] - (len(lines) - 1) / 2), _SIDES[halves]


def squares(pixels: Pixels) -> Iterator[Square]:
    width, height = pixels.size
    for n, share in enumerate(pixels.shares):
        row, column = divmod(n, pixels.columns)
        x, y = pixels.corner[0] + column * width, pixels.corner[1] - row * height
        corners = [(x, y), (x + width, y), (x + width, y - height), (x, y - height)]
        minus = [(x + width * along, y - height / 2) for along in (0.3, 0.7)]
        # Negative ones are paler, so that in grey the dark ones alone make the picture.
        strength = 0.05 + min(1.0, abs(share)) * (0.95 if share > 0 else 0.55)
        colour = _class_colour(int(share > 0), strength) if share else (246, 246, 246)
        yield Square(corners, colour, minus if share < 0 else [])


def _is_empty(shape: Keyed) -> bool:
    if isinstance(shape, Dots | Flags):
        return not len(shape.places)
    return not any(map(len, shape.rings if isinstance(shape, Area) else shape.pieces))


def legend_rows(figure: Figure, width: float) -> list[list[tuple[str, Keyed]]]:
    """Labels and what they name, the patterns' classes first."""
    keyed = [s for s in figure.shapes if isinstance(s, Keyed) and s.label and not _is_empty(s)]
    keyed.sort(key=lambda shape: not isinstance(shape, Dots))
    once = {(type(shape), shape.label): shape for shape in keyed}
    rows: list[list[tuple[str, Keyed]]] = []
    free = 0.0
    for shape in list(once.values())[:MOST_KEYS]:
        label = shorten(shape.label, int((width - _KEY) / LETTER))
        needed = _KEY + LETTER * text_width(label)
        if needed > free:
            rows.append([])
            free = width
        rows[-1].append((label, shape))
        free -= needed
    return rows


@dataclass(frozen=True)
class Look:
    """What depends on the company that a shape is in."""

    dots: int
    tints: int
    """How many classes have an area."""
    dashes: dict[tuple[str, str], Dashes]

    @classmethod
    def of(cls, figure: Figure) -> "Look":
        shapes = figure.shapes
        dashes: dict[tuple[str, str], Dashes] = {}
        named = [s for s in shapes if isinstance(s, Path) and s.label and s.style != "arrow"]
        for path in sorted(named, key=lambda path: path.style != "dashed"):
            thick = path.style == "thick"
            taken = [own for (_, style), own in dashes.items() if (style == "thick") == thick]
            choices = _DASHES[path.style == "dashed" :]
            dashes.setdefault((path.role, path.style), min(choices, key=taken.count))
        return cls(
            sum(len(shape.places) for shape in shapes if isinstance(shape, Dots)),
            len({shape.k for shape in shapes if isinstance(shape, Area)}),
            dashes,
        )

    def stacked(self, figure: Figure) -> list[Shape]:
        """From the bottom up. A crowd of dots would bury the line, so then that comes last."""
        return sorted(
            figure.shapes,
            key=lambda shape: (
                self.dots > 400 and isinstance(shape, Path) and shape.style == "thick"
            ),
        )

    def stroke(self, path: Path) -> Stroke:
        # Class 0's colour is also that of a negative weight.
        usual = _DASHES[path.style == "dashed" or path.role == "class0"]
        dashes = self.dashes.get((path.role, path.style), usual)
        return Stroke(colour_of(path.role), _WIDTHS.get(path.style, 1.1), dashes)

    def marker(self, shape: Dots | Flags, in_legend: bool = False) -> Marker:
        count = 400 if in_legend else self.dots
        radius = 4.5 if count <= 40 else 3.2 if count <= 400 else 2.0 if count <= 4000 else 1.1
        if isinstance(shape, Dots) and shape.large:
            return Marker("square", 4.5, BLACK, BLACK)
        if isinstance(shape, Dots):
            colour, hollow = _class_colour(shape.k), shape.k % 2 == 0
            outline = _OUTLINES[shape.k % len(_OUTLINES)]
            return Marker(outline, radius, colour, None if hollow else colour)
        if not self.dots:  # It lies on a pixel, which may be dark or pale.
            if shape.kind == "wrong":
                return Marker("circle", 3.5, colour_of("bad"), WHITE)
            return Marker("square", 6.0, (230, 160, 0), None)
        if shape.kind == "wrong":
            return Marker("circle", radius * 1.9, colour_of("bad"), None)
        return Marker("square", 5.5 if in_legend else max(6.0, radius * 2.4), BLACK, None)

    def backing(self, text: Text) -> Colour | None:
        """It keeps lines from striking the text out, but would be a hole in a tint."""
        if text.role == "cursor":
            return (255, 226, 130)
        return WHITE if text.boxed or not self.tints else None

    def tint(self, area: Area) -> Tint:
        hatch = _HATCHES[area.k % len(_HATCHES)] if self.tints > 1 else ""
        return Tint(
            _class_colour(area.k, 0.08 if hatch else 0.16), hatch, _class_colour(area.k, 0.35)
        )
