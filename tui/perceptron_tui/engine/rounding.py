"""Doubles stand in for exact numbers only where they settle a question beyond doubt."""

from typing import Any


def rounding_error(size: Any, terms: int) -> Any:
    """The most that a sum of products in doubles can be off, when their sizes add up to `size`.

    Each factor may itself have been rounded several times, and the sum may be in any order.
    """
    return size * ((terms + 16) * 2.0**-52)
