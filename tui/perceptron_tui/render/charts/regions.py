"""Where in a plane neurons give each class, when the boundaries are straight."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm
from statistics import fmean
from typing import NamedTuple

from perceptron_tui.engine.analysis.scoring import classify
from perceptron_tui.engine.analysis.separability import demands
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.data.targets import NO_CLASS
from perceptron_tui.engine.problem import Problem
from perceptron_tui.render.charts.axes import Axis
from perceptron_tui.render.charts.figure import Point
from perceptron_tui.render.charts.geometry import Side, box, cut, inner_edges


class Regions(NamedTuple):
    rings: list[list[Sequence[Point]]]
    """For each class."""
    edges: list[Sequence[Point]]


def side(
    problem: Problem, row: Sequence[Value], x: Axis, y: Axis, bound: Value = 0, strict: bool = False
) -> Side:
    """Where the net is at least `bound`. With no line, that is everywhere or nowhere."""
    w0, w1, w2 = (Fraction(w) for w in (*row, 0)[:3])
    c = w0 * problem.scenario.bias + w1 * x.low + w2 * y.low - Fraction(bound)
    a, b = w1 * x.cell, w2 * y.cell
    size = max(abs(a), abs(b), abs(c))
    return (float(a / size), float(b / size), float(c / size)) if size else (0, 0, -strict)


def _sides(problem: Problem, rows: Weights, k: int, x: Axis, y: Axis) -> Iterator[Side]:
    if problem.learner.compete:
        tie = problem.tie
        for j in set(range(len(rows))) - {k}:
            lead = [own - other for own, other in zip(rows[k], rows[j], strict=True)]
            yield side(problem, lead, x, y, 0, tie != ("high" if k > j else "low"))
        return
    targets = problem.coding.targets[k] if len(rows) > 1 else (k,)
    for row, target in zip(rows, targets, strict=True):
        want = demands(problem)[target == 1]
        yield side(problem, [want.sign * w for w in row], x, y, want.sign * want.bound, want.strict)


def straight(problem: Problem, rows: Weights, x: Axis, y: Axis) -> Regions:
    count = len(problem.coding.targets) if len(rows) > 1 else 2
    return outlined([cut(box(x, y), _sides(problem, rows, k, x, y)) for k in range(count)], x, y)


def _named(edge: Sequence[Point]) -> frozenset[Point]:
    return frozenset((round(x, 6), round(y, 6)) for x, y in edge)


def outlined(polygons: Sequence[Sequence[Point]], x: Axis, y: Axis) -> Regions:
    """From a polygon for each class."""
    edges: dict[object, Sequence[Point]] = {
        _named(edge): edge for polygon in polygons for edge in inner_edges(polygon, x, y)
    }
    return Regions([[own] if own else [] for own in polygons], list(edges.values()))


def _middles(problem: Problem, pieces: Sequence[Sequence[Point]], x: Axis, y: Axis) -> Sample:
    points = [
        (
            Fraction(problem.scenario.bias),
            *(
                axis.low + axis.cell * Fraction(round(fmean(along) * 2**20), 2**20)
                for axis, along in zip((x, y), zip(*piece, strict=True), strict=True)
            ),
        )[: 1 + problem.shape.inputs]
        for piece in pieces
    ]
    unit = lcm(*(value.denominator for point in points for value in point))
    return Sample([tuple(int(value * unit) for value in point) for point in points], unit)


def layered(problem: Problem, rows: Weights, x: Axis, y: Axis) -> Regions:
    """For layers of step neurons. Between the first layer's lines no output can change, so the
    network is asked once for each piece."""
    pieces = [box(x, y)]
    for row in rows[: problem.shape.layers[1]]:
        for bound in {problem.learner.lower, problem.learner.upper} if any(row[1:]) else ():
            a, b, c = side(problem, row, x, y, bound)
            halves = (cut(piece, [own]) for piece in pieces for own in ((a, b, c), (-a, -b, -c)))
            pieces = [half for half in halves if half]
    count = len(problem.coding.targets) if problem.shape.outputs > 1 else 2
    found, met = Regions([[] for _ in range(count)], []), dict[object, int]()
    for piece, k in zip(
        pieces, classify(problem, _middles(problem, pieces, x, y), rows), strict=True
    ):
        if k != NO_CLASS:
            found.rings[k].append(piece)
        found.edges.extend(
            edge for edge in inner_edges(piece, x, y) if met.setdefault(_named(edge), k) != k
        )
    return found
