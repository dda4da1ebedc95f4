"""Weight space: the path that two weights took, and where they would get every pattern right."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from perceptron_tui.engine import bulk
from perceptron_tui.engine.separability import demands
from perceptron_tui.engine.shape import Weights
from perceptron_tui.text.charts.plot import Axis, Canvas, axes, framed
from perceptron_tui.text.charts.view import Scene, View
from perceptron_tui.text.lines import Line


class Space(View):
    def _slots(self) -> list[tuple[int, int]]:
        """With w0 after the others, so that the first pair matches the boundary's axes."""
        return sorted(self.problem.shape.slots, key=lambda slot: (slot[0], not slot[1]))

    def choices(self) -> Sequence[str]:
        return [self.problem.shape.name(j, i) for j, i in self._slots()]

    def _opening(self) -> list[tuple[int, Weights]]:
        """The run's first updates, which also frame the chart."""
        most = max(10, 3000 // len(self.problem.shape.slots))
        states = islice(self.run.updated_states(2000), most)
        return [(state.at.step, self.run.trainer.units.weights(state.weights)) for state in states]

    def _solving(self, weights: Weights, a: int, b: int, x: Axis, y: Axis) -> list[tuple[int, int]]:
        """The cells where weights `a` and `b`, with the others as they are, make no mistake."""
        problem, sample = self.problem, self.problem.training
        inputs, high, wants = bulk.matrix(sample), bulk.classes(sample) == 1, demands(problem)
        others = np.array(weights[0], float)
        others[[a, b]] = 0
        sign = np.where(high, 1.0, -1.0)
        spare = sign * (
            inputs @ others - np.where(high, float(wants[1].bound), float(wants[0].bound))
        )
        spare -= np.where(np.where(high, wants[1].strict, wants[0].strict), 1e-9, -1e-9) * float(
            x.cell
        )
        gain, cells = sign * inputs[:, a], []
        centres = np.array([float(x.centre(i)) for i in range(x.count)])
        for row in range(y.count):
            # Each pattern allows the weight across only on one side of some value.
            lead = spare + sign * inputs[:, b] * float(y.centre(row))
            least = np.max(-lead[gain > 0] / gain[gain > 0], initial=-np.inf)
            most = np.min(-lead[gain < 0] / gain[gain < 0], initial=np.inf)
            if (lead[gain == 0] >= 0).all():
                inside = ((centres >= least) & (centres <= most)).nonzero()[0].tolist()
                cells += [(column, y.count - 1 - row) for column in inside]
        return cells

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        if scene.score is None:
            return []
        weights, cursor = scene.score.weights, scene.cursor
        opening = self.kept("opening", 0, self._opening)
        count = sum(step <= cursor for step, _ in opening)
        key = (weights, count, scene.pair, width, height)
        return self.kept(
            "lines", key, lambda: self._draw(scene, weights, opening, count, width, height)
        )

    def _draw(
        self,
        scene: Scene,
        weights: Weights,
        opening: list[tuple[int, Weights]],
        count: int,
        width: int,
        height: int,
    ) -> list[Line]:
        run, words, problem = self.run, self.words, self.problem
        slots = [self._slots()[n] for n in scene.pair]

        def point(row: Weights) -> list[float]:
            return [float(row[j][i]) for j, i in slots]

        later = [s for s in run.checkpoints(scene.cursor, 40) if s.at.step > opening[-1][0]]
        unit = run.trainer.units.unit
        path = [point(row) for _, row in opening[: count : 1 + count // 80]]
        path += [[v / unit for v in point(state.weights)] for state in later] + [point(weights)]
        framing = self.kept(
            "framing", scene.pair, lambda: np.array([point(row) for _, row in opening])
        )
        low, high = framing.min(axis=0), framing.max(axis=0)
        margin = (
            np.maximum(
                (high - low) / 3, max(float((high - low).max()) / 3, float(problem.rate)) / 2
            )
            + 1e-9
        )
        while (np.min(path, axis=0) < low - margin).any() or (
            np.max(path, axis=0) > high + margin
        ).any():
            margin = 2 * margin
        ranges = tuple(zip((low - margin).tolist(), (high + margin).tolist(), strict=True))
        x, y = self.kept(
            "axes", (ranges, width, height), lambda: axes(ranges[0], ranges[1], width, height)
        )

        canvas, remark = Canvas(x.count, y.count, words.ascii), []
        legend: Line = [
            ("S", "class0"),
            (f" {words('chart.start')}  ", "dim"),
            ("@", "class1"),
            (f" {words('chart.now')}  ", "dim"),
        ]
        if problem.coding.kind == "two" and problem.shape.single:
            cells = self._solving(weights, slots[0][1], slots[1][1], x, y)
            canvas.paint(dict.fromkeys(cells, words.signs("░")), "good")
            legend += [(words.signs("░"), "good"), (f" {words('chart.solves')}", "dim")]
            if len(problem.shape.slots) > 2:
                held = [s for s in problem.shape.slots if s not in slots]
                where = (
                    f"w{held[0][1]} = {self.digits(weights[0][held[0][1]])}"
                    if len(held) == 1
                    else words("chart.others_fixed")
                )
                remark = [
                    (words("chart.slice" if cells else "chart.slice_empty", where=where), "dim")
                ]
        places = [
            ((a - float(x.low)) / float(x.cell), (b - float(y.low)) / float(y.cell))
            for a, b in path
        ]
        canvas.paint(canvas.trace([places]), "line")
        canvas.put(*canvas.cell(places[0]), "S", "class0")
        canvas.put(*canvas.cell(places[-1]), "@", "class1")
        names = [problem.shape.name(j, i) for j, i in slots]
        return framed(canvas.lines(), x, y, (names[0], names[1]), remark, legend)
