"""Numbers as they are shown: exact when they are short, and otherwise rounded and marked."""

from collections.abc import Sequence
from decimal import Context, Decimal
from fractions import Fraction

from perceptron_tui.engine.data.exact_text import decimal_places, exact_text, with_point
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.problem import Problem

Shown = tuple[str, bool]
"""The text, and whether it is rounded."""


def rounded(value: Value, places: int) -> Fraction:
    """Halves go away from zero, as they do by hand."""
    top, bottom = value.as_integer_ratio()
    whole = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    return Fraction(whole if top > 0 else -whole, 10**places)


class Digits:
    def __init__(self, problem: Problem, ascii: bool = False) -> None:
        chosen, smooth = problem.scenario.decimals, problem.method.smooth
        self.places = chosen if chosen is not None else 4 if smooth else 6
        self.about = "~" if ascii else "≈"
        self._fractions = chosen is None
        # Under `arithmetic: float` the last bits are the lesson. For smooth rules they are noise.
        self._noise = 1e-13 if smooth else 0.0
        self._bounds = (problem.how.lower, problem.how.upper) if not smooth else ()

    def show(self, value: Value, places: int | None = None) -> Shown:
        places = self.places if places is None else places
        if not -1e12 < value < 1e12:
            return _scientific(value)
        if isinstance(value, int):
            return str(value), False
        if isinstance(value, float):
            text = f"{value:.{places}f}"
            if abs(float(text) - value) <= self._noise * abs(value):
                return (text.rstrip("0").rstrip(".") if places else text) if value else "0", False
            if self._noise and abs(value) < 1e-15:
                return "0", True
            return (text, True) if float(text) else _scientific(value)
        needed = decimal_places(value.denominator)
        if needed is None and self._fractions and value.denominator < 1000:
            return exact_text(value), False
        if needed is not None and needed <= places:
            return exact_text(value), False
        near = int(rounded(value, places) * 10**places)
        return (with_point(near, places), True) if near else _scientific(value)

    def net(self, value: Value) -> Shown:
        """With as many more digits as it takes to see which side of the threshold it is on."""
        shown, places = self.show(value), self.places
        while (
            shown[1]
            and places < 60
            and any(
                _side(type(b)(shown[0]) if isinstance(b, float) else Fraction(shown[0]), b)
                != _side(value, b)
                for b in self._bounds
            )
        ):
            places += 1
            shown = self.show(value, places)
        return shown

    def marked(self, shown: Shown) -> str:
        return self.about + shown[0] if shown[1] else shown[0]

    def __call__(self, value: Value) -> str:
        return self.marked(self.show(value))

    def vector(self, values: Sequence[Value], most: int = 1000) -> str:
        if len(values) <= most:
            return f"({', '.join(map(self, values))})"
        return f"({', '.join(map(self, values[:most]))}, ...)"


def _side(value: Value, bound: Value) -> int:
    return (value > bound) - (value < bound)


def _scientific(value: Value) -> Shown:
    top, bottom = value.as_integer_ratio()
    near = Context(3).divide(Decimal(top), Decimal(bottom)).normalize()
    return f"{near:e}".replace("e+", "e"), Fraction(near) != value and float(near) != value


def percent(share: float) -> str:
    """Never 100% or 0% unless it is."""
    shown = share if share in (0, 1) else min(max(share, 0.001), 0.999)
    return f"{shown * 100:.1f}".removesuffix(".0") + "%"
