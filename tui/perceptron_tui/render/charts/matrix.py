"""The weights between every two neurons: as numbers when they fit, and otherwise as a picture."""

from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.render.charts.axes import diagram_axis
from perceptron_tui.render.charts.figure import Figure, Pixels, Shape, Text
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.lines import wrap

USUAL_PITCH = 5
"""Columns for each number, where there is room: the table then holds still as they grow."""


def page_with(wanted: int, count: int, room: int) -> range:
    """Of `count` things shown `room` at a time, the page that has the wanted one."""
    first = max(0, min(wanted // room * room, count - room))
    return range(first, min(count, first + room))


def _numbered(indices: range) -> str:
    return f"{indices.start + 1}-{indices.stop}"


class Matrix(View):
    """In each method, `turn` is the neuron whose turn it is, if one has it."""

    @property
    def _name_width(self) -> int:
        return len(self.problem.shape.neurons[-1])

    def _row_name(self, neuron: int, turn: int | None, y: float) -> Text:
        role = "cursor" if neuron == turn else "dim"
        return Text((self._name_width, y), self.problem.shape.neurons[neuron], role, "right")

    def _as_numbers(
        self, weights: Weights, turn: int | None, width: int, height: int
    ) -> Figure | None:
        """`None` if they do not fit."""
        count = len(weights)
        if count + 2 > height:
            return None
        margin = self._name_width
        texts = [[self.digits(w) for w in row[1:]] for row in weights]
        needed = 1 + max(margin, *(len(text) for row in texts for text in row))
        available = (width - margin) // count
        if needed > available:
            return None
        pitch = min(max(needed, USUAL_PITCH), available)

        shapes: list[Shape] = []
        for j, name in enumerate(self.problem.shape.neurons):
            y = count - j - 0.5
            shapes.append(Text((margin + (j + 1) * pitch, count + 0.5), name, "dim", "right"))
            shapes.append(self._row_name(j, turn, y))
            row_role = "changed" if j == turn else ""
            for i, text in enumerate(texts[j]):
                role = "dim" if i == j else row_role
                shapes.append(Text((margin + (i + 1) * pitch, y), text, role, "right"))
        x_axis = diagram_axis(margin + count * pitch)
        return Figure(x_axis, diagram_axis(count + 1), shapes, remark=self.words("chart.matrix"))

    def _as_picture(self, weights: Weights, turn: int | None, width: int, height: int) -> Figure:
        count = len(weights)
        margin = self._name_width + 1
        note = self.words("chart.signs")
        room_down = max(1, height - 1 - len(wrap(note, width)))
        room_across = width - margin
        tall = max(1, min(room_down // count, room_across // (2 * count)))
        wide = 2 * tall if 2 * count <= room_across else 1
        rows = page_with(turn or 0, count, room_down)
        columns = page_with(turn or 0, count, room_across)
        top = len(rows) * tall

        def pixels() -> Pixels:
            shown = [float(weights[j][i + 1]) for j in rows for i in columns]
            largest = max(abs(w) for w in shown) or 1.0
            return Pixels((margin, top), len(columns), [w / largest for w in shown], (wide, tall))

        shapes: list[Shape] = [self.kept("pixels", (weights, rows, columns, wide), pixels)]
        for j in rows:
            if j in (rows[0], rows[-1], turn):
                shapes.append(self._row_name(j, turn, top - (j - rows[0]) * tall - 0.5))
        if len(rows) == len(columns) == count:
            remark = self.words("chart.matrix")
        else:
            part = {"rows": _numbered(rows), "columns": _numbered(columns)}
            remark = self.words("chart.matrix_part", **part)
        x = diagram_axis(margin + len(columns) * wide)
        return Figure(x, diagram_axis(top), shapes, remark=remark, notes=[note])

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        weights = scene.score.weights if scene.score else self.run.weights_at(scene.cursor)
        key = (weights, scene.moving_neuron, width, height)
        return self.kept("figure", key, lambda: self._as_numbers(*key) or self._as_picture(*key))
