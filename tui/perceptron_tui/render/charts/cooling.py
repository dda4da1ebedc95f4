"""Annealing, trial by trial: the patterns that are wrong, and the temperature."""

from math import floor, log10
from typing import Any

import numpy as np

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.render.charts.axes import axes, ceiling
from perceptron_tui.render.charts.figure import Dots, Figure, Path, Shape
from perceptron_tui.render.charts.view import Scene, View


class Cooling(View):
    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        problem, words, done = self.problem, self.words, scene.cursor
        learner: Any = problem.learner
        first = self.kept(
            "first", 0, lambda: len(Score(problem, problem.training, problem.start).wrong)
        )
        wrong = np.concatenate([[first], np.array(self.run.mistakes[:done], int)])
        last, top = int(ceiling(max(done, 20))), max(2, first + 1, int(wrong.max()))
        top = top if top < 5 else int(ceiling(top))
        frame = ((0, last), (0, top), width, height - (width < 60), (True, True))
        x, y = self.kept("axes", frame, lambda: axes(*frame))
        trials = np.unique(np.linspace(0, done, min(done + 1, 4 * width)).round().astype(int))

        def places(at: Any, values: Any) -> Any:
            return np.column_stack([x.place(at), y.place(values)]).tolist()

        # The temperature shares the axis, by whichever power of ten makes it fit.
        start = float(learner.temperature)
        power = floor(log10(top) - log10(start)) if start > 1e-100 else 0
        heat = start * float(learner.cooling) ** np.maximum(trials - 1, 0)
        if len(solved := np.flatnonzero(wrong == 0)):  # From then on there is no heat.
            heat[trials > solved[0]] = 0
        label = words("chart.heat_times", factor=f"{10.0**power:g}") if power else ""
        rises = np.flatnonzero(np.diff(wrong) > 0) + 1
        rises = rises[:: 1 + len(rises) // 400]
        shapes: list[Shape] = [
            Path(
                [places(trials, heat * 10.0**power)],
                "note",
                "dashed",
                label or words("term.temperature"),
            ),
            Path([places(trials, wrong[trials])], "line", "thick", words("chart.wrong")),
            Dots(places(rises, wrong[rises]), 2, words.signs("▲"), words("chart.worse_kept")),
        ]
        remark = words("chart.heat", value=f"{heat[-1]:.3g}") if scene.score else ""
        names = (words("chart.trial"), words("chart.patterns_wrong"))
        return Figure(x, y, shapes if scene.score else [], names, remark)
