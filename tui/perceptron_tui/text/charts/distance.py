"""Each pattern's distance from the boundary, by class: a true picture for any number of inputs.

A pattern's side comes from the engine's decision. The scale is logarithmic away from the
boundary, so that one fixed axis serves both wild early weights and a thin final margin.
"""

from dataclasses import replace
from fractions import Fraction
from math import floor, log10
from typing import Any

import numpy as np

from perceptron_tui.engine.analysis import arrays
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.targets import NO_CLASS
from perceptron_tui.text.charts.figure import Figure
from perceptron_tui.text.charts.plot import FRAME_ROWS, Axis, Canvas, framed
from perceptron_tui.text.charts.view import Scene, View
from perceptron_tui.text.lines import Line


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
        middles = {min(rows - 1, int((k + 0.4) * band)): k for k in range(count)}
        bands = tuple((row, self.mark(k)[0]) for row, k in middles.items()) if count > 1 else ()
        one = Fraction(1)
        return (
            Axis(one, one, 2 * half + 1, tuple(sorted(ticks))),
            Axis(one, one, rows, bands),
            np.minimum(heights, rows - 0.01),
        )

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

    def _picture(
        self, score: Score, x: Axis, y: Axis, heights: Any, quiet: bool
    ) -> tuple[Canvas, Any, Any, set[tuple[int, int]]]:
        half, sample = x.count // 2, self.problem.training
        canvas = Canvas(x.count, y.count, self.words.ascii)
        for row in range(y.count):
            canvas.put(half + 2, row, ("." if self.words.ascii else "·").ljust(2) * half, "shade")
            canvas.put(half, row, self.words.signs("│"), "line")
        columns = np.rint(self._across(score, half)).astype(int)
        rows = y.count - 1 - heights.astype(int)
        # The last pattern written to a cell shows, so the wrong ones go last.
        holder = np.full((y.count, x.count), -2)
        holder[rows, columns] = matrices.classes(sample)
        wrong = np.array([] if quiet else score.wrong, int)
        holder[rows[wrong], columns[wrong]] = -3
        taken = set()
        for row, column in np.argwhere(holder != -2).tolist():
            k = int(holder[row, column])
            canvas.put(column, row, *(("!", "bad") if k == -3 else self.mark(k)))
            taken.add((column, row))
        return canvas, columns, rows, taken

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        score, words = scene.score, self.words
        if score is None:
            return []
        x, y, heights = self.kept("axes", (width, height), lambda: self._axes(width, height))
        key = (score.weights, x, y, scene.quiet)
        picture, columns, rows, taken = self.kept(
            "picture", key, lambda: self._picture(score, x, y, heights, scene.quiet)
        )
        lines, canvas = list(self.kept("rows", picture, picture.lines)), picture.copy()
        self.point_out(canvas, scene, lambda i: (int(columns[i]), int(rows[i])), taken)
        for index in (*scene.marked, *([scene.step.index] if scene.step else [])):
            lines[rows[index]] = canvas.row(rows[index])
        remark = [(words("chart.side_gives" if self._by_side else "chart.side_right"), "dim")]
        legend = self.legend(width, *([self.wrong_key] if self.problem.coding.graded else []))
        return framed(lines, x, y, ("", self._title), remark, legend)

    @property
    def _title(self) -> str:
        if not self._by_side:
            return self.words("chart.lead")
        return self.words("chart.distance" if self._geometric else "term.net")

    def figure(self, score: Score) -> Figure:
        x, y, heights = self._axes(81, 24)
        figure = Figure(x, replace(y, ticks=()), self._title, "")  # The legend names the bands.
        classes = self.problem.coding.classes if self.problem.coding.graded else ()
        figure.classes = [self.formulas.mark_name(k) for k in range(len(classes))]
        places = figure.unit(
            list(zip(self._across(score, x.count // 2) + 0.5, heights, strict=True))
        )
        figure.points = [(max(0, k), p) for k, p in zip(score.sample.classes, places, strict=True)]
        figure.areas = [(1, [(0.5, 0), (1, 0), (1, 1), (0.5, 1)])]
        figure.lines = [(False, [(0.5, 0), (0.5, 1)])]
        return figure
