"""A neuron that fires by chance: it does when the draw falls under the sigmoid."""

import numpy as np

from perceptron_tui.engine.declarations import ERROR, NET, OUTPUT
from perceptron_tui.engine.step import Step
from perceptron_tui.render.charts.axes import Axis, axes
from perceptron_tui.render.charts.figure import Area, Dots, Figure, Path, Shape
from perceptron_tui.render.charts.view import NARROW, Scene, View

REACH = 6
"""A net beyond it is drawn at the edge."""


class Chance(View):
    def _sigmoid(self, width: int, height: int) -> tuple[Axis, Axis, list[Shape]]:
        x, y = self.framed(*axes((-REACH, REACH), (0, 1), width, height))
        nets = self.along(x, per_cell=2)
        curve = np.column_stack(
            [nets, (1 + np.tanh(nets / 2)) / 2]
        )  # The sigmoid, without overflow.
        under = np.vstack([curve, (x.high, 0), (x.low, 0)])
        return x, y, [Area([under], 1, self.words("chart.under")), Path([curve], "line", "thick")]

    def _marks(self, step: Step, x: Axis) -> list[Shape]:
        net = x.clamp(step.net[0])
        probability = float(step.of("probability")[0])
        draw = float(step.of("draw")[0])
        return [
            Path([[(net, 0), (net, 1)]], "arrow", "dashed"),
            Dots([(net, probability)], 1, self.words.signs("●"), self.words("term.probability")),
            Dots([(net, draw)], 2, "*", self.words("term.draw")),
        ]

    def _result(self, step: Step, stage: int) -> str:
        said = self.words("chart.fires" if step.output[0] == 1 else "chart.rests")
        if stage < ERROR:
            return said
        verdict = self.words("chart.rewarded" if step.of("reward")[0] else "chart.penalised")
        return f"{said} {verdict}"

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        height -= 2 if width < NARROW else 1  # For the note, and a longer legend.
        x, y, shapes = self.kept("sigmoid", (width, height), lambda: self._sigmoid(width, height))
        notes = []
        if scene.current and scene.score:
            if scene.stage >= NET:
                shapes = [*shapes, *self._marks(scene.current, x)]
            if scene.stage >= OUTPUT:
                notes.append(self._result(scene.current, scene.stage))
        names = (self.words("term.net"), self.words("chart.firing"))
        return Figure(x, y, shapes, names, notes=notes)
