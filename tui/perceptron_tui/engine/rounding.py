"""Rounding as it is done by hand, and as doubles do it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any


def rounded(value: Any, places: int) -> Fraction:
    """Halves go away from zero, as they do by hand."""
    top, bottom = value.as_integer_ratio()
    whole = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    return Fraction(whole if top > 0 else -whole, 10**places)


def by_hand(value: Any, places: int) -> Any:
    """In the value's own arithmetic. A double that is a hair under a half stands for the half."""
    if isinstance(value, int | Fraction):
        return rounded(value, places)
    size = abs(value) * 10.0**places
    return (size * (1 + 1e-15) + (0.5 + 1e-9)) // 1 * (2 * (value > 0) - 1) / 10.0**places + 0.0


class Rounded(list[Any]):
    """A list that rounds whatever is written in it."""

    def __init__(self, values: Iterable[Any], places: int) -> None:
        super().__init__(values)
        self.places = places

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value if type(index) is slice else by_hand(value, self.places))


def rounding_error(size: Any, terms: int) -> Any:
    """The most that a sum of products in doubles can be off, when their sizes add up to `size`.

    Doubles stand in for exact numbers only where they settle a question by more than this.
    Each factor may itself have been rounded several times, and the sum may be in any order.
    """
    return size * ((terms + 16) * 2.0**-52)
