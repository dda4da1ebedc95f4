"""Weight space: the path that two of the weights have taken, and where they solve the problem."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np

from perceptron_tui.engine.analysis.separability import demands
from perceptron_tui.engine.data import matrices, shape
from perceptron_tui.render.charts.axes import Axis, axes, square_axes
from perceptron_tui.render.charts.figure import Area, Dots, Figure, Path, Point, Shape
from perceptron_tui.render.charts.geometry import box, cut, inner_edges
from perceptron_tui.render.charts.view import Scene, View

Slots = tuple[tuple[int, int], ...]


def _allowed(rows: Any, x: Axis, y: Axis) -> list[Point]:
    """Where every (a, b, c) has a·x + b·y + c ≥ 0. Few rows matter, so the worst go first."""
    sides = np.column_stack(
        [rows[:, 0] * float(x.cell), rows[:, 1] * float(y.cell), rows @ (x.value(0), y.value(0), 1)]
    )
    sides /= np.abs(sides).max(axis=1, keepdims=True) + 1e-300
    polygon = box(x, y)
    while polygon and len(sides):
        lead = (sides @ np.column_stack([polygon, np.ones(len(polygon))]).T).min(axis=1)
        polygon, lead[lead.argmin()] = cut(polygon, [sides[lead.argmin()].tolist()]), 0
        sides = sides[lead < 0]
    return polygon


class Weights(View):
    def _slots(self) -> list[tuple[int, int]]:
        """With w0 after the others, so that the first pair matches the boundary's axes."""
        return sorted(self.problem.shape.slots, key=lambda slot: (slot[0], not slot[1]))

    def choices(self) -> Sequence[str]:
        return self.kept("names", 0, lambda: [self.formulas.weight(i, j) for j, i in self._slots()])

    def _opening(self) -> list[tuple[int, shape.Weights]]:
        """The run's first updates, which also frame the chart."""
        most = max(10, 3000 // len(self.problem.shape.slots))
        every = len(self.problem.order) if self.problem.scenario.batch else 1
        last = min(2000, most * every) if self.problem.learner.smooth else 2000
        true = self.run.trainer.numbers.weights
        return [
            (s.at.step, true(s.memory["w"])) for s in islice(self.run.updated_states(last), most)
        ]

    def landmarks(self, slots: Slots) -> list[Sequence[float]]:
        """Points that must be in view, besides the path."""
        return []

    def ground(
        self, weights: shape.Weights, slots: Slots, x: Axis, y: Axis
    ) -> tuple[list[Shape], str]:
        """What lies under the path, and the remark that explains it."""
        problem, words, ((_, a), (_, b)) = self.problem, self.words, slots
        if not (problem.coding.kind == "two" and problem.shape.single and problem.learner.by_nets):
            return [], ""
        # A pattern is right when its row · weights ≥ its bound.
        high = matrices.classes(problem.training)
        rows = matrices.matrix(problem.training) * (2.0 * high - 1)[:, None]
        bounds = np.array(
            [
                w.sign * float(w.bound) + (1e-6 if w.strict else -1e-9) * float(x.cell)
                for w in demands(problem)
            ]
        )[high]
        others = np.array(weights[0], float)
        others[[a, b]] = 0
        solving = _allowed(np.column_stack([rows[:, [a, b]], rows @ others - bounds]), x, y)
        shapes: list[Shape] = [Area([solving] * bool(solving), 2, words("chart.solves"))]
        shapes.append(Path(inner_edges(solving, x, y), "good"))
        held = [i for i in problem.shape.places(0) if i not in (a, b)]
        if len(held) != 1:
            return shapes, words("chart.others_fixed") * bool(held)
        if len(rows) <= 400:
            # Adding a row that needs the third weight high to one that needs it low removes it.
            third, own = rows[:, held[0]], np.column_stack([rows[:, [a, b]], -bounds])
            up, down = (own[side] / np.abs(third[side, None]) for side in (third > 0, third < 0))
            summed = np.vstack([(up[:, None] + down).reshape(-1, 3), own[third == 0]])
            label = words("chart.solvable", name=self.formulas.weight(held[0]))
            shapes.append(Path(inner_edges(_allowed(summed, x, y), x, y), "good", "dashed", label))
        return shapes, words(
            "chart.slice",
            where=f"{self.formulas.weight(held[0])} = {self.digits(weights[0][held[0]])}".replace(
                f"= {self.digits.about}", f"{self.digits.about} "
            ),
        )

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        weights = scene.score.weights if scene.score else self.problem.start
        opening = self.kept("opening", 0, self._opening)
        count = sum(step <= scene.cursor for step, _ in opening)
        key = (weights, count, scene.pair, width, height, not scene.score)
        return self.kept("figure", key, lambda: self._figure(scene, weights, count, width, height))

    def _figure(
        self, scene: Scene, weights: shape.Weights, count: int, width: int, height: int
    ) -> Figure:
        run, words, problem = self.run, self.words, self.problem
        slots = self.kept("slots", scene.pair, lambda: tuple(self._slots()[n] for n in scene.pair))
        opening = self.kept("opening", 0, self._opening)

        def point(row: shape.Weights) -> list[float]:
            return [float(row[j][i]) for j, i in slots]

        later = [s for s in run.checkpoints(scene.cursor, 40) if s.at.step > opening[-1][0]]
        path = [point(row) for _, row in opening[: count : 1 + count // 80]]
        path += [[v / run.trainer.numbers.unit for v in point(s.memory["w"])] for s in later]
        path.append(point(weights))
        framing = self.kept(
            "framing",
            slots,
            lambda: np.array([*(point(w) for _, w in opening), *self.landmarks(slots)]),
        )
        low, high = framing.min(axis=0), framing.max(axis=0)
        least = max((high - low).max() / 6, float(problem.rate) / 2, abs(framing).max() / 2)
        margin = np.maximum((high - low) / 3, least or 1.0)
        while (np.abs(np.array(path) - (low + high) / 2) > (high - low) / 2 + margin).any():
            margin = 2 * margin
        xs, ys = zip((low - margin).tolist(), (high + margin).tolist(), strict=True)
        size = (width, height - (width < 60))
        spans = xs[1] - xs[0], ys[1] - ys[0]
        fitted = square_axes if max(spans) < 3 * min(spans) else axes
        x, y = self.kept("axes", (xs, ys, size), lambda: fitted(xs, ys, *size))

        shapes, remark = self.ground(weights, slots, x, y) if scene.score else ([], "")
        places = [(x.place(a), y.place(b)) for a, b in path]
        apart = any(int(a) != int(b) for a, b in zip(places[0], places[-1], strict=True))
        ends = [
            Dots(places[:apart], 0, words.signs("○"), words("chart.start")),
            Dots(places[-1:], 1, words.signs("●"), words("chart.now")),
        ]
        names = [self.formulas.weight(i, j) for j, i in slots]
        shapes = [*shapes, Path([places], "line"), *ends]
        return Figure(x, y, shapes, (names[0], names[1]), remark)
