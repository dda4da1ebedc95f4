"""Three inputs as a cube, and the plane that cuts it."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import atan2
from typing import Any

import numpy as np

from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.problem import Problem
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.axes import blank
from perceptron_tui.render.charts.figure import Area, Figure, Path, Shape, Text
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.lines import shorten

_CORNERS = np.array(list(product((0, 1), repeat=3)))
_EDGES = [(a, b) for a, b in combinations(range(8), 2) if (a ^ b).bit_count() == 1]


class Solid:
    """A box from `low` to `high`. From its far corner, its sides run across, out and up."""

    def __init__(self, low: Any, high: Any, names: Sequence[str], width: int, height: int) -> None:
        self._low, self._span = low, np.where(high > low, high - low, 1)
        side = max(3, min(int((height - 5) / 1.4), int((width - 8) / 2.9)))
        depth = round(0.9 * side), round(0.4 * side)
        self._sides = np.array([(2 * side, 0), np.negative(depth), (0, side)])
        self._far = (2.5 + depth[0], 1.5 + depth[1])
        self.x, self.y = blank(2 * side + depth[0] + 8), blank(side + depth[1] + 3)
        self._corners = low + _CORNERS * self._span
        at = self.place(self._corners).tolist()
        names = [shorten(name, side + 2) for name in names]
        self.frame: list[Shape] = [
            Path([[at[a], at[b]] for a, b in _EDGES if not a], "frame", "dashed"),
            Path([[at[a], at[b]] for a, b in _EDGES if a], "frame"),
            Text((self.x.count, at[4][1] - 1), names[0], "dim", 1),
            Text((0, 0.5), names[1], "dim", 0),
            Text((at[1][0], at[1][1] + 1), names[2], "dim"),
        ]

    def place(self, points: Any) -> Any:
        return (points - self._low) / self._span @ self._sides + self._far

    def cut(self, problem: Problem, row: Sequence[Value], words: Words) -> tuple[list[Shape], str]:
        """The box with the plane through it, and a remark if there is none."""
        nets = self._corners @ np.array(row[1:], float)
        nets += float(row[0] * problem.scenario.bias - problem.cut)
        ring = self.place(np.reshape(list(self._met(nets)), (-1, 3))) if any(row[1:]) else []
        if not len(ring):
            return self.frame, words("chart.plane_outside" if any(row[1:]) else "chart.no_plane")
        x, y = np.mean(ring, axis=0)
        ordered = sorted(map(tuple, ring), key=lambda p: atan2(p[1] - y, p[0] - x))
        area = Area([ordered], 2, words("chart.plane"))
        return [area, *self.frame, Path([[*ordered, ordered[0]]], "line", "thick")], ""

    def _met(self, nets: Any) -> Iterator[Any]:
        yield from self._corners[nets == 0]
        for a, b in _EDGES:
            if min(nets[a], nets[b]) < 0 < max(nets[a], nets[b]):
                start, end = self._corners[a], self._corners[b]
                yield start + (end - start) * nets[a] / (nets[a] - nets[b])


class Cube(View):
    def _solid(self, width: int, height: int) -> tuple[Solid, Any, Sequence[Shape]]:
        inputs = matrices.matrix(self.problem.training)[:, 1:]
        solid = Solid(inputs.min(axis=0), inputs.max(axis=0), self.formulas.names, width, height)
        places = solid.place(inputs)
        return solid, places, self.patterns(places)

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        solid, places, dots = self.kept(
            "solid", (width, height), lambda: self._solid(width, height)
        )
        lines, remark = solid.frame, ""
        if score := scene.score:
            row = score.weights[0]
            lines, remark = self.kept(
                "cut", (solid, row), lambda: solid.cut(self.problem, row, self.words)
            )
        shapes = [*lines, *dots, *self.pointers(scene, places, solid)]
        return Figure(solid.x, solid.y, shapes, None, remark)
