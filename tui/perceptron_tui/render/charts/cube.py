"""Three inputs as a cube, and the plane that cuts it."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import atan2

import numpy as np

from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.problem import Problem
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.axes import Floats, diagram_axis
from perceptron_tui.render.charts.figure import Area, Dots, Figure, Path, Shape, Text
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.lines import shorten

_CORNERS = np.array(list(product((0, 1), repeat=3)))
"""Corner n has n's binary digits: how far it is across, out and up from the far corner."""
_FAR, _UP, _ACROSS = 0b000, 0b001, 0b100
_EDGES = [(a, b) for a, b in combinations(range(8), 2) if (a ^ b).bit_count() == 1]
"""Between corners that differ in one digit."""
_SLANT = (0.9, 0.4)
"""The columns left and rows down that an edge coming out takes, for each row of an upright one."""


class Solid:
    """A box from `low` to `high`, drawn as a diagram. Its sides run across, out and up."""

    def __init__(
        self, low: Floats, high: Floats, names: Sequence[str], width: int, height: int
    ) -> None:
        self._low = low
        self._spans = np.where(high > low, high - low, 1)
        self._corners = low + _CORNERS * self._spans

        # An upright edge takes `side` rows, and one that runs across twice as many columns.
        # Five rows and eight columns are left for the names and the legend.
        side = max(3, int(min((height - 5) / (1 + _SLANT[1]), (width - 8) / (2 + _SLANT[0]))))
        out_left = round(_SLANT[0] * side)
        out_down = round(_SLANT[1] * side)
        self._directions = np.array([(2 * side, 0), (-out_left, -out_down), (0, side)], float)
        self._far_corner = np.array([2.5 + out_left, 1.5 + out_down])
        self.x = diagram_axis(2 * side + out_left + 8)
        self.y = diagram_axis(side + out_down + 3)

        corners = self.flattened(self._corners)
        across, out, up = (shorten(name, side + 2) for name in names)
        self.frame: list[Shape] = [
            Path([corners[[a, b]] for a, b in _EDGES if a == _FAR], "frame", "dashed"),
            Path([corners[[a, b]] for a, b in _EDGES if a != _FAR], "frame"),
            Text((self.x.high, corners[_ACROSS, 1] - 1), across, "dim", "right"),
            Text((0, 0.5), out, "dim", "left"),
            Text((corners[_UP, 0], corners[_UP, 1] + 1), up, "dim"),
        ]

    def flattened(self, points: Floats) -> Floats:
        """Where points in space are on the diagram."""
        shares = (points - self._low) / self._spans
        return np.asarray(shares @ self._directions + self._far_corner)

    def cut(self, problem: Problem, row: Sequence[Value], words: Words) -> tuple[list[Shape], str]:
        """The box with a neuron's plane through it, and a remark if there is none."""
        if not any(row[1:]):
            return self.frame, words("chart.no_plane")
        nets = self._corners @ np.array(row[1:], float)
        nets += float(row[0] * problem.scenario.bias - problem.cut)
        crossings = list(self._crossings(nets))
        if not crossings:
            return self.frame, words("chart.plane_outside")
        points = self.flattened(np.array(crossings))
        x, y = points.mean(axis=0)
        ring = sorted(map(tuple, points.tolist()), key=lambda p: atan2(p[1] - y, p[0] - x))
        outline = Path([[*ring, ring[0]]], "line", "thick")
        return [Area([ring], 2, words("chart.plane")), *self.frame, outline], ""

    def _crossings(self, nets: Floats) -> Iterator[Floats]:
        """The points of the edges at which the net is 0, given the net at each corner."""
        yield from self._corners[nets == 0]
        for a, b in _EDGES:
            if min(nets[a], nets[b]) < 0 < max(nets[a], nets[b]):
                start, end = self._corners[a], self._corners[b]
                yield start + (end - start) * nets[a] / (nets[a] - nets[b])


class Cube(View):
    def _solid(self, width: int, height: int) -> tuple[Solid, Floats, list[Dots]]:
        inputs = matrices.matrix(self.problem.training)[:, 1:]
        solid = Solid(inputs.min(axis=0), inputs.max(axis=0), self.formulas.names, width, height)
        points = solid.flattened(inputs)
        return solid, points, self.patterns(points)

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        size = (width, height)
        solid, points, dots = self.kept("solid", size, lambda: self._solid(*size))
        lines = solid.frame
        remark = ""
        if scene.score:
            row = scene.score.weights[0]
            lines, remark = self.kept(
                "cut", (solid, row), lambda: solid.cut(self.problem, row, self.words)
            )
        shapes = [*lines, *dots, *self.pointers(scene, points, solid)]
        return Figure(solid.x, solid.y, shapes, remark=remark)
