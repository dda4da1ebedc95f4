"""Each pattern's distance from the boundary, by class: a true picture for any number of inputs.

A pattern's side comes from the engine's decision. The scale is logarithmic away from the
boundary, so that one fixed axis serves both wild early weights and a thin final margin.
"""

from dataclasses import replace
from functools import cached_property
from math import floor, log10

import numpy as np

from perceptron_tui.engine import answering
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.targets import NO_CLASS
from perceptron_tui.render.charts.axes import Axis, Floats, LogAxis, Tick, plot_rows
from perceptron_tui.render.charts.figure import Area, Figure, Path, Shape
from perceptron_tui.render.charts.view import Scene, View

NET_REACH = 20.0
"""How far the axis goes when it shows nets. By then a sigmoid is flat."""
_ROUNDING = 1e-14
"""A distance under this share of the axis's reach is only the rounding of doubles."""


def _log_axis(reach: float, width: int) -> LogAxis:
    """With ticks at 0, and at each of three powers of ten that has room for its label."""
    half = (width - 3) // 2
    axis = LogAxis(-reach, reach, 2 * half + 1)
    ticks = [Tick(0, "0")]
    outer = half + 9  # Cells from 0 to the last tick. At first, too far off to be in the way.
    largest = floor(log10(reach))
    for power in (largest, largest - 1, largest - 2):
        value = 10.0**power
        label = f"{value:g}"
        cells_out = round((axis.share(value) - 0.5) * axis.cells)
        if min(cells_out, outer - cells_out) > len(label) + 1:
            ticks += [Tick(value, label), Tick(-value, f"-{label}")]
            outer = cells_out
    return replace(axis, ticks=tuple(sorted(ticks)))


class Distance(View):
    @property
    def _one_output(self) -> bool:
        """Then the two sides are its two answers. Otherwise they are wrong and right."""
        return self.problem.shape.outputs == 1

    @cached_property
    def _geometric(self) -> bool:
        """Is a net a multiple of the distance from a plane?"""
        return self.problem.rule.by_nets and not self.problem.shape.hidden

    @cached_property
    def _reach(self) -> float:
        """No pattern is further than this from a plane that passes among them."""
        if not self._geometric:
            return NET_REACH
        inputs = matrices.matrix(self.problem.training)[:, 1:]
        radius = float(np.linalg.norm(inputs - inputs.mean(axis=0), axis=1).max())
        return 2 * radius or 1.0

    def _heights(self, rows: int) -> Floats:
        """They only spread the patterns out: a band for each class, in the order of the list."""
        classes = np.maximum(matrices.classes(self.problem.training), 0)
        count = int(classes.max()) + 1
        pitch = (rows + 1) / count
        band = max(pitch - 1, pitch / 2)  # With a row between bands, if one can be spared.
        heights = np.zeros(len(classes))
        for k in range(count):
            members = np.flatnonzero(classes == k)
            shares = (np.arange(len(members)) + 0.5) / max(1, len(members))
            heights[members] = k * pitch + shares * band
        return np.minimum(heights, rows)

    def _counted_axis(self, rows: int) -> Axis:
        """The upright axis. If a row of characters has several patterns, they may share a mark,
        so then it says how many there are in each row."""
        sizes = np.bincount(self._heights(rows).astype(int).clip(0, rows - 1)).tolist()
        if self.on_paper or max(sizes) == 1:
            return Axis(0, rows, rows)
        ticks = [Tick(row + 0.5, str(size)) for row, size in enumerate(sizes) if size]
        return Axis(0, rows, rows, tuple(ticks))

    def _axes(self, width: int, height: int) -> tuple[Axis, Axis]:
        y = self._counted_axis(plot_rows(height))
        if y.ticks:  # A note under the legend says what they are.
            y = self._counted_axis(plot_rows(height - 1))
        return _log_axis(self._reach, width - max(0, y.margin - 2)), y

    def _past_threshold(self, score: Score) -> Floats:
        """A row for each output neuron, and a column for each pattern."""
        problem = self.problem
        nets, _ = answering.respond(problem, matrices.matrix(problem.training), score.weights)
        past: Floats = nets[problem.shape.first_output :] - float(problem.cut)
        if self._geometric:
            lengths = np.linalg.norm(np.array(score.weights, float)[:, 1:], axis=1)
            past /= lengths.max() or 1e-100
        return past

    def _distances(self, score: Score) -> Floats:
        """Positive on the right of the boundary. Those beyond the axis are at its ends."""
        past = self._past_threshold(score)
        chosen = np.asarray(score.chosen)
        least = _ROUNDING * self._reach
        if self._one_output:
            sizes = np.abs(past[0])
            sides = np.where(chosen == 1, 1, -1)
            sides[(chosen == NO_CLASS) | (sizes < least)] = 0
        else:
            classes = matrices.classes(self.problem.training)
            sides = np.where(chosen == classes, 1, -1)
            if self.problem.rule.compete:  # The right neuron's lead over the best of the rest.
                is_right_neuron = np.arange(len(past))[:, None] == classes
                right = past[classes, np.arange(len(classes))]
                sizes = np.abs(right - np.where(is_right_neuron, -np.inf, past).max(axis=0))
            else:
                sizes = np.abs(past).min(axis=0)
        return np.asarray(sides * np.nan_to_num(sizes).clip(least, self._reach))

    def _shapes(self, score: Score, x: Axis, y: Axis) -> tuple[Floats, list[Shape]]:
        heights = self.kept("heights", y, lambda: self._heights(y.cells))
        points = np.column_stack([self._distances(score), heights])
        right_half = [(0, y.low), (x.high, y.low), (x.high, y.high), (0, y.high)]
        label = self.words("chart.gives" if self._one_output else "chart.right")
        boundary = Path([[(0, y.low), (0, y.high)]], "line", "thick")
        return points, [Area([right_half], 1, label), boundary, *self.patterns(points)]

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        height -= self.legend_rows(width)
        x, y = self.kept("axes", (width, height), lambda: self._axes(width, height))
        notes = [self.words("chart.counted")] if y.ticks else []
        shapes: list[Shape] = []
        if score := scene.score:
            key = (score.weights, x, y)
            points, shapes = self.kept("shapes", key, lambda: self._shapes(score, x, y))
            shapes = [*shapes, *self.pointers(scene, points, (x, y))]
        if not self._one_output:
            name = self.words("chart.lead")
        elif self._geometric:
            name = self.words("chart.distance")
        else:
            name = self.words("term.net")
        return Figure(x, y, shapes, (name, ""), notes=notes)
