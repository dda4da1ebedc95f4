"""Readers for the keys whose values have a form of their own, each named after its key."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from perceptron_tui.engine import limits
from perceptron_tui.engine.data.patterns import Label, Number, Patterns, parts_of
from perceptron_tui.engine.data.scenario import GivenWeights, Text
from perceptron_tui.engine.settings.node import Node
from perceptron_tui.engine.settings.numbers import parse_number, unify
from perceptron_tui.engine.settings.values import (
    between,
    choice,
    items,
    label,
    number,
    numbers,
    pairs,
    scalar,
    text,
    whole,
)

ORDERS = ("cyclic", "shuffle", "restart", "random-mistake", "together")
ROUNDED = ("net", "output", "delta", "weights")
PARTS = ("net", "output", "error", "weights")
"""The parts of a step that earn marks."""

MOST_STEPS = 10**15
MOST_LAYERS = 8
WIDEST_LAYER = 500
MOST_PRODUCTS = 100
MOST_GENERATED = 100_000
MOST_GENERATED_INPUTS = 100
MOST_DECIMALS = 12
MOST_MARKS = 1000


def notes(node: Node) -> dict[int | str, Text]:
    """The text to show at each step that has one, or at the `end`."""
    if not isinstance(node.value, dict):
        raise node.fault("wants_form", form="{0: …, 5: …, end: …}")
    read_step = whole(0, MOST_STEPS)
    found: dict[int | str, Text] = {}
    for key, note in node.value.items():
        when = "end" if key.casefold() == "end" else read_step(Node(key, note.line))
        found[when] = text(note)
    return found


def patterns(node: Node) -> Patterns:
    form = "{inputs: [0, 1], target: 1}"
    if not isinstance(node.value, list) or not node.value:
        raise node.fault("wants_patterns", form=form)
    rows: list[list[Number]] = []
    labels: list[Label] = []
    commas = False
    for item in node.value:
        parts = pairs(item, ("inputs", "target"), form)
        if "inputs" not in parts or not items(parts["inputs"]):
            raise item.fault("wants_form", form=form)
        given = parts["inputs"]
        if len(items(given)) > limits.INPUTS:
            raise given.fault("too_many_inputs", limit=limits.INPUTS)
        rows.append([number(x) for x in items(given)])
        labels.append(label(parts["target"]) if "target" in parts else None)
        commas = commas or given.decimal_comma
        if len(rows[-1]) != len(rows[0]):
            code = "ragged_comma" if commas else "ragged"
            raise given.fault(code, found=len(rows[-1]), wanted=len(rows[0]))
        if _outputs(labels[-1]) != _outputs(labels[0]):
            raise item.fault("targets_mixed")
    return Patterns.of(rows, unify(labels))


def _outputs(label: Label) -> int:
    return 0 if label is None else len(parts_of(label))


def weights(node: Node) -> str | GivenWeights:
    if isinstance(node.value, str) and node.value.casefold() in ("random", "zeros"):
        return node.value.casefold()
    if not isinstance(node.value, dict) or not node.value:
        raise node.fault("wants_weights")
    nested = all(isinstance(value.value, dict) for value in node.value.values())
    by_neuron = node.value if nested else {"": node}
    found = {}
    for neuron, given in by_neuron.items():
        assert isinstance(given.value, dict)
        for name, value in given.value.items():
            if ":" in name:  # As in {w0:1}, which YAML reads as one name for want of a space.
                raise value.fault("yaml_colon")
        found[neuron.casefold()] = {
            name.casefold(): number(value) for name, value in given.value.items()
        }
    return GivenWeights(found)


def bias(node: Node) -> int:
    unsigned = Node(scalar(node).removeprefix("+"), node.line)
    return {"1": 1, "-1": -1, "none": 0}[choice(unsigned, ("1", "-1", "none"))]


def order(node: Node) -> str | tuple[int, ...]:
    if isinstance(node.value, list) and node.value:
        return tuple(map(whole(1, limits.PATTERNS), node.value))
    return choice(node, ORDERS)


def layer_choices(choices: Sequence[str]) -> Callable[[Node], str | tuple[str, ...]]:
    """One choice, or a list with one for each layer."""

    def read(node: Node) -> str | tuple[str, ...]:
        found = tuple(choice(item, choices) for item in items(node))
        if not found:
            raise node.fault("wants_choice", text="[]", choices=choices)
        return found if len(found) > 1 else found[0]

    return read


def interval(node: Node) -> tuple[Number, ...]:
    ends = numbers(node)
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise node.fault("wants_form", form="[0, 1], [-0.1, 0.1]")
    return ends


def generate(node: Node) -> dict[str, Number]:
    """How to make up patterns. A number alone says how many."""
    readers = {
        "patterns": whole(2, MOST_GENERATED),
        "inputs": whole(1, MOST_GENERATED_INPUTS),
        "flip": share,
    }
    form = "{patterns: 100, inputs: 2, flip: 0.1}"
    given = {"patterns": node} if isinstance(node.value, str) else pairs(node, list(readers), form)
    found = {key: readers[key](value) for key, value in given.items()}
    if "patterns" not in found:
        raise node.fault("wants_form", form=form)
    most_cells = limits.CELLS // 3
    if found["patterns"] * found.get("inputs", 2) > most_cells:
        raise node.fault("too_many_patterns", rows=MOST_GENERATED, cells=most_cells)
    return found


def decay(node: Node) -> Number | str:
    if scalar(node).casefold().replace(" ", "") == "1/t":
        return "1/t"
    return between(0, 1)(node)


def rounding(node: Node) -> dict[str, int]:
    """The decimals that each quantity is rounded to. A number alone is for them all."""
    read_decimals = whole(0, MOST_DECIMALS)
    if not isinstance(node.value, dict):
        return dict.fromkeys(ROUNDED, read_decimals(node))
    found = pairs(node, ROUNDED, "{output: 3, weights: 3}")
    return {key: read_decimals(value) for key, value in found.items()}


def marks(node: Node) -> dict[str, Number]:
    """What each part of a step is worth. A delta is marked with the error."""
    found = pairs(node, (*PARTS, "delta"), "{net: 0, output: 1, error: 1, weights: 2}")
    if "delta" in found:
        if "error" in found:
            raise found["delta"].fault("one_part")
        found["error"] = found.pop("delta")
    return {part: between(0, MOST_MARKS)(value) for part, value in found.items()}


def hidden(node: Node) -> tuple[int, ...]:
    if len(items(node)) > MOST_LAYERS:
        raise node.fault("wants_form", form="[3], [4, 2]")
    return tuple(map(whole(1, WIDEST_LAYER), items(node)))


def grid(node: Node) -> tuple[int, ...]:
    if node.value == "none":
        return ()
    if len(items(node)) != 2:
        raise node.fault("wants_form", form="[5, 7], none")
    return tuple(map(whole(1, limits.INPUTS), items(node)))


def products(node: Node) -> tuple[tuple[str, ...], ...]:
    found = tuple(tuple(map(scalar, items(product))) for product in items(node))
    if len(found) > MOST_PRODUCTS or not all(2 <= len(product) <= 3 for product in found):
        raise node.fault("wants_form", form="[[x1, x2], [x1, x1]]")
    return tuple(dict.fromkeys(found))


def control(node: Node) -> Number | Patterns | None:
    if isinstance(node.value, list):
        return patterns(node)
    if scalar(node).casefold() == "none":
        return None
    return share(node) or None


def share(node: Node) -> Number:
    """A share below 1, written as `0.2`, `1/5` or `20%`."""
    written = scalar(node)
    value = Fraction(parse_number(written.removesuffix("%")), 100 if "%" in written else 1)
    if not 0 <= value < 1:
        raise node.fault("wants_share", text=written)
    return value
