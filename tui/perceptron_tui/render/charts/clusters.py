"""Competing neurons among the patterns, each with the region that it wins."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import hypot
from typing import Any

import numpy as np

from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.render.charts.axes import axes, square_axes
from perceptron_tui.render.charts.boundary import Plane
from perceptron_tui.render.charts.figure import Area, Dots, Figure, Path, Point, Shape, Text
from perceptron_tui.render.charts.geometry import Side, box, cut
from perceptron_tui.render.charts.regions import outlined, side
from perceptron_tui.render.charts.terminal import SPARSE
from perceptron_tui.render.charts.view import Scene, View

MOST_NAMED = 16
"""More neurons than this have no names, trails or regions, which would bury the patterns."""
SIGNS = "123456789ABCDEFG"
OPENING = 48
"""Steps that a trail follows closely. After them it goes by the run's checkpoints."""


class Clusters(View):
    def choices(self) -> Sequence[str]:
        return self.formulas.names

    @cached_property
    def _learner(self) -> Any:
        return self.problem.learner

    @cached_property
    def _inputs(self) -> Any:
        return matrices.matrix(self.problem.training)[:, 1:]

    def _won(self, weights: Weights) -> tuple[Any, float]:
        """Each pattern's winner, and their mean squared distance. A tie goes to the first."""

        def find() -> tuple[Any, float]:
            rows, by_distance = np.array(weights, float)[:, 1:], self._learner.by_distance
            middle = self._inputs.mean(axis=0) * by_distance  # Far from 0, digits would be lost.
            x, w = self._inputs - middle, rows - middle
            with np.errstate(all="ignore"):
                scores = x @ w.T - by_distance * (w * w).sum(axis=1) / 2
                best = scores.max(axis=1, keepdims=True)
                winners = (scores >= best - 1e-13 * (abs(best) + self._learner.size)).argmax(axis=1)
                return winners, float(((x - w[winners]) ** 2).sum(axis=1).mean())

        return self.kept("won", weights, find)

    def status(self, scene: Scene) -> str:
        gap = self._won(scene.score.weights)[1] if scene.score else np.inf
        return self.words("status.gap", value=self.digits(gap)) if gap < 1e15 else ""

    def _plane(self, pair: tuple[int, ...], width: int, height: int) -> Plane:
        """A neuron moves towards patterns, so it stays between them and where it started."""
        points = np.vstack([self._inputs, np.array(self.problem.start, float)[:, 1:]])[:, pair]
        low, high = points.min(axis=0), points.max(axis=0)
        spans = np.where(high > low, high - low, np.maximum(abs(high), 1))
        xs, *ys = zip((low - spans / 12).tolist(), (high + spans / 12).tolist(), strict=True)
        if len(self.choices()) == 2 and spans.max() <= 3 * spans.min():
            x, y = square_axes(xs, ys[0], width, height)
        else:
            x, y = axes(xs, ys[0] if ys else None, width, height)
        across = x.place(self._inputs[:, pair[0]])
        up = y.place(self._inputs[:, pair[-1]] * bool(ys))
        places: Any = np.column_stack([across, up])
        return Plane(x, y, places, [Dots(places, 0, self.words.signs("○"))])

    def _places(self, plane: Plane, pair: tuple[int, ...], weights: Weights) -> list[Point]:
        """On one input, the neurons go along above the patterns."""
        x, y = plane.x, plane.y
        return [
            (
                min(max(x.place(row[pair[0] + 1]), 0), x.count),
                min(max(y.place(row[pair[1] + 1] if pair[1:] else 1), 0), y.count),
            )
            for row in weights
        ]

    def _sides(self, plane: Plane, weights: Weights, j: int) -> Iterator[Side]:
        """Where j beats each other neuron: past the line midway, or for products, through 0."""
        for i, other in enumerate(weights):
            if i != j:
                both = list(zip(weights[j], other, strict=True))
                bound = sum((a - b) * (a + b) / 2 for a, b in both) * self._learner.by_distance
                yield side(self.problem, [a - b for a, b in both], plane.x, plane.y, bound, i < j)

    def _ground(self, plane: Plane, weights: Weights) -> list[Shape]:
        """The patterns. Regions are true only if the plane has all the inputs."""
        x, y, neurons = plane.x, plane.y, range(len(weights))
        if len(weights) > MOST_NAMED:
            return [*plane.dots]
        if len(self.choices()) > 2:
            winners, names = self._won(weights)[0], self.problem.shape.neurons
            return [Dots(plane.places[winners == j], j, SIGNS[j], names[j], True) for j in neurons]
        found = outlined([cut(box(x, y), self._sides(plane, weights, j)) for j in neurons], x, y)
        areas = (Area(rings, j) for j, rings in enumerate(found.rings))
        return [*areas, Path(found.edges, "line"), *plane.dots]

    def _past(self, cursor: int) -> list[Weights]:
        run = self.run
        opening = self.kept(
            "opening", 0, lambda: [run.weights_at(n) for n in range(0, OPENING + 1, 3)]
        )
        later = (own for own in run.checkpoints(cursor, 12) if own.at.step > OPENING)
        return [*opening[: 1 + cursor // 3], *map(run.trainer.weights, later)]

    def _neurons(
        self, scene: Scene, plane: Plane, pair: tuple[int, ...], weights: Weights
    ) -> tuple[list[Shape], list[Shape]]:
        """The lines that they have moved along, and their markers."""
        words, now, lines = self.words, self._places(plane, pair, weights), list[Shape]()
        few, sign = len(now) <= MOST_NAMED, "@" if words.ascii else "■"
        if scene.cursor and few:
            past = (self._places(plane, pair, own) for own in self._past(scene.cursor))
            lines.append(
                Path(list(zip(*past, now, strict=True)), "old", "thin", words("chart.trail"))
            )
        if self._learner.radius:
            lines.append(Path([now], "good", "thick", words("chart.chain")))
        if scene.previous:
            moves = zip(self._places(plane, pair, scene.previous), now, strict=True)
            seen = [(a, b) for a, b in moves if hypot(a[0] - b[0], 2 * (a[1] - b[1])) > 1]
            lines.append(Path(seen, "arrow", "arrow"))
        names = self.problem.shape.neurons
        if few and len(plane.places) > SPARSE:  # In a crowd, a name has no room beside a marker.
            return lines, [
                Text(at, name, "bold", boxed=True) for name, at in zip(names, now, strict=True)
            ]
        marks: list[Shape] = [Dots(now, 3, sign, words("chart.neurons"), large=True)]
        for name, (x, y) in zip(names, now if few else (), strict=False):
            marks.append(Text((int(x) + 2, y), name, "bold", 0))
        return lines, marks

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        names = self.choices()
        pair = scene.pair if len(names) > 2 else tuple(range(len(names)))
        size = (width, height - (len(names) > 2 and width < 60))
        plane = self.kept("plane", (pair, size), lambda: self._plane(pair, *size))
        shapes, remark = list[Shape](plane.dots), ""
        if score := scene.score:
            weights = score.weights
            ground = self.kept("ground", (plane, weights), lambda: self._ground(plane, weights))
            lines, marks = self._neurons(scene, plane, pair, weights)
            shapes = [*ground, *lines, *marks]
            remark = self.words("chart.two_inputs", count=len(names)) * (len(names) > 2)
        shapes += self.pointers(scene, plane.places, plane)
        return Figure(
            plane.x, plane.y, shapes, (names[pair[0]], names[pair[-1]] * (len(pair) > 1)), remark
        )
