"""Inputs that are pixels: the pattern and each neuron's weights, drawn as pictures."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.render.charts import figure
from perceptron_tui.render.charts.axes import diagram_axis
from perceptron_tui.render.charts.figure import Figure, Shape, Text
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.lines import shorten, wrap

_SIZES = ((6, 3, 4), (4, 2, 3), (2, 1, 3), (2, 1, 2), (1, 1, 2), (1, 1, 1))
"""A pixel's columns and rows, and the gap between pictures: from the largest to the smallest."""


class _Layout(NamedTuple):
    pixel_size: tuple[int, int]
    pitch: int
    """The columns from one picture to the next."""
    drop: int
    """The rows from one to the next: a title, the picture and a gap."""
    across: int
    """How many go side by side."""


def _layout(count: int, grid: tuple[int, int], width: int, height: int) -> _Layout:
    """With the largest pixels at which every picture fits, or else the smallest."""
    columns, rows = grid
    for wide, tall, gap in _SIZES:
        pitch = columns * wide + gap
        drop = rows * tall + 2
        across = (width + gap) // pitch  # The last picture needs no gap after it, or under it.
        if across and ceil(count / across) * drop <= height + 1:
            break
    return _Layout((wide, tall), pitch, drop, max(1, across))


class Pixels(View):
    def _pictures(self, scene: Scene) -> Iterator[tuple[str, Sequence[Value]]]:
        """The title and the values of each."""
        problem, shape = self.problem, self.problem.shape
        if not scene.score or (problem.rule.presenting and not scene.plain):
            x = scene.current.x if scene.current else problem.training.x(0)
            yield self.words.term("x"), x[1:]
        if scene.score:
            one_for_each_class = problem.coding.kind == "several" and not shape.hidden
            for j, row in enumerate(scene.score.weights[: shape.layers[1]]):
                name = self.formulas.class_name(j) if one_for_each_class else shape.neurons[j]
                yield f"{self.words.term('w')} {name}", row[1:]

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        assert self.problem.scenario.grid
        columns, rows = self.problem.scenario.grid
        pictures = list(self._pictures(scene))
        note = self.words("chart.pixels")
        room = height - 1 - len(wrap(note, width))
        pixel_size, pitch, drop, across = _layout(len(pictures), (columns, rows), width, room)
        shown = pictures[: across * max(1, (room + 1) // drop)]
        x = diagram_axis(min(width, min(across, len(shown)) * pitch))
        y = diagram_axis(min(room, ceil(len(shown) / across) * drop))

        shapes: list[Shape] = []
        for n, (title, values) in enumerate(shown):
            left = n % across * pitch
            top = y.high - n // across * drop
            largest = max(abs(float(value)) for value in values) or 1.0
            shares = [float(value) / largest for value in values[: columns * rows]]
            shapes.append(Text((left, top - 0.5), shorten(title, pitch - 1), "head", "left"))
            shapes.append(figure.Pixels((left, top - 1), columns, shares, pixel_size))
        left_out = len(pictures) - len(shown)
        remark = self.words("chart.more", count=left_out) if left_out else ""
        return Figure(x, y, shapes, remark=remark, notes=[note])
