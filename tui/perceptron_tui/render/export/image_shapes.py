"""Each of a figure's shapes as matplotlib's artists, in the data's units."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PolyCollection, QuadMesh
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch, PathPatch
from matplotlib.path import Path as Outline
from matplotlib.text import Annotation

from perceptron_tui.render.charts.axes import Floats
from perceptron_tui.render.charts.figure import (
    Area,
    Dots,
    Flags,
    Path,
    Pixels,
    Points,
    Shape,
    Text,
    as_array,
)
from perceptron_tui.render.export.look import (
    BOLD_ROLES,
    MINUS_STROKE,
    Colour,
    Keyed,
    Look,
    Marker,
    Stroke,
    Tint,
    colour_of,
    pixel_colour,
    squares,
    text_offset,
)

MOST_VECTORS = 2000
"""More marks than this go into an SVG or a PDF as one bitmap."""
MOST_VECTOR_PIXELS = 200
_MARKERS = {"circle": "o", "triangle": "^", "square": "s", "diamond": "D", "wedge": "v"}
_GAP = np.full((1, 2), np.nan)
"""matplotlib breaks a line at a point that is not a number."""


def ink(colour: Colour | None) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour) if colour else "none"


def _line(pieces: Sequence[Points], stroke: Stroke) -> Line2D:
    parts: list[Floats] = []
    for piece in pieces:
        if len(piece):
            parts += [_GAP, as_array(piece)]
    points = np.vstack(parts)[1:] if parts else as_array([])
    # matplotlib measures dashes in line widths.
    dashes = [length / min(stroke.width, 1.4) for length in stroke.dashes]
    line = Line2D(
        points[:, 0],
        points[:, 1],
        color=ink(stroke.colour),
        linewidth=stroke.width,
        linestyle=(0, dashes) if dashes else "-",
        solid_capstyle="round",
        rasterized=len(pieces) > MOST_VECTORS,
    )
    if len(points) == 1:  # Or nothing would show.
        line.set(marker="_", markeredgewidth=stroke.width)
    return line


def _arrow_heads(pieces: Sequence[Points], colour: Colour) -> Iterator[Artist]:
    for piece in pieces:
        points = [(x, y) for x, y in piece[-2:]]
        if len(set(points)) == 2:
            yield FancyArrowPatch(
                points[0],
                points[1],
                arrowstyle="-|>",
                mutation_scale=13,
                shrinkA=0,
                shrinkB=0,
                linewidth=0,
                color=ink(colour),
            )


def _marks(points: Points, marker: Marker) -> Line2D:
    xs, ys = as_array(points).T
    return Line2D(
        xs,
        ys,
        linestyle="none",
        marker=_MARKERS[marker.outline],
        # matplotlib measures a diamond along its side, and not from corner to corner.
        markersize=marker.radius * (1.7 if marker.outline == "diamond" else 2),
        markeredgecolor=ink(marker.colour),
        markerfacecolor=ink(marker.fill),
        markeredgewidth=marker.edge,
        rasterized=len(points) > MOST_VECTORS,
        clip_on=False,
    )


def _is_clockwise(ring: Floats) -> bool:
    """By the sign of its area, from the shoelace formula."""
    xs, ys = (ring - ring[0]).T  # Far from 0, digits would be lost.
    return bool(xs[:-1] @ ys[1:] < xs[1:] @ ys[:-1])


def _with_holes(rings: Sequence[Points]) -> Outline:
    """matplotlib fills by winding, so a ring inside an odd number of others must turn clockwise."""
    closed = [np.vstack([ring, ring[:1]]) for ring in rings if len(ring) > 2]
    outlines = [Outline(ring) for ring in closed]
    turned = []
    for ring, outline in zip(closed, outlines, strict=True):
        # Rings may touch, so a few of its points vote on whether it is inside another.
        voters = ring[:: 1 + len(ring) // 9]
        others = [other for other in outlines if other is not outline]
        depth = sum(other.contains_points(voters).mean() > 0.5 for other in others)
        is_hole = depth % 2 == 1
        turned.append(Outline(ring if _is_clockwise(ring) == is_hole else ring[::-1], closed=True))
    return Outline.make_compound_path(*turned)


def _filled(tint: Tint, edge: float = 0) -> dict[str, Any]:
    """As keywords for a patch."""
    return {
        "facecolor": ink(tint.colour),
        "edgecolor": ink(tint.hatch_colour),
        "hatch": tint.hatch * 2,  # Twice as dense.
        "linewidth": edge,
    }


def _writing(text: Text, look: Look) -> Annotation:
    colour = ink(colour_of(text.role))
    backing = ink(look.backing(text))
    box = {"boxstyle": "round,pad=0.5", "facecolor": backing, "edgecolor": colour}
    clearing = {"boxstyle": "round,pad=0.2", "facecolor": backing, "linewidth": 0}
    return Annotation(
        text.text,
        text.at,
        xytext=text_offset(text),
        textcoords="offset points",
        annotation_clip=False,
        color=colour,
        fontweight="bold" if text.role in BOLD_ROLES else "normal",
        horizontalalignment=text.align,
        verticalalignment="center",
        bbox=box if text.boxed else clearing,
        clip_on=False,
    )


def _fine_picture(pixels: Pixels) -> Artist:
    """With no lines between the pixels or across them, which would hide their colours."""
    left, top = pixels.corner
    width, height = pixels.size
    xs = left + width * np.arange(pixels.columns + 1)
    ys = top - height * np.arange(len(pixels.shares) // pixels.columns + 1)
    colours = np.array([pixel_colour(share) for share in pixels.shares]) / 255
    corners = np.dstack(np.meshgrid(xs, ys))
    return QuadMesh(corners, antialiased=False, facecolors=colours, linewidths=0, rasterized=True)


def _picture(pixels: Pixels) -> Iterator[Artist]:
    if pixels.fine:
        yield _fine_picture(pixels)
        return
    all_squares = list(squares(pixels))
    yield PolyCollection(
        [square.corners for square in all_squares],
        facecolors=[ink(square.colour) for square in all_squares],
        edgecolors="white",
        linewidths=0.4,
        rasterized=len(all_squares) > MOST_VECTOR_PIXELS,
    )
    yield _line([square.minus for square in all_squares], MINUS_STROKE)


def artists(shape: Shape, look: Look) -> Iterator[Artist]:
    match shape:
        case Area():
            yield PathPatch(_with_holes(shape.rings), **_filled(look.tint(shape)))
        case Path():
            stroke = look.stroke(shape)
            yield _line(shape.pieces, stroke)
            if shape.style == "arrow":
                yield from _arrow_heads(shape.pieces, stroke.colour)
        case Dots() | Flags():
            yield _marks(shape.points, look.marker(shape))
        case Text():
            yield _writing(shape, look)
        case Pixels():
            yield from _picture(shape)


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
