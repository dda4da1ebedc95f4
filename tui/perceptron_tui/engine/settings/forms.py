"""Readers for the keys whose values have a form of their own, each named after its key."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from perceptron_tui.engine import limits
from perceptron_tui.engine.data.patterns import Label, Number, Patterns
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
"""Of a step, as it is marked."""


def notes(node: Node) -> dict[int | str, Text]:
    if not isinstance(node.value, dict):
        raise node.fault("wants_form", form="{0: …, 5: …, end: …}")
    step = whole(0, 10**15)
    return {
        "end" if key.casefold() == "end" else step(Node(key, value.line)): text(value)
        for key, value in node.value.items()
    }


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
    return len(label) if isinstance(label, tuple) else int(label is not None)


def weights(node: Node) -> str | GivenWeights:
    if isinstance(node.value, str) and node.value.casefold() in ("random", "zeros"):
        return node.value.casefold()
    if not isinstance(node.value, dict) or not node.value:
        raise node.fault("wants_weights")
    nested = all(isinstance(value.value, dict) for value in node.value.values())
    found = {}
    for neuron, own in (node.value if nested else {"": node}).items():
        assert isinstance(own.value, dict)
        for name, value in own.value.items():
            if ":" in name:
                raise value.fault("yaml_colon")
        found[neuron.casefold()] = {w.casefold(): number(v) for w, v in own.value.items()}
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
    readers = {"patterns": whole(2, 100_000), "inputs": whole(1, 100), "flip": share}
    form = "{patterns: 100, inputs: 2, flip: 0.1}"
    given = {"patterns": node} if isinstance(node.value, str) else pairs(node, list(readers), form)
    found = {key: readers[key](own) for key, own in given.items()}
    if "patterns" not in found:
        raise node.fault("wants_form", form=form)
    if found["patterns"] * found.get("inputs", 2) > limits.CELLS // 3:
        raise node.fault("too_many_patterns", rows=100_000, cells=limits.CELLS // 3)
    return found


def decay(node: Node) -> Number | str:
    return "1/t" if scalar(node).casefold().replace(" ", "") == "1/t" else between(0, 1)(node)


def rounding(node: Node) -> dict[str, int]:
    """The decimals that each quantity is rounded to."""
    if not isinstance(node.value, dict):
        return dict.fromkeys(ROUNDED, whole(0, 12)(node))
    found = pairs(node, ROUNDED, "{output: 3, weights: 3}")
    return {key: whole(0, 12)(own) for key, own in found.items()}


def marks(node: Node) -> dict[str, Number]:
    """What each part of a step is worth. A delta is marked with the error."""
    found = pairs(node, (*PARTS, "delta"), "{net: 0, output: 1, error: 1, weights: 2}")
    if "delta" in found:
        if "error" in found:
            raise found["delta"].fault("one_part")
        found["error"] = found.pop("delta")
    return {part: between(0, 1000)(value) for part, value in found.items()}


def hidden(node: Node) -> tuple[int, ...]:
    if len(items(node)) > 8:
        raise node.fault("wants_form", form="[3], [4, 2]")
    return tuple(map(whole(1, 500), items(node)))


def grid(node: Node) -> tuple[int, ...]:
    if len(items(node)) != 2:
        raise node.fault("wants_form", form="[5, 7]")
    return tuple(map(whole(1, limits.INPUTS), items(node)))


def products(node: Node) -> tuple[tuple[str, ...], ...]:
    found = tuple(tuple(map(scalar, items(product))) for product in items(node))
    if len(found) > 100 or not all(2 <= len(product) <= 3 for product in found):
        raise node.fault("wants_form", form="[[x1, x2], [x1, x1]]")
    return tuple(dict.fromkeys(found))


def control(node: Node) -> Number | Patterns | None:
    if isinstance(node.value, list):
        return patterns(node)
    return None if scalar(node).casefold() == "none" else share(node) or None


def share(node: Node) -> Number:
    written = scalar(node)
    value = Fraction(parse_number(written.removesuffix("%")), 100 if "%" in written else 1)
    if not 0 <= value < 1:
        raise node.fault("wants_share", text=written)
    return value
