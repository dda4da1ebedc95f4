"""Inputs that are pixels: the pattern and each neuron's weights, drawn as grids."""

from collections.abc import Sequence

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.text.charts.plot import Canvas
from perceptron_tui.text.charts.view import Scene, View
from perceptron_tui.text.lines import Line, Span, shorten


class Grids(View):
    def _pixel(self, share: float) -> Span:
        return (
            (self.words.signs("█"), "bold")
            if share > 0.5
            else ("+", "")
            if share > 0.1
            else (".", "shade")
        )

    @staticmethod
    def _weight(share: float) -> Span:
        if abs(share) < 0.15:
            return (".", "shade")
        return ("+#"[share > 0.6], "class1") if share > 0 else ("-="[share < -0.6], "class0")

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        problem, words, shape = self.problem, self.words, self.problem.shape
        assert problem.scenario.grid
        columns, rows = problem.scenario.grid
        x = scene.step.x if scene.step else problem.training.x(0)
        pictures: list[tuple[str, Sequence[Value]]] = [("x", x[1:])]
        for j in range(shape.layers[1] if scene.score else 0):
            named = problem.coding.kind == "several" and not shape.hidden
            name = self.formulas.class_name(j) if named else shape.neurons[j]
            assert scene.score
            pictures.append((f"w {name}", scene.score.weights[j][1:]))
        # The largest pixels at which every picture fits, or else the smallest.
        for wide, tall, gap in ((6, 3, 3), (4, 2, 2), (2, 1, 2), (1, 1, 2), (1, 1, 1)):
            pitch, drop = columns * wide + gap, rows * tall + 2
            across = max(1, (width + gap) // pitch)
            if pitch <= width + gap and -(-len(pictures) // across) * drop <= height:
                break
        canvas = Canvas(width, height - 1, words.ascii)
        for n, (title, values) in enumerate(pictures):
            left, top = n % across * pitch, n // across * drop
            if n and top + drop > height:
                canvas.put(0, height - 2, words("chart.more", count=len(pictures) - n), "dim")
                break
            canvas.put(left, top, shorten(title, pitch - 1), "head")
            largest = max(abs(float(v)) for v in values) or 1.0
            for i, value in enumerate(values[: columns * rows]):
                sign, role = (self._weight if n else self._pixel)(float(value) / largest)
                for y in range(tall if sign != "." else 1):
                    text = sign if sign == "." else sign * wide
                    canvas.put(
                        left + i % columns * wide, top + 1 + i // columns * tall + y, text, role
                    )
        legend = [("+#", "class1"), (" w > 0  ", "dim"), ("-=", "class0"), (" w < 0", "dim")]
        return [*canvas.lines(), legend]
