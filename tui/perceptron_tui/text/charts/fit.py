"""Real-valued targets: the fitted curve over one input, or else outputs against targets."""

from typing import Any

import numpy as np

from perceptron_tui.engine.analysis import arrays
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data import matrices
from perceptron_tui.text.charts.contour import as_inputs
from perceptron_tui.text.charts.figure import Figure
from perceptron_tui.text.charts.plot import Axis, Canvas, axes, framed
from perceptron_tui.text.charts.raster import Point
from perceptron_tui.text.charts.view import Scene, View
from perceptron_tui.text.lines import Line


def _range(values: Any) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    return low - (high - low) / 5, high + (high - low) / 5


def _cells(axis: Axis, values: Any) -> Any:
    return (values - float(axis.low)) / float(axis.cell)


class Fit(View):
    def _shapes(
        self, score: Score | None, width: int, height: int
    ) -> tuple[Figure, Any, list[list[Point]]]:
        """The axes and their names, the patterns in cells, and the visible pieces of the line."""
        problem, words, first = self.problem, self.words, self.problem.shape.first_output
        inputs, targets = matrices.matrix(problem.training), matrices.targets(problem.training)[0]
        over_input = problem.scenario.patterns.width == 1
        across = inputs[:, 1] if over_input else targets
        x, y = self.kept(
            "axes", (width, height), lambda: axes(_range(across), _range(targets), width, height)
        )
        sweep = np.linspace(float(x.low), float(x.low + x.cell * x.count), 2 * x.count)
        line, up = sweep, targets
        if score and over_input:
            line = arrays.respond(problem, as_inputs(problem, sweep), score.weights)[1][first]
        elif score:
            up = arrays.respond(problem, inputs, score.weights)[1][first]
        pieces: list[list[Point]] = [[]]
        for point in zip(_cells(x, sweep).tolist(), _cells(y, line).tolist(), strict=True):
            if 0 <= point[1] <= y.count and score:
                pieces[-1].append(point)
            elif pieces[-1]:
                pieces.append([])
        names = (
            (self.formulas.names[0], words("term.target"))
            if over_input
            else (words("term.target"), words("term.output"))
        )
        places = np.column_stack(
            [_cells(x, across).clip(0, x.count - 0.01), _cells(y, up).clip(0, y.count - 0.01)]
        )
        return Figure(x, y, *names), places, [piece for piece in pieces if piece]

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        if scene.score is None and self.problem.scenario.patterns.width > 1:
            return []  # This chart is of the outputs.
        figure, places, pieces = self._shapes(scene.score, width, height)
        canvas = Canvas(figure.x.count, figure.y.count, self.words.ascii)
        canvas.paint(canvas.trace(pieces), "line")
        filled = np.zeros((canvas.width, canvas.height), bool)
        filled[places[:, 0].astype(int), places[:, 1].astype(int)] = True
        taken = {canvas.cell((x, y)) for x, y in np.argwhere(filled).tolist()}
        canvas.paint(dict.fromkeys(taken, self.mark(0)[0]), self.mark(0)[1])
        self.point_out(canvas, scene, lambda i: canvas.cell(places[i]), taken)
        remark = [(self.words("chart.out_of_view"), "note")] if scene.score and not pieces else []
        key = (
            "chart.fit_curve" if self.problem.scenario.patterns.width == 1 else "chart.fit_diagonal"
        )
        names = (figure.x_name, figure.y_name)
        return framed(canvas.lines(), figure.x, figure.y, names, remark, [(self.words(key), "dim")])

    def figure(self, score: Score) -> Figure:
        figure, places, pieces = self._shapes(score, 72, 28)
        figure.points = [(1, point) for point in figure.unit(places.tolist())]
        figure.lines = [(False, figure.unit(piece)) for piece in pieces]
        return figure
