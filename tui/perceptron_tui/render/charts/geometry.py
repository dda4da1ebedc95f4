"""Cutting polygons and paths, in a plot's cells."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from perceptron_tui.render.charts.axes import Axis
from perceptron_tui.render.charts.figure import Point

Side = tuple[float, float, float]
"""Where a·x + b·y + c ≥ 0."""


def box(x: Axis, y: Axis) -> list[Point]:
    return [(0, 0), (x.count, 0), (x.count, y.count), (0, y.count)]


def _crossing(p: Point, q: Point, here: float, there: float) -> Point:
    share = here / (here - there)
    return p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1])


def cut(polygon: Sequence[Point], sides: Iterable[Side]) -> list[Point]:
    """What is left of a convex polygon."""
    left = list(polygon)
    for a, b, c in sides:
        corners, left = [(p, a * p[0] + b * p[1] + c) for p in left], []
        for (p, here), (q, there) in pairwise([*corners, *corners[:1]]):
            if here >= 0:
                left.append(p)
            if (here > 0 > there) or (here < 0 < there):
                left.append(_crossing(p, q, here, there))
    return left if len(left) > 2 else []


def inner_edges(polygon: Sequence[Point], x: Axis, y: Axis) -> list[list[Point]]:
    """Those that do not lie along the plot's frame."""
    return [
        sorted((p, q))
        for p, q in pairwise([*polygon, *polygon[:1]])
        if not any(p[i] == q[i] and p[i] in (0, axis.count) for i, axis in enumerate((x, y)))
    ]


def visible(points: Sequence[Point], y: Axis) -> list[list[Point]]:
    """The pieces of a curve that are neither above nor below the plot."""
    pieces: list[list[Point]] = []
    for p, q in pairwise(points):
        if max(p[1], q[1]) < 0 or min(p[1], q[1]) > y.count:
            continue
        ends = [
            own if own[1] == edge else _crossing(p, q, p[1] - edge, q[1] - edge)
            for own in (p, q)
            for edge in [min(max(own[1], 0), y.count)]
        ]
        if not pieces or pieces[-1][-1] != ends[0]:
            pieces.append(ends[:1])
        pieces[-1].append(ends[1])
    return pieces
