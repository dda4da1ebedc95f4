"""A boundary that is not one straight line, found by trying every dot of the plot."""

import numpy as np

from perceptron_tui.engine.analysis import arrays
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.problem import Problem
from perceptron_tui.text.charts.plot import Axis
from perceptron_tui.text.charts.raster import Cells

_DOTS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
"""Each dot's bit in a braille character."""


def as_inputs(problem: Problem, *columns: matrices.Array) -> matrices.Array:
    """Points of the chart as rows of inputs, with x0 and the products."""
    columns = columns[: problem.scenario.patterns.width]
    products = (np.prod([columns[i] for i in p], axis=0) for p in problem.recipe.products)
    return np.array([np.full(len(columns[0]), problem.scenario.bias), *columns, *products]).T


def contour(problem: Problem, weights: Weights, x: Axis, y: Axis, ascii: bool) -> Cells:
    """The braille dots whose class differs from a neighbour's."""
    across, up = np.meshgrid((np.arange(2 * x.count) + 0.5) / 2, (np.arange(4 * y.count) + 0.5) / 4)
    xs, ys = float(x.low) + across * float(x.cell), float(y.low) + up * float(y.cell)
    points = as_inputs(problem, xs.ravel(), ys.ravel())
    classes = arrays.regions(problem, points, weights).reshape(xs.shape)
    edge = np.zeros(xs.shape, bool)
    edge[:, 1:] = classes[:, 1:] != classes[:, :-1]
    edge[1:] |= classes[1:] != classes[:-1]
    cells = (edge[::-1].reshape(y.count, 4, x.count, 2) * _DOTS[:, None]).sum(axis=(1, 3))
    return {
        (column, row): "*" if ascii else chr(0x2800 + cells[row, column])
        for row, column in np.argwhere(cells).tolist()
    }
