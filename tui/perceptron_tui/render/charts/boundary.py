"""The patterns in the plane of two inputs, with the boundary and the side that gives 1."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import hypot, isclose
from typing import NamedTuple

import numpy as np

from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.render.charts.axes import Range, axes, square_axes
from perceptron_tui.render.charts.canvas import SPARSE
from perceptron_tui.render.charts.contours import Mesh, curved
from perceptron_tui.render.charts.figure import Figure, Path, Point, Shape, Text
from perceptron_tui.render.charts.geometry import box, cut, inner_edges
from perceptron_tui.render.charts.regions import Regions, half_plane, layered, straight
from perceptron_tui.render.charts.view import Plane, Scene, View

MOST_LINES = 24
"""With more step neurons in the first layer, a mesh is quicker than cutting the plane up."""
MOST_HIDDEN_LINES = 8
"""More dashed lines than this would hide the boundary, and some would pass for all."""
BY_HAND = 8
"""A problem of up to so many patterns is followed step by step, so its line is kept in view."""
STEPS_IN_VIEW = 24
"""For so many steps."""


class _Extent(NamedTuple):
    """Of the patterns, along one input."""

    low: Fraction
    high: Fraction

    @property
    def middle(self) -> Fraction:
        return (self.low + self.high) / 2

    @property
    def span(self) -> Fraction:
        return self.high - self.low or Fraction(2)


class Boundary(View):
    @cached_property
    def _method(self) -> str:
        """How the regions are found: which of the functions `straight`, `layered` and `curved`."""
        problem = self.problem
        if problem.recipe.products or not problem.rule.by_nets:
            return "curved"
        if not problem.shape.hidden:
            return "straight"
        if self._smooth or problem.shape.layers[1] > MOST_LINES:
            return "curved"
        return "layered"

    @cached_property
    def _smooth(self) -> bool:
        return self.problem.rule.smooth

    @property
    def _one_line(self) -> bool:
        return self._method == "straight" and self.problem.shape.single

    @property
    def _one_input(self) -> bool:
        return self.problem.scenario.patterns.width == 1

    # The axes

    def inputs_along_axes(self, pair: tuple[int, int]) -> tuple[int, ...]:
        return (0,) if self._one_input else (0, 1)

    @cached_property
    def _extents(self) -> list[_Extent]:
        sample = self.problem.training
        shown = sample.extents[1 : 1 + self.problem.scenario.patterns.width]
        return [_Extent(Fraction(a, sample.unit), Fraction(b, sample.unit)) for a, b in shown]

    def _nearest_on_line(self, step: int) -> list[Fraction] | None:
        """The point of a step's line that is nearest the middle of the patterns, measuring each
        input in its span. `None` if there is no line, or it is too far away to bring into view."""
        w0, *weights = (Fraction(w) for w in self.run.weights_at(step)[0])
        inputs = list(zip(weights, self._extents, strict=True))
        squared_length = sum((w * extent.span) ** 2 for w, extent in inputs)
        if not squared_length:
            return None
        net = w0 * self.problem.scenario.bias + sum(w * extent.middle for w, extent in inputs)
        moves = [(self.problem.cut - net) * w * e.span / squared_length for w, e in inputs]
        furthest = 1.2 if step else 2  # In spans. The first line is worth a smaller picture.
        if max(abs(move) for move in moves) > furthest:
            return None
        return [e.middle + move * e.span for move, e in zip(moves, self._extents, strict=True)]

    @cached_property
    def _ranges(self) -> list[Range]:
        """The patterns with a margin; for a few patterns, widened to where the lines will be."""
        count = len(self.problem.training)
        on_lines = []
        if count <= SPARSE and self._one_line:
            last = self.run.reach(STEPS_IN_VIEW) if count <= BY_HAND else 0
            on_lines = [point for n in range(last + 1) if (point := self._nearest_on_line(n))]
        ranges: list[Range] = []
        for i, extent in enumerate(self._extents):
            margin = extent.span / (6 if count <= BY_HAND else 12)
            low = min([extent.low - margin, *(point[i] - margin / 4 for point in on_lines)])
            high = max([extent.high + margin, *(point[i] + margin / 4 for point in on_lines)])
            ranges.append((low, high))
        return ranges

    def _plane(self, width: int, height: int) -> Plane:
        sample = self.problem.training
        inputs = matrices.matrix(sample)
        whole = sample.unit == 1
        if self._one_input:
            x, y = self.framed(*axes(self._ranges[0], None, width, height, whole))
            points = np.column_stack([inputs[:, 1], np.zeros(len(sample))])
            return Plane(x, y, points, self.patterns(points))
        xs, ys = self._ranges
        shorter, longer = sorted(extent.high - extent.low for extent in self._extents)
        # Inputs of like size, or of small whole numbers, are taken to share a unit.
        share_a_unit = longer <= 2 * shorter or (whole and longer <= 4)
        if share_a_unit and not self.may_stretch:
            x, y = square_axes(xs, ys, width, height, whole)
        else:
            x, y = axes(xs, ys, width, height, whole, whole)
        x, y = self.framed(x, y)
        points = inputs[:, 1:3]
        return Plane(x, y, points, self.patterns(points))

    # The lines

    def _regions(self, plane: Plane, weights: Weights) -> Regions:
        def find() -> Regions:
            if self._method == "straight":
                return straight(self.problem, weights, plane.x, plane.y)
            if self._method == "layered":
                return layered(self.problem, weights, plane.x, plane.y)
            mesh = self.kept("mesh", plane, lambda: Mesh(plane.x, plane.y, self.detail))
            return curved(self.problem, weights, mesh)

        return self.kept("regions", (plane, weights), find)

    def _has_room(self, plane: Plane, tip: Point) -> bool:
        """Is there room for an arrow's head and its name: in the plot, and clear of the dots?"""
        column, row = plane.x.cell_size, plane.y.cell_size
        if not plane.x.low + 2 * column <= tip[0] < plane.x.high - 2 * column:
            return False
        if not plane.y.low <= tip[1] < plane.y.high:
            return False
        if len(plane.points) > SPARSE:
            return True
        return all(
            abs(x - tip[0]) > 3 * column or abs(y - tip[1]) > 1.5 * row
            for x, y in plane.points.tolist()
        )

    def _arrow(self, plane: Plane, weights: Weights) -> Iterator[Shape]:
        """The weight vector, from the line towards the side that gives 1."""
        (x0, y0), (x1, y1) = self._regions(plane, weights).edges[0]
        w1, w2, _ = half_plane(self.problem, weights[0])
        columns_long = max(5.0, plane.y.cells * 0.45)  # Nearly a quarter of the plot's height.
        full_scale = columns_long * plane.x.cell_size / hypot(w1, w2)
        for shrink, share in product((1, 0.7), (0.5, 0.3, 0.7, 0.15, 0.85, 0.4, 0.6)):
            scale = shrink * full_scale
            start = (x0 + share * (x1 - x0), y0 + share * (y1 - y0))
            tip = (start[0] + scale * w1, start[1] + scale * w2)
            if self._has_room(plane, tip):
                yield Path([[start, tip]], "arrow", "arrow")
                yield Text(tip, self.words.term("w"), "arrow", offset=(1 if w1 >= 0 else -1, 0))
                return

    def _beyond(self, plane: Plane, weights: Weights) -> Text:
        """At the edge that a line out of view lies past."""
        x, y = plane.x, plane.y
        middle_x, middle_y = x.value_at(0.5), y.value_at(0.5)
        a, b, c = half_plane(self.problem, weights[0], self.problem.cut)
        # The line is downhill from where the net is too high, and else uphill.
        towards = -1 if a * middle_x + b * middle_y + c > 0 else 1

        def said(arrow: str) -> str:
            return self.words("chart.line_beyond", arrow=self.words.signs(arrow))

        if abs(a) * (x.high - x.low) > abs(b) * (y.high - y.low):
            if a * towards > 0:
                return Text((x.high, middle_y), said("→"), "line", "right")
            return Text((x.low, middle_y), said("←"), "line", "left")
        if b * towards > 0:
            return Text((middle_x, y.high - y.cell_size / 2), said("↑"), "line")
        return Text((middle_x, y.low + y.cell_size / 2), said("↓"), "line")

    def _hidden_lines(self, plane: Plane, weights: Weights) -> Path:
        """Where each of the first layer's neurons is at its threshold."""
        problem = self.problem
        lines = []
        count = problem.shape.hidden[0]
        for row in weights[:count] if count <= MOST_HIDDEN_LINES else ():
            above = half_plane(problem, row, problem.scenario.threshold)
            lines += inner_edges(cut(box(plane.x, plane.y), [above]), plane.x, plane.y)
        return Path(lines, "old", "dashed", self.words("chart.hidden_lines") if lines else "")

    def _lines(
        self, plane: Plane, weights: Weights, previous: Weights | None
    ) -> tuple[list[Shape], str]:
        """And the remark on them."""
        found = self._regions(plane, weights)
        areas, boundary = self.kept("boundary", (plane, weights), lambda: self.regions(found))
        shapes: list[Shape] = [*areas]
        if self.problem.shape.hidden and not self.problem.recipe.products:
            shapes.append(self._hidden_lines(plane, weights))
        elif previous and not self._smooth and (edges := self._regions(plane, previous).edges):
            shapes.append(Path(edges, "old", "dashed", self.words("chart.before")))

        remark = ""
        square = isclose(plane.y.cell_size, 2 * plane.x.cell_size, rel_tol=1e-3)
        if not any(w for row in weights for w in row[1:]):
            remark = self.words("chart.no_line")
        elif not found.edges and self._one_line:
            shapes.append(self._beyond(plane, weights))
        elif not found.edges:
            remark = self.words("chart.out_of_view")
        elif self._one_line and (self._one_input or square):  # Else no right angle looks right.
            shapes += self._arrow(plane, weights)
        return [*shapes, boundary], remark

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        height -= self.legend_rows(width)
        plane = self.kept("plane", (width, height), lambda: self._plane(width, height))
        lines: list[Shape] = []
        remark = ""
        if scene.score:
            key = (plane, scene.score.weights, scene.previous)
            lines, remark = self.kept("lines", key, lambda: self._lines(*key))
        shapes = [*lines, *plane.dots, *self.pointers(scene, plane.points, plane)]
        names = (self.formulas.names[0], "" if self._one_input else self.formulas.names[1])
        return Figure(plane.x, plane.y, shapes, names, remark)
