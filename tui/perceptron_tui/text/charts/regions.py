"""Where in a plane a layer of neurons gives each class, when the boundaries are straight."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from perceptron_tui.engine.analysis.separability import demands
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.problem import Problem
from perceptron_tui.text.charts.axes import Axis
from perceptron_tui.text.charts.figure import Point
from perceptron_tui.text.charts.geometry import Side, box, cut, inner_edges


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
    polygons = [cut(box(x, y), _sides(problem, rows, k, x, y)) for k in range(count)]
    edges: dict[object, Sequence[Point]] = {
        tuple(round(v, 6) for end in edge for v in end): edge
        for polygon in polygons
        for edge in inner_edges(polygon, x, y)
    }
    return Regions([[own] if own else [] for own in polygons], list(edges.values()))
