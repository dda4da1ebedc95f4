"""The activation and its slope, with this step's nets marked on it."""

from collections.abc import Iterable, Iterator, Sequence
from math import exp, inf, log
from typing import Any

from perceptron_tui.engine.declarations import OUTPUT
from perceptron_tui.engine.step import Step
from perceptron_tui.render.charts.axes import Axis, axes, ceiling
from perceptron_tui.render.charts.figure import Dots, Figure, Path, Point, Shape, Text
from perceptron_tui.render.charts.geometry import visible
from perceptron_tui.render.charts.view import Scene, View


class Activation(View):
    @property
    def _layers(self) -> Sequence[Any]:
        """Each layer's activation, if the learner has smooth ones."""
        return getattr(self.problem.learner, "activations", ())

    def _shown(self, step: Step | None) -> tuple[list[int], float]:
        """The neurons that lie on a curve, last first; and how far right the last one's is moved.

        A softmax output is a sigmoid of its own net, moved by the log of the others' Σ e^net.
        """
        shape = self.problem.shape
        neurons = list(range(len(shape.neurons)))[::-1]
        if self.problem.activation != "softmax":
            return neurons[:4], 0.0
        others = step.net[shape.first_output : -1] if step else [0.0] * (shape.outputs - 1)
        top = max(others)
        return neurons[:1], top + log(sum(exp(net - top) for net in others))

    def _curve(self, x: Axis, y: Axis, moved: float) -> list[Shape]:
        """From the learner's own functions."""
        learner: Any = self.problem.learner
        words, columns = self.words, [n / 2 for n in range(2 * x.count + 1)]
        if not learner.smooth:
            lower, upper = x.place(learner.lower), x.place(learner.upper)
            low, tie, high = (y.place(v) for v in (learner.low, learner.tie, learner.high))
            flats = [[(0, low), (lower, low)], [(upper, high), (x.count, high)]]
            flats += [[(lower, tie), (upper, tie)]] * (lower < upper)
            rises = [[(column, low), (column, high)] for column in {lower, upper}]
            return [Path(rises, "old", "dashed"), Path(flats, "line", "thick", words("chart.step"))]

        def traced(values: Iterable[float]) -> list[list[Point]]:
            return visible(
                [(c, y.place(float(v))) for c, v in zip(columns, values, strict=True)], y
            )

        nets, last = [float(x.value(column)) for column in columns], self._layers[-1]
        outputs = [last.function(net - moved) for net in nets]
        alone = self.problem.activation == "softmax"
        others = [own for own in dict.fromkeys(self._layers) if own is not last and not alone]
        hidden = [piece for own in others for piece in traced(map(own.function, nets))]
        name = words("formula.hidden", name=words("term.output"))
        return [
            *[Path(hidden, "class1", "dashed", name)] * bool(others),
            Path(traced(map(last.slope, outputs)), "note", "thin", words("chart.slope")),
            Path(traced(outputs), "line", "thick", words("term.output")),
        ]

    def _marks(self, scene: Scene, neurons: list[int], x: Axis, y: Axis) -> Iterator[Shape]:
        """A dot for each of the last few neurons, with a line down to its net."""
        assert scene.current
        step, names = scene.current, self.problem.shape.neurons
        places = []
        for j in neurons:
            across, up = x.place(step.net[j]), y.place(step.output[j])
            at = (min(max(across, 0), x.count), min(max(up, 0), y.count))
            yield Path([[(at[0], 0), at]], "arrow", "dashed")
            places.append(at)
            if names[j]:
                yield Text((int(at[0]) - 1, at[1] + 1), names[j], "arrow", 1)
        yield Dots(places, 1, self.words.signs("●"))

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        problem, words, digits = self.problem, self.words, self.digits
        learner: Any = problem.learner
        step = scene.current if scene.stage >= OUTPUT and scene.score else None
        (neurons, moved), layers = self._shown(step), self._layers
        endless = any(own.most > 1 for own in layers)
        reach = 6.0
        if step and problem.activation == "softmax":
            reach = ceiling(min(1e100, max(4, abs(moved) + 2, abs(float(step.net[-1])))))
        elif endless or not layers:
            opening = self.kept("nets", 0, lambda: [n for s in self.run.steps(12) for n in s.net])
            least = 3 if any(own.most == 1 for own in layers) else 1
            nets = (
                *opening,
                *(step.net if step else ()),
                2 * learner.upper,
                2 * learner.lower,
                least,
            )
            reach = ceiling(min(1e100, max(abs(float(net)) for net in nets)))
        low, pad = problem.coding.low, 0.05 if learner.smooth else 0.25
        if problem.activation == "softmax":
            layers = layers[-1:]
        low = min((own.least for own in layers), default=low)
        high = max((own.most for own in layers), default=1)
        ys = (max(low - pad, -max(reach, 1)), min(high + pad, max(reach, 1 + pad * (low > -inf))))
        size = (width, height - 2 + (width > 60))
        x, y = self.kept(
            "axes",
            (reach, size),
            lambda: axes((-reach, reach), ys, *size, (False, not learner.smooth)),
        )
        shapes, note = self.kept("curve", (x, y, moved), lambda: self._curve(x, y, moved)), ""
        if step:
            shapes = [*shapes, *self._marks(scene, neurons, x, y)]
            facts = {"net": digits(step.net[-1]), "output": digits(step.output[-1])}
            slope = digits(learner.activation.slope(step.output[-1])) if learner.smooth else ""
            note = words("chart.at_net_slope" if slope else "chart.at_net", slope=slope, **facts)
            note = f"{problem.shape.neurons[-1]}: {note}".removeprefix(": ")
        remark = words("chart.others_still") * (problem.activation == "softmax")
        names = (words("term.net"), words("term.output"))
        return Figure(x, y, shapes, names, remark, [note] * bool(note))
