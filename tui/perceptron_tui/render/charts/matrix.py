"""The weights between every two neurons: as numbers when they fit, and otherwise as a picture."""

from collections.abc import Iterator

from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.render.charts.axes import blank
from perceptron_tui.render.charts.figure import Figure, Pixels, Shape, Text
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.lines import wrap


def _window(count: int, room: int, wanted: int) -> range:
    first = max(0, min(wanted // room * room, count - room))
    return range(first, min(count, first + room))


class Matrix(View):
    def _label(self, j: int, turn: int | None, right: int, y: float) -> Text:
        return Text((right, y), self.problem.shape.neurons[j], "cursor" if j == turn else "dim", 1)

    def _numbers(self, texts: list[list[str]], pitch: int, turn: int | None) -> Iterator[Shape]:
        count, names = len(texts), self.problem.shape.neurons
        margin = len(names[-1])
        for j, row in enumerate(texts):
            y = count - j - 0.5
            yield Text((margin + (j + 1) * pitch, count + 0.5), names[j], "dim", 1)
            yield self._label(j, turn, margin, y)
            for i, text in enumerate(row):
                role = "dim" if i == j else "changed" if j == turn else ""
                yield Text((margin + (i + 1) * pitch, y), text, role, 1)

    def _picture(self, weights: Weights, turn: int | None, width: int, height: int) -> Figure:
        words, count, margin = self.words, len(weights), len(self.problem.shape.neurons[-1]) + 1
        note = words("chart.signs")
        room = max(1, height - 1 - len(wrap(note, width)))
        tall = max(1, min(room // count, (width - margin) // (2 * count)))
        wide = 2 * tall if 2 * count <= width - margin else 1
        rows, columns = (_window(count, own, turn or 0) for own in (room, width - margin))
        top = len(rows) * tall

        def pixels() -> Pixels:
            shown = [float(weights[j][i + 1]) for j in rows for i in columns]
            largest = max(map(abs, shown)) or 1.0
            return Pixels((margin, top), len(columns), [w / largest for w in shown], (wide, tall))

        shapes: list[Shape] = [self.kept("pixels", (weights, rows, columns, wide), pixels)]
        for j in {rows[0], rows[-1], rows[0] if turn is None else turn}:
            shapes.append(self._label(j, turn, margin - 1, top - (j - rows[0]) * tall - 0.5))
        remark = words("chart.matrix")
        if min(len(rows), len(columns)) < count:
            spans = (f"{own.start + 1}-{own.stop}" for own in (rows, columns))
            remark = words("chart.matrix_part", rows=next(spans), columns=next(spans))
        return Figure(blank(margin + len(columns) * wide), blank(top), shapes, None, remark, [note])

    def _figure(self, weights: Weights, turn: int | None, width: int, height: int) -> Figure:
        count, margin = len(weights), len(self.problem.shape.neurons[-1])
        if count + 2 <= height:
            texts = [[self.digits(w) for w in row[1:]] for row in weights]
            least = 1 + max(margin, *(len(text) for row in texts for text in row))
            if margin + count * least <= width:
                pitch = min(max(least, 5), (width - margin) // count)
                shapes = list(self._numbers(texts, pitch, turn))
                x, y = blank(margin + count * pitch), blank(count + 1)
                return Figure(x, y, shapes, None, self.words("chart.matrix"))
        return self._picture(weights, turn, width, height)

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        weights = scene.score.weights if scene.score else self.run.weights_at(scene.cursor)
        numbers = scene.move.of("neuron") if scene.move else ()
        key = (weights, int(numbers[0]) - 1 if numbers else None, width, height)
        return self.kept("figure", key, lambda: self._figure(*key))
