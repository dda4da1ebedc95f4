"""Typed numbers, read exactly: `0.1` is one tenth and `1/3` one third."""

import re

from perceptron_tui.engine import limits
from perceptron_tui.engine.data.patterns import MAX_UNIT, Label, Number, label_key, ratio
from perceptron_tui.engine.faults import Fault

SIGNS = str.maketrans("−–﹣＋⁄", "---+/")
"""Look-alike signs, as pasted from a document, and the keyboard's signs that they stand for."""

# `++` and `*+` never give back a digit that they matched, so a long bad number fails quickly.
_MANTISSA = r"[0-9]++(?:[.,][0-9]*+)?|[.,][0-9]++"  # 12, 12.5, 12,5 or .5
_EXPONENT = r"[eE][-+]?[0-9]++"
_DECIMAL = rf"[-+]?(?:{_MANTISSA})(?:{_EXPONENT})?"
_NUMBER = re.compile(rf"({_DECIMAL})(?: ?/ ?({_DECIMAL}))?")
_GROUPED_BY_COMMA = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
"""Such as 1,500, which is a thousand times larger in some countries than in others."""

# These are checked before any arithmetic, since 1e999999999 would take all the memory.
_LONGEST_MANTISSA = limits.DIGITS + 32
_LONGEST_EXPONENT = 4
_LARGEST_POWER = 4 * limits.DIGITS


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text.strip().translate(SIGNS)) is not None


def parse_number(text: str) -> Number:
    """A decimal point or comma, an exponent, or a fraction."""
    text = text.strip()
    match = _NUMBER.fullmatch(text.translate(SIGNS))
    if not match:
        raise Fault("not_a_number", text=text)
    if _GROUPED_BY_COMMA.fullmatch(match[0]):
        raise Fault("thousands", text=text, a=text.replace(",", "."), b=text.replace(",", ""))
    top, bottom = _decimal(match[1])
    if match[2]:
        under_top, under_bottom = _decimal(match[2])
        if not under_top:
            raise Fault("zero_division", text=text)
        top *= under_bottom
        bottom *= under_top
    value = ratio(top, bottom)
    if abs(top) > limits.MAGNITUDE * abs(bottom) or value.denominator > MAX_UNIT:
        raise _too_long(text)
    return value


def _too_long(text: str) -> Fault:
    return Fault("number_size", text=text, digits=limits.DIGITS)


def _decimal(text: str) -> tuple[int, int]:
    """A decimal as a numerator and a denominator: `1.25` is (125, 100)."""
    mantissa, _, exponent = text.lower().replace(",", ".").partition("e")
    whole, _, decimals = mantissa.partition(".")
    if len(whole) + len(decimals) > _LONGEST_MANTISSA or len(exponent) > _LONGEST_EXPONENT:
        raise _too_long(text)
    power = int(exponent or 0) - len(decimals)
    if abs(power) > _LARGEST_POWER:
        raise _too_long(text)
    digits = int(whole + decimals)
    if power >= 0:
        return digits * 10**power, 1
    return digits, 10**-power


def parse_label(text: str) -> Label:
    """A number if it looks like one, so that `1` and `1.0` are one class, and otherwise a name."""
    if is_number(text):
        return parse_number(text)
    if len(text) > limits.NAME:
        raise Fault("text_size", limit=limits.NAME)
    return " ".join(text.split())


def unify(labels: list[Label]) -> tuple[Label, ...]:
    """The labels with each class spelt as it first was: Yes, no, YES become Yes, no, Yes."""
    first_by_key: dict[object, Label] = {}
    spelling = {}
    for label in dict.fromkeys(labels):
        spelling[label] = first_by_key.setdefault(label_key(label), label)
    return tuple([spelling[label] for label in labels])


def parse_row(text: str) -> list[Number]:
    """Numbers typed on one line. A comma separates them, unless spaces or semicolons do."""
    text = text.strip().strip("[]()")
    parts = re.split(r"\s*;\s*|\s*,\s+|\s+", text.strip())
    if len(parts) == 1:
        parts = text.split(",")
    return [parse_number(part) for part in parts]


def parse_numbers(text: str, count: int) -> list[Number]:
    """Exactly `count` numbers."""
    numbers = [parse_number(text)] if count == 1 else parse_row(text)
    if len(numbers) != count:
        raise Fault("number_count", found=len(numbers), wanted=count)
    return numbers
