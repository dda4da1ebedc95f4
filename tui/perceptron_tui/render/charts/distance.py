"""Each pattern's distance from the boundary, by class: a true picture for any number of inputs.

A pattern's side comes from the engine's decision. The scale is logarithmic away from the
boundary, so that one fixed axis serves both wild early weights and a thin final margin.
"""

from fractions import Fraction
from math import floor, log10
from typing import Any

import numpy as np

from perceptron_tui.engine import arrays
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.targets import NO_CLASS
from perceptron_tui.render.charts.axes import FRAME_ROWS, Axis, blank
from perceptron_tui.render.charts.figure import Area, Figure, Path, Shape
from perceptron_tui.render.charts.geometry import box, cut
from perceptron_tui.render.charts.view import Scene, View


class Distance(View):
    @property
    def _by_side(self) -> bool:
        """One output: sides are the two outputs. Otherwise they are wrong and right."""
        return self.problem.shape.outputs == 1

    @property
    def _geometric(self) -> bool:
        """Is a net a multiple of the distance from a plane?"""
        return self.problem.learner.by_nets and not self.problem.shape.hidden

    def _reach(self) -> float:
        inputs = matrices.matrix(self.problem.training)[:, 1:]
        if not self._geometric:
            return 20.0
        return 2 * float(np.linalg.norm(inputs - inputs.mean(axis=0), axis=1).max()) or 1.0

    def _offset(self, distance: Any, half: int) -> Any:
        """Cells from the boundary, between 1 and `half`."""
        reach = self.kept("reach", 0, self._reach)
        return 1 + np.minimum(np.log1p(300 * np.abs(distance) / reach) / np.log1p(300), 1) * (
            half - 1
        )

    def _axes(self, width: int, height: int) -> tuple[Axis, Axis, Any]:
        """The axes, and each pattern's height: a band per class, in the order of the list."""
        sample, rows = self.problem.training, max(2, height - FRAME_ROWS)
        half, power = (width - 3) // 2, floor(log10(self.kept("reach", 0, self._reach)))
        ticks, last = [(half, "0")], half + 9
        for value in (10.0**power, 10.0 ** (power - 1), 10.0 ** (power - 2)):
            offset, label = round(float(self._offset(value, half))), f"{value:g}"
            if offset > len(label) + 1 and last - offset > len(label) + 1:
                ticks += [(half + offset, label), (half - offset, f"-{label}")]
                last = offset
        classes = np.maximum(matrices.classes(sample), 0)
        count, heights = int(classes.max()) + 1, np.zeros(len(sample))
        band = (rows + 1) / count
        for k in range(count):
            own = classes == k
            heights[own] = k * band + (np.arange(own.sum()) + 0.5) / max(1, own.sum()) * max(
                band - 1, band / 2
            )
        x = Axis(Fraction(0), Fraction(1), 2 * half + 1, tuple(sorted(ticks)))
        return x, blank(rows), np.minimum(heights, rows - 0.01)

    def _across(self, score: Score, half: int) -> Any:
        problem, sample = self.problem, self.problem.training
        first, chosen = problem.shape.first_output, np.asarray(score.chosen)
        nets = arrays.respond(problem, matrices.matrix(sample), score.weights)[0][first:] - float(
            problem.cut
        )
        if self._geometric:
            nets /= np.linalg.norm(np.array(score.weights, float)[:, 1:], axis=1).max() or 1e-100
        if self._by_side:
            side, distance = np.where(chosen == NO_CLASS, 0, 2 * chosen - 1), nets[0]
            side[np.abs(distance) < 1e-14 * self.kept("reach", 0, self._reach)] = 0
        else:
            classes = matrices.classes(sample)
            side, distance = np.where(chosen == classes, 1, -1), np.abs(nets).min(axis=0)
            if problem.learner.compete:
                own = nets[classes, np.arange(len(sample))]
                nets[classes, np.arange(len(sample))] = -np.inf
                distance = own - nets.max(axis=0)
        return half + side * self._offset(distance, half)

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        words, score, height = self.words, scene.score, height - self.legend_rows(width)
        x, y, heights = self.kept("axes", (width, height), lambda: self._axes(width, height))
        middle, shapes = x.count / 2, list[Shape]()
        if score:

            def place() -> tuple[Any, list[Shape]]:
                places = np.column_stack([self._across(score, x.count // 2) + 0.5, heights])
                right = cut(box(x, y), [(1, 0, -middle)])
                label = words("chart.gives" if self._by_side else "chart.right")
                line = Path([[(middle, 0), (middle, y.count)]], "line", "thick")
                return places, [Area([right], 1, label), line, *self.patterns(places)]

            places, shapes = self.kept("shapes", (score.weights, x, y), place)
            shapes = [*shapes, *self.pointers(scene, places, (x, y))]
        title = "chart.distance" if self._geometric else "term.net"
        return Figure(x, y, shapes, (words(title if self._by_side else "chart.lead"), ""))
