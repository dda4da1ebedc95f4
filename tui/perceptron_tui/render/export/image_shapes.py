"""Each of a figure's shapes as matplotlib's artists, placed in the figure's own cells."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch, PathPatch
from matplotlib.path import Path as Outline
from matplotlib.text import Text as Writing

from perceptron_tui.render.charts.figure import Area, Dots, Flags, Path, Pixels, Point, Shape, Text
from perceptron_tui.render.export.look import (
    BLACK,
    STRONG,
    Colour,
    Keyed,
    Look,
    Marker,
    Stroke,
    Tint,
    anchored,
    colour_of,
    squares,
)

MOST_VECTORS = 2000
"""More marks than this go into an SVG or a PDF as one bitmap."""
_MARKERS = {"circle": "o", "triangle": "^", "square": "s", "diamond": "D", "wedge": "v"}


def ink(colour: Colour | None) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour) if colour else "none"


def _line(pieces: Sequence[Sequence[Point]], stroke: Stroke) -> Line2D:
    gap = np.full((1, 2), np.nan)
    points = np.vstack([gap, *(part for own in pieces if len(own) for part in (own, gap))])
    # matplotlib measures dashes in line widths.
    dashes = [length / min(stroke.width, 1.4) for length in stroke.dashes]
    return Line2D(
        *points.T,
        color=ink(stroke.colour),
        linewidth=stroke.width,
        linestyle=(0, dashes) if dashes else "-",
        solid_capstyle="round",
        rasterized=len(pieces) > MOST_VECTORS,
    )


def _marks(places: Sequence[Point], marker: Marker) -> Line2D:
    return Line2D(
        *np.reshape(places, (-1, 2)).T,
        linestyle="none",
        marker=_MARKERS[marker.outline],
        markersize=marker.radius * (1.7 if marker.outline == "diamond" else 2),
        markeredgecolor=ink(marker.colour),
        markerfacecolor=ink(marker.fill),
        markeredgewidth=marker.edge,
        rasterized=len(places) > MOST_VECTORS,
        clip_on=False,
    )


def _even_odd(rings: Sequence[Sequence[Point]]) -> Outline:
    """matplotlib fills by winding, so a ring inside an odd number of others must turn clockwise."""
    closed = [np.vstack([ring, ring[:1]]) for ring in rings if len(ring) > 2]
    outlines, turned = [Outline(ring) for ring in closed], []
    for n, ring in enumerate(closed):
        some = ring[:: 1 + len(ring) // 9]
        depth = sum(o.contains_points(some).mean() > 0.5 for m, o in enumerate(outlines) if m != n)
        clockwise = ring[:-1, 0] @ ring[1:, 1] < ring[1:, 0] @ ring[:-1, 1]
        turned.append(Outline(ring if clockwise == depth % 2 else ring[::-1], closed=True))
    return Outline.make_compound_path(*turned)


def _filled(tint: Tint, edge: float = 0) -> dict[str, Any]:
    return {
        "facecolor": ink(tint.colour),
        "edgecolor": ink(tint.hatch_colour),
        "hatch": tint.hatch * 2,
        "linewidth": edge,
    }


def _writing(text: Text, look: Look) -> Writing:
    (x, y), side = anchored(text)
    colour, backing = ink(colour_of(text.role)), ink(look.backing(text))
    box = {"boxstyle": "round,pad=0.5", "fc": backing, "ec": colour}
    clearing = {"boxstyle": "round,pad=0.2", "fc": backing, "lw": 0}
    return Writing(
        x,
        y,
        text.text,
        color=colour,
        fontweight="bold" if text.role in STRONG else "normal",
        horizontalalignment=side,
        verticalalignment="center",
        bbox=box if text.boxed else clearing,
        clip_on=False,
    )


def artists(shape: Shape, look: Look) -> Iterator[Artist]:
    match shape:
        case Area():
            yield PathPatch(_even_odd(shape.rings), **_filled(look.tint(shape)))
        case Path():
            stroke = look.stroke(shape)
            yield _line(shape.pieces, stroke)
            for piece in shape.pieces if shape.style == "arrow" else ():
                if len(piece) > 1 and tuple(piece[-2]) != tuple(piece[-1]):
                    yield FancyArrowPatch(
                        piece[-2],
                        piece[-1],
                        arrowstyle="-|>",
                        mutation_scale=13,
                        shrinkA=0,
                        shrinkB=0,
                        linewidth=0,
                        color=ink(stroke.colour),
                    )
        case Dots() | Flags():
            yield _marks(shape.places, look.marker(shape))
        case Text():
            yield _writing(shape, look)
        case Pixels():
            own = list(squares(shape))
            yield PolyCollection(
                [square.corners for square in own],
                facecolors=[ink(square.colour) for square in own],
                edgecolors="white",
                linewidths=0.4,
                rasterized=len(own) > MOST_VECTORS // 10,
            )
            yield _line([square.minus for square in own], Stroke(BLACK, 0.7, ()))


def key(shape: Keyed, look: Look) -> Artist:
    """What stands for it in the legend."""
    if isinstance(shape, Area):
        return Patch(**_filled(look.tint(shape), edge=0.6))
    if isinstance(shape, Dots | Flags):
        return _marks([], look.marker(shape, in_legend=True))
    line = _line([], look.stroke(shape))
    if shape.style == "arrow":
        line.set_marker(">")
    return line
