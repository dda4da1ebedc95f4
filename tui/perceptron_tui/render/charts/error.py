"""Contours of a lone neuron's mean loss, with the weights' path going down them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from perceptron_tui.engine.data import matrices, shape
from perceptron_tui.render.charts.axes import Axis
from perceptron_tui.render.charts.contours import Mesh, level
from perceptron_tui.render.charts.figure import Dots, Path, Shape
from perceptron_tui.render.charts.weights import Slots, Weights

MOST_PATTERNS = 500
"""Any error but a bowl is estimated from a spread of this many."""


class Error(Weights):
    @property
    def _is_bowl(self) -> bool:
        return self.problem.linear and not self.problem.learner.frozen_bias

    @property
    def _stride(self) -> int:
        """Of a large sample, the contours are worked out for one pattern in so many."""
        return 1 + len(self.problem.training) // MOST_PATTERNS

    def _bowl(self, slots: Slots) -> Any:
        """G, where a linear neuron's error at (a, b) is v·G·v for v = (a, b, -1), if its other
        weights are at their best."""
        sample, shown = self.problem.training, [i for _, i in slots]
        inputs = matrices.matrix(sample)
        own = np.column_stack([inputs[:, shown], matrices.targets(sample)[0]])
        others = np.delete(inputs, shown, axis=1)
        own -= others @ np.linalg.lstsq(others, own, rcond=None)[0]
        return own.T @ own / len(own)

    def landmarks(self, slots: Slots) -> list[Sequence[float]]:
        if not self._is_bowl:
            return []
        bowl = self.kept("bowl", slots, lambda: self._bowl(slots))
        return [np.linalg.lstsq(bowl[:2, :2], bowl[:2, 2], rcond=None)[0].tolist()]

    def _errors(self, others: Sequence[float], slots: Slots, mesh: Mesh) -> Any:
        if self._is_bowl:
            v = np.array([mesh.across, mesh.up, -np.ones(len(mesh.up))])
            return (v * (self.kept("bowl", slots, lambda: self._bowl(slots)) @ v)).sum(axis=0)
        sample = self.problem.training
        learner: Any = self.problem.learner
        some = slice(None, None, self._stride)
        inputs, ((_, a), (_, b)) = matrices.matrix(sample)[some], slots
        nets = (
            np.outer(mesh.across, inputs[:, a]) + np.outer(mesh.up, inputs[:, b]) + inputs @ others
        )
        outputs = learner.activation.function(nets)
        return learner.criterion.cost(matrices.targets(sample)[0][some], outputs).mean(axis=1)

    def _contours(self, others: Sequence[float], slots: Slots, x: Axis, y: Axis) -> list[Shape]:
        mesh, words = Mesh(x, y), self.words
        errors = self._errors(others, slots, mesh)
        least, count = errors.min(), 4 if y.count < 18 else 7
        # Round a bowl, these come out evenly spaced.
        heights = (
            least + (np.quantile(errors, 0.8) - least) * (np.arange(1, count + 1) / count) ** 2
        )
        surface, lowest = mesh.surface(errors), errors.argmin()
        rings = [ring for height in heights for ring in level(surface, height)]
        a, b = (self.landmarks(slots) or [(mesh.across[lowest], mesh.up[lowest])])[0]
        name = words("chart.minimum" if self.landmarks(slots) else "chart.lowest")
        at = (x.place(float(a)), y.place(float(b)))
        cross = Dots([at], 4, "+", name)
        return [Path(rings, "old", "thin", words("chart.contours")), cross]

    def ground(
        self, weights: shape.Weights, slots: Slots, x: Axis, y: Axis
    ) -> tuple[list[Shape], str]:
        linear, shown = self._is_bowl, [i for _, i in slots]
        others = [0.0 if linear or i in shown else float(w) for i, w in enumerate(weights[0])]
        shapes = self.kept(
            "contours", (others, slots, x, y), lambda: self._contours(others, slots, x, y)
        )
        remarks = []
        if len(self.problem.shape.slots) > 2:
            remarks.append(self.words("chart.others_best" if linear else "chart.others_fixed"))
        if not linear and self._stride > 1:
            remarks.append(self.words("chart.one_in", count=self._stride))
        return shapes, "; ".join(remarks)
