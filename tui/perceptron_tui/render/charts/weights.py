"""Weight space: the path that two of the weights have taken, and where they solve the problem."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from perceptron_tui.engine.analysis.separability import demands
from perceptron_tui.engine.data import matrices, shape
from perceptron_tui.render.charts.axes import Axis, Floats, Range, axes, square_axes
from perceptron_tui.render.charts.figure import Area, Dots, Figure, Path, Point, Shape
from perceptron_tui.render.charts.geometry import box, cut, inner_edges
from perceptron_tui.render.charts.view import NARROW, Scene, View

Slot = tuple[int, int]
"""Which weight: its neuron, and its index in that neuron's row."""
Slots = tuple[Slot, Slot]
"""The weights along the two axes."""

OPENING_STEPS = 2000
OPENING_WEIGHTS = 3000
"""The path follows each update at first, until it has taken so many steps or kept so many weights.
After that it goes by the run's checkpoints."""
MOST_PAIRED = 400
"""Finding where any third weight would do takes every pair of patterns, so they must be few."""


def _point(weights: shape.Weights, slots: Slots) -> Point:
    across, up = (float(weights[neuron][index]) for neuron, index in slots)
    return across, up


def _allowed(half_planes: Floats, x: Axis, y: Axis) -> list[Point]:
    """The part of the plot that is in all of them. Few matter, so the deepest cut goes first."""
    sizes = np.hypot(half_planes[:, 0], half_planes[:, 1]) + np.abs(half_planes[:, 2])
    remaining = half_planes / (sizes[:, None] + 1e-300)
    polygon = box(x, y)
    while polygon and len(remaining):
        corners = np.column_stack([polygon, np.ones(len(polygon))])
        lowest_corner = (remaining @ corners.T).min(axis=1)
        deepest = lowest_corner.argmin()
        polygon = cut(polygon, [remaining[deepest].tolist()])
        lowest_corner[deepest] = 0
        remaining = remaining[lowest_corner < 0]
    return polygon


def _for_any_third(half_planes: Floats, third: Floats) -> Floats:
    """From a·x + b·y + c + third·z ≥ 0, the half planes in which some z meets them all.

    Adding one that needs z high to one that needs it low removes z (Fourier and Motzkin's method).
    """
    need_high = half_planes[third > 0] / third[third > 0, None]
    need_low = half_planes[third < 0] / -third[third < 0, None]
    sums = (need_high[:, None] + need_low).reshape(-1, 3)
    return np.vstack([sums, half_planes[third == 0]])


