"""The patterns as the last hidden layer passes them on, where the output neuron sees them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from perceptron_tui.engine import arrays
from perceptron_tui.engine.analysis.scoring import Frozen
from perceptron_tui.engine.data import matrices
from perceptron_tui.render.charts.axes import axes, blank, ceiling, square_axes
from perceptron_tui.render.charts.cube import Solid
from perceptron_tui.render.charts.figure import Figure, Shape
from perceptron_tui.render.charts.regions import straight
from perceptron_tui.render.charts.view import Scene, View


class Hidden(View):
    @property
    def _layer(self) -> slice:
        return slice(*self.problem.shape.layers[-3:-1])

    @property
    def _cubic(self) -> bool:
        return self.problem.shape.hidden[-1] == 3 and self.problem.coding.kind == "two"

    def _span(self, passed: Any) -> tuple[Fraction, Fraction]:
        """All that the layer can give; or if that has no end, what it gives now."""
        if not (activations := getattr(self.problem.learner, "activations", ())):
            return Fraction(self.problem.coding.low), Fraction(1)
        own, reach = activations[-2], ceiling(min(1e100, max(1.0, float(np.abs(passed).max()))))
        return Fraction(max(own.least, -reach)), Fraction(min(own.most, reach))

    def choices(self) -> Sequence[str]:
        return () if self._cubic else self.problem.shape.neurons[self._layer]

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        problem, words, score = self.problem, self.words, scene.score
        size = (width, height - self.legend_rows(width))
        if score is None:
            return Figure(blank(width), blank(1), [])
        inputs = matrices.matrix(problem.training)
        passed = np.nan_to_num(arrays.respond(problem, inputs, score.weights)[1][self._layer].T)
        if problem.exact and len(inputs) <= 200:  # A double may fall on the wrong side of a step.
            respond = Frozen(problem, problem.training, score.weights).respond
            passed = np.array([respond(i)[1][self._layer] for i in range(len(inputs))], float)
        names, rows = problem.shape.neurons[self._layer], score.weights[self._layer.stop :]
        low, high = self._span(passed)
        if self._cubic:
            solid = self.kept(
                "solid",
                (size, low, high),
                lambda: Solid(np.full(3, float(low)), np.full(3, float(high)), names, *size),
            )
            (lines, remark), places = solid.cut(problem, rows[0], words), solid.place(passed)
            shapes = [*lines, *self.patterns(places), *self.pointers(scene, places, size)]
            return Figure(solid.x, solid.y, shapes, None, remark)
        margin = Fraction(high) / 20
        span, flat = (low - margin, high + margin), len(names) == 1
        x, y = self.kept(
            "axes",
            (size, span),
            lambda: axes(span, None, *size) if flat else square_axes(span, span, *size),
        )
        a, b = scene.pair if len(names) > 2 else (0, len(names) - 1)
        places = np.column_stack([x.place(passed[:, a]), y.place(passed[:, b] * (not flat))])
        lines, remark = list[Shape](), ""
        if len(names) > 2:
            remark = words("chart.two_of", count=len(names))
        elif problem.coding.graded:
            found = straight(problem, rows, x, y)
            lines, remark = self.regions(found), "" if found.edges else words("chart.out_of_view")
        shapes = [*lines, *self.patterns(places), *self.pointers(scene, places, (size, span, a, b))]
        return Figure(x, y, shapes, (names[a], "" if flat else names[b]), remark)
