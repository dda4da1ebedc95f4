"""Competing neurons among the patterns, each with the region that it wins."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import hypot
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.render.charts.axes import Floats, axes, square_axes
from perceptron_tui.render.charts.canvas import SPARSE
from perceptron_tui.render.charts.figure import Area, Dots, Figure, Path, Point, Shape, Style, Text
from perceptron_tui.render.charts.geometry import HalfPlane, box, cut
from perceptron_tui.render.charts.regions import half_plane, outlined
from perceptron_tui.render.charts.view import NARROW, Plane, Scene, View

Shown = tuple[int, ...]
"""Which inputs are along the axes: two, or the only one."""

SIGNS = "123456789ABCDEFG"
MOST_NAMED = len(SIGNS)
"""More neurons than this have no names, trails or regions, which would bury the patterns."""
MOST_NAMED_IN_A_MESH = 6
OPENING = 48
"""Steps that a trail follows closely. After them it goes by the run's checkpoints."""
_DIVERGED = 1e15
"""A mean squared distance that is no longer worth stating."""


class Clusters(View):
    def choices(self) -> Sequence[str]:
        return self.formulas.names

    @cached_property
    def _rule(self) -> Any:
        """A competitive one."""
        return self.problem.rule

    @cached_property
    def _by_distance(self) -> bool:
        """The nearest neuron wins. Or else it is the one with the largest dot product."""
        return bool(self._rule.by_distance)

    @cached_property
    def _inputs(self) -> Floats:
        return np.asarray(matrices.matrix(self.problem.training)[:, 1:])

    @property
    def _all_inputs_shown(self) -> bool:
        return len(self.choices()) <= 2

    @property
    def _is_mesh(self) -> bool:
        """Its links are what there is to see, and names, trails and regions would bury them."""
        return "map" in self._rule.topics

    def winners(self, weights: Weights) -> tuple[NDArray[np.intp], float]:
        """Each pattern's winner, and their mean squared distance. A tie goes to the first."""

        def find() -> tuple[NDArray[np.intp], float]:
            x = self._inputs
            w = np.array(weights, float)[:, 1:]
            with np.errstate(all="ignore"):
                if self._by_distance:
                    middle = x.mean(axis=0)  # Far from 0, digits would be lost.
                    x, w = x - middle, w - middle
                    scores = x @ w.T - (w * w).sum(axis=1) / 2  # Highest for the nearest.
                else:
                    scores = x @ w.T
                best = scores.max(axis=1, keepdims=True)
                rounding = 1e-13 * (abs(best) + self._rule.size)
                winners = (scores >= best - rounding).argmax(axis=1)
                return winners, float(((x - w[winners]) ** 2).sum(axis=1).mean())

        return self.kept("winners", weights, find)

    def status(self, scene: Scene) -> str:
        if not scene.score:
            return ""
        _, gap = self.winners(scene.score.weights)
        return self.words("status.gap", value=self.digits(gap)) if gap < _DIVERGED else ""

    def _plane(self, shown: Shown, width: int, height: int) -> Plane:
        """A neuron moves towards patterns, so it stays between them and where it started."""
        starts = np.array(self.problem.start, float)[:, 1:]
        in_view = np.vstack([self._inputs, starts])[:, shown]
        low, high = in_view.min(axis=0), in_view.max(axis=0)
        spans = np.where(high > low, high - low, np.maximum(abs(high), 1))
        margins = spans / 12
        ranges = list(zip((low - margins).tolist(), (high + margins).tolist(), strict=True))
        points = self._inputs[:, shown]
        if len(shown) == 1:
            x, y = axes(ranges[0], None, width, height)
            points = np.column_stack([points, np.zeros(len(points))])
        elif self._all_inputs_shown and spans.max() <= 3 * spans.min():
            x, y = square_axes(ranges[0], ranges[1], width, height)
        else:
            x, y = axes(ranges[0], ranges[1], width, height)
        x, y = self.framed(x, y)
        if self.problem.coding.graded:
            return Plane(x, y, points, self.patterns(points))
        return Plane(x, y, points, [Dots(points, 0, self.words.signs("○"))])

    def _where_it_wins(self, weights: Weights, winner: int) -> Iterator[HalfPlane]:
        """Against each other neuron: past the line midway, or for products, a line through 0."""
        for rival in range(len(weights)):
            if rival == winner:
                continue
            pairs = list(zip(weights[winner], weights[rival], strict=True))
            lead = [a - b for a, b in pairs]
            bound = sum((a - b) * (a + b) / 2 for a, b in pairs) if self._by_distance else 0
            yield half_plane(self.problem, lead, bound, strict=rival < winner)

    def _ground(self, plane: Plane, weights: Weights) -> list[Shape]:
        """The patterns. Regions are true only if the plane has all the inputs."""
        if len(weights) > MOST_NAMED or self._is_mesh or self._rule.predicts_in_own_way:
            return [*plane.dots]
        if not self._all_inputs_shown and self.problem.coding.graded:
            return [*plane.dots]
        if not self._all_inputs_shown:
            winners, _ = self.winners(weights)
            return [
                Dots(plane.points[winners == j], j, SIGNS[j], name, mixes=True)
                for j, name in enumerate(self.problem.shape.neurons)
            ]
        whole_plot = box(plane.x, plane.y)
        polygons = [cut(whole_plot, self._where_it_wins(weights, j)) for j in range(len(weights))]
        found = outlined(polygons, plane.x, plane.y)
        groups = self.problem.coding.neurons_classes
        areas = [Area(rings, group) for group, rings in zip(groups, found.rings, strict=True)]
        return [*areas, Path(found.edges, "line"), *plane.dots]

    def _neurons(self, plane: Plane, shown: Shown, weights: Weights) -> list[Point]:
        """Where each is. On one input, they go along above the patterns."""
        points = []
        for _, *row in weights:
            up = row[shown[1]] if len(shown) > 1 else 1
            points.append((plane.x.clamp(row[shown[0]]), plane.y.clamp(up)))
        return points

    def _past(self, cursor: int) -> list[Weights]:
        run = self.run
        stride = 1 if self.on_paper else 3
        opening = self.kept(
            "opening", stride, lambda: [run.weights_at(n) for n in range(0, OPENING + 1, stride)]
        )
        checkpoints = run.checkpoints(cursor, self.most_points(in_terminal=12))
        later = [state.memory["w"] for state in checkpoints if state.at.step > OPENING]
        return [*opening[: 1 + cursor // stride], *later]

    def _lines(self, scene: Scene, plane: Plane, shown: Shown, now: list[Point]) -> Iterator[Path]:
        """The neurons' trails, the chain of neighbours, and this step's moves."""
        if scene.cursor and len(now) <= MOST_NAMED and not self._is_mesh:
            past = [self._neurons(plane, shown, weights) for weights in self._past(scene.cursor)]
            trails = list(zip(*past, now, strict=True))
            yield Path(trails, "old", "thin", self.words("chart.trail"))
        if links := [[now[a], now[b]] for a, b in self._rule.links]:
            style: Style = "thin" if self._is_mesh else "thick"
            yield Path(links, "good", style, self.words("chart.chain"))
        if scene.previous:
            arrows = []
            for start, end in zip(self._neurons(plane, shown, scene.previous), now, strict=True):
                columns = (end[0] - start[0]) / plane.x.cell_size
                rows = (end[1] - start[1]) / plane.y.cell_size
                if hypot(columns, 2 * rows) > 1:  # A shorter one would be under the marker.
                    arrows.append([start, end])
            yield Path(arrows, "arrow", "arrow")

    def _markers(self, plane: Plane, now: list[Point]) -> list[Shape]:
        sign = "@" if self.words.ascii else "■"
        dots = Dots(now, 3, sign, self.words("chart.neurons"), large=True)
        if len(now) > MOST_NAMED or (self._is_mesh and len(now) > MOST_NAMED_IN_A_MESH):
            return [dots]
        named = zip(self.problem.shape.neurons, now, strict=True)
        if len(plane.points) > SPARSE:  # In a crowd, a name has no room beside a marker.
            return [Text(at, name, "bold", boxed=True) for name, at in named]
        return [dots, *(Text(at, name, "bold", "left", offset=(1.5, 0)) for name, at in named)]

    def inputs_along_axes(self, pair: tuple[int, int]) -> tuple[int, ...]:
        return tuple(range(len(self.choices()))) if self._all_inputs_shown else pair

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        names = self.choices()
        shown = self.inputs_along_axes(scene.pair)
        if width < NARROW and not self._all_inputs_shown:
            height -= 1
        key = (shown, width, height)
        plane = self.kept("plane", key, lambda: self._plane(*key))
        shapes: list[Shape] = [*plane.dots]
        remark = ""
        if scene.score:
            weights = scene.score.weights
            ground = self.kept("ground", (plane, weights), lambda: self._ground(plane, weights))
            now = self._neurons(plane, shown, weights)
            shapes = [*ground, *self._lines(scene, plane, shown, now), *self._markers(plane, now)]
            if not self._all_inputs_shown:
                remark = self.words("chart.two_inputs", count=len(names))
        shapes += self.pointers(scene, plane.points, plane)
        y_name = names[shown[1]] if len(shown) > 1 else ""
        return Figure(plane.x, plane.y, shapes, (names[shown[0]], y_name), remark)
