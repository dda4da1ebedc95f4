"""Numbers as they are shown: exact when they are short, and otherwise rounded and marked."""

from collections.abc import Sequence
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache

from perceptron_tui.engine.data.exact_text import decimal_places, exact_text, with_point
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.rounding import rounded

Shown = tuple[str, bool]
"""The text, and whether it is rounded."""

_LARGE = 10**12
"""From here on, a number is shown with an exponent."""
_LONGEST_IN_FULL = 14
"""The characters of a given number, beyond which it is rounded like any other."""
_LARGEST_DENOMINATOR = 999
"""1/3 reads better than its decimals, but 1/3001 does not."""
_MOST_EXTRA_PLACES = 60
_MOST_REMEMBERED = 1000


class Digits:
    """Writes the numbers of one problem. Throughout, `more` asks for that many more places."""

    def __init__(self, problem: Problem, ascii: bool = False) -> None:
        chosen = problem.scenario.decimals
        smooth = problem.rule.smooth
        usual = max([4 if smooth else problem.rule.decimals, *problem.rule.rounding.values()])
        self.places = usual if chosen is None else chosen
        self.about = "~" if ascii else "≈"
        self._known: dict[object, Shown] = {}
        self._fractions = chosen is None
        # Under `arithmetic: float` the last bits are the lesson. For smooth rules they are noise.
        self._noise = 1e-13 if smooth or problem.exact else 0.0
        self._bounds = (problem.rule.lower, problem.rule.upper) if not smooth else ()

    def show(self, value: Value, more: int = 0) -> Shown:
        key = (value if type(value) is float else value.as_integer_ratio(), more)
        if key not in self._known:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            self._known[key] = self._show(value, more)
        return self._known[key]

    def _show(self, value: Value, more: int) -> Shown:
        if not -_LARGE < value < _LARGE:
            return _scientific(value, more)
        if isinstance(value, int):
            return str(value), False
        if isinstance(value, float):
            return self._show_float(value, more)
        return self._show_fraction(value, more)

    def _show_float(self, value: float, more: int) -> Shown:
        if value == 0:
            return "0", False
        places = self.places + more
        text = f"{value:.{places}f}"
        if abs(float(text) - value) <= self._noise * abs(value) / 10**more:
            return text.rstrip("0").rstrip(".") if places else text, False
        if self._noise and abs(value) < 1e-15 and not more:  # What is left of a sum that cancels.
            return "0", True
        if round(value, self.places) == 0:
            return _scientific(value, more)
        return text, True

    def _show_fraction(self, value: Fraction, more: int) -> Shown:
        places = self.places + more
        needed = decimal_places(value.denominator)  # `None` if its decimals never end.
        if needed is None and self._fractions and value.denominator <= _LARGEST_DENOMINATOR:
            return exact_text(value), False
        if needed is not None and needed <= places:
            return exact_text(value), False
        near = int(rounded(value, places) * 10**places)
        if near == 0:
            return _scientific(value, more)
        return with_point(near, places), True

    def given(self, value: Value, more: int = 0) -> Shown:
        """A rate, an input or a starting weight: in full, unless it is far too long to read."""
        text = _in_full(value)
        return (text, False) if len(text) <= _LONGEST_IN_FULL else self.show(value, more)

    def last_place(self, text: str) -> float:
        """One unit in the last place of a number that `show` wrote."""
        if "e" in text:
            exponent = int(text.partition("e")[2])
            return 10.0 ** (exponent - 2)  # It has three digits, as in 1.23e-7.
        return 10.0**-self.places

    def net(self, value: Value, more: int = 0) -> Shown:
        """With as many more digits as it takes to see which side of the threshold it is on."""
        text, is_rounded = self.show(value, more)
        while is_rounded and more < _MOST_EXTRA_PLACES and self._misleads(text, value):
            more += 1
            text, is_rounded = self.show(value, more)
        return text, is_rounded

    def _misleads(self, text: str, value: Value) -> bool:
        """Has rounding moved the value onto a threshold, or across one?"""
        for bound in self._bounds:
            read = float(text) if isinstance(bound, float) else Fraction(text)
            if _side(read, bound) != _side(value, bound):
                return True
        return False

    def marked(self, shown: Shown) -> str:
        text, is_rounded = shown
        return self.about + text if is_rounded else text

    def unmarked(self, text: str) -> Shown:
        """Undoes `marked`."""
        return text.removeprefix(self.about), text.startswith(self.about)

    def equation(self, name: str, shown: Shown) -> str:
        """`w1 = 0.5`, or `w1 ≈ 0.33`."""
        text, is_rounded = shown
        return name + f" {self.sign(is_rounded)} " + self.marked((text, False))

    def sign(self, is_rounded: bool) -> str:
        return self.about if is_rounded else "="

    def __call__(self, value: Value) -> str:
        return self.marked(self.show(value))

    def full(self, value: Value) -> str:
        return self.marked(self.given(value))

    def vector(self, values: Sequence[Value], most: int = 1000, given: bool = False) -> str:
        listed = ", ".join(map(self.full if given else self, values[:most]))
        return f"({listed}, ...)" if len(values) > most else f"({listed})"


@lru_cache(maxsize=1024, typed=True)
def _in_full(value: Value) -> str:
    if not isinstance(value, float):
        return exact_text(value)
    text = exact_text(Fraction(repr(value)))
    if len(text) > _LONGEST_IN_FULL:  # 0.3333333333333333 was most likely given as 1/3.
        near = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
        if near and float(near) == value:
            return exact_text(near)
    return text


def read_back(text: str) -> float:
    """The value of a number as it is shown, such as 0.5 or 1/3."""
    top, _, bottom = text.partition("/")
    return float(top) / float(bottom or 1)


def _side(value: Value, bound: Value) -> int:
    if value > bound:
        return 1
    return -1 if value < bound else 0


def _scientific(value: Value, more: int) -> Shown:
    top, bottom = value.as_integer_ratio()
    near = Context(3 + more).divide(Decimal(top), Decimal(bottom)).normalize()
    is_rounded = Fraction(near) != value and float(near) != value
    return f"{near:e}".replace("e+", "e"), is_rounded


def percent(share: float) -> str:
    """Never 100% or 0% unless it is."""
    shown = share if share in (0, 1) else min(max(share, 0.001), 0.999)
    return f"{shown * 100:.1f}".removesuffix(".0") + "%"
