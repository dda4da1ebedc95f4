"""Contours of a lone neuron's mean loss, with the weights' path going down them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from perceptron_tui.engine.data import matrices, shape
from perceptron_tui.render.charts.axes import Axis, Floats
from perceptron_tui.render.charts.contours import Mesh, Surface
from perceptron_tui.render.charts.figure import Dots, Path, Point, Shape
from perceptron_tui.render.charts.weights import Slots, Weights

MOST_PATTERNS = 500
"""Any error but a bowl is estimated from a spread of this many."""
_POINTS_AT_ONCE = 2000
"""Of the mesh. Each has a net for every pattern, so this bounds the memory that is used."""
_MINIMUM_GROUP = 4
"""A colour and a marker that the path's two ends do not have."""


class Error(Weights):
    @cached_property
    def _is_bowl(self) -> bool:
        """A linear neuron's squared error is a quadratic in its weights."""
        return self.problem.linear and not self.problem.rule.frozen_bias

    @property
    def _stride(self) -> int:
        """Of a large sample, the contours are worked out for one pattern in so many."""
        return 1 + len(self.problem.training) // MOST_PATTERNS

    def _bowl(self, slots: Slots) -> Floats:
        """G, where a linear neuron's error at (a, b) is v·G·v for v = (a, b, -1), if its other
        weights are at their best."""

        def find() -> Floats:
            sample = self.problem.training
            shown = [index for _, index in slots]
            inputs = matrices.matrix(sample)
            columns = np.column_stack([inputs[:, shown], matrices.targets(sample)[0]])
            other_inputs = np.delete(inputs, shown, axis=1)
            best_fit = np.linalg.lstsq(other_inputs, columns, rcond=None)[0]
            unexplained: Floats = columns - other_inputs @ best_fit
            return unexplained.T @ unexplained / len(sample)

        return self.kept("bowl", slots, find)

    def landmarks(self, slots: Slots) -> list[Point]:
        """The bottom of a bowl."""
        if not self._is_bowl:
            return []
        bowl = self._bowl(slots)
        a, b = np.linalg.lstsq(bowl[:2, :2], bowl[:2, 2], rcond=None)[0].tolist()
        return [(a, b)]

    def _errors(self, held: Sequence[float], slots: Slots, mesh: Mesh) -> Floats:
        """At each point of the mesh. `held` is the row of weights, with 0 for the two shown."""
        if self._is_bowl:
            v = np.array([mesh.xs, mesh.ys, -np.ones(len(mesh.xs))])
            return np.asarray((v * (self._bowl(slots) @ v)).sum(axis=0))
        rule: Any = self.problem.rule  # One that descends a gradient.
        inputs = matrices.matrix(self.problem.training)[:: self._stride]
        targets = matrices.targets(self.problem.training)[0][:: self._stride]
        shown_inputs = inputs[:, [index for _, index in slots]]
        points = np.column_stack([mesh.xs, mesh.ys])
        errors = []
        for first in range(0, len(points), _POINTS_AT_ONCE):
            nets = points[first : first + _POINTS_AT_ONCE] @ shown_inputs.T + inputs @ held
            outputs = rule.activation.function(nets)
            errors.append(rule.criterion.cost(targets, outputs).mean(axis=1))
        return np.concatenate(errors)

    def _contours(self, held: Sequence[float], slots: Slots, x: Axis, y: Axis) -> list[Shape]:
        mesh = Mesh(x, y, self.detail)
        errors = self._errors(held, slots, mesh)
        surface = Surface(mesh, errors)
        least = errors.min()
        highest = np.quantile(errors, 0.8)  # The corners are often far higher than the rest.
        count = 4 if y.cells < 18 else 7
        rings = []
        for n in range(1, count + 1):
            # Round a bowl, these come out evenly spaced.
            rings += surface.lines_at(least + (highest - least) * (n / count) ** 2)
        if self._is_bowl:
            cross = Dots(self.landmarks(slots), _MINIMUM_GROUP, "+", self.words("chart.minimum"))
        else:
            lowest = (mesh.xs[errors.argmin()], mesh.ys[errors.argmin()])
            cross = Dots([lowest], _MINIMUM_GROUP, "+", self.words("chart.lowest"))
        return [Path(rings, "old", "thin", self.words("chart.contours")), cross]

    def ground(
        self, weights: shape.Weights, slots: Slots, x: Axis, y: Axis
    ) -> tuple[list[Shape], str]:
        shown = [index for _, index in slots]
        held = [0.0 if self._is_bowl or i in shown else float(w) for i, w in enumerate(weights[0])]
        key = (held, slots, x, y)
        shapes = self.kept("contours", key, lambda: self._contours(*key))
        remarks = []
        if len(self.problem.shape.slots) > 2:
            others = "chart.others_best" if self._is_bowl else "chart.others_fixed"
            remarks.append(self.words(others))
        if not self._is_bowl and self._stride > 1:
            remarks.append(self.words("chart.one_in", count=self._stride))
        return shapes, "; ".join(remarks)
