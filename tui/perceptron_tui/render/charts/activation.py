"""The activation and its slope, with this step's nets marked on it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import exp, inf, log

import numpy as np

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.declarations import OUTPUT
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.rules import activations
from perceptron_tui.engine.step import Step
from perceptron_tui.render.charts.axes import LARGEST, Axis, Range, axes, ceiling
from perceptron_tui.render.charts.figure import Dots, Figure, Path, Point, Shape, Text
from perceptron_tui.render.charts.geometry import visible
from perceptron_tui.render.charts.view import NARROW, Scene, View

SQUASHED_REACH = 6.0
"""Beyond this net, a sigmoid or tanh is as good as flat."""
MOST_MARKED = 4
"""Of the neurons. Any more would hide each other's names."""
OPENING_STEPS = 12
"""The axis is wide enough for their nets from the start, so that it holds still through them."""


def layer_activations(problem: Problem) -> Sequence[activations.Activation]:
    """Each layer's, if the rule has smooth ones."""
    return problem.rule.activations


class Activation(View):
    @cached_property
    def _layers(self) -> Sequence[activations.Activation]:
        """Those that are drawn. Softmax moves the curve, which then suits no other layer."""
        layers = layer_activations(self.problem)
        return layers[-1:] if self._softmax else layers

    @cached_property
    def _smooth(self) -> bool:
        return self.problem.rule.smooth

    @cached_property
    def _thresholds(self) -> tuple[float, float]:
        """A step neuron ties between these."""
        return float(self.problem.rule.lower), float(self.problem.rule.upper)

    @property
    def _softmax(self) -> bool:
        return self.problem.activation == "softmax"

    def _shift(self, step: Step | None) -> float:
        """How far to the right the curve is moved.

        A softmax output is a sigmoid of its own net, moved by the log of the others' Σ e^net.
        """
        if not self._softmax:
            return 0.0
        shape = self.problem.shape
        others = step.net[shape.first_output : -1] if step else [0.0] * (shape.outputs - 1)
        top = max(others)  # Taken out first, so that no e^net overflows.
        return top + log(sum(exp(net - top) for net in others))

    # The axes

    @cached_property
    def _opening_nets(self) -> list[Value]:
        return [net for step in self.run.steps(OPENING_STEPS) for net in step.net]

    def _reach(self, step: Step | None, shift: float) -> float:
        """How far the axis of nets goes on each side of 0."""
        if step and self._softmax:
            return ceiling(min(LARGEST, max(4, abs(shift) + 2, abs(float(step.net[-1])))))
        layers = layer_activations(self.problem)
        squashing = [layer.most <= 1 for layer in layers]
        if layers and all(squashing):
            return SQUASHED_REACH
        in_view = [*self._opening_nets, *(2 * threshold for threshold in self._thresholds)]
        in_view.append(3 if any(squashing) else 1)  # Enough to show a sigmoid's bend.
        if step:
            in_view += step.net
        return ceiling(min(LARGEST, max(abs(float(net)) for net in in_view)))

    def _output_range(self, reach: float) -> Range:
        """With a margin. An output that has no limit goes as far as the nets do."""
        margin = 0.05 if self._smooth else 0.25
        low = min((layer.least for layer in self._layers), default=self.problem.coding.low)
        high = max((layer.most for layer in self._layers), default=1)
        bottom = max(low - margin, -max(reach, 1))
        top = min(high + margin, max(reach, 1 + margin if low > -inf else 1))
        return bottom, top

    def _axes(self, reach: float, width: int, height: int) -> tuple[Axis, Axis]:
        outputs = self._output_range(reach)
        return self.framed(*axes((-reach, reach), outputs, width, height, whole_y=not self._smooth))

    # The shapes

    def _step_function(self, x: Axis) -> list[Shape]:
        rule = self.problem.rule
        lower, upper = self._thresholds
        low, tie, high = (float(output) for output in (rule.low, rule.tie, rule.high))
        flats = [[(x.low, low), (lower, low)], [(upper, high), (x.high, high)]]
        rises = [[(lower, low), (lower, high)]]
        if lower < upper:
            flats.append([(lower, tie), (upper, tie)])
            rises.append([(upper, low), (upper, high)])
        label = self.words("chart.step")
        return [Path(rises, "old", "dashed"), Path(flats, "line", "thick", label)]

    def _curves(self, x: Axis, y: Axis, shift: float) -> list[Shape]:
        """From the rule's own functions."""
        if not self._smooth:
            return self._step_function(x)
        words = self.words
        nets = self.along(x, per_cell=2)

        def through(values: Iterable[float]) -> list[list[Point]]:
            return visible(nets, np.array(list(values), float), y)

        shapes: list[Shape] = []
        last = self._layers[-1]
        function = activations.Sigmoid().function if self._softmax else last.function
        if others := [layer for layer in dict.fromkeys(self._layers) if layer is not last]:
            pieces = []
            for layer in others:
                pieces += through(layer.function(nets))
            label = words("formula.hidden", name=words("term.output"))
            shapes.append(Path(pieces, "class1", "dashed", label))
        outputs = function(nets - shift).tolist()
        slopes = [last.slope(output) for output in outputs]
        shapes.append(Path(through(slopes), "note", "thin", words("chart.slope")))
        shapes.append(Path(through(outputs), "line", "thick", words("term.output")))
        return shapes

    def _marks(self, step: Step, x: Axis, y: Axis) -> Iterator[Shape]:
        """A dot for each of the last few neurons, with a line down to its net."""
        neurons = list(zip(self.problem.shape.neurons, step.net, step.output, strict=True))
        count = 1 if self._softmax else MOST_MARKED
        points = []
        for name, net, output in reversed(neurons[-count:]):
            point = (x.clamp(net), y.clamp(output))
            points.append(point)
            yield Path([[(point[0], y.low), point]], "arrow", "dashed")
            if name:
                yield Text(point, name, "arrow", "right", offset=(-1.5, 1))
        yield Dots(points, 1, self.words.signs("●"))

    def _note(self, step: Step) -> str:
        """The last neuron's numbers."""
        net = self.digits(step.net[-1])
        output = self.digits(step.output[-1])
        if self._smooth:
            slope = self.digits(self._layers[-1].slope(step.output[-1]))
            note = self.words("chart.at_net_slope", net=net, output=output, slope=slope)
        else:
            note = self.words("chart.at_net", net=net, output=output)
        name = self.problem.shape.neurons[-1]
        return f"{name}: {note}" if name else note

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        step = scene.current if scene.stage >= OUTPUT and scene.score else None
        shift = self._shift(step)
        reach = self._reach(step, shift)
        height -= 2 if width <= NARROW else 1  # For the note, and a longer legend.
        x, y = self.kept("axes", (reach, width, height), lambda: self._axes(reach, width, height))
        shapes = self.kept("curves", (x, y, shift), lambda: self._curves(x, y, shift))
        notes = []
        if step:
            shapes = [*shapes, *self._marks(step, x, y)]
            notes.append(self._note(step))
        remark = self.words("chart.others_still") if self._softmax else ""
        names = (self.words("term.net"), self.words("term.output"))
        return Figure(x, y, shapes, names, remark, notes)
