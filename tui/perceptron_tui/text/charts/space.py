"""Weight space: the path that two weights took, and where they would get every pattern right."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np

from perceptron_tui.engine.analysis.separability import demands
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.text.charts.plot import Axis, Canvas, axes, framed
from perceptron_tui.text.charts.view import Scene, View
from perceptron_tui.text.lines import Line


def _centres(axis: Axis) -> Any:
    return float(axis.low) + (np.arange(axis.count) + 0.5) * float(axis.cell)


def _allowed(lead: Any, gain: Any) -> tuple[Any, Any]:
    """The least and the most w for which lead + gain·w ≥ 0 for every pattern."""
    least = np.max(-lead[..., gain > 0] / gain[gain > 0], axis=-1, initial=-np.inf)
    most = np.min(-lead[..., gain < 0] / gain[gain < 0], axis=-1, initial=np.inf)
    possible = (lead[..., gain == 0] >= 0).all(axis=-1)
    return np.where(possible, least, np.inf), np.where(possible, most, -np.inf)


class Space(View):
    def _slots(self) -> list[tuple[int, int]]:
        """With w0 after the others, so that the first pair matches the boundary's axes."""
        return sorted(self.problem.shape.slots, key=lambda slot: (slot[0], not slot[1]))

    def choices(self) -> Sequence[str]:
        return [self.problem.shape.name(j, i) for j, i in self._slots()]

    def _opening(self) -> list[tuple[int, Weights]]:
        """The run's first updates, which also frame the chart."""
        most = max(10, 3000 // len(self.problem.shape.slots))
        every = len(self.problem.order) if self.problem.scenario.batch else 1
        last = min(2000, most * every) if self.problem.learner.smooth else 2000
        states = islice(self.run.updated_states(last), most)
        return [
            (state.at.step, self.run.trainer.numbers.weights(state.memory["w"])) for state in states
        ]

    def _demands(self, cell: float) -> tuple[Any, Any]:
        """Rows and bounds such that a pattern is right when row · weights ≥ bound."""
        sample, wants = self.problem.training, demands(self.problem)
        high = matrices.classes(sample) == 1
        bounds = [
            want.sign * float(want.bound) + (1e-6 if want.strict else -1e-9) * cell
            for want in wants
        ]
        return matrices.matrix(sample) * np.where(high, 1.0, -1.0)[:, None], np.where(
            high, bounds[1], bounds[0]
        )

    def _solving(self, weights: Weights, a: int, b: int, x: Axis, y: Axis) -> list[tuple[int, int]]:
        """The cells where weights `a` and `b`, with the others as they are, make no mistake."""
        (rows, bounds), others = self._demands(float(x.cell)), np.array(weights[0], float)
        others[[a, b]] = 0
        spare, centres, cells = rows @ others - bounds, _centres(x), []
        for row, up in enumerate(_centres(y)[::-1]):
            least, most = _allowed(spare + rows[:, b] * up, rows[:, a])
            cells += [(int(c), row) for c in ((centres >= least) & (centres <= most)).nonzero()[0]]
        return cells

    def _solvable(self, a: int, b: int, c: int, x: Axis, y: Axis) -> list[tuple[int, int]]:
        """The cells where some value of the third weight, `c`, makes no mistake."""
        (rows, bounds), cells = self._demands(float(x.cell)), []
        across = np.outer(_centres(x)[::2], rows[:, a]) - bounds
        for row, up in enumerate(_centres(y)[::-1]):
            least, most = _allowed(across + rows[:, b] * up, rows[:, c])
            cells += [(2 * int(n), row) for n in (least <= most).nonzero()[0]]
        return cells

    def _shade(
        self, canvas: Canvas, weights: Weights, a: int, b: int, x: Axis, y: Axis
    ) -> tuple[Line, Line]:
        """Returns the remark and the legend that explain the shading."""
        words, solid = self.words, self.words.signs("▒")
        held = [i for i in self.problem.shape.places(0) if i not in (a, b)]
        remark: Line = [(solid, "good"), (f" {words('chart.solves')}", "dim")]
        legend: Line = []
        if len(held) == 1:
            where = f"w{held[0]} = {self.digits(weights[0][held[0]])}"
            remark.append((f" {words('chart.slice', where=where)}", "dim"))
            if len(self.problem.training) <= 2000:
                cells = self.kept(
                    "solvable", (a, b, x, y), lambda: self._solvable(a, b, held[0], x, y)
                )
                canvas.paint(dict.fromkeys(cells, "."), "shade")
                legend = [
                    (".", "shade"),
                    (f" {words('chart.solvable', name=f'w{held[0]}')}", "dim"),
                ]
        elif held:
            remark.append((f" {words('chart.others_fixed')}", "dim"))
        canvas.paint(dict.fromkeys(self._solving(weights, a, b, x, y), solid), "good")
        return remark, legend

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
        unit = run.trainer.numbers.unit
        path = [point(row) for _, row in opening[: count : 1 + count // 80]]
        path += [[v / unit for v in point(state.memory["w"])] for state in later] + [point(weights)]
        framing = self.kept(
            "framing", scene.pair, lambda: np.array([point(row) for _, row in opening])
        )
        low, high = framing.min(axis=0), framing.max(axis=0)
        least = max(
            float((high - low).max()) / 6, float(problem.rate) / 2, float(abs(framing).max()) / 2
        )
        margin = np.maximum((high - low) / 3, least or 1.0)
        while (np.min(path, axis=0) < low - margin).any() or (
            np.max(path, axis=0) > high + margin
        ).any():
            margin = 2 * margin
        ranges = tuple(zip((low - margin).tolist(), (high + margin).tolist(), strict=True))
        x, y = self.kept(
            "axes", (ranges, width, height), lambda: axes(ranges[0], ranges[1], width, height)
        )

        canvas, remark, extra = Canvas(x.count, y.count, words.ascii), Line(), Line()
        if problem.coding.kind == "two" and problem.shape.single and problem.learner.by_nets:
            remark, extra = self._shade(canvas, weights, slots[0][1], slots[1][1], x, y)
        start, now = (f" {words(key)}  " for key in ("chart.start", "chart.now"))
        legend = [("S", "class0"), (start, "dim"), ("@", "class1"), (now, "dim"), *extra]
        places = [
            ((a - float(x.low)) / float(x.cell), (b - float(y.low)) / float(y.cell))
            for a, b in path
        ]
        canvas.paint(canvas.trace([places]), "arrow")
        canvas.put(*canvas.cell(places[0]), "S", "class0")
        canvas.put(*canvas.cell(places[-1]), "@", "class1")
        names = [problem.shape.name(j, i) for j, i in slots]
        return framed(canvas.lines(), x, y, (names[0], names[1]), remark, legend)
