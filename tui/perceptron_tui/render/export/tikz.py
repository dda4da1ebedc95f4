"""A figure as a TikZ picture.

TeX cannot count past 16,384, so the data's units are turned into lengths here. A `place` is in
points from the plot's bottom left corner.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle, groupby

import numpy as np

from perceptron_tui.render.charts.figure import (
    Area,
    Dots,
    Figure,
    Flags,
    Path,
    Pixels,
    Points,
    Text,
    as_array,
)
from perceptron_tui.render.export.latex_text import LATEX, escaped
from perceptron_tui.render.export.look import (
    BOLD_ROLES,
    COLUMN,
    GREY,
    MINUS_STROKE,
    ROW,
    Colour,
    Keyed,
    Look,
    Marker,
    Stroke,
    Tint,
    colour_of,
    legend_rows,
    plot_size,
    squares,
    text_offset,
)
from perceptron_tui.render.maths import symbol

Place = tuple[float, float]

MOST_MARKS = 3000
"""In one picture, for TeX's memory to be enough."""
_FEWEST_MARKS = 20
"""Of each class, however small its share of them."""
_SCALE = 0.8
_LEGEND_WIDTH = 70 * COLUMN
_BEGIN = "\\begin{tikzpicture}[x=1pt,y=1pt,"
_PATTERNS = {
    "\\": "north west lines",
    "/": "north east lines",
    "-": "horizontal lines",
    "|": "vertical lines",
    "x": "crosshatch",
    "+": "grid",
}
_CORNERS = {
    "triangle": ((0, 1), (-1, -1), (1, -1)),
    "wedge": ((0, -1), (-1, 1), (1, 1)),
    "square": ((-1, -1), (1, -1), (1, 1), (-1, 1)),
    "diamond": ((0, 1.2), (-1.2, 0), (0, -1.2), (1.2, 0)),
}
_ANCHORS = {"left": "west", "center": "center", "right": "east"}


def _places(points: Points, figure: Figure) -> list[Place]:
    """Of those that are finite."""
    array = as_array(points)
    xs, ys = array[np.isfinite(array).all(axis=1)].T
    width, height = plot_size(figure)
    across = figure.x.share(xs) * width
    up = figure.y.share(ys) * height
    return list(zip(across.tolist(), up.tolist(), strict=True))


def _ink(colour: Colour | None) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*colour) if colour else "none"


def _at(x: float, y: float) -> str:
    # Adding 0 turns -0 into 0.
    return f"({round(x, 2) + 0:g},{round(y, 2) + 0:g})"


def _through(places: Sequence[Place]) -> str:
    """A line of text to each place, since TeX reads only so long a line."""
    without_repeats = (text for text, _ in groupby(_at(x, y) for x, y in places))
    return "\n  -- ".join(without_repeats)


