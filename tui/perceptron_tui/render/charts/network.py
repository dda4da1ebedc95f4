"""The neuron or the network as a diagram. A step lights it up going forward, and then back.

It is drawn in three parts: what each box says (`_Captions`), where the boxes go (`_Page`), and the
edges between them, each with its weight. Layer 0 is the inputs, and the last is the outputs.

Two stages of the step matter. `scene.stage` is how far it has been revealed, and decides which
numbers are known. `focus` is the stage being looked at, and decides what is lit. They differ when
a student looks back: with all revealed and the focus on `ERROR`, the boxes show their deltas.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.declarations import ERROR, NET, OUTPUT, PATTERN, UPDATE
from perceptron_tui.engine.rounding import rounded
from perceptron_tui.engine.tracing.terms import Cell
from perceptron_tui.render.charts.axes import diagram_axis
from perceptron_tui.render.charts.figure import Figure, Path, Point, Shape, Text
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.lines import shorten

# In columns and rows of characters.
WIDEST_CAPTION = 16
LONGEST_NUMBER = 6
ROOM_FOR_WEIGHTS = 26
"""From one layer to the next, going across: a box, and a weight on the edge that leaves it."""
ROOM_FOR_INPUTS = 8
ROOM_FOR_NEURON = 15
"""Side by side in a layer, when the layers go downwards."""
ROWS_FOR_BOX = 3
WIDEST_LAYER = 36
"""Further apart than this, layers only have longer edges."""
ROWS_FOR_LAYER = 5
ROWS_BETWEEN_LAYERS = 4
"""Enough for a steep edge, when the layers go downwards."""
ROWS_FOR_WEIGHT = 4
"""For each edge into a neuron, when the layers go across."""
LONG_LAYER = 5
"""In boxes. With no hidden layer, so many are stacked even on a narrow page, not set abreast."""

MOST_WEIGHTS_WRITTEN = 6
"""Between two layers. More would be written over each other."""
MOST_WEIGHTS_OF_ONE_NEURON = 12
"""A lone neuron's edges do not cross, so they have room for more."""


class _Quantity(NamedTuple):
    label: str
    value: str = ""
    """`?` until the step has worked it out, and empty if there is no step."""


class _Captions:
    """The lines of text in each box, at one moment."""

    def __init__(self, view: "Network", scene: Scene, weights: Weights, focus: int) -> None:
        self._view = view
        self._shape = view.problem.shape
        self._step = scene.current
        self._stage = scene.stage
        self._weights = weights
        self._focus = focus

    def of_input(self, index: int, room: int) -> list[str]:
        view = self._view
        if index == 0:
            return ["x0", view.number(view.problem.scenario.bias)]
        name = shorten(view.formulas.names[index - 1], room)
        return [name, view.number(self._step.x[index])] if self._step else [name]

    def of_neuron(self, neuron: int, room: int) -> list[str]:
        if self._shape.single:
            return self._of_lone_neuron()
        view = self._view
        shape = self._shape
        is_threshold_network = bool(shape.hidden) and not view.smooth
        headline = self._headline(neuron)
        lines = [self._on_one_line(headline)]
        if shape.biased:
            bias = view.number(self._weights[neuron][0])
            lines.append(view.equation(view.formulas.weight(0), bias))
        elif is_threshold_network:
            threshold = view.number(view.problem.cut)
            lines.append(view.equation(view.words.term("threshold"), threshold))
        if max(len(line) for line in lines) > room:
            lines = self._stacked(headline, room)
        if is_threshold_network:  # Its outputs are all of one length.
            return lines
        # A box that grew with its number would move every edge that meets it.
        usual_width = len(shape.neurons[neuron]) + len(" = -0.12" if view.smooth else " = -12")
        return [line.center(min(usual_width, room)) for line in lines]

    def _on_one_line(self, quantity: _Quantity) -> str:
        label, value = quantity
        return self._view.equation(label, value) if value else label

    def _stacked(self, quantity: _Quantity, room: int) -> list[str]:
        """For a narrow box: `h1` over `0.62`, in place of `h1 ≈ 0.62`."""
        lines = [quantity.label]
        if quantity.value:
            lines.append(quantity.value.removeprefix(self._view.digits.about))
        return [shorten(line.strip(), room) for line in lines]

    def _of_lone_neuron(self) -> list[str]:
        view = self._view
        if view.smooth:
            decision = view.formulas.decision
        else:
            sign, bound = view.formulas.relation(True)
            decision = f"{sign} {view.digits(bound)} ?"
        net = self._quantity(view.words("term.net"), Cell("net", 0), NET)
        output = self._quantity(view.words("term.output"), Cell("output", 0), OUTPUT)
        return [self._on_one_line(net), decision, self._on_one_line(output)]

    def _headline(self, neuron: int) -> _Quantity:
        """A neuron's name, and the one number that says most about it now."""
        shape = self._shape
        name = shape.neurons[neuron]
        delta = Cell("delta", neuron)
        if self._step and self._focus == ERROR and delta in self._step.values:
            return self._quantity(self._view.words.signs(f"δ{name}"), delta, ERROR)
        if self._view.smooth:  # A hidden output is needed for the next layer's nets.
            known_at = NET if neuron < shape.first_output else OUTPUT
            return self._quantity(name, Cell("output", neuron), known_at)
        if shape.hidden:
            return self._quantity(name, Cell("output", neuron), OUTPUT)
        return self._quantity(name, Cell("net", neuron), NET)

    def _quantity(self, label: str, cell: Cell, known_at: int) -> _Quantity:
        if not self._step:
            return _Quantity(label)
        value = self._step.values.get(cell)
        if value is None or self._stage < known_at:
            return _Quantity(label, "?")
        return _Quantity(label, self._view.number(value))


