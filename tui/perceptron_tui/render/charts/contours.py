"""Curves along which something is level, found from its values on a mesh."""

from typing import cast

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from perceptron_tui.engine import answering
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.problem import Problem
from perceptron_tui.render.charts.axes import Axis, Floats
from perceptron_tui.render.charts.figure import Points
from perceptron_tui.render.charts.regions import Regions, class_count


class Mesh:
    """Points all over a plot, `detail` of them to the width of a character."""

    def __init__(self, x: Axis, y: Axis, detail: int) -> None:
        across = np.linspace(x.low, x.high, detail * x.cells + 1)
        up = np.linspace(y.low, y.high, 2 * detail * y.cells + 1)  # A row is two columns long.
        self.x_by_row, self.y_by_row = np.meshgrid(across, up)
        self.xs = self.x_by_row.ravel()
        self.ys = self.y_by_row.ravel()


class Surface:
    """A height at each point of a mesh."""

    def __init__(self, mesh: Mesh, heights: Floats) -> None:
        by_row = np.nan_to_num(heights.reshape(mesh.x_by_row.shape), posinf=1e300, neginf=-1e300)
        # Not by `contour_generator`, which imports masked arrays and checks the mesh each time.
        self._contours = SerialContourGenerator(
            mesh.x_by_row,
            mesh.y_by_row,
            by_row,
            np.zeros(by_row.shape, bool),
            corner_mask=False,
            line_type=LineType.Separate,
            fill_type=FillType.OuterOffset,
            quad_as_tri=False,
            z_interp=ZInterp.Linear,
        )

    def lines_at(self, height: float) -> list[Points]:
        return cast(list[Points], self._contours.lines(height))

    def rings_above(self, height: float) -> list[Points]:
        """The outlines of the parts that are higher, and of the holes in them."""
        rings: list[Points] = []
        for points, ring_starts in zip(*self._contours.filled(height, np.inf), strict=True):
            rings += np.split(points, ring_starts[1:-1])
        return rings


def as_inputs(problem: Problem, *columns: Floats) -> Floats:
    """Points of the chart as rows of inputs, with x0 and the products."""
    columns = columns[: problem.scenario.patterns.width]
    x0 = np.full(len(columns[0]), problem.scenario.bias)
    products = [np.prod([columns[i] for i in which], axis=0) for which in problem.recipe.products]
    return np.array([x0, *columns, *products]).T


def _margins(problem: Problem, inputs: Floats, weights: Weights, compete: bool) -> Floats:
    """How far the nets at each point are from giving another class."""
    nets, _ = answering.respond(problem, inputs, weights)
    ranked = np.sort(nets[problem.shape.first_output :], axis=0)
    if compete:
        margins: Floats = ranked[-1] - ranked[-2]
    else:
        margins = abs(ranked - float(problem.cut)).min(axis=0)
    return margins + 1e-12  # Never 0, which would be on neither side.


def curved(problem: Problem, weights: Weights, mesh: Mesh) -> Regions:
    """The rule's own decision at each point. Its nets say where between them the edge runs."""
    compete = problem.rule.compete
    outputs = problem.shape.outputs
    inputs = as_inputs(problem, mesh.xs, mesh.ys)
    chosen = answering.regions(problem, inputs, weights)
    margins = np.ones(len(inputs))
    if problem.rule.by_nets:
        margins = _margins(problem, inputs, weights, compete)
    found = Regions([], [])
    for k in range(class_count(problem)):
        if outputs == 1 and k == 0:  # Only the side that gives 1 is tinted.
            found.rings.append([])
            continue
        surface = Surface(mesh, np.where(chosen == k, margins, -margins))
        found.rings.append(surface.rings_above(0.0))
        # Where every point has a class, the last one's edges are also the others'.
        drawn_already = compete and outputs > 1 and k == outputs - 1
        if not drawn_already:
            found.edges.extend(surface.lines_at(0.0))
    return found