class Weights(View):
    @cached_property
    def _slots(self) -> list[Slot]:
        """With w0 after the others, so that the first pair matches the boundary's axes."""
        return sorted(self.problem.shape.slots, key=lambda slot: (slot[0], slot[1] == 0))

    @cached_property
    def _names(self) -> list[str]:
        return [self.formulas.weight(index, neuron) for neuron, index in self._slots]

    def choices(self) -> Sequence[str]:
        return self._names

    # What lies under the path

    def landmarks(self, slots: Slots) -> list[Point]:
        """Points that must be in view, besides the path."""
        return []

    def _conditions(self, x: Axis) -> tuple[Floats, Floats]:
        """Rows and bounds, such that a pattern is right when its row · weights ≥ its bound."""
        classes = matrices.classes(self.problem.training)
        signs = np.where(classes == 1, 1.0, -1.0)
        bounds = []
        for demand in demands(self.problem):
            # Too little to be seen, but enough to settle a tie as the rule does.
            nudge = (1e-6 if demand.strict else -1e-9) * x.cell_size
            bounds.append(demand.sign * float(demand.bound) + nudge)
        return matrices.matrix(self.problem.training) * signs[:, None], np.array(bounds)[classes]

    def ground(
        self, weights: shape.Weights, slots: Slots, x: Axis, y: Axis
    ) -> tuple[list[Shape], str]:
        """What lies under the path, and the remark that explains it."""
        problem, words = self.problem, self.words
        if not (problem.coding.kind == "two" and problem.shape.single and problem.rule.by_nets):
            return [], ""
        shown = [index for _, index in slots]
        held = [index for index in problem.shape.places(0) if index not in shown]
        rows, bounds = self._conditions(x)
        from_held = rows[:, held] @ np.array(weights[0], float)[held]
        solving = _allowed(np.column_stack([rows[:, shown], from_held - bounds]), x, y)
        shapes: list[Shape] = [
            Area([solving] if solving else [], 2, words("chart.solves")),
            Path(inner_edges(solving, x, y), "good"),
        ]
        if not held:
            return shapes, ""
        if len(held) > 1:
            return shapes, words("chart.others_fixed")

        (third,) = held
        name = self.formulas.weight(third)
        if len(rows) <= MOST_PAIRED:
            half_planes = _for_any_third(np.column_stack([rows[:, shown], -bounds]), rows[:, third])
            edges = inner_edges(_allowed(half_planes, x, y), x, y)
            shapes.append(Path(edges, "good", "dashed", words("chart.solvable", name=name)))
        where = self.equation(name, self.digits(weights[0][third]))
        return shapes, words("chart.slice", where=where)

    # The path

    @cached_property
    def _opening(self) -> list[tuple[int, shape.Weights]]:
        """(step, weights) for the run's first updates, which also frame the chart."""
        problem = self.problem
        most_updates = max(10, OPENING_WEIGHTS // len(problem.shape.slots))
        last_step = OPENING_STEPS
        if problem.rule.smooth:
            steps_per_update = len(problem.order) if problem.scenario.batch else 1
            last_step = min(last_step, most_updates * steps_per_update)
        states = islice(self.run.updated_states(last_step), most_updates)
        return [(state.at.step, state.memory["w"]) for state in states]

    def _path(self, slots: Slots, cursor: int, updates: int, now: shape.Weights) -> list[Point]:
        stride = 1 + updates // self.most_points(in_terminal=80)
        path = [_point(weights, slots) for _, weights in self._opening[:updates:stride]]
        opening_ends, _ = self._opening[-1]
        for state in self.run.checkpoints(cursor, self.most_points(in_terminal=40)):
            if state.at.step > opening_ends:
                path.append(_point(state.memory["w"], slots))
        return [*path, _point(now, slots)]

    def _ranges(self, slots: Slots, path: list[Point]) -> tuple[Range, Range]:
        """Around the opening. The margin doubles when the path leaves, so the axes move seldom."""

        def must_show() -> Floats:
            opening = [_point(weights, slots) for _, weights in self._opening]
            return np.array([*opening, *self.landmarks(slots)])

        points = self.kept("must show", slots, must_show)
        low, high = points.min(axis=0), points.max(axis=0)
        spans = high - low
        least = max(spans.max() / 6, float(self.problem.rate) / 2, abs(points).max() / 2)
        margins = np.maximum(spans / 3, least or 1.0)
        from_middle = np.abs(np.array(path) - (low + high) / 2)
        while (from_middle > spans / 2 + margins).any():
            margins *= 2
        left, bottom = (low - margins).tolist()
        right, top = (high + margins).tolist()
        return (left, right), (bottom, top)

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        weights = scene.score.weights if scene.score else self.problem.start
        cursor = scene.cursor
        updates = sum(step <= cursor for step, _ in self._opening)
        if width < NARROW:
            height -= 1
        key = (weights, updates, scene.pair, width, height, scene.score is None)
        return self.kept(
            "figure", key, lambda: self._figure(scene, weights, updates, width, height)
        )

    def _figure(
        self, scene: Scene, weights: shape.Weights, updates: int, width: int, height: int
    ) -> Figure:
        words = self.words
        across, up = scene.pair
        slots = (self._slots[across], self._slots[up])
        path = self._path(slots, scene.cursor, updates, weights)
        xs, ys = self._ranges(slots, path)
        shorter, longer = sorted([xs[1] - xs[0], ys[1] - ys[0]])
        make_axes = square_axes if longer < 3 * shorter else axes
        x, y = self.kept("axes", (xs, ys, width, height), lambda: make_axes(xs, ys, width, height))
        x, y = self.framed(x, y)

        ground, remark = self.ground(weights, slots, x, y) if scene.score else ([], "")
        start, now = path[0], path[-1]
        started = [] if start == now else [start]
        shapes = [
            *ground,
            Path([path], "line"),
            Dots(started, 0, words.signs("○"), words("chart.start")),
            Dots([now], 1, words.signs("●"), words("chart.now")),
        ]
        return Figure(x, y, shapes, (self._names[across], self._names[up]), remark)
