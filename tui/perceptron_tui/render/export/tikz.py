"""A figure as a TikZ picture, in the figure's own cells."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import isfinite

from perceptron_tui.render.charts.figure import Area, Dots, Figure, Flags, Path, Pixels, Point, Text
from perceptron_tui.render.export.latex_text import LATEX, escaped
from perceptron_tui.render.export.look import (
    BLACK,
    CELL,
    GREY,
    STRONG,
    Colour,
    Keyed,
    Look,
    Marker,
    Stroke,
    anchored,
    colour_of,
    legend_rows,
    squares,
)
from perceptron_tui.render.maths import symbol

MOST_MARKS = 3000
"""In one picture, for TeX's memory to be enough."""
_SCALE = 0.8
_PATTERNS = {
    "\\": "north west lines", "/": "north east lines", "-": "horizontal lines",
    "|": "vertical lines", "x": "crosshatch", "+": "grid",
}  # fmt: skip
_CORNERS = {
    "triangle": ((0, 1), (-1, -1), (1, -1)),
    "wedge": ((0, -1), (-1, 1), (1, 1)),
    "square": ((-1, -1), (1, -1), (1, 1), (-1, 1)),
    "diamond": ((0, 1.2), (-1.2, 0), (0, -1.2), (1.2, 0)),
}
_ANCHORS = {"left": "west", "center": "center", "right": "east"}


def _axis_name(name: str) -> str:
    return LATEX.sentence(symbol(name))


def _ink(colour: Colour | None) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*colour) if colour else "none"


def _at(point: Point) -> str:
    return f"({round(point[0], 2) + 0:g},{round(point[1], 2) + 0:g})"


def _through(points: Sequence[Point]) -> str:
    """A line to each point, since TeX reads only so long a line."""
    places = (_at(point) for point in points if isfinite(point[0] + point[1]))
    return "\n  -- ".join(place for place, _ in groupby(places))


