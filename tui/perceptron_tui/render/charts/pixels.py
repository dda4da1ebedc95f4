"""Inputs that are pixels: the pattern and each neuron's weights, drawn as pictures."""

from collections.abc import Sequence

import numpy as np

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.render.charts.album import Album, Picture, shares_of
from perceptron_tui.render.charts.figure import Figure
from perceptron_tui.render.charts.view import Scene


class Pixels(Album):
    most_on_paper = 132
    """Room for a layer of 128 neurons."""

    def _pattern(self, scene: Scene) -> list[Picture]:
        """The current one, or before any step the first. The final figure has none."""
        if scene.score and (scene.plain or not self.problem.rule.presenting):
            return []
        index = scene.current.index if scene.current else 0
        return [Picture(self.words.term("x"), self.as_given(self.problem.training, index))]

    def _neuron(self, j: int, row: Sequence[Value]) -> Picture:
        problem = self.problem
        name = problem.shape.neurons[j]
        if problem.coding.kind == "several" and not problem.shape.hidden:
            name = self.formulas.class_name(problem.coding.neurons_classes[j])
        weights = np.array(row[1 : 1 + problem.scenario.patterns.width], float)
        if problem.recipe.scaling and not problem.rule.by_nets:
            # Such a neuron stands among the patterns, so it is unscaled as they are.
            centres, spreads = np.array(problem.recipe.scaling, float).T
            weights = centres + spreads * weights
        return Picture(f"{self.words.term('w')} {name}", shares_of(weights))

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        shape = self.problem.shape
        pictures = self._pattern(scene)
        rows = scene.score.weights[: shape.layers[1]] if scene.score else ()
        total = len(pictures) + len(rows)
        note = self.words("chart.pixels_hidden" if shape.hidden else "chart.pixels")
        layout = self.layout(total, [], note, (width, height))
        if self.is_fine(layout) and self.problem.rule.by_nets:
            note = self.words("chart.pixels_fine")
        for j, row in enumerate(rows[: layout.room - len(pictures)]):
            pictures.append(self._neuron(j, row))
        return self.set_out(pictures, layout, self.some_of(len(pictures), total, width), note)
