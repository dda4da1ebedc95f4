"""Cutting polygons and curves with straight lines."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from perceptron_tui.render.charts.axes import Axis, Floats
from perceptron_tui.render.charts.figure import Point

HalfPlane = tuple[float, float, float]
"""(a, b, c), for the points where a·x + b·y + c ≥ 0."""


def box(x: Axis, y: Axis) -> list[Point]:
    """The whole plot, as a polygon."""
    return [(x.low, y.low), (x.high, y.low), (x.high, y.high), (x.low, y.high)]


def _crossing(p: Point, q: Point, at_p: float, at_q: float) -> Point:
    """Where between p and q something is 0, if it changes evenly from `at_p` to `at_q`."""
    share = at_p / (at_p - at_q)
    return p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1])


def _height_in(half_plane: HalfPlane, point: Point) -> float:
    """a·x + b·y + c; but 0 if that is no more than the rounding of its terms."""
    a, b, c = half_plane
    ax, by = a * point[0], b * point[1]
    height = ax + by + c
    return height if abs(height) > 1e-15 * (abs(ax) + abs(by)) else 0.0


def cut(polygon: Sequence[Point], half_planes: Iterable[HalfPlane]) -> list[Point]:
    """The part of a convex polygon that is in all of the half planes."""
    corners = list(polygon)
    for half_plane in half_planes:
        measured = [(corner, _height_in(half_plane, corner)) for corner in corners]
        corners = []
        for (p, at_p), (q, at_q) in pairwise([*measured, *measured[:1]]):
            if at_p >= 0:
                corners.append(p)
            if (at_p > 0 > at_q) or (at_p < 0 < at_q):
                corners.append(_crossing(p, q, at_p, at_q))
    return corners if len(corners) > 2 else []


def inner_edges(polygon: Sequence[Point], x: Axis, y: Axis) -> list[list[Point]]:
    """Those that do not lie along the plot's frame."""
    inner = []
    for p, q in pairwise([*polygon, *polygon[:1]]):
        along_a_side = p[0] == q[0] and p[0] in (x.low, x.high)
        along_top_or_bottom = p[1] == q[1] and p[1] in (y.low, y.high)
        if not (along_a_side or along_top_or_bottom):
            inner.append(sorted((p, q)))
    return inner


def visible(xs: Floats, ys: Floats, y: Axis) -> list[list[Point]]:
    """The pieces of a curve that are neither above nor below the plot."""

    def within(end: Point, p: Point, q: Point) -> Point:
        if y.low <= end[1] <= y.high:
            return end
        edge = y.low if end[1] < y.low else y.high
        return _crossing(p, q, p[1] - edge, q[1] - edge)[0], edge

    pieces: list[list[Point]] = []
    for p, q in pairwise(zip(xs.tolist(), ys.tolist(), strict=True)):
        if max(p[1], q[1]) < y.low or min(p[1], q[1]) > y.high:
            continue
        start = within(p, p, q)
        if not pieces or pieces[-1][-1] != start:
            pieces.append([start])
        pieces[-1].append(within(q, p, q))
    return pieces
