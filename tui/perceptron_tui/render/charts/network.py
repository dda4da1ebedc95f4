"""The neuron or the network as a diagram. A step lights it up going forward, and then back."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.declarations import ERROR, NET, OUTPUT, PATTERN, UPDATE
from perceptron_tui.engine.rounding import rounded
from perceptron_tui.engine.tracing.terms import Cell
from perceptron_tui.render.charts.axes import blank
from perceptron_tui.render.charts.figure import Figure, Path, Point, Shape, Text
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.lines import shorten


class _Node(NamedTuple):
    number: int | None
    """An input's place or a neuron's number. `None` stands for those that do not fit."""
    text: Text
    inlet: Point
    outlet: Point


def _some(indices: range, most: int, wanted: Sequence[int]) -> list[int | None]:
    if len(indices) <= most:
        return list(indices)
    ranked = dict.fromkeys(i for i in (*wanted, indices[-1], *indices) if i in indices)
    *first, last = sorted(list(ranked)[: most - 1])
    return [*first, None, last]


class Network(View):
    def _short(self, value: Value) -> str:
        """A diagram has room for the size of a number. The working has its digits."""
        text = self.digits(value)
        if len(text) <= 6 or not 0.01 <= abs(float(value)) < 1000:
            return text
        return self.digits.about + exact_text(rounded(value, 2))

    def _is(self, label: str, value: Value | None) -> str:
        text, about = "?" if value is None else self._short(value), self.digits.about
        return f"{label} {about if text[0] == about else '='} {text.removeprefix(about)}"

    def _input(self, scene: Scene, i: int, room: int) -> list[str]:
        name = shorten(self.formulas.names[i - 1], room) if i else "x0"
        value = scene.current.x[i] if scene.current else None if i else self.problem.scenario.bias
        return [name] if value is None else [name, self._short(value)]

    def _neuron(self, scene: Scene, j: int, weights: Weights, part: int) -> list[str]:
        problem, words, step = self.problem, self.words, scene.current
        shape, smooth = problem.shape, problem.learner.smooth

        def said(label: str, name: str, stage: int) -> str:
            value = step.values.get(Cell(name, j)) if step and scene.stage >= stage else None
            return self._is(label, value) if step else label

        if shape.single:
            sign, bound = self.formulas.relation(True)
            test = self.formulas.decision if smooth else f"{sign} {self.digits(bound)} ?"
            return [
                said(words("term.net"), "net", NET),
                test,
                said(words("term.output"), "output", OUTPUT),
            ]
        name = shape.neurons[j]
        if step and part == ERROR and Cell("delta", j) in step.values:
            first = said(words.signs(f"δ{name}"), "delta", ERROR)
        else:
            first = said(
                name,
                "output" if smooth or shape.hidden else "net",
                OUTPUT
                if (smooth and j >= shape.first_output) or (shape.hidden and not smooth)
                else NET,
            )
        if shape.hidden and not (smooth or shape.biased):
            return [first, self._is(words.term("threshold"), problem.cut)]
        return [first, *[self._is(self.formulas.weight(0), weights[j][0])] * shape.biased]

    def _lit(self, scene: Scene, layer: int, part: int) -> bool:
        last = len(self.problem.shape.layers) - 1
        if not scene.current or part == UPDATE:
            return False
        if part == ERROR:
            return layer > 0
        return scene.stage >= (PATTERN if not layer else OUTPUT if layer == last else NET)

    def _layers(
        self, scene: Scene, weights: Weights, part: int, width: int, rows: int
    ) -> Iterator[list[_Node]]:
        """From left to right, or where that would leave no room for the weights, downwards."""
        shape, smooth = self.problem.shape, self.problem.learner.smooth
        members = [range(not (shape.single and shape.biased), shape.inputs + 1)]
        members += [range(a, b) for a, b in pairwise(shape.layers)]
        down = width < 26 * len(members) - 18 and (len(members) > 2 or max(map(len, members)) < 5)
        step = scene.current  # The target's neuron and the winner are never left out.
        outputs = (step.target, step.net[shape.first_output :]) if step else ()
        wanted = [shape.first_output + own.index(max(own)) for own in outputs]
        for layer, indices in enumerate(members):
            most = width // (15 if layer else 8) if down else (rows + 1) // 3
            shown, share = (
                _some(indices, max(3, most), wanted if layer else ()),
                layer / (len(members) - 1),
            )
            room, nodes = max(3, min(16, width // len(shown) - 2)) if down else 16, []
            for n, i in enumerate(shown):
                if i is None:
                    lines = ["..."]
                else:
                    lines = (
                        self._neuron(scene, i, weights, part)
                        if layer
                        else self._input(scene, i, room)
                    )
                if max(map(len, lines)) > room and not shape.single:
                    lines = [shorten(own.strip(), room) for own in re.split(" [=≈~] ", lines[0])]
                if layer and i is not None and not shape.single and (smooth or not shape.hidden):
                    # A box that grew with its number would move every edge that meets it.
                    usual = len(shape.neurons[i]) + (8 if smooth else 6)
                    lines = [own.center(min(usual, room)) for own in lines]
                wide, tall, along = max(map(len, lines)) + 2, len(lines), (n + 0.5) / len(shown)
                if down:
                    x, top = along * width, round(rows - share * (rows - tall))
                    inlet, outlet = (x, top + 0.1), (x, top - tall - 0.1)
                else:
                    x, top = wide / 2 + share * (width - wide), round(rows * (1 - along) + tall / 2)
                    inlet, outlet = (
                        (x + side * (wide / 2 + 0.2), top - tall / 2) for side in (-1, 1)
                    )
                role = "cursor" if self._lit(scene, layer, part) and i is not None else "bold"
                text = Text((x, top - 0.5), "\n".join(lines), role, 0.5, i is not None)
                nodes.append(_Node(i, text, inlet, outlet))
            yield nodes

    def _edges(self, layers: list[list[_Node]], weights: Weights, role: str) -> Iterator[Shape]:
        shape, labels = self.problem.shape, list[Shape]()
        edges: dict[bool, list[list[Point]]] = {True: [], False: []}
        for k, (sources, neurons) in enumerate(pairwise(layers)):
            few = len(sources) * len(neurons) <= (12 if shape.single else 6)
            for (j, node, (x1, y1), _), (n, source) in product(neurons, enumerate(sources)):
                if j is None or source.number is None:
                    continue
                i = source.number - shape.layers[k - 1] + 1 if k else source.number
                # Edges come in side by side, so that each weight has a place of its own.
                (x0, y0), offset = source.outlet, (n + 0.5) / len(sources) - 0.5
                if x1 == node.at[0]:
                    x1 += offset * (max(map(len, node.text.split("\n"))) + 2)
                else:
                    y1 -= offset * (node.text.count("\n") + 1)
                edges[weights[j][i] >= 0].append([(x0, y0), (x1, y1)])
                share, text = 0.35 if len(neurons) == 1 else 0.8, self._short(weights[j][i])
                text = (
                    self._is(self.formulas.weight(i), weights[j][i])
                    if shape.single
                    else text.lstrip(self.digits.about)
                )
                at = (x0 + share * (x1 - x0), y0 + share * (y1 - y0))
                labels += [Text(at, text if shape.single else f" {text} ", role)] * few
        # Where some weights are not written, their signs must show without colour.
        unwritten = len(labels) < len(edges[True]) + len(edges[False])
        yield Path(edges[False], "class0", "dashed" if unwritten else "thin", "w < 0" * unwritten)
        yield Path(edges[True], "class1", "thin", self.words.signs("w ≥ 0") * unwritten)
        yield from labels

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        problem, step = self.problem, scene.current
        part = min(scene.stage, OUTPUT) if scene.part is None else scene.part
        # The values on it were worked out with the old weights, so those are the ones shown.
        weights = scene.score.weights if scene.score else problem.start
        weights = step.before if step and part < UPDATE else weights
        size = len(problem.shape.layers)
        width = min(width, 36 * size)
        rows = min(height - 2, max(9 * size - 4, 4 * max(problem.shape.widths)))
        layers = list(self._layers(scene, weights, part, width, rows))
        edges = self._edges(layers, weights, "changed" if step and part == UPDATE else "")
        shapes = [*(node.text for layer in layers for node in layer), *edges]
        if step and scene.part is not None:
            remark = self.words(
                {ERROR: "chart.back", UPDATE: "chart.updated"}.get(part, "chart.forward")
            )
        else:
            remark = self.words("chart.old_weights") * bool(step and scene.previous)
        notes = (
            [self.words("chart.threshold", value=self.formulas.threshold(weights))]
            if problem.shape.single and not problem.learner.smooth
            else []
        )
        if problem.shape.hidden and not problem.learner.smooth:
            notes = [self.formulas.decision]
        written = any(
            isinstance(own, Text) and not own.boxed and own.text != "..." for own in shapes
        )
        if (
            written
            and not problem.shape.single
            and any(self._short(w)[0] == self.digits.about for w in weights[-1])
        ):
            notes = [self.words("chart.rounded")]
        return Figure(blank(width), blank(rows), shapes, None, remark, notes)
