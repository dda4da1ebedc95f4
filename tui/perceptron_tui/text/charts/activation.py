"""The activation and its slope, with this step's nets marked on it."""

from collections.abc import Iterator
from typing import Any

from perceptron_tui.engine.declarations import OUTPUT
from perceptron_tui.text.charts.axes import Axis, axes, ceiling
from perceptron_tui.text.charts.figure import Dots, Figure, Path, Shape, Text
from perceptron_tui.text.charts.geometry import visible
from perceptron_tui.text.charts.view import Scene, View


class Activation(View):
    def _curve(self, x: Axis, y: Axis) -> list[Shape]:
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
        outputs = [learner.activation.function(x.value(column)) for column in columns]
        curve, slope = (
            visible([(c, y.place(float(v))) for c, v in zip(columns, values, strict=True)], y)
            for values in (outputs, map(learner.activation.slope, outputs))
        )
        return [
            Path(slope, "note", "thin", words("chart.slope")),
            Path(curve, "line", "thick", words("term.output")),
        ]

    def _marks(self, scene: Scene, x: Axis, y: Axis) -> Iterator[Shape]:
        """A dot for each of the last few neurons, with a line down to its net."""
        assert scene.current
        step, names = scene.current, self.problem.shape.neurons
        places = []
        for j in range(len(names))[::-1][:4]:
            at = (min(max(x.place(step.net[j]), 0), x.count), y.place(step.output[j]))
            yield Path([[(at[0], 0), at]], "arrow", "dashed")
            places.append(at)
            if names[j]:
                yield Text((int(at[0]) - 1, at[1] + 1), names[j], "arrow", 1)
        yield Dots(places, 1, self.words.signs("●"))

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        problem, words, digits = self.problem, self.words, self.digits
        learner: Any = problem.learner
        step = scene.current if scene.stage >= OUTPUT and scene.score else None
        reach = 6.0
        if problem.activation != "sigmoid":
            opening = self.kept("nets", 0, lambda: [n for s in self.run.steps(12) for n in s.net])
            nets = (*opening, *(step.net if step else ()), 2 * learner.upper, 2 * learner.lower, 1)
            reach = ceiling(min(1e100, max(abs(float(net)) for net in nets)))
        low, pad = problem.coding.low, 0.05 if learner.smooth else 0.25
        ys = (-reach, reach) if problem.activation == "linear" else (low - pad, 1 + pad)
        size = (width, height - 2 + (width > 60))
        x, y = self.kept(
            "axes",
            (reach, size),
            lambda: axes((-reach, reach), ys, *size, (False, not learner.smooth)),
        )
        shapes, note = self.kept("curve", (x, y), lambda: self._curve(x, y)), ""
        if step:
            shapes = [*shapes, *self._marks(scene, x, y)]
            facts = {"net": digits(step.net[-1]), "output": digits(step.output[-1])}
            slope = digits(learner.activation.slope(step.output[-1])) if learner.smooth else ""
            note = words("chart.at_net_slope" if slope else "chart.at_net", slope=slope, **facts)
            note = f"{problem.shape.neurons[-1]}: {note}".removeprefix(": ")
        return Figure(
            x, y, shapes, (words("term.net"), words("term.output")), "", [note] * bool(note)
        )
