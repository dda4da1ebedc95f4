"""A course's own symbols, and the order in which it writes the weights."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from perceptron_tui.engine.settings.node import Node
from perceptron_tui.engine.settings.values import items, pairs, scalar

_FORM = "{target: d, output: y, rate: α, order: [w1, w2, w0]}"
_SHARED = ("w", "w0", "x", "target", "rate", "threshold", "step", "epoch", "pattern")
_ALIASES = {"weight": "w", "weights": "w", "bias": "w0", "input": "x", "inputs": "x"}
_SIDES = {"bias-first": "first", "bias-last": "last", "first": "first", "last": "last"}
_SYMBOL = re.compile(r"[^\W\d_][\w\u0300-\u036f]{0,9}")
"""A letter, and up to nine more letters, digits or accents such as the hat of ŷ."""


def _symbol(node: Node) -> str:
    """`alpha` and `\\alpha` are α, for keyboards that have no Greek."""
    text = unicodedata.normalize("NFC", scalar(node)).removeprefix("\\")
    case = "CAPITAL" if text[:1].isupper() else "SMALL"
    letter = text.upper().replace("LAMBDA", "LAMDA")  # As Unicode spells it.
    with suppress(KeyError):
        text = unicodedata.lookup(f"GREEK {case} LETTER {letter}")
    if not _SYMBOL.fullmatch(text):
        raise node.fault("not_a_symbol", text=node.value)
    return text


def _order(node: Node, symbols: Mapping[str, str]) -> str | tuple[str, ...]:
    """Where the bias goes, `first` or `last`; or every weight's name, as in (w1, w2, w0)."""
    written = [scalar(item) for item in items(node)]
    if len(written) == 1:
        side = written[0].casefold().replace(" ", "-")
        if side in _SIDES:
            return _SIDES[side]
    names = [_usual_name(name, symbols) for name in written]
    first = 0 if "w0" in names else 1
    expected = [f"w{first + i}" for i in range(len(names))]
    if sorted(names) != sorted(expected):
        raise node.fault("wants_form", form="[w1, w2, w0]")
    return tuple(names)


def _usual_name(name: str, symbols: Mapping[str, str]) -> str:
    """If a course writes its weights as v and its bias as b, `v2` is `w2` and `b` is `w0`."""
    if name == symbols.get("w0", "w0"):
        return "w0"
    letter = symbols.get("w", "w")
    return re.sub(rf"^(?:{letter}|w)(?=\d)", "w", name, flags=re.IGNORECASE)


def _gives_order(key: str, node: Node) -> bool:
    """`bias: last` and `weights: [w1, w2, w0]` are other ways to write `order`."""
    if key == "bias":
        return str(node.value).casefold() in _SIDES
    if key == "weights":
        return isinstance(node.value, list)
    return key == "order"


def read_notation(node: Node, quantities: Iterable[str]) -> dict[str, Any]:
    """The symbol for each quantity that is given one, and the weights' `order` if it is given."""
    known = list(dict.fromkeys((*_SHARED, *quantities, "order", *_ALIASES)))
    symbols: dict[str, str] = {}
    order = None
    for key, value in pairs(node, known, _FORM).items():
        if _gives_order(key, value):
            order = value
        else:
            symbols[_ALIASES.get(key, key)] = _symbol(value)
    # With a constant input of -1, w0 is the threshold, so those two may share a symbol.
    seen = [symbol.casefold() for key, symbol in symbols.items() if key != "threshold"]
    if len(set(seen)) < len(seen):
        raise node.fault("symbols_repeat")
    if order is None:
        return symbols
    return {**symbols, "order": _order(order, symbols)}


def ordered(places: range, notation: Mapping[str, Any]) -> Sequence[int]:
    """The indices of a neuron's weights as the course writes them: [1, 2, 0] with the bias last.

    An order that lists the weights of a neuron of another size only says where w0 goes.
    """
    order = notation.get("order", "first")
    listed = [] if isinstance(order, str) else [int(name[1:]) for name in order]
    if len(listed) == len(places) and sorted(listed) == list(places):
        return listed
    is_bias_last = order == "last" or listed[-1:] == [0]
    if is_bias_last and 0 in places:
        return [*places[1:], 0]
    return places
