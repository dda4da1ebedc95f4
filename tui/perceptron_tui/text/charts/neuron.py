"""The neuron or the network as a diagram, with the current step's values on it."""

from collections.abc import Sequence

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.declarations import ERROR, NET, OUTPUT
from perceptron_tui.engine.working.terms import Cell
from perceptron_tui.text.charts.plot import Canvas, dashed
from perceptron_tui.text.charts.view import Scene, View
from perceptron_tui.text.lines import Line, pad, shorten, text_width, width_of, wrap
from perceptron_tui.text.working.formulas import summed


def _some(count: int, most: int) -> list[int | None]:
    """Indices, with `None` standing for those that do not fit."""
    return list(range(count)) if count <= most else [*range(most - 2), None, count - 1]


class Neuron(View):
    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        # The values on it were worked out with the old weights, so those are the ones shown.
        if self.problem.shape.single:
            lines = self._neuron(scene, width, height - 1)
            caption = [(self.words("chart.old_weights"), "dim")] if scene.previous else []
            return [caption, *lines][: max(height, 0)]
        *lines, legend = self._network(scene, width, height)
        caption = [(f"  {self.words('chart.old')}", "dim")] if scene.previous else []
        return [*lines, legend + caption if width_of(legend + caption) <= width else legend]

    def _value(self, scene: Scene, kind: str, index: int, stage: int) -> str:
        if scene.step is None:
            return ""
        values: Sequence[Value] = scene.step.x if kind == "x" else scene.step.of(kind)
        return self.digits(values[index]) if scene.stage >= stage else "?"

    def _neuron(self, scene: Scene, width: int, height: int) -> list[Line]:
        problem, words, digits, signs = self.problem, self.words, self.digits, self.words.signs
        weights = (
            scene.step.before
            if scene.step
            else scene.score.weights
            if scene.score
            else problem.start
        )[0]
        places = problem.shape.places(0)
        shown = [None if n is None else places[n] for n in _some(len(places), max(3, height - 7))]
        labels, factors = [], []
        for i in shown:
            name = (
                "x0"
                if i == 0
                else ""
                if i is None
                else shorten(self.formulas.names[i - 1], max(4, width // 5))
            )
            value = (
                str(problem.scenario.bias)
                if i == 0
                else ""
                if i is None
                else self._value(scene, "x", i, 0)
            )
            labels.append(f"{name} = {value}" if value else name or ":")
            factors.append("" if i is None else f" w{i} = {digits(weights[i])} ")
        left, middle = max(map(text_width, labels)), max(map(len, factors))
        wire = max(1, min(5, (width - left - middle - 3) // 2))
        spine = min(width - 1, left + 1 + 2 * wire + middle)
        gap = 2 if 2 * len(shown) + 6 <= height else 1
        lines: list[Line] = []
        for n, (label, factor) in enumerate(zip(labels, factors, strict=True)):
            tail = "─" * (spine - left - 1 - wire - len(factor)) + ("┤" if n else "╮")
            lines += [[(" " * spine + signs("│"), "frame")]] * (gap - 1) * bool(n)
            lines.append(
                [
                    (pad(label, left + 1), ""),
                    (signs("─" * wire), "frame"),
                    (factor, "class1"),
                    (signs(tail), "frame"),
                ]
            )

        def box(text: str, role: str) -> Line:
            return [
                (" " * max(0, min(spine - text_width(text) // 2, width - text_width(text))), ""),
                (text, role),
            ]

        net, output = self._value(scene, "net", 0, NET), self._value(scene, "output", 0, OUTPUT)
        sign, bound = self.formulas.relation(True)
        test = (
            words(f"formula.{problem.activation}")
            if problem.learner.smooth
            else f"{sign} {digits(bound)} ?"
        )
        lines += [
            box(signs(f" Σ: {words('term.net')}{' = ' * bool(net)}{net} "), "cursor"),
            box(signs("▼"), "frame"),
            box(f" {test} ", "cursor"),
            box(signs("▼"), "frame"),
            box(f"{words('term.output')}{' = ' * bool(output)}{output}", "bold"),
        ]
        if problem.shape.biased:
            value = digits(problem.number(problem.cut) - weights[0] * problem.scenario.bias)
            terms = self.formulas.combination([problem.cut, -problem.scenario.bias], ["", "w0"])
            theta = f"{summed(terms)} = {value}"
        else:
            theta = digits(problem.cut)
        return (
            lines
            + ([[]] if height > len(lines) + 1 else [])
            + wrap(words("chart.threshold", value=theta), width, "note")
        )

    def _network(self, scene: Scene, width: int, height: int) -> list[Line]:
        shape, words = self.problem.shape, self.words
        weights = (
            scene.step.before
            if scene.step
            else scene.score.weights
            if scene.score
            else self.problem.start
        )
        canvas = Canvas(width, height - 1, words.ascii)
        sizes, node = (shape.inputs, *shape.hidden, shape.outputs), 8
        smooth = self.problem.learner.smooth
        columns: list[list[tuple[int | None, int, int]]] = []
        for layer, size in enumerate(sizes):
            shown = _some(size, max(3, canvas.height // 3))
            x = (width - node) * layer // (len(sizes) - 1)
            columns.append(
                [(n, x, int((k + 0.5) * canvas.height / len(shown))) for k, n in enumerate(shown)]
            )
        edges: dict[bool, list[list[tuple[float, float]]]] = {True: [], False: []}
        labels = []
        for layer in range(1, len(sizes)):
            for to, x1, y1 in columns[layer]:
                for source, x0, y0 in columns[layer - 1]:
                    if to is not None and source is not None:
                        weight = weights[shape.layers[layer - 1] + to][source + 1]
                        start = (x0 + node - 1.0, canvas.height - y0 - 0.5)
                        edges[weight >= 0].append([start, (x1 - 0.5, canvas.height - y1 - 0.5)])
                        if (
                            x1 - x0 > 22
                            and canvas.height >= 2 * sizes[layer] * sizes[layer - 1] + 2
                        ):
                            labels.append(
                                (
                                    int(x0 + node + (x1 - x0 - node) * 0.62) - 3,
                                    round(y0 + (y1 - y0) * 0.7),
                                    self.digits(weight),
                                )
                            )
        canvas.paint(dashed(canvas.trace(edges[False], "-")), "class0")
        canvas.paint(canvas.trace(edges[True], "+"), "class1")
        for x, y, text in labels:
            canvas.put(x, y, text)
        for layer, column in enumerate(columns):
            for n, x, y in column:
                if n is None:
                    canvas.put(x + 1, y, ":", "dim")
                    continue
                j = shape.layers[layer - 1] + n
                name = shape.neurons[j] if layer else self.formulas.names[n]
                value = (
                    self._value(scene, "x", n + 1, 0)
                    if not layer
                    else self._value(
                        scene,
                        "output" if smooth else "net",
                        j,
                        OUTPUT if smooth and j >= shape.first_output else NET,
                    )
                )
                canvas.put(x, y - 1, shorten(name, node - 1), "head")
                canvas.put(x, y, pad(shorten(value, node), node - 1), "cursor")
                delta = scene.step.values.get(Cell("delta", j)) if scene.step else None
                if layer and delta is not None and width > 50 and scene.stage >= ERROR:
                    canvas.put(
                        x - (x + node >= width),
                        y + 1,
                        words.signs("δ")[0] + self.digits(delta),
                        "dim",
                    )
        signs = ("++", "- -") if words.ascii else ("──", "╌╌")
        return [
            *canvas.lines(),
            [(signs[0], "class1"), (" w > 0  ", "dim"), (signs[1], "class0"), (" w < 0", "dim")],
        ]
