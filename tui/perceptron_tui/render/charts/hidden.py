"""The patterns as the last hidden layer passes them on, where the output neuron sees them."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from perceptron_tui.engine import answering
from perceptron_tui.engine.analysis.scoring import Frozen
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.render.charts.activation import layer_activations
from perceptron_tui.render.charts.axes import (
    LARGEST,
    Axis,
    Floats,
    axes,
    ceiling,
    diagram_axis,
    square_axes,
)
from perceptron_tui.render.charts.cube import Solid
from perceptron_tui.render.charts.figure import Figure, Shape
from perceptron_tui.render.charts.regions import straight
from perceptron_tui.render.charts.view import Scene, View

MOST_EXACT = 200
"""Up to this many patterns, there is time to answer each in exact numbers."""


class Hidden(View):
    @property
    def _layer(self) -> slice:
        """The last hidden layer's neurons."""
        *_, first, end, _ = self.problem.shape.layers
        return slice(first, end)

    @property
    def _names(self) -> Sequence[str]:
        return self.problem.shape.neurons[self._layer]

    @property
    def _is_cube(self) -> bool:
        return len(self._names) == 3 and self.problem.coding.kind == "two"

    def choices(self) -> Sequence[str]:
        return () if self._is_cube else self._names

    def _outputs(self, weights: Weights) -> Floats:
        """The layer's: a row for each pattern, and a column for each neuron."""
        problem, sample = self.problem, self.problem.training
        # A double may fall on the wrong side of a step.
        if problem.exact and len(sample) <= MOST_EXACT:
            network = Frozen(problem, sample, weights)
            answers = [network.respond(index) for index in range(len(sample))]
            return np.array([outputs[self._layer] for _, outputs, _ in answers], float)
        _, outputs = answering.respond(problem, matrices.matrix(sample), weights)
        return np.asarray(np.nan_to_num(outputs[self._layer].T))

    def _limits(self, outputs: Floats) -> tuple[Fraction, Fraction]:
        """All that the layer can give; or if that has no end, what it gives now."""
        activations = layer_activations(self.problem)
        if not activations:
            return Fraction(self.problem.coding.low), Fraction(1)
        activation = activations[-2]
        reach = ceiling(min(LARGEST, max(1.0, float(np.abs(outputs).max()))))
        return Fraction(max(activation.least, -reach)), Fraction(min(activation.most, reach))

    def _in_a_cube(self, scene: Scene, weights: Weights, size: tuple[int, int]) -> Figure:
        outputs = self._outputs(weights)
        low, high = self._limits(outputs)
        solid = self.kept(
            "solid",
            (size, low, high),
            lambda: Solid(np.full(3, float(low)), np.full(3, float(high)), self._names, *size),
        )
        lines, remark = solid.cut(self.problem, weights[self._layer.stop], self.words)
        points = solid.flattened(outputs)
        shapes = [*lines, *self.patterns(points), *self.pointers(scene, points, solid)]
        return Figure(solid.x, solid.y, shapes, remark=remark)

    def _axes(self, low: Fraction, high: Fraction, size: tuple[int, int]) -> tuple[Axis, Axis]:
        margin = high / 20
        span = (low - margin, high + margin)
        if len(self._names) == 1:
            return axes(span, None, *size)
        return square_axes(span, span, *size)

    def _in_a_plane(self, scene: Scene, weights: Weights, size: tuple[int, int]) -> Figure:
        names = self._names
        outputs = self._outputs(weights)
        key = (*self._limits(outputs), size)
        x, y = self.framed(*self.kept("axes", key, lambda: self._axes(*key)))
        if len(names) == 1:
            points = np.column_stack([outputs[:, 0], np.zeros(len(outputs))])
            axis_names = (names[0], "")
        else:
            across, up = scene.pair if len(names) > 2 else (0, 1)
            points = outputs[:, [across, up]]
            axis_names = (names[across], names[up])

        shapes: list[Shape] = []
        remark = ""
        if len(names) > 2:
            remark = self.words("chart.two_of", count=len(names))
        elif self.problem.coding.graded:
            found = straight(self.problem, weights[self._layer.stop :], x, y)
            areas, boundary = self.regions(found)
            shapes = [*areas, boundary]
            if not found.edges:
                remark = self.words("chart.out_of_view")
        shapes += [*self.patterns(points), *self.pointers(scene, points, axis_names)]
        return Figure(x, y, shapes, axis_names, remark)

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        if scene.score is None:
            return Figure(diagram_axis(width), diagram_axis(1), [])
        size = (width, height - self.legend_rows(width))
        if self._is_cube:
            return self._in_a_cube(scene, scene.score.weights, size)
        return self._in_a_plane(scene, scene.score.weights, size)
