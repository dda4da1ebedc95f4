"""Readers for the kinds of value that a scenario's keys take."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from typing import Any, TypeVar

from perceptron_tui.engine import limits
from perceptron_tui.engine.data.patterns import Label, Number, Patterns
from perceptron_tui.engine.data.scenario import GivenWeights, Text
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings.node import Node
from perceptron_tui.engine.settings.numbers import is_number, parse_label, parse_number, unify

T = TypeVar("T")
ORDERS = ("cyclic", "shuffle", "restart", "random-mistake", "together")
ROUNDED = ("net", "output", "delta", "weights")
_YES_NO = dict.fromkeys(("true", "yes", "sí", "si", "on"), True) | dict.fromkeys(
    ("false", "no", "off"), False
)


@dataclass(frozen=True)
class Setting:
    reader: Callable[[Node], object] | None = None
    """`None` for a setting that is just one of its `choices`."""
    choices: tuple[str, ...] = ()
    cosmetic: bool = False
    """It does not change the run."""
    reshapes: bool = False
    """It can change which weights there are."""
    listed: bool = False
    """It may be a list, whose brackets need not be typed."""
    optional: bool = False
    """`none` is its default."""
    default: Any = None
    """Of a learner's own setting. The others' are in `Scenario`."""

    def read(self, key: str, node: Node) -> object:
        """`None` means the default."""
        if node.empty or (self.optional and node.value == "none"):
            return None
        try:
            return self.reader(node) if self.reader else choice(node, self.choices)
        except Fault as fault:
            fault.setting, fault.line = key, fault.line or node.line
            raise


def scalar(node: Node, limit: int = limits.NAME) -> str:
    if not isinstance(node.value, str):
        raise node.fault("wants_one")
    if len(node.value) > limit:
        raise node.fault("text_size", limit=limit)
    return node.value.strip()


def _located(parse: Callable[[str], T], node: Node) -> T:
    try:
        return parse(scalar(node, limits.SCENARIO_BYTES))
    except Fault as fault:
        fault.line = node.line
        raise


def items(node: Node) -> list[Node]:
    """A list. One value alone is a list of one."""
    if isinstance(node.value, dict):
        raise node.fault("wants_list")
    return node.value if isinstance(node.value, list) else [] if node.empty else [node]


def known_key(key: str, known: Iterable[str], node: Node) -> str:
    folded, known = re.sub(r"[- ]", "_", key.strip().casefold()), list(known)
    if folded in known:
        return folded
    if ":" in key:
        raise node.fault("yaml_colon")
    if nearest := get_close_matches(folded[:40], known, 1, 0.5):
        raise node.fault("unknown_key_near", key=key, nearest=nearest[0])
    raise node.fault("unknown_key", key=key, keys=known)


def pairs(node: Node, known: Sequence[str], form: str) -> dict[str, Node]:
    if not isinstance(node.value, dict):
        raise node.fault("wants_form", form=form)
    found: dict[str, Node] = {}
    for key, value in node.value.items():
        name = key if key in known else known_key(key, known, value)
        if name in found:
            raise value.fault("duplicate_key", key=key)
        found[name] = value
    return found


def number(node: Node) -> Number:
    return _located(parse_number, node)


def not_negative(node: Node) -> Number:
    if (value := number(node)) < 0:
        raise node.fault("negative", text=node.value)
    return value


def between(least: Number | None, most: Number | None) -> Callable[[Node], Number]:
    def read(node: Node) -> Number:
        value = not_negative(node) if least == 0 else number(node)
        if (least is not None and value < least) or (most is not None and value > most):
            bounds = {"least": "…" if least is None else least, "most": most or "…"}
            raise node.fault("wants_between", text=node.value, **bounds)
        return value

    return read


def numbers(node: Node) -> tuple[Number, ...]:
    return tuple(map(number, items(node)))


def whole(least: int, most: int) -> Callable[[Node], int]:
    def read(node: Node) -> int:
        # 1.000 is a thousand in Spain and one in Mexico, so neither mark is accepted.
        text = scalar(node).replace("_", "")
        value = None if re.search("[.,]", text) or not is_number(text) else parse_number(text)
        if not isinstance(value, int) or not least <= value <= most:
            raise node.fault("wants_whole", text=node.value, least=least, most=most)
        return value

    return read


def choice(node: Node, choices: Sequence[str]) -> str:
    text = scalar(node).casefold().replace("_", "-").replace(" ", "-").replace("−", "-")
    if text not in choices:
        raise node.fault("wants_choice", text=node.value, choices=choices)
    return text


def flag(node: Node) -> bool:
    written = scalar(node).casefold()
    return _YES_NO[written if written in _YES_NO else choice(node, ("true", "false"))]


def text(node: Node) -> Text:
    if not isinstance(node.value, dict):
        return {"": scalar(node, limits.TEXT)}
    for language in node.value:
        if not re.fullmatch("[a-zA-Z]{2}", language):
            raise node.fault("wants_form", form="{en: …, es: …}")
    return {code.lower(): scalar(value, limits.TEXT) for code, value in node.value.items()}


def notes(node: Node) -> dict[int | str, Text]:
    if not isinstance(node.value, dict):
        raise node.fault("wants_form", form="{0: …, 5: …, end: …}")
    step = whole(0, 10**15)
    return {
        "end" if key.casefold() == "end" else step(Node(key, value.line)): text(value)
        for key, value in node.value.items()
    }


def label(node: Node) -> Label:
    if isinstance(node.value, list):
        numbers = tuple(map(number, node.value))
        return numbers[0] if len(numbers) == 1 else numbers or None
    return None if node.empty else _located(parse_label, node)


def classes(node: Node) -> tuple[Label, ...]:
    return tuple(map(label, items(node)))


def names(node: Node) -> tuple[str, ...]:
    found = tuple(scalar(item) for item in items(node))
    if len({name.casefold() for name in found if name}) < len(found):
        raise node.fault("names_repeat")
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
    return {"1": 1, "-1": -1, "none": 0}[choice(_unsigned(node), ("1", "-1", "none"))]


def _unsigned(node: Node) -> Node:
    return Node(scalar(node).removeprefix("+"), node.line)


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