def _lines(pieces: Sequence[Sequence[Place]], stroke: Stroke, arrow: bool = False) -> Iterator[str]:
    style = f"color={_ink(stroke.colour)},line width={stroke.width}pt,line join=round"
    if stroke.dashes:
        turns = zip(cycle(("on", "off")), stroke.dashes, strict=False)
        style += ",dash pattern=" + " ".join(f"{turn} {length}pt" for turn, length in turns)
    if arrow:
        style += ",-latex"
    for piece in pieces[:: 1 + len(pieces) // MOST_MARKS]:
        if len(piece) == 1:
            x, y = piece[0]
            piece = [(x - COLUMN / 2, y), (x + COLUMN / 2, y)]
        if piece:
            yield f"\\draw[{style}] {_through(piece)};\n"


def _thinned(places: Sequence[Place], most: int) -> Sequence[Place]:
    """One in each square of a mesh that is just coarse enough, so that strays are kept."""
    side = COLUMN / 4
    while len(places) > most:
        by_square = {(x // side, y // side): (x, y) for x, y in places}
        places = list(by_square.values())
        side *= 1.25
    return places


def _marks(places: Sequence[Place], marker: Marker) -> Iterator[str]:
    size = marker.radius
    if marker.outline == "circle":
        outline = f"circle[radius={size:g}pt]"
    else:
        corners = [f"+({x * size:g}pt,{y * size:g}pt)" for x, y in _CORNERS[marker.outline]]
        outline = " -- ".join([*corners, "cycle"])
    style = f"draw={_ink(marker.colour)},fill={_ink(marker.fill)},line width={marker.edge:g}pt"
    command = "\\filldraw" if marker.fill else "\\draw"
    yield f"\\begin{{scope}}[{style}]\n"
    for x, y in places:
        yield f"{command} {_at(x, y)} {outline};\n"
    yield "\\end{scope}\n"


def _area(rings: Sequence[Sequence[Place]], tint: Tint) -> Iterator[str]:
    outlines = " ".join(f"{_through(ring)} -- cycle" for ring in rings if len(ring) > 2)
    style = f"even odd rule,fill={_ink(tint.colour)}"
    if tint.hatch:
        red, green, blue = tint.hatch_colour
        yield f"\\definecolor{{hatch}}{{RGB}}{{{red},{green},{blue}}}\n"
        style += f",postaction={{pattern={_PATTERNS[tint.hatch]},pattern color=hatch}}"
    yield f"\\path[{style}] {outlines};\n"


def _text(text: Text, figure: Figure, look: Look) -> Iterator[str]:
    style = f"anchor={_ANCHORS[text.align]},align={text.align},text={_ink(colour_of(text.role))}"
    style += f",fill={_ink(look.backing(text))}"
    style += ",draw,rounded corners" if text.boxed else ",inner sep=1pt"
    if text.role in BOLD_ROLES:
        style += r",font=\small\bfseries"
    lines = r"\\".join(f"{{}}{escaped(line)}" for line in text.text.split("\n"))
    right, up = text_offset(text)
    for x, y in _places([text.at], figure):
        yield f"\\node[{style}] at {_at(x + right, y + up)} {{{lines}}};\n"


def _pixels(pixels: Pixels, figure: Figure) -> Iterator[str]:
    minuses = []
    for square in squares(pixels):
        corner, _, opposite, _ = _places(square.corners, figure)
        yield f"\\fill[fill={_ink(square.colour)}] {_at(*corner)} rectangle {_at(*opposite)};\n"
        minuses.append(_places(square.minus, figure))
    yield from _lines(minuses, MINUS_STROKE)


def _shapes(figure: Figure, look: Look) -> Iterator[str]:
    marks = sum(len(shape.points) for shape in figure.shapes if isinstance(shape, Dots | Flags))
    for shape in look.stacked(figure):
        match shape:
            case Area():
                yield from _area([_places(ring, figure) for ring in shape.rings], look.tint(shape))
            case Path():
                pieces = [_places(piece, figure) for piece in shape.pieces]
                yield from _lines(pieces, look.stroke(shape), shape.style == "arrow")
            case Dots() | Flags() if len(shape.points):
                most = max(_FEWEST_MARKS, MOST_MARKS * len(shape.points) // marks)
                yield from _marks(_thinned(_places(shape.points, figure), most), look.marker(shape))
            case Text():
                yield from _text(shape, figure, look)
            case Pixels():
                yield from _pixels(shape, figure)


def _frame(figure: Figure, names: tuple[str, str]) -> Iterator[str]:
    width, height = plot_size(figure)
    yield f"\\draw (0,0) rectangle {_at(width, height)};\n"
    for value, label in figure.x.ticks:
        place = _at(figure.x.share(value) * width, 0)
        yield f"\\draw {place} -- +(0,-3pt) node[below] {{{escaped(label)}}};\n"
    for value, label in figure.y.ticks:
        place = _at(0, figure.y.share(value) * height)
        yield f"\\draw {place} -- +(-3pt,0) node[left] {{{escaped(label)}}};\n"
    x_name, y_name = (LATEX.sentence(symbol(name)) for name in names)
    past_the_labels = -(figure.y.margin + 2) * COLUMN
    yield f"\\node at {_at(width / 2, -2 * ROW)} {{{x_name}}};\n"
    yield f"\\node[rotate=90] at {_at(past_the_labels, height / 2)} {{{y_name}}};\n"


def _key(shape: Keyed, look: Look) -> Iterator[str]:
    """What stands for it in the legend, in a picture of its own."""
    length = 3 * COLUMN
    half = 0.3 * ROW
    yield _BEGIN + "baseline=-3pt]\n"
    if isinstance(shape, Area):
        swatch = [(0, -half), (length, -half), (length, half), (0, half)]
        yield from _area([swatch], look.tint(shape))
    elif isinstance(shape, Path):
        yield from _lines([[(0, 0), (length, 0)]], look.stroke(shape), shape.style == "arrow")
    else:
        yield from _marks([(0, 0)], look.marker(shape, in_legend=True))
    yield "\\end{tikzpicture}"


def as_tikz(figure: Figure) -> Iterator[str]:
    """Needs TikZ's `patterns` library."""
    look = Look.of(figure)
    yield "\\begin{center}\n\\small\n"
    yield f"\\scalebox{{{_SCALE}}}{{%\n"
    yield _BEGIN + "font=\\small]\n"
    if figure.remark:
        _, height = plot_size(figure)
        style = f"above right,text={_ink(GREY)}"
        yield f"\\node[{style}] at {_at(0, height)} {{{escaped(figure.remark)}}};\n"
    yield from _shapes(figure, look)
    if figure.names:
        yield from _frame(figure, figure.names)
    yield "\\end{tikzpicture}}"
    for row in legend_rows(figure, _LEGEND_WIDTH):
        yield "\\\\*[3pt]\n"
        for label, shape in row:
            yield from _key(shape, look)
            yield f"~{escaped(label)}\\quad\n"
    for note in figure.notes:
        yield f"\\\\*[3pt]\n{escaped(note)}"
    yield "\n\\end{center}\n"
