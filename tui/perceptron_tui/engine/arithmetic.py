"""The sums that the rules are written in. `compiled` gives Numba its own form of these."""

import math
import struct
from operator import mul
from typing import Any

Vector = Any
"""Integers, fractions or doubles, in a list or an array."""


def dot(weights: Vector, x: Vector) -> Any:
    """w0·x0 + w1·x1 + … + wn·xn"""
    if type(x[0]) is int:
        return sum(map(mul, weights, x))
    return dot_in_order(weights, x)


def dot_in_order(weights: Vector, x: Vector) -> Any:
    """In doubles the order matters: inputs left to right and the bias last, as students sum."""
    total = 0.0
    for i in range(1, len(x)):
        total = total + weights[i] * x[i]
    return total + weights[0] * x[0]


def add(weights: Vector, factor: Any, x: Vector) -> None:
    """weights ← weights + factor·x"""
    for i in range(len(x)):
        weights[i] += factor * x[i]


def exp(power: Any) -> Any:
    """e to a power, or to each of an array of powers, stopping short of overflow."""
    if isinstance(power, float):
        return math.exp(power if power < 700.0 else 700.0)
    import numpy as np

    return np.exp(np.minimum(power, 700.0))


def bits(value: Any) -> Any:
    """An integer that stands for a weight: itself, or a double's bits."""
    return value if type(value) is int else struct.unpack("q", struct.pack("d", value + 0.0))[0]


def surely_right(
    lookahead: Any, weights: Vector, order: Vector, place: int, most: int, streak: int
) -> int:
    """How many of the next `most` patterns are right by more than any rounding error."""
    count: int = lookahead(weights, order, place, min(most, 4 * streak + 128)) if most >= 8 else 0
    return count
