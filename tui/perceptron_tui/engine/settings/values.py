"""Readers for the kinds of value that many keys take: a number, a choice, a list, a text."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from perceptron_tui.engine import limits
from perceptron_tui.engine.data.patterns import Label, Number
from perceptron_tui.engine.data.scenario import Text
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings.node import Node
from perceptron_tui.engine.settings.numbers import is_number, parse_label, parse_number
from perceptron_tui.engine.settings.suggestions import suggestion

T = TypeVar("T")
_YES = ("true", "yes", "sí", "si", "on")
_NO = ("false", "no", "off")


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
    """Only for a setting that a learner declares. The others' defaults are in `Scenario`."""

    def read(self, key: str, node: Node) -> object:
        """`None` means the default."""
        if node.empty or (self.optional and node.value == "none"):
            return None
        try:
            return self.reader(node) if self.reader else choice(node, self.choices)
        except Fault as fault:
            fault.setting = key
            fault.line = fault.line or node.line
            raise


def scalar(node: Node, limit: int = limits.NAME) -> str:
    """The text of a single value, as opposed to a list or a mapping."""
    if not isinstance(node.value, str):
        raise node.fault("wants_one")
    if len(node.value) > limit:
        raise node.fault("text_size", limit=limit)
    return node.value.strip()


def _located(parse: Callable[[str], T], node: Node) -> T:
    """Parse a node's text, and give any fault the node's line."""
    try:
        return parse(scalar(node, limits.SCENARIO_BYTES))
    except Fault as fault:
        fault.line = node.line
        raise


def items(node: Node) -> list[Node]:
    """A list. One value alone is a list of one."""
    if isinstance(node.value, dict):
        raise node.fault("wants_list")
    if isinstance(node.value, list):
        return node.value
    return [] if node.empty else [node]


def folded_key(key: str) -> str:
    """`max_epochs` for `Max epochs` or `max-epochs`."""
    return re.sub(r"[- ]", "_", key.strip().casefold())


def known_key(key: str, known: Iterable[str], node: Node) -> str:
    """The known key that was meant. A fault suggests a likely one, if there is one."""
    known = list(known)
    folded = folded_key(key)
    if folded in known:
        return folded
    if ":" in key:
        raise node.fault("yaml_colon")
    likely = suggestion(folded, known)
    if likely is None:
        is_of_a_scenario = "max_epochs" in known  # Its keys are too many for a message.
        raise node.fault(
            "unknown_setting" if is_of_a_scenario else "unknown_key", key=key, keys=known
        )
    if likely.value:
        raise node.fault("unknown_key_value", key=key, ours=likely.key, value=likely.value)
    if likely.is_synonym:
        raise node.fault("unknown_key_synonym", key=key, ours=likely.key)
    raise node.fault("unknown_key_near", key=key, nearest=likely.key)


def pairs(node: Node, known: Sequence[str], form: str) -> dict[str, Node]:
    """A mapping whose keys are all `known`. `form` is an example, to show if it is no mapping."""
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
    """A reader of numbers from `least` to `most`. `None` leaves that end open."""

    def read(node: Node) -> Number:
        value = not_negative(node) if least == 0 else number(node)
        too_small = least is not None and value < least
        too_large = most is not None and value > most
        if too_small or too_large:
            bounds = {"least": "…" if least is None else least, "most": most or "…"}
            raise node.fault("wants_between", text=node.value, **bounds)
        return value

    return read


def numbers(node: Node) -> tuple[Number, ...]:
    return tuple(map(number, items(node)))


def whole(least: int, most: int) -> Callable[[Node], int]:
    """A reader of whole numbers from `least` to `most`."""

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
    if written in _YES:
        return True
    if written in _NO:
        return False
    raise node.fault("wants_choice", text=node.value, choices=("true", "false"))


def text(node: Node) -> Text:
    if not isinstance(node.value, dict):
        return {"": scalar(node, limits.TEXT)}
    for language in node.value:
        if not re.fullmatch("[a-zA-Z]{2}", language):
            raise node.fault("wants_form", form="{en: …, es: …}")
    return {code.lower(): scalar(value, limits.TEXT) for code, value in node.value.items()}


def label(node: Node) -> Label:
    if isinstance(node.value, list):
        numbers = tuple(map(number, node.value))
        if not numbers:
            return None
        return numbers[0] if len(numbers) == 1 else numbers
    return None if node.empty else _located(parse_label, node)


def classes(node: Node) -> tuple[Label, ...]:
    return tuple(map(label, items(node)))


def names(node: Node) -> tuple[str, ...]:
    found = tuple(scalar(item) for item in items(node))
    if len({name.casefold() for name in found if name}) < len(found):
        raise node.fault("names_repeat")
    return found
