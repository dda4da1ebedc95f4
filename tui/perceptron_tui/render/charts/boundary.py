"""The patterns in the plane of two inputs, with the boundary and the side that gives 1."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import hypot
from typing import Any

from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.render.charts.axes import Axis, axes, square_axes
from perceptron_tui.render.charts.figure import Dots, Figure, Path, Shape, Text
from perceptron_tui.render.charts.geometry import box, cut, inner_edges
from perceptron_tui.render.charts.regions import Regions, layered, side, straight
from perceptron_tui.render.charts.terminal import SPARSE
from perceptron_tui.render.charts.view import Scene, View

MOST_LINES = 24
"""With more step neurons in the first layer, a mesh is quicker than cutting the plane up."""


@dataclass(frozen=True, eq=False)
class Plane:
    """What stays the same from step to step."""

    x: Axis
    y: Axis
    places: Any
    dots: list[Dots]


class Boundary(View):
    @property
    def _straight(self) -> bool:
        problem = self.problem
        return problem.learner.by_nets and not (problem.shape.hidden or problem.recipe.products)

    @property
    def _flat(self) -> bool:
        return self.problem.scenario.patterns.width == 1

    def _ranges(self) -> list[tuple[Fraction, Fraction]]:
        """The patterns with a margin; for a few patterns, widened to where the lines will be."""
        problem, sample = self.problem, self.problem.training
        extents = sample.extents[1 : 2 if self._flat else 3]
        box = [(Fraction(low, sample.unit), Fraction(high, sample.unit)) for low, high in extents]
        spans = [high - low or Fraction(2) for low, high in box]
        sparse = len(sample) <= SPARSE
        margins = [span / (6 if len(sample) <= 8 else 12) for span in spans]
        ranges = [(low - m, high + m) for (low, high), m in zip(box, margins, strict=True)]
        if not (sparse and self._straight and problem.shape.single):
            return ranges
        middle = [(low + high) / 2 for low, high in box]
        for step in range(self.run.reach(24) + 1 if len(sample) <= 8 else 1):
            w0, *w = (Fraction(v) for v in self.run.weights_at(step)[0])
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

    def _plane(self, width: int, height: int) -> Plane:
        sample, ranges = self.problem.training, self.kept("ranges", 0, self._ranges)
        whole, spans = sample.unit == 1, [high - low for low, high in sample.extents[1:3]]
        # Inputs of like size are taken to share a unit.
        if not self._flat and (
            max(spans) <= 2 * min(spans) or max(spans) <= 4 * sample.unit * whole
        ):
            x, y = square_axes(ranges[0], ranges[1], width, height, whole)
        else:
            x, y = axes(ranges[0], None if self._flat else ranges[1], width, height, (whole, whole))

        def along(axis: Axis, column: int) -> list[float]:
            gain, shift = 1 / (axis.cell * sample.unit), axis.low / axis.cell
            bottom = gain.denominator * shift.denominator
            times, minus = int(gain * bottom), int(shift * bottom)
            return [(row[column] * times - minus) / bottom for row in sample.rows]

        heights = [y.place(0)] * len(sample) if self._flat else along(y, 2)
        places: Any = list(zip(along(x, 1), heights, strict=True))
        if len(places) > 500:
            import numpy as np

            places = np.array(places)
        return Plane(x, y, places, self.patterns(places))

    def _regions(self, plane: Plane, weights: Weights) -> Regions:
        def find() -> Regions:
            if self._straight:
                return straight(self.problem, weights, plane.x, plane.y)
            problem = self.problem
            stepped = problem.learner.by_nets and not problem.learner.smooth
            if stepped and not problem.recipe.products and problem.shape.layers[1] <= MOST_LINES:
                return layered(problem, weights, plane.x, plane.y)
            from perceptron_tui.render.charts.contours import Mesh, curved

            mesh = self.kept("mesh", plane, lambda: Mesh(plane.x, plane.y))
            return curved(self.problem, weights, mesh)

        return self.kept("regions", (plane, weights), find)

    def _arrow(self, plane: Plane, weights: Weights) -> Iterator[Shape]:
        """The weight vector, from the line towards the side that gives 1."""
        x, y = plane.x, plane.y
        (x0, y0), (x1, y1) = self._regions(plane, weights).edges[0]
        a, b, _ = side(self.problem, weights[0], x, y)
        reach = max(5.0, y.count * 0.45) / hypot(a, b / 2)
        for share in (0.5, 0.3, 0.7, 0.15, 0.85):
            start = (x0 + share * (x1 - x0), y0 + share * (y1 - y0))
            tip = (start[0] + a * reach, start[1] + b * reach / 4)
            near = plane.places if len(plane.places) <= SPARSE else []
            clear = all(abs(px - tip[0]) > 3 or abs(py - tip[1]) > 1.5 for px, py in near)
            if clear and 2 <= tip[0] < x.count - 2 and 0 <= tip[1] < y.count:
                yield Path([[start, tip]], "arrow", "arrow")
                yield Text(
                    (int(tip[0]) + (1.5 if a >= 0 else -0.5), tip[1]), self.words.term("w"), "arrow"
                )
                return

    def _beyond(self, plane: Plane, weights: Weights) -> Text:
        """At the edge that a line out of view lies past."""
        x, y = float(plane.x.count), float(plane.y.count)
        a, b, c = side(self.problem, weights[0], plane.x, plane.y, self.problem.cut)
        away = -1 if a * x / 2 + b * y / 2 + c > 0 else 1
        if abs(a * x) > abs(b * y):
            at, sign = ((x, y / 2), "→") if a * away > 0 else ((0.0, y / 2), "←")
        else:
            at, sign = ((x / 2, y - 0.5), "↑") if b * away > 0 else ((x / 2, 0.5), "↓")
        text = self.words("chart.line_beyond", arrow=self.words.signs(sign))
        return Text(at, text, "line", at[0] / x)

    def _lines(
        self, plane: Plane, weights: Weights, old: Weights | None
    ) -> tuple[list[Shape], str]:
        """And the remark on them."""
        problem, words, x, y = self.problem, self.words, plane.x, plane.y
        found, under, remark = self._regions(plane, weights), list[Shape](), ""
        *areas, line = self.kept("line", (plane, weights), lambda: self.regions(found))
        if problem.shape.hidden and not problem.recipe.products:
            halves = (
                cut(box(x, y), [side(problem, row, x, y, problem.scenario.threshold)])
                for row in weights[: min(8, problem.shape.hidden[0])]
            )
            cuts = [edge for half in halves for edge in inner_edges(half, x, y)]
            under.append(Path(cuts, "old", "dashed", words("chart.hidden_lines") * bool(cuts)))
        elif old and not problem.learner.smooth and (edges := self._regions(plane, old).edges):
            under.append(Path(edges, "old", "dashed", words("chart.before")))
        one = self._straight and problem.shape.single
        if not any(w for row in weights for w in row[1:]):
            remark = words("chart.no_line")
        elif not found.edges:
            under += [self._beyond(plane, weights)] if one else []
            remark = "" if one else words("chart.out_of_view")
        elif one and (self._flat or y.cell == 2 * x.cell):
            under += self._arrow(plane, weights)
        return [*areas, *under, line], remark

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        height -= self.legend_rows(width)
        plane = self.kept("plane", (width, height), lambda: self._plane(width, height))
        lines, remark, old = list[Shape](), "", scene.previous
        if score := scene.score:
            key = (plane, score.weights, old)
            lines, remark = self.kept("lines", key, lambda: self._lines(plane, score.weights, old))
        shapes = [*lines, *plane.dots, *self.pointers(scene, plane.places, plane)]
        names = (self.formulas.names[0], "" if self._flat else self.formulas.names[1])
        return Figure(plane.x, plane.y, shapes, names, remark)
