"""Curves along which something is level, found from its values on a grid."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from perceptron_tui.engine import arrays
from perceptron_tui.engine.data.matrices import Array
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.problem import Problem
from perceptron_tui.render.charts.axes import Axis
from perceptron_tui.render.charts.figure import Point
from perceptron_tui.render.charts.regions import Regions


class Mesh:
    """Points all over a plot: `across` and `up`, in the axes' own units."""

    def __init__(self, x: Axis, y: Axis) -> None:
        along = np.linspace(0, x.count, x.count + 1), np.linspace(0, y.count, 2 * y.count + 1)
        self._columns, self._rows = np.meshgrid(*along)
        self.across, self.up = x.value(self._columns.ravel()), y.value(self._rows.ravel())

    def surface(self, heights: Array) -> Any:
        """Not by `contour_generator`, which imports masked arrays and checks the mesh each time."""
        shaped = np.nan_to_num(heights.reshape(self._rows.shape), posinf=1e300, neginf=-1e300)
        return SerialContourGenerator(
            self._columns, self._rows, shaped, np.zeros(shaped.shape, bool), corner_mask=False,
            line_type=LineType.Separate, fill_type=FillType.OuterOffset, quad_as_tri=False,
            z_interp=ZInterp.Linear,
        )  # fmt: skip


def level(surface: Any, height: float) -> list[Sequence[Point]]:
    return [line.tolist() for line in surface.lines(height)]


def as_inputs(problem: Problem, *columns: Array) -> Array:
    """Points of the chart as rows of inputs, with x0 and the products."""
    columns = columns[: problem.scenario.patterns.width]
    products = (np.prod([columns[i] for i in p], axis=0) for p in problem.recipe.products)
    return np.array([np.full(len(columns[0]), problem.scenario.bias), *columns, *products]).T


def curved(problem: Problem, weights: Weights, mesh: Mesh) -> Regions:
    """The learner's own decision at each point. Its nets say where between them the edge runs."""
    points, found = as_inputs(problem, mesh.across, mesh.up), Regions([], [])
    chosen, margin = arrays.regions(problem, points, weights), 1.0
    if problem.learner.by_nets:
        nets = np.sort(arrays.respond(problem, points, weights)[0][problem.shape.first_output :], 0)
        compete = problem.learner.compete
        margin = 1e-12 + (nets[-1] - nets[-2] if compete else abs(nets - float(problem.cut)).min(0))
    for k in range(len(problem.coding.targets) if problem.shape.outputs > 1 else 2):
        if problem.shape.outputs == 1 and not k:
            found.rings.append([])
            continue
        surface = mesh.surface(np.where(chosen == k, margin, -margin))
        outlines = zip(*surface.filled(0.0, np.inf), strict=True)
        found.rings.append(
            [r.tolist() for ring, ends in outlines for r in np.split(ring, ends[1:-1])]
        )
        # Where every point has a class, the last one's edges are also the others'.
        if not (k > 0 and k == problem.shape.outputs - 1 and problem.learner.compete):
            found.edges.extend(level(surface, 0.0))
    return found
