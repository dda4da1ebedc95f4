"""Where in a plane neurons give each class, when the boundaries are straight."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm
from statistics import fmean
from typing import NamedTuple

from perceptron_tui.engine.analysis.separability import demands
from perceptron_tui.engine.answering import classify
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.data.targets import NO_CLASS
from perceptron_tui.engine.problem import Problem
from perceptron_tui.render.charts.axes import Axis
from perceptron_tui.render.charts.figure import Point, Points
from perceptron_tui.render.charts.geometry import HalfPlane, box, cut, inner_edges

_EVERYWHERE = (0, 0, 0)
_NOWHERE = (0, 0, -1)


class Regions(NamedTuple):
    rings: list[list[Points]]
    """For each class, the outlines of where it is given."""
    edges: list[Points]
    """The lines between classes."""


def class_count(problem: Problem) -> int:
    """One output tells two classes apart."""
    return len(problem.coding.targets) if problem.shape.outputs > 1 else 2


def half_plane(
    problem: Problem, row: Sequence[Value], bound: Value = 0, strict: bool = False
) -> HalfPlane:
    """Where the net of a row of weights is at least `bound`; or if `strict`, above it."""
    w0, w1, w2 = (Fraction(w) for w in (*row, 0)[:3])  # With one input, w2 is 0.
    constant = w0 * problem.scenario.bias - Fraction(bound)
    largest = max(abs(w1), abs(w2), abs(constant))
    if not largest:
        return _NOWHERE if strict else _EVERYWHERE
    return float(w1 / largest), float(w2 / largest), float(constant / largest)


def _where_it_wins(problem: Problem, rows: Weights, winner: int) -> Iterator[HalfPlane]:
    """Where its net is above each other neuron's."""
    for rival in range(len(rows)):
        if rival != winner:
            lead = [a - b for a, b in zip(rows[winner], rows[rival], strict=True)]
            wins_ties = problem.tie == ("high" if winner > rival else "low")
            yield half_plane(problem, lead, strict=not wins_ties)


def _where_it_is_given(problem: Problem, rows: Weights, group: int) -> Iterator[HalfPlane]:
    """Where each neuron gives this class's target."""
    targets = problem.coding.targets[group] if len(rows) > 1 else (group,)
    for_low, for_high = demands(problem)
    for row, target in zip(rows, targets, strict=True):
        demand = for_high if target == 1 else for_low
        signed = [demand.sign * w for w in row]
        yield half_plane(problem, signed, demand.sign * demand.bound, demand.strict)


def straight(problem: Problem, rows: Weights, x: Axis, y: Axis) -> Regions:
    """For one layer of neurons, whose inputs are the plot's axes."""
    where = _where_it_wins if problem.rule.compete else _where_it_is_given
    polygons = [cut(box(x, y), where(problem, rows, k)) for k in range(class_count(problem))]
    return outlined(polygons, x, y)


def _edge_key(edge: Sequence[Point], x: Axis, y: Axis) -> frozenset[Point]:
    """The same from both sides of an edge, whose ends may have been rounded differently."""
    return frozenset((round(x.share(a), 7), round(y.share(b), 7)) for a, b in edge)


def outlined(polygons: Sequence[Sequence[Point]], x: Axis, y: Axis) -> Regions:
    """From a polygon for each class. An edge that two of them share is drawn once."""
    edges: dict[frozenset[Point], Points] = {}
    for polygon in polygons:
        for edge in inner_edges(polygon, x, y):
            edges[_edge_key(edge, x, y)] = edge
    return Regions([[polygon] if polygon else [] for polygon in polygons], list(edges.values()))


def _middles(problem: Problem, pieces: Sequence[Sequence[Point]]) -> Sample:
    """A pattern in the middle of each piece."""
    rows = []
    for piece in pieces:
        middle = [Fraction(fmean(values)) for values in zip(*piece, strict=True)]
        rows.append([Fraction(problem.scenario.bias), *middle[: problem.shape.inputs]])
    unit = lcm(*(value.denominator for row in rows for value in row))
    return Sample([tuple(int(value * unit) for value in row) for row in rows], unit)


def _cut_by_first_layer(problem: Problem, rows: Weights, x: Axis, y: Axis) -> list[list[Point]]:
    thresholds = {problem.rule.lower, problem.rule.upper}
    pieces = [box(x, y)]
    for row in rows[: problem.shape.layers[1]]:
        if not any(row[1:]):
            continue
        for threshold in thresholds:
            a, b, c = half_plane(problem, row, threshold)
            halves = [cut(piece, [side]) for piece in pieces for side in ((a, b, c), (-a, -b, -c))]
            pieces = [half for half in halves if half]
    return pieces


def layered(problem: Problem, rows: Weights, x: Axis, y: Axis) -> Regions:
    """For layers of step neurons. Between the first layer's lines no output can change, so the
    network is asked once for each piece."""
    pieces = _cut_by_first_layer(problem, rows, x, y)
    classes = classify(problem, _middles(problem, pieces), rows)
    found = Regions([[] for _ in range(class_count(problem))], [])
    first_class_at: dict[frozenset[Point], int] = {}
    for piece, k in zip(pieces, classes, strict=True):
        if k != NO_CLASS:
            found.rings[k].append(piece)
        for edge in inner_edges(piece, x, y):
            on_the_other_side = first_class_at.setdefault(_edge_key(edge, x, y), k)
            if on_the_other_side != k:
                found.edges.append(edge)
    return found