@dataclass(frozen=True)
class _Box:
    index: int | None
    """Of an input, or of a neuron. `None` stands for those that do not fit."""
    lines: list[str]
    centre: float
    top: int

    @property
    def width(self) -> int:
        return _box_width(self.lines)

    @property
    def height(self) -> int:
        return len(self.lines)


def _box_width(lines: list[str]) -> int:
    return max(len(line) for line in lines) + 2  # With its two sides.


@dataclass(frozen=True)
class _Page:
    """Where boxes go, and where edges meet them.

    The unit is a character. As on any chart, (0, 0) is the bottom left corner and y goes up, so a
    box reaches from `top` down to `top - height`.
    """

    width: int
    height: int
    downwards: bool
    """The layers go from top to bottom, and not from left to right."""

    def most_boxes(self, layer: int) -> int:
        if self.downwards:
            fitting = self.width // (ROOM_FOR_NEURON if layer else ROOM_FOR_INPUTS)
        else:
            fitting = (self.height + 1) // ROWS_FOR_BOX
        return max(3, fitting)  # The first, the last, and the dots between.

    def caption_width(self, boxes: int) -> int:
        if self.downwards:
            return max(3, min(WIDEST_CAPTION, self.width // boxes - 2))
        return WIDEST_CAPTION

    def box(self, index: int | None, lines: list[str], depth: float, along: float) -> _Box:
        """`depth` is from 0 at the inputs to 1 at the outputs. `along` is from 0 to 1 within the
        layer: from its top, or if the layers go downwards, from its left."""
        if self.downwards:
            centre = along * self.width
            top = self.height - depth * (self.height - len(lines))
        else:
            width = _box_width(lines)
            centre = width / 2 + depth * (self.width - width)
            top = self.height * (1 - along) + len(lines) / 2
        return _Box(index, lines, centre, round(top))

    # An edge stops a little short of a box, so that it ends in the next cell.

    def outlet(self, box: _Box) -> Point:
        """Where edges leave: the middle of its right side, or going downwards, of its bottom."""
        if self.downwards:
            return box.centre, box.top - box.height - 0.1
        return box.centre + box.width / 2 + 0.2, box.top - box.height / 2

    def inlet(self, box: _Box, along: float) -> Point:
        """Where an edge arrives: `along` its left side from the top, or going downwards, its top
        from the left. Edges come in side by side, so that each weight has a place of its own."""
        if self.downwards:
            return box.centre + (along - 0.5) * box.width, box.top + 0.1
        return box.centre - box.width / 2 - 0.2, box.top - along * box.height


@dataclass(frozen=True)
class _Edge:
    start: Point
    end: Point
    weight: Value
    index: int
    """Of the weight, in its neuron's row."""
    label_at: float | None
    """How far along it the weight is written, if there is room."""


def _spread(count: int) -> list[float]:
    """The middles of so many equal parts of 0 to 1."""
    return [(n + 0.5) / count for n in range(count)]


def _those_shown(members: range, most: int, wanted: Sequence[int]) -> list[int | None]:
    """All of a layer if it fits. Or else the wanted ones, the last and the first few, with `None`
    for the rest."""
    if len(members) <= most:
        return list(members)
    by_importance = [i for i in dict.fromkeys([*wanted, members[-1], *members]) if i in members]
    *first, last = sorted(by_importance[: most - 1])
    return [*first, None, last]


def _focus(scene: Scene) -> int:
    if scene.part is not None:
        return scene.part
    # No part has been chosen, as for a lone neuron or a rule with no deltas. The diagram then shows
    # the way forward, as far as that has been revealed.
    return min(scene.stage, OUTPUT)


def _is_lit(scene: Scene, focus: int, layer: int, last_layer: int) -> bool:
    if not scene.current or focus == UPDATE:
        return False
    if focus == ERROR:  # The error goes back through every neuron, but not to the inputs.
        return layer > 0
    if layer == 0:
        return scene.stage >= PATTERN
    return scene.stage >= (OUTPUT if layer == last_layer else NET)


class Network(View):
    @cached_property
    def smooth(self) -> bool:
        return self.problem.rule.smooth

    def number(self, value: Value) -> str:
        """A diagram has room for the size of a number. The working has its digits."""
        text = self.digits(value)
        two_decimals_would_do = 0.01 <= abs(float(value)) < 1000
        if len(text) > LONGEST_NUMBER and two_decimals_would_do:
            return self.digits.about + exact_text(rounded(value, 2))
        return text

    # The boxes

    def _layers(self) -> list[range]:
        """The inputs, then each layer's neurons. Only a lone neuron has a box for x0."""
        shape = self.problem.shape
        first_input = 0 if shape.single and shape.biased else 1
        neurons = [range(first, end) for first, end in pairwise(shape.layers)]
        return [range(first_input, shape.inputs + 1), *neurons]

    def _page(self, width: int, height: int) -> _Page:
        """From left to right, or where that would leave no room for the weights, downwards."""
        layers = self._layers()
        width = min(width, WIDEST_LAYER * len(layers))
        rows_downwards = ROWS_FOR_LAYER * len(layers) + ROWS_BETWEEN_LAYERS * (len(layers) - 1)
        rows_across = ROWS_FOR_WEIGHT * max(self.problem.shape.widths)
        useful_height = max(rows_downwards, rows_across)
        height = min(height - 2, useful_height)  # Less a row for the remark, and one for a note.
        too_narrow = width < ROOM_FOR_INPUTS + ROOM_FOR_WEIGHTS * (len(layers) - 1)
        long_and_shallow = len(layers) == 2 and max(len(layer) for layer in layers) >= LONG_LAYER
        return _Page(width, height, downwards=too_narrow and not long_and_shallow)

    def _never_left_out(self, scene: Scene) -> list[int]:
        """The target's neuron, and the one with the highest net."""
        if not (step := scene.current):
            return []
        first = self.problem.shape.first_output
        nets = step.net[first:]
        return [first + step.target.index(max(step.target)), first + nets.index(max(nets))]

    def _boxes(self, scene: Scene, captions: _Captions, page: _Page) -> Iterator[list[_Box]]:
        """A list for each layer."""
        layers = self._layers()
        wanted = self._never_left_out(scene)
        for layer, members in enumerate(layers):
            shown = _those_shown(members, page.most_boxes(layer), wanted if layer else [])
            room = page.caption_width(len(shown))
            boxes = []
            for index, along in zip(shown, _spread(len(shown)), strict=True):
                if index is None:
                    lines = ["..."]
                elif layer == 0:
                    lines = self._fitted(captions.of_input(index, room), room)
                else:
                    lines = captions.of_neuron(index, room)
                boxes.append(page.box(index, lines, layer / (len(layers) - 1), along))
            yield boxes

    def _fitted(self, name_and_value: list[str], room: int) -> list[str]:
        """In a network, an input goes without a value that is too long."""
        if self.problem.shape.single or max(len(line) for line in name_and_value) <= room:
            return name_and_value
        return name_and_value[:1]

    def _box_texts(self, scene: Scene, focus: int, layers: list[list[_Box]]) -> Iterator[Text]:
        for layer, boxes in enumerate(layers):
            role = "cursor" if _is_lit(scene, focus, layer, len(layers) - 1) else "bold"
            for box in boxes:
                first_line = (box.centre, box.top - 0.5)
                if box.index is None:
                    yield Text(first_line, box.lines[0], "bold")
                else:
                    yield Text(first_line, "\n".join(box.lines), role, boxed=True)

    # The edges

    def _edges(self, layers: list[list[_Box]], weights: Weights, page: _Page) -> Iterator[_Edge]:
        shape = self.problem.shape
        most_written = MOST_WEIGHTS_OF_ONE_NEURON if shape.single else MOST_WEIGHTS_WRITTEN
        for layer, (sources, neurons) in enumerate(pairwise(layers)):
            label_at = None
            if len(sources) * len(neurons) <= most_written:
                # Edges to one neuron are furthest apart early. Others must be past their crossings.
                label_at = 0.35 if len(neurons) == 1 else 0.8
            for neuron in neurons:
                for source, along in zip(sources, _spread(len(sources)), strict=True):
                    if neuron.index is None or source.index is None:
                        continue
                    index = source.index
                    if layer > 0:  # After w0, a row has a weight for each neuron of that layer.
                        index = 1 + source.index - shape.layers[layer - 1]
                    start = page.outlet(source)
                    end = page.inlet(neuron, along)
                    yield _Edge(start, end, weights[neuron.index][index], index, label_at)

    def _lines(self, edges: list[_Edge]) -> list[Path]:
        negative = [[edge.start, edge.end] for edge in edges if edge.weight < 0]
        positive = [[edge.start, edge.end] for edge in edges if edge.weight >= 0]
        if all(edge.label_at is not None for edge in edges):
            return [Path(negative, "class0"), Path(positive, "class1")]
        # Where some weights are not written, their signs must show without colour.
        return [
            Path(negative, "class0", "dashed", "w < 0"),
            Path(positive, "class1", "thin", self.words.signs("w ≥ 0")),
        ]

    def _weight_labels(self, edges: list[_Edge], role: str) -> Iterator[Text]:
        for edge in edges:
            if edge.label_at is None:
                continue
            number = self.number(edge.weight)
            if self.problem.shape.single:
                text = self.equation(self.formulas.weight(edge.index), number)
            else:  # A note says that they are rounded.
                text = f" {number.removeprefix(self.digits.about)} "
            (x0, y0), (x1, y1) = edge.start, edge.end
            yield Text((x0 + edge.label_at * (x1 - x0), y0 + edge.label_at * (y1 - y0)), text, role)

    # The whole

    def _remark(self, scene: Scene) -> str:
        if not scene.current:
            return ""
        if scene.part is None:
            return self.words("chart.old_weights") if scene.previous else ""
        if scene.part == ERROR:
            return self.words("chart.back")
        return self.words("chart.updated" if scene.part == UPDATE else "chart.forward")

    def _notes(self, weights: Weights, weights_written: bool) -> list[str]:
        shape = self.problem.shape
        if weights_written and not shape.single:
            numbers = [self.number(w) for w in weights[-1]]
            if any(number.startswith(self.digits.about) for number in numbers):
                return [self.words("chart.rounded")]
        if self.smooth:
            return []
        if shape.single:
            return [self.words("chart.threshold", value=self.formulas.threshold(weights))]
        return [self.formulas.decision] if shape.hidden else []

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        step = scene.current
        focus = _focus(scene)
        if step and focus < UPDATE:  # The values on it were worked out with the old weights.
            weights = step.before
        else:
            weights = scene.score.weights if scene.score else self.problem.start

        page = self._page(width, height)
        layers = list(self._boxes(scene, _Captions(self, scene, weights, focus), page))
        edges = list(self._edges(layers, weights, page))
        labels = list(self._weight_labels(edges, "changed" if step and focus == UPDATE else ""))
        shapes: list[Shape] = [*self._box_texts(scene, focus, layers), *self._lines(edges), *labels]
        return Figure(
            diagram_axis(page.width),
            diagram_axis(page.height),
            shapes,
            remark=self._remark(scene),
            notes=self._notes(weights, bool(labels)),
        )
