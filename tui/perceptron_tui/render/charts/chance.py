"""A neuron that fires by chance: it does when the draw falls under the sigmoid."""

from math import exp

from perceptron_tui.engine.declarations import ERROR, NET, OUTPUT
from perceptron_tui.engine.step import Step
from perceptron_tui.render.charts.axes import Axis, axes
from perceptron_tui.render.charts.figure import Area, Dots, Figure, Path, Shape
from perceptron_tui.render.charts.view import Scene, View

REACH = 6
"""A net beyond it is drawn at the edge."""


class Chance(View):
    def _ground(self, width: int, height: int) -> tuple[Axis, Axis, list[Shape]]:
        x, y = axes((-REACH, REACH), (0, 1), width, height)
        columns = (n / 2 for n in range(2 * x.count + 1))
        curve = [(column, y.place(1 / (1 + exp(-x.value(column))))) for column in columns]
        under = [*curve, (x.count, y.place(0)), (0, y.place(0))]
        return x, y, [Area([under], 1, self.words("chart.under")), Path([curve], "line", "thick")]

    def _result(self, step: Step, stage: int) -> str:
        words, fired = self.words, step.output[0] == 1
        said = words("chart.fires" if fired else "chart.rests")
        verdict = words("chart.rewarded" if step.of("reward")[0] else "chart.penalised")
        return f"{said} {verdict}" if stage >= ERROR else said

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        words, size = self.words, (width, height - 1 - (width < 60))
        x, y, shapes = self.kept("ground", size, lambda: self._ground(*size))
        step, notes = scene.current, []
        if step and scene.score and scene.stage >= NET:
            column = min(max(x.place(step.net[0]), 0), x.count)
            p, draw = ((column, y.place(step.of(own)[0])) for own in ("probability", "draw"))
            shapes = [
                *shapes,
                Path([[(column, y.place(0)), (column, y.place(1))]], "arrow", "dashed"),
                Dots([p], 1, words.signs("●"), words("term.probability")),
                Dots([draw], 2, "*", words("term.draw")),
            ]
            notes = [self._result(step, scene.stage)] * (scene.stage >= OUTPUT)
        return Figure(x, y, shapes, (words("term.net"), words("chart.firing")), "", notes)
