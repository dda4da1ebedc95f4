"""Real-valued targets: the fitted curve over one input, or else outputs against targets."""

from typing import Any

import numpy as np

from perceptron_tui.engine import arrays
from perceptron_tui.engine.data import matrices
from perceptron_tui.render.charts.axes import axes
from perceptron_tui.render.charts.contours import as_inputs
from perceptron_tui.render.charts.figure import Figure, Path, Shape
from perceptron_tui.render.charts.geometry import visible
from perceptron_tui.render.charts.view import Scene, View


def _range(values: Any) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    return low - (high - low) / 5, high + (high - low) / 5


class Fit(View):
    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        problem, words, score = self.problem, self.words, scene.score
        inputs, targets = matrices.matrix(problem.training), matrices.targets(problem.training)[0]
        targets = problem.in_units([targets])[0]
        over_input, first = problem.scenario.patterns.width == 1, problem.shape.first_output
        across = inputs[:, 1] if over_input else targets
        x, y = self.kept(
            "axes", (width, height), lambda: axes(_range(across), _range(targets), width, height)
        )
        columns = np.linspace(0, x.count, x.count + 1)
        line, up = x.value(columns), targets
        shapes, remark = list[Shape](), ""
        if score:
            points = as_inputs(problem, line) if over_input else inputs
            outputs = np.nan_to_num(arrays.respond(problem, points, score.weights)[1][first])
            outputs = problem.in_units([outputs])[0]
            line, up = (outputs, up) if over_input else (line, outputs)
            pieces = visible(list(zip(columns.tolist(), y.place(line).tolist(), strict=True)), y)
            label = words("term.output" if over_input else "chart.fit_diagonal")
            shapes.append(Path(pieces, "line", "thick" if over_input else "thin", label))
            remark = "" if pieces else words("chart.out_of_view")
        if score or over_input:
            places = np.column_stack([x.place(across), y.place(up).clip(0, y.count)])
            shapes += [*self.patterns(places), *self.pointers(scene, places, (x, y))]
        names = (self.formulas.names[0], words("term.target"), words("term.output"))
        return Figure(x, y, shapes, names[:2] if over_input else names[1:], remark)
