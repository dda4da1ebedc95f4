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


class Digits:
    def __init__(self, problem: Problem, ascii: bool = False) -> None:
        chosen = problem.scenario.decimals
        smooth = problem.learner.smooth
        usual = max([4 if smooth else problem.learner.decimals, *problem.learner.rounding.values()])
        self.places = usual if chosen is None else chosen
        self.about = "~" if ascii else "≈"
        self._known: dict[object, Shown] = {}
        self._fractions = chosen is None
        # Under `arithmetic: float` the last bits are the lesson. For smooth rules they are noise.
        self._noise = 1e-13 if smooth or problem.exact else 0.0
        self._bounds = (problem.learner.lower, problem.learner.upper) if not smooth else ()

    def show(self, value: Value, more: int = 0) -> Shown:
        key = (value if type(value) is float else value.as_integer_ratio(), more)
        if key not in self._known:
            if len(self._known) > 1000:
                self._known.clear()
            self._known[key] = self._show(value, more)
        return self._known[key]

    def _show(self, value: Value, more: int) -> Shown:
        places = self.places + more
        if not -(10**12) < value < 10**12:
            return _scientific(value, more)
        if isinstance(value, int):
            return str(value), False
        if isinstance(value, float):
            text = f"{value:.{places}f}"
            if abs(float(text) - value) <= self._noise * abs(value) / 10**more:
                return (text.rstrip("0").rstrip(".") if places else text) if value else "0", False
            if self._noise and abs(value) < 1e-15 and not more:
                return "0", True
            return (text, True) if round(value, self.places) else _scientific(value, more)
        needed = decimal_places(value.denominator)
        if needed is None and self._fractions and value.denominator < 1000:
            return exact_text(value), False
        if needed is not None and needed <= places:
            return exact_text(value), False
        near = int(rounded(value, places) * 10**places)
        return (with_point(near, places), True) if near else _scientific(value, more)

    def given(self, value: Value, more: int = 0) -> Shown:
        """A rate, an input or a starting weight: in full, unless it is far too long to read."""
        text = _in_full(value)
        return (text, False) if len(text) <= 14 else self.show(value, more)

    def last_place(self, text: str) -> float:
        """One unit in the last place of a number that `show` wrote."""
        return 10.0 ** (int(text.partition("e")[2]) - 2 if "e" in text else -self.places)

    def net(self, value: Value, more: int = 0) -> Shown:
        """With as many more digits as it takes to see which side of the threshold it is on."""
        shown = self.show(value, more)
        while (
            shown[1]
            and more < 60
            and any(
                _side(type(b)(shown[0]) if isinstance(b, float) else Fraction(shown[0]), b)
                != _side(value, b)
                for b in self._bounds
            )
        ):
            more += 1
            shown = self.show(value, more)
        return shown

    def marked(self, shown: Shown) -> str:
        return self.about + shown[0] if shown[1] else shown[0]

    def __call__(self, value: Value) -> str:
        return self.marked(self.show(value))

    def full(self, value: Value) -> str:
        return self.marked(self.given(value))

    def vector(self, values: Sequence[Value], most: int = 1000, given: bool = False) -> str:
        listed = ", ".join(map(self.full if given else self, values[:most]))
        return f"({listed}{', ...' * (len(values) > most)})"


@lru_cache(maxsize=1024, typed=True)
def _in_full(value: Value) -> str:
    if not isinstance(value, float):
        return exact_text(value)
    text = exact_text(Fraction(repr(value)))
    near = Fraction(value).limit_denominator(999) if len(text) > 14 else None
    return exact_text(near) if near and float(near) == value else text


def read_back(text: str) -> float:
    top, _, bottom = text.partition("/")
    return float(top) / float(bottom or 1)


def _side(value: Value, bound: Value) -> int:
    return (value > bound) - (value < bound)


def _scientific(value: Value, more: int) -> Shown:
    top, bottom = value.as_integer_ratio()
    near = Context(3 + more).divide(Decimal(top), Decimal(bottom)).normalize()
    return f"{near:e}".replace("e+", "e"), Fraction(near) != value and float(near) != value


def percent(share: float) -> str:
    """Never 100% or 0% unless it is."""
    shown = share if share in (0, 1) else min(max(share, 0.001), 0.999)
    return f"{shown * 100:.1f}".removesuffix(".0") + "%"
