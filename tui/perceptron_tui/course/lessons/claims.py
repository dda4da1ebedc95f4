"""A chapter's sentences, sums and conditions, with a trial's measures put into them."""

import operator
import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from perceptron_tui.course.lessons.chapter import Condition
from perceptron_tui.course.lessons.measures import WORDS, Measured, measure
from perceptron_tui.course.lessons.trial import Trial
from perceptron_tui.course.marking.calculator import calculate
from perceptron_tui.engine.data.patterns import Number, Value
from perceptron_tui.engine.data.scenario import Text
from perceptron_tui.engine.faults import Fault
from perceptron_tui.language.digits import Digits
from perceptron_tui.language.words import Words

PLACEHOLDER = re.compile(r"(?<!\{)\{([A-Za-z][\w.]*)\}")
"""`{{` and `}}` are plain braces."""
_AFTER_AN_OPERATOR = re.compile(r"[-+·×*/] ?$")
_SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_DECIMALS_KEPT = 10
"""Of a double that goes into a sum or a comparison. What is beyond them is noise."""
_SLACK = Fraction(2, 100)
"""Someone who works from rounded numbers may be out by this share."""


class Facts:
    """A trial's measures, and the number that the student typed, which is called `answer`."""

    def __init__(self, trial: Trial, answer: Number = 0) -> None:
        self.trial = trial
        self._answer = answer

    def __getitem__(self, name: str) -> Measured:
        return self._answer if name == "answer" else measure(self.trial, name.casefold())

    def number(self, name: str) -> Fraction:
        value = self[name]
        if isinstance(value, str | tuple):
            raise Fault("chapter_no_number", name=name)
        if isinstance(value, float):
            return round(Fraction(max(-1e20, min(value, 1e20))), _DECIMALS_KEPT)
        return Fraction(value)

    def sum(self, text: str) -> Number:
        """`{w1} + 0.5`"""
        return calculate(PLACEHOLDER.sub(lambda found: f"({self.number(found[1])})", text))

    def holds(self, condition: Condition) -> bool:
        name, sign, other = condition.measure, condition.sign, condition.other
        value = self[name]
        if sign in _SIGNS:
            return _SIGNS[sign](self.number(name), self.sum(other))
        if isinstance(value, str):
            if name in WORDS and other not in WORDS[name]:
                raise Fault("wants_choice", name, text=other, choices=WORDS[name])
            is_equal = value == other
        elif name == "answer":
            is_equal = is_near(self.number(name), self.sum(other))
        else:
            is_equal = self.number(name) == round(Fraction(self.sum(other)), _DECIMALS_KEPT)
        return is_equal == (sign == "=")

    def all_hold(self, conditions: Iterable[Condition]) -> bool:
        return all(map(self.holds, conditions))

    def shown(self, name: str, words: Words) -> str:
        return self.written(self[name], words)

    def written(self, value: Measured, words: Words) -> str:
        if isinstance(value, str):
            return words(f"found.{value}") if f"found.{value}" in words else words.text(value)
        digits = Digits(self.trial.problem, words.ascii)
        return digits.vector(value, most=6) if isinstance(value, tuple) else digits(value)

    def fill(self, text: Text, words: Words) -> str:
        """`2·{w1} = {net}` becomes `2·(-1.5) = -3`."""

        def shown(found: re.Match[str]) -> str:
            value = self.shown(found[1], words)
            if not _AFTER_AN_OPERATOR.search(found.string, 0, found.start()):
                return value
            value = value.lstrip("≈~")
            return f"({value})" if value.startswith("-") else value

        filled = PLACEHOLDER.sub(shown, words.own(text)).replace("{{", "{").replace("}}", "}")
        return re.sub(r"= ([≈~])", r"\1 ", filled)


def is_near(given: Number, truth: Value) -> bool:
    """A number of up to two decimals must be exact. A longer one may be out by a fiftieth of
    itself, or be rounded to two significant digits."""
    exact = Fraction(truth)
    if (100 * exact).denominator == 1:
        return given == exact
    second_digit = Fraction(10) ** (Decimal(float(exact)).adjusted() - 1)
    is_rounded = given % second_digit == 0 and abs(given - exact) <= second_digit / 2
    return is_rounded or abs(given - exact) <= _SLACK * abs(exact)
