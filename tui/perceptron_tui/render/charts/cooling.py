"""Annealing, trial by trial: the patterns that are wrong, and the temperature."""

from functools import cached_property
from math import floor, log10

import numpy as np
from numpy.typing import NDArray

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.render.charts.axes import LARGEST, Floats, axes, ceiling
from perceptron_tui.render.charts.figure import Dots, Figure, Path, Shape
from perceptron_tui.render.charts.view import NARROW, Scene, View

Counts = NDArray[np.int64]

MOST_RISES = 400
"""Of more trials that made things worse and were kept, a spread is marked."""


class Cooling(View):
    @cached_property
    def _wrong_at_first(self) -> int:
        return len(Score(self.problem, self.problem.training, self.problem.start).wrong)

    def _temperatures(self, trials: Counts, wrong: Counts) -> Floats:
        settings = self.problem.rule.settings
        coolings = np.maximum(trials - 1, 0)
        temperatures: Floats = (
            float(settings["temperature"]) * float(settings["cooling"]) ** coolings
        )
        solved = np.flatnonzero(wrong == 0)
        if len(solved):  # From then on there is no heat.
            temperatures[trials > solved[0]] = 0
        return temperatures

    def _heat(self, trials: Counts, temperatures: Floats, top: int) -> Path:
        """The temperature shares the axis, by whichever power of ten makes it fit."""
        hottest = temperatures[0]
        factor = 10.0 ** floor(log10(top) - log10(hottest)) if hottest > 1 / LARGEST else 1
        if factor == 1:
            label = self.words("term.temperature")
        else:
            label = self.words("chart.heat_times", factor=f"{factor:g}")
        return Path([np.column_stack([trials, temperatures * factor])], "note", "dashed", label)

    def _rises(self, wrong: Counts) -> Dots:
        trials = np.flatnonzero(np.diff(wrong) > 0) + 1
        trials = trials[:: 1 + len(trials) // MOST_RISES]
        points = np.column_stack([trials, wrong[trials]]).astype(float)
        return Dots(points, 2, self.words.signs("▲"), self.words("chart.worse_kept"))

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        words = self.words
        done = scene.cursor
        # By trial, from the start as trial 0.
        wrong = np.concatenate([[self._wrong_at_first], np.array(self.run.mistakes[:done], int)])
        last = int(ceiling(max(done, 20)))
        top = max(2, self._wrong_at_first + 1, int(wrong.max()))
        if top >= 5:
            top = int(ceiling(top))
        if width < NARROW:
            height -= 1
        x, y = self.kept(
            "axes",
            (last, top, width, height),
            lambda: axes((0, last), (0, top), width, height, whole_x=True, whole_y=True),
        )
        names = (words("chart.trial"), words("chart.patterns_wrong"))
        if not scene.score:
            return Figure(x, y, [], names)

        count = min(done + 1, self.most_points(in_terminal=4 * width))
        trials = np.linspace(0, done, count).round().astype(int)
        temperatures = self._temperatures(trials, wrong)
        mistakes = np.column_stack([trials, wrong[trials]]).astype(float)
        shapes: list[Shape] = [
            self._heat(trials, temperatures, top),
            Path([mistakes], "line", "thick", words("chart.wrong")),
            self._rises(wrong),
        ]
        return Figure(x, y, shapes, names, words("chart.heat", value=f"{temperatures[-1]:.3g}"))
