"""A boundary that is not one straight line, found by trying every dot of the plot."""

import numpy as np

from perceptron_tui.engine.analysis import arrays
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.problem import Problem
from perceptron_tui.text.charts.plot import Axis
from perceptron_tui.text.charts.raster import Point


def as_inputs(problem: Problem, *columns: matrices.Array) -> matrices.Array:
    """Points of the chart as rows of inputs, with x0 and the products."""
    columns = columns[: problem.scenario.patterns.width]
    products = (np.prod([columns[i] for i in p], axis=0) for p in problem.recipe.products)
    return np.array([np.full(len(columns[0]), problem.scenario.bias), *columns, *products]).T


def contour(problem: Problem, weights: Weights, x: Axis, y: Axis) -> list[Point]:
    """The braille dots whose class differs from a neighbour's."""
    across, up = np.meshgrid((np.arange(2 * x.count) + 0.5) / 2, (np.arange(4 * y.count) + 0.5) / 4)
    xs, ys = float(x.low) + across * float(x.cell), float(y.low) + up * float(y.cell)
    points = as_inputs(problem, xs.ravel(), ys.ravel())
    classes = arrays.regions(problem, points, weights).reshape(xs.shape)
    edge = np.zeros(xs.shape, bool)
    edge[:, 1:] = classes[:, 1:] != classes[:, :-1]
    edge[1:] |= classes[1:] != classes[:-1]
    return list(zip(across[edge].tolist(), up[edge].tolist(), strict=True))
