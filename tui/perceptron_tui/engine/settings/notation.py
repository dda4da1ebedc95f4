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


def _symbol(node: Node) -> str:
    """`alpha` and `\\alpha` are α, for keyboards that have no Greek."""
    text = unicodedata.normalize("NFC", scalar(node)).removeprefix("\\")
    case = "CAPITAL" if text[:1].isupper() else "SMALL"
    with suppress(KeyError):
        text = unicodedata.lookup(f"GREEK {case} LETTER {text.upper().replace('LAMBDA', 'LAMDA')}")
    if not re.fullmatch(r"[^\W\d_][\w\u0300-\u036f]{0,9}", text):
        raise node.fault("not_a_symbol", text=node.value)
    return text


def _order(node: Node, symbols: Mapping[str, str]) -> str | tuple[str, ...]:
    written = [scalar(item) for item in items(node)]
    if len(written) == 1 and (side := _SIDES.get(written[0].casefold().replace(" ", "-"))):
        return side
    bias, letter = symbols.get("w0", "w0"), symbols.get("w", "w")
    names = ["w0" if n == bias else re.sub(f"(?i)^(?:{letter}|w)(?=\\d)", "w", n) for n in written]
    if sorted(names) != sorted(
        f"w{i}" for i in range("w0" not in names, len(names) + ("w0" not in names))
    ):
        raise node.fault("wants_form", form="[w1, w2, w0]")
    return tuple(names)


def read_notation(node: Node, quantities: Iterable[str]) -> dict[str, Any]:
    known = list(dict.fromkeys((*_SHARED, *quantities, "order", *_ALIASES)))
    symbols, order = dict[str, Any](), None
    for key, own in pairs(node, known, _FORM).items():
        placed = key == "bias" and str(own.value).casefold() in _SIDES
        if key == "order" or placed or (key == "weights" and isinstance(own.value, list)):
            order = own
        else:
            symbols[_ALIASES.get(key, key)] = _symbol(own)
    # With a constant input of -1, w0 is the threshold, so those two may share a symbol.
    seen = [own.casefold() for key, own in symbols.items() if key != "threshold"]
    if len(set(seen)) < len(seen):
        raise node.fault("symbols_repeat")
    return symbols | ({"order": _order(order, symbols)} if order else {})


def ordered(places: range, notation: Mapping[str, Any]) -> Sequence[int]:
    """A list of weights that was written for another neuron only says where w0 goes."""
    order = notation.get("order", "first")
    listed = [] if isinstance(order, str) else [int(name[1:]) for name in order]
    if len(listed) == len(places) and sorted(listed) == list(places):
        return listed
    last = order == "last" or listed[-1:] == [0]
    return [*places[1:], 0] if last and 0 in places else places
