"""The patterns in the plane of two inputs, with the boundary and the side that gives 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import atan2, hypot, lcm, pi

from perceptron_tui.engine.analysis.scoring import Score, classify
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.data.targets import NO_CLASS
from perceptron_tui.text.charts.figure import Figure
from perceptron_tui.text.charts.plot import Axis, Canvas, axes, dashed, framed, half_plane
from perceptron_tui.text.charts.raster import Cells, Point
from perceptron_tui.text.charts.view import SPARSE, Scene, View
from perceptron_tui.text.lines import Line

Cell = tuple[int, int]


def _exactly(values: Sequence[Value]) -> list[Fraction]:
    return [Fraction(value) for value in values]


@dataclass(frozen=True, eq=False)
class Plane:
    """What stays the same from step to step."""

    x: Axis
    y: Axis
    cells: list[Cell]
    """Of each pattern."""
    classes: dict[Cell, int]
    """Of the patterns in each cell: `NO_CLASS` if they differ."""
    shaded: list[Cell]
    centres: Sample
    """Of the `shaded` cells, as inputs."""


class Boundary(View):
    @property
    def _straight(self) -> bool:
        problem = self.problem
        return problem.learner.by_nets and problem.shape.single and not problem.recipe.products

    @property
    def _flat(self) -> bool:
        return self.problem.scenario.patterns.width == 1

    # The plane

    def _ranges(self) -> list[tuple[Fraction, Fraction]]:
        """The patterns with a margin; for a few patterns, widened to where the lines will be."""
        problem, sample = self.problem, self.problem.training
        extents = sample.extents[1 : 2 if self._flat else 3]
        box = [(Fraction(low, sample.unit), Fraction(high, sample.unit)) for low, high in extents]
        spans = [high - low or Fraction(2) for low, high in box]
        sparse = len(sample) <= SPARSE
        margins = [span / (5 if len(sample) <= 8 else 12) for span in spans]
        ranges = [(low - m, high + m) for (low, high), m in zip(box, margins, strict=True)]
        if not (sparse and self._straight):
            return ranges
        middle = [(low + high) / 2 for low, high in box]
        for step in range(self.run.reach(24) + 1 if len(sample) <= 8 else 1):
            w0, *w = _exactly(self.run.weights_at(step)[0])
            if length := sum((v * span) ** 2 for v, span in zip(w, spans, strict=True)):
                net = w0 * problem.scenario.bias + sum(
                    v * m for v, m in zip(w, middle, strict=True)
                )
                moves = [
                    (problem.cut - net) * v * span / length
                    for v, span in zip(w, spans, strict=True)
                ]
                if max(map(abs, moves)) <= (1.2 if step else 2):
                    nearest = (
                        m + move * span for m, move, span in zip(middle, moves, spans, strict=True)
                    )
                    ranges = [
                        (min(low, p - m / 4), max(high, p + m / 4))
                        for (low, high), p, m in zip(ranges, nearest, margins, strict=True)
                    ]
        return ranges

    def plane(self, width: int, height: int) -> Plane:
        return self.kept("plane", (width, height), lambda: self._plane(width, height, 2))

    def _plane(self, width: int, height: int, stride: int) -> Plane:
        sample, ranges = self.problem.training, self.kept("ranges", 0, self._ranges)
        whole = sample.unit == 1
        x, y = axes(ranges[0], None if self._flat else ranges[1], width, height, (whole, whole))

        def indices(axis: Axis, column: int) -> list[int]:
            gain, shift = 1 / (axis.cell * sample.unit), axis.low / axis.cell
            bottom = gain.denominator * shift.denominator
            times, minus, last = int(gain * bottom), int(shift * bottom), axis.count - 1
            return [
                min(max((row[column] * times - minus) // bottom, 0), last) for row in sample.rows
            ]

        rows = [y.count // 2] * len(sample) if self._flat else indices(y, 2)
        cells = [
            (column, y.count - 1 - row) for column, row in zip(indices(x, 1), rows, strict=True)
        ]
        classes: dict[Cell, int] = {}
        for cell, k in set(zip(cells, sample.classes, strict=True)):
            classes[cell] = NO_CLASS if cell in classes else k
        unit = lcm(*(v.denominator for axis in (x, y) for v in (axis.centre(0), axis.cell)))
        xs, ys = ([int(axis.centre(i) * unit) for i in range(axis.count)] for axis in (x, y))
        shaded = [
            (column, row) for row in range(y.count) for column in range(stride - 1, x.count, stride)
        ]
        points = [(xs[c],) if self._flat else (xs[c], ys[-1 - r]) for c, r in shaded]
        return Plane(
            x, y, cells, classes, shaded, Sample(*self.problem.recipe.extend(points, unit))
        )

    def _in_cells(
        self, plane: Plane, weights: Sequence[Value], cut: Value
    ) -> tuple[float, float, float]:
        """a, b, c such that the net is above `cut` where a·column + b·row + c > 0."""
        w0, w1, w2 = _exactly((*weights, 0)[:3])
        constant = (
            w0 * self.problem.scenario.bias + w1 * plane.x.low + w2 * plane.y.low - Fraction(cut)
        )
        a, b = w1 * plane.x.cell, w2 * plane.y.cell
        size = max(abs(a), abs(b), abs(constant)) or 1
        return float(a / size), float(b / size), float(constant / size)

    def _ends(self, plane: Plane, weights: Sequence[Value], cut: Value) -> list[Point]:
        return half_plane(*self._in_cells(plane, weights, cut), plane.x.count, plane.y.count)[1]

    def _segments(self, plane: Plane, weights: Weights) -> list[list[Point]]:
        """A straight boundary, or the two edges of its band."""
        how, tie = self.problem.learner, self.problem.scenario.tie
        cuts = {"high": [how.lower], "low": [how.upper]}.get(tie, {how.lower, how.upper})
        return [ends for cut in cuts if (ends := self._ends(plane, weights[0], cut))]

    def _hidden_segments(self, plane: Plane, weights: Weights) -> list[list[Point]]:
        if not self.problem.shape.hidden or self.problem.recipe.products:
            return []
        first = weights[: min(8, self.problem.shape.hidden[0])]
        return self.kept(
            "hidden", (plane, first), lambda: [self._ends(plane, row, 0) for row in first]
        )

    def _line(self, plane: Plane, weights: Weights) -> Cells:
        def make() -> Cells:
            canvas = Canvas(plane.x.count, plane.y.count, self.words.ascii)
            if self._straight:
                return canvas.trace(self._segments(plane, weights))
            from perceptron_tui.text.charts.contour import contour

            return contour(self.problem, weights, plane.x, plane.y, self.words.ascii)

        return self.kept("line", (plane, weights), make)

    # Drawing

    def _picture(
        self, plane: Plane, score: Score | None, previous: Weights | None, quiet: bool
    ) -> tuple[Canvas, set[Cell]]:
        """All but the current pattern's mark. Patterns are drawn last, so nothing hides them."""
        canvas, wrong = Canvas(plane.x.count, plane.y.count, self.words.ascii), set()
        if score:
            weights, chosen = score.weights, classify(self.problem, plane.centres, score.weights)
            if self.problem.shape.outputs == 1:
                dot = "." if self.words.ascii else "·"
                canvas.paint(
                    {cell: dot for cell, k in zip(plane.shaded, chosen, strict=True) if k == 1},
                    "shade",
                )
            else:
                for (x, y), k in zip(plane.shaded, chosen, strict=True):
                    clear = not any((x + n, y) in plane.classes for n in range(-2, 3))
                    if k != NO_CLASS and clear and (x // 2 + y) % 2:
                        sign = self.mark(k)[0]
                        canvas.put(
                            x, y, sign.lower() if sign.isalpha() else ".:',`;"[k % 6], "shade"
                        )
            if hidden := self._hidden_segments(plane, weights):
                canvas.paint(canvas.trace(hidden, "-"), "old")
            if previous and not self.problem.learner.smooth:
                old = dashed(self._line(plane, previous))
                canvas.paint(dict.fromkeys(old, "-") if self.words.ascii else old, "old")
            if self._straight:
                self._arrow(canvas, plane, weights)
            canvas.paint(self._line(plane, weights), "line")
            wrong = {plane.cells[i] for i in score.wrong if not quiet}
        sparse = len(plane.cells) <= SPARSE
        for (x, y), k in plane.classes.items():
            mixed = k == NO_CLASS and self.problem.coding.graded
            sign, role = (self.words.signs("◆"), "bold") if mixed else self.mark(k)
            beside = next(
                (
                    c
                    for c in (x + 1, x - 1)
                    if (c, y) not in plane.classes and 0 <= c < canvas.width
                ),
                None,
            )
            if (x, y) in wrong and sparse and beside is not None:
                canvas.put(beside, y, "!", "bad")
            elif (x, y) in wrong:
                sign, role = "!", "bad"
            canvas.put(x, y, sign, role)
        return canvas, wrong

    def _arrow(self, canvas: Canvas, plane: Plane, weights: Weights) -> None:
        """The weight vector, from the middle of the line towards the side that gives 1."""
        segments = self._segments(plane, weights)
        if not segments:
            return
        (x0, y0), (x1, y1) = segments[0]
        w1, w2 = _exactly((*weights[0], 0)[1:3])
        dx, dy = w1 / plane.x.cell, w2 / plane.y.cell
        size = max(abs(dx), abs(dy))
        across, up = float(dx / size), float(dy / size)
        reach = max(3.0, canvas.height / 2) / hypot(across, 2 * up)
        for share in (0.5, 0.3, 0.7):
            start = (x0 + share * (x1 - x0), y0 + share * (y1 - y0))
            tip = (start[0] + across * reach, start[1] + up * reach)
            x, y = canvas.cell(tip)
            inside = 0 <= tip[0] < canvas.width - 1 and 0 <= tip[1] < canvas.height
            if inside and not any((x + n, y) in plane.classes for n in range(-2, 4)):
                turn = round(atan2(2 * up, across) / (pi / 4)) % 8
                canvas.paint(canvas.trace([[start, tip]], "-/|\\"[turn % 4]), "arrow")
                head = ">^^^<vvv"[turn] if self.words.ascii else "→↗↑↖←↙↓↘"[turn]
                canvas.put(
                    x - (2 < turn < 6), y, f"w{head}" if 2 < turn < 6 else f"{head}w", "arrow"
                )
                return

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        plane, score, previous = self.plane(width, height), scene.score, scene.previous
        key = (plane, score and score.weights, previous, scene.quiet)
        picture, wrong = self.kept(
            "picture", key, lambda: self._picture(plane, score, previous, scene.quiet)
        )
        rows = list(self.kept("rows", picture, picture.lines))
        canvas = picture.copy()
        self.point_out(canvas, scene, plane.cells.__getitem__, plane.classes, wrong)
        for index in (*scene.marked, *([scene.step.index] if scene.step else [])):
            rows[plane.cells[index][1]] = canvas.row(plane.cells[index][1])

        remark = self._remark(plane, score.weights, previous) if score else []
        names = (self.formulas.names[0], "" if self._flat else self.formulas.names[1])
        return framed(
            rows,
            plane.x,
            plane.y,
            names,
            remark,
            self.kept(
                "legend",
                (width, not score),
                lambda: self._legend(width) if score else self.legend(width),
            ),
        )

    def _remark(self, plane: Plane, weights: Weights, previous: Weights | None) -> Line:
        words = self.words
        if any(self._hidden_segments(plane, weights)):
            return [(words("chart.hidden_lines"), "old")]
        if not any(w for row in weights for w in row[1:]):
            return [(words("chart.no_line"), "note")]
        if not self._line(plane, weights):
            return [(words("chart.out_of_view"), "note")]
        if previous and not self.problem.learner.smooth and self._line(plane, previous):
            return [(words.signs("╌╌ ") + words("chart.before"), "old")]
        return []

    def _legend(self, width: int) -> Line:
        extras = [self.wrong_key] if self.problem.coding.graded else []
        if self.problem.shape.outputs == 1:
            extras.append(
                [
                    ("." if self.words.ascii else "·", "shade"),
                    (f" {self.words('chart.gives')}", "dim"),
                ]
            )
        return self.legend(width, *extras)

    def figure(self, score: Score) -> Figure:
        plane = self._plane(160, 104, 1) if not self._straight else self.plane(72, 28)
        x, y, sample, weights = plane.x, plane.y, self.problem.training, score.weights
        if not self._straight:
            x, y = (Axis(a.low, a.cell, a.count, a.ticks[:: 1 + len(a.ticks) // 8]) for a in (x, y))
        names = self.formulas.names
        figure = Figure(x, y, names[0], "" if self._flat else names[1])
        if self.problem.coding.graded:
            figure.classes = [
                self.formulas.mark_name(k) for k in range(len(self.problem.coding.classes))
            ]
        for i in range(0, len(sample), 1 + len(sample) // 20_000):
            inputs = (*sample.x(i), 0)
            place = (x.place(inputs[1]), y.place(0 if self._flat else inputs[2]))
            figure.points.append((max(0, sample.classes[i]), figure.unit([place])[0]))
        if self._straight and any(weights[0][1:]):
            cut = self.formulas.relation(True)[1]
            area, _ = half_plane(*self._in_cells(plane, weights[0], cut), x.count, y.count)
            figure.areas = [(1, figure.unit(area))] if area else []
            figure.lines = [(False, figure.unit(ends)) for ends in self._segments(plane, weights)]
            return figure
        chosen = classify(self.problem, plane.centres, weights)
        for (row, k), group in groupby(
            zip(plane.shaded, chosen, strict=True), lambda item: (item[0][1], item[1])
        ):
            columns, top = [column for (column, _), _ in group], y.count - row
            if k >= (self.problem.shape.outputs == 1):
                left, right = columns[0], columns[-1] + 1
                figure.areas.append(
                    (
                        int(k),
                        figure.unit(
                            [(left, top), (right, top), (right, top - 1.1), (left, top - 1.1)]
                        ),
                    )
                )
        figure.lines = [
            (True, figure.unit(ends)) for ends in self._hidden_segments(plane, weights) if ends
        ]
        return figure
