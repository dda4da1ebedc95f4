"""Real-valued targets: the fitted curve over one input, or else outputs against targets."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from perceptron_tui.engine import answering
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.render.charts.axes import Axis, Floats, Range, axes
from perceptron_tui.render.charts.contours import as_inputs
from perceptron_tui.render.charts.figure import Dots, Figure, Path, Shape, as_array
from perceptron_tui.render.charts.geometry import visible
from perceptron_tui.render.charts.view import Scene, View


def _with_margin(values: Floats) -> Range:
    low, high = float(values.min()), float(values.max())
    margin = (high - low) / 5
    return low - margin, high + margin


class Fit(View):
    @cached_property
    def _targets(self) -> Floats:
        return self._targets_of(self.problem.training)

    def _targets_of(self, sample: Sample) -> Floats:
        """The first output's, in the data's units."""
        scaled = matrices.targets(sample)[0]
        return np.asarray(self.problem.in_units([scaled])[0])

    def _dots(self, place: Callable[[Sample], Floats], x: Axis, y: Axis) -> list[Dots]:
        """The training sample alone would flatter the fit, so any control sample is drawn too."""
        problem = self.problem
        if not problem.control:
            return self.patterns(place(problem.training))
        words = self.words
        control = place(problem.control)
        if not self.limits:
            control = control.clip((x.low, y.low), (x.high, y.high))
        return [
            Dots(place(problem.training), 1, words.signs("●"), words("tables.sample_training")),
            Dots(control, 0, words.signs("○"), words("tables.sample_control")),
        ]

    def _outputs(self, inputs: Floats, weights: Weights) -> Floats:
        """The first output for each row of inputs, in the data's units."""
        _, outputs = answering.respond(self.problem, inputs, weights)
        scaled = np.nan_to_num(outputs[self.problem.shape.first_output])
        return np.asarray(self.problem.in_units([scaled])[0])

    def _axes(self, across: Floats, width: int, height: int) -> tuple[Axis, Axis]:
        def make() -> tuple[Axis, Axis]:
            return axes(_with_margin(across), _with_margin(self._targets), width, height)

        return self.framed(*self.kept("axes", (width, height), make))

    def inputs_along_axes(self, pair: tuple[int, int]) -> tuple[int, ...]:
        return (0,) if self.problem.scenario.patterns.width == 1 else ()

    def _over_the_input(self, scene: Scene, width: int, height: int) -> Figure:
        inputs = matrices.matrix(self.problem.training)[:, 1]
        x, y = self._axes(inputs, width, height)
        shapes: list[Shape] = []
        remark = ""
        if scene.score:
            xs = self.along(x, per_cell=1)
            curve = visible(xs, self._outputs(as_inputs(self.problem, xs), scene.score.weights), y)
            shapes.append(Path(curve, "line", "thick", self.words("term.output")))
            if not curve:
                remark = self.words("chart.out_of_view")

        def place(sample: Sample) -> Floats:
            return np.column_stack([matrices.matrix(sample)[:, 1], self._targets_of(sample)])

        shapes += self._dots(place, x, y)
        shapes += self.pointers(scene, place(self.problem.training), (x, y))
        return Figure(x, y, shapes, (self.formulas.names[0], self.words("term.target")), remark)

    def _against_targets(self, scene: Scene, width: int, height: int) -> Figure:
        x, y = self._axes(self._targets, width, height)
        names = (self.words("term.target"), self.words("term.output"))
        if not scene.score:
            return Figure(x, y, [], names)
        xs = self.along(x, per_cell=1)
        diagonal = Path(visible(xs, xs, y), "line", "thin", self.words("chart.fit_diagonal"))
        weights = scene.score.weights

        def place(sample: Sample) -> Floats:
            outputs = self._outputs(matrices.matrix(sample), weights)
            if not self.limits:
                outputs = outputs.clip(y.low, y.high)
            return np.column_stack([self._targets_of(sample), outputs])

        dots = self._dots(place, x, y)
        shapes = [diagonal, *dots, *self.pointers(scene, as_array(dots[0].points), (x, y))]
        return Figure(x, y, shapes, names)

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        if self.problem.scenario.patterns.width == 1:
            return self._over_the_input(scene, width, height)
        return self._against_targets(scene, width, height)