def _draw(pieces: Sequence[Sequence[Point]], stroke: Stroke, arrow: bool = False) -> Iterator[str]:
    style = f"color={_ink(stroke.colour)},line width={stroke.width}pt,line join=round"
    if stroke.dashes:
        turns = (f"{'off' if n % 2 else 'on'} {own}pt" for n, own in enumerate(stroke.dashes))
        style += f",dash pattern={' '.join(turns)}"
    for piece in pieces[:: 1 + len(pieces) // MOST_MARKS]:
        if len(piece) > 1:
            yield f"\\draw[{style}{',-latex' * arrow}] {_through(piece)};\n"


def _thinned(places: Sequence[Point], most: int) -> Sequence[Point]:
    """One in each square of a mesh that is just coarse enough, so that strays are kept."""
    mesh = 0.25
    while len(places) > most:
        places = list({(x // mesh, 2 * y // mesh): (x, y) for x, y in places}.values())
        mesh *= 1.25
    return places


def _marks(places: Sequence[Point], marker: Marker) -> Iterator[str]:
    size = marker.radius
    corners = (f"+({x * size:g}pt,{y * size:g}pt) -- " for x, y in _CORNERS.get(marker.outline, ()))
    outline = (
        f"circle[radius={size:g}pt]" if marker.outline == "circle" else "".join(corners) + "cycle"
    )
    style = f"draw={_ink(marker.colour)},fill={_ink(marker.fill)},line width={marker.edge:g}pt"
    yield f"\\begin{{scope}}[{style}]\n"
    for place in places:
        yield f"\\{'filldraw' if marker.fill else 'draw'} {_at(place)} {outline};\n"
    yield "\\end{scope}\n"


def _area(area: Area, look: Look) -> Iterator[str]:
    tint = look.tint(area)
    rings = " ".join(f"{_through(ring)} -- cycle" for ring in area.rings if len(ring) > 2)
    style = f"even odd rule,fill={_ink(tint.colour)}"
    if tint.hatch:
        yield f"\\definecolor{{hatch}}{{RGB}}{{{','.join(map(str, tint.hatch_colour))}}}\n"
        style += f",postaction={{pattern={_PATTERNS[tint.hatch]},pattern color=hatch}}"
    yield f"\\path[{style}] {rings};\n"


def _text(text: Text, look: Look) -> str:
    place, side = anchored(text)
    style = f"anchor={_ANCHORS[side]},align={side},text={_ink(colour_of(text.role))}"
    style += f",fill={_ink(look.backing(text))}"
    style += ",draw,rounded corners" if text.boxed else ",inner sep=1pt"
    style += r",font=\small\bfseries" * (text.role in STRONG)
    lines = r"\\".join(f"{{}}{escaped(line)}" for line in text.text.split("\n"))
    return f"\\node[{style}] at {_at(place)} {{{lines}}};\n"


def _pixels(pixels: Pixels) -> Iterator[str]:
    own = list(squares(pixels))
    for corners, colour, _ in own:
        yield f"\\fill[fill={_ink(colour)}] {_at(corners[0])} rectangle {_at(corners[2])};\n"
    yield from _draw([square.minus for square in own], Stroke(BLACK, 0.7, ()))


def _frame(figure: Figure, names: tuple[str, str]) -> Iterator[str]:
    x, y = figure.x, figure.y
    yield f"\\draw (0,0) rectangle {_at((x.count, y.count))};\n"
    for cell, label in x.ticks:
        yield f"\\draw {_at((cell + 0.5, 0))} -- +(0,-3pt) node[below] {{{escaped(label)}}};\n"
    for cell, label in y.ticks:
        yield f"\\draw {_at((0, cell + 0.5))} -- +(-3pt,0) node[left] {{{escaped(label)}}};\n"
    yield f"\\node at {_at((x.count / 2, -2))} {{{_axis_name(names[0])}}};\n"
    yield f"\\node[rotate=90] at {_at((-y.margin - 2, y.count / 2))} {{{_axis_name(names[1])}}};\n"


def _key(shape: Keyed, look: Look) -> Iterator[str]:
    """What stands for it in the legend, in a picture of its own."""
    yield f"\\begin{{tikzpicture}}[x={CELL[0]}pt,y={CELL[1]}pt,baseline=-3pt]\n"
    if isinstance(shape, Area):
        yield from _area(Area([[(0, -0.3), (3, -0.3), (3, 0.3), (0, 0.3)]], shape.k), look)
    elif isinstance(shape, Path):
        yield from _draw([[(0, 0), (3, 0)]], look.stroke(shape), shape.style == "arrow")
    else:
        yield from _marks([(0, 0)], look.marker(shape, in_legend=True))
    yield "\\end{tikzpicture}"


def as_tikz(figure: Figure) -> Iterator[str]:
    """Needs TikZ's `patterns` library."""
    look, grey = Look.of(figure), _ink(GREY)
    marked = sum(len(shape.places) for shape in figure.shapes if isinstance(shape, Dots | Flags))
    yield "\\begin{center}\n\\small\n"
    yield f"\\scalebox{{{_SCALE}}}{{%\n"
    yield f"\\begin{{tikzpicture}}[x={CELL[0]}pt,y={CELL[1]}pt,font=\\small]\n"
    if figure.remark:
        corner = _at((0, figure.y.count))
        yield f"\\node[above right,text={grey}] at {corner} {{{escaped(figure.remark)}}};\n"
    for shape in look.stacked(figure):
        match shape:
            case Area():
                yield from _area(shape, look)
            case Path():
                yield from _draw(shape.pieces, look.stroke(shape), shape.style == "arrow")
            case Dots() | Flags() if len(shape.places):
                most = max(20, MOST_MARKS * len(shape.places) // marked)
                yield from _marks(_thinned(shape.places, most), look.marker(shape))
            case Text():
                yield _text(shape, look)
            case Pixels():
                yield from _pixels(shape)
    if figure.names:
        yield from _frame(figure, figure.names)
    yield "\\end{tikzpicture}}"
    for row in legend_rows(figure, 70 * CELL[0]):
        yield "\\\\*[3pt]\n"
        for label, keyed in row:
            yield from _key(keyed, look)
            yield f"~{escaped(label)}\\quad\n"
    for note in figure.notes:
        yield f"\\\\*[3pt]\n{escaped(note)}"
    yield "\n\\end{center}\n"
