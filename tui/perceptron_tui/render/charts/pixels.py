"""Inputs that are pixels: the pattern and each neuron's weights, drawn as pictures."""

from collections.abc import Sequence

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.render.charts import figure
from perceptron_tui.render.charts.axes import blank
from perceptron_tui.render.charts.figure import Figure, Shape, Text
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.lines import shorten, wrap


class Pixels(View):
    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        problem, words, shape = self.problem, self.words, self.problem.shape
        assert problem.scenario.grid
        columns, rows = problem.scenario.grid
        x = scene.current.x if scene.current else problem.training.x(0)
        pictures: list[tuple[str, Sequence[Value]]] = [(words.term("x"), x[1:])]
        if scene.score and (scene.plain or not problem.learner.presenting):
            pictures = []
        named = problem.coding.kind == "several" and not shape.hidden
        for j, row in enumerate(scene.score.weights[: shape.layers[1]] if scene.score else ()):
            name = self.formulas.class_name(j) if named else shape.neurons[j]
            pictures.append((f"{words.term('w')} {name}", row[1:]))
        note = words("chart.pixels")
        room = height - 1 - len(wrap(note, width))
        # The largest pixels at which every picture fits, or else the smallest.
        for wide, tall, gap in ((6, 3, 4), (4, 2, 3), (2, 1, 3), (2, 1, 2), (1, 1, 2), (1, 1, 1)):
            pitch, drop = columns * wide + gap, rows * tall + 2
            across = max(1, (width + gap) // pitch)
            if pitch <= width + gap and -(-len(pictures) // across) * drop <= room + 1:
                break
        shown, shapes = pictures[: across * max(1, (room + 1) // drop)], list[Shape]()
        used = min(room, -(-len(shown) // across) * drop)
        for n, (title, values) in enumerate(shown):
            left, top = n % across * pitch, used - n // across * drop
            largest = max(abs(float(v)) for v in values) or 1.0
            shares = [float(value) / largest for value in values[: columns * rows]]
            shapes.append(Text((left, top - 0.5), shorten(title, pitch - 1), "head", 0))
            shapes.append(figure.Pixels((left, top - 1), columns, shares, (wide, tall)))
        more = words("chart.more", count=len(pictures) - len(shown)) * (shown != pictures)
        wide_enough = min(width, min(across, len(shown)) * pitch)
        return Figure(blank(wide_enough), blank(used), shapes, None, more, [note])
