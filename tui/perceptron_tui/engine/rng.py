"""Random draws that are the same on every machine and in every release.

Library generators may change between versions, and cannot jump to an epoch's shuffle. This is
Park and Miller's "minimal standard" generator, started from a hash of the seed. Changing
anything here changes every stored scenario's run.
"""

from collections.abc import Iterator
from fractions import Fraction
from hashlib import sha256
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

Rational = int | Fraction

MODULUS = 2**31 - 1
MULTIPLIER = 48271
STATE_BITS = 31
"""state / 2**31 is between 0 and 1, so `(state * n) >> STATE_BITS` is a draw from 0 to n - 1."""

LOW_32_BITS = 0xFFFFFFFF
INDEX_STRIDE = 0x61C88647
"""2**32 over the golden ratio squared. Its multiples spread evenly over the 32-bit numbers."""
HASH_MULTIPLIER = 0x45D9F3B
"""From a common integer hash, in which each bit that goes in affects every bit that comes out."""

MIN_CHOICES = 100
"""The range of random weights is cut into at least this many steps."""


def stream(seed: int, purpose: str) -> int:
    """The key of one of a seed's independent streams.

    Each purpose, such as "weights" or "split", has one, so drawing more for it changes no other.
    """
    return int.from_bytes(sha256(f"{seed}:{purpose}".encode()).digest()[:4], "big")


def first_state(key: int, index: int) -> int:
    """Where a stream's series number `index`, such as an epoch's, starts. It is never 0."""
    mixed = (key + index * INDEX_STRIDE) & LOW_32_BITS
    for _ in range(3):
        mixed = ((mixed ^ (mixed >> 16)) * HASH_MULTIPLIER) & LOW_32_BITS
    return (mixed ^ (mixed >> 16)) % (MODULUS - 1) + 1


def next_state(state: int) -> int:
    return state * MULTIPLIER % MODULUS


def shuffle(order: list[int] | NDArray[np.int64], key: int, index: int) -> None:
    """Fill `order` with the stream's permutation number `index` of 0, 1, 2, …

    This is the Fisher-Yates shuffle: each number takes a random place among those so far, and
    what was there moves to the end. Numba compiles it too, with the two functions that it calls.
    """
    state = first_state(key, index)
    for i in range(len(order)):
        state = next_state(state)
        j = (state * (i + 1)) >> STATE_BITS
        order[i] = order[j]
        order[j] = i


def draws(key: int, count: int) -> Iterator[int]:
    """An endless series of numbers from 0 to `count` - 1."""
    state = first_state(key, 0)
    while True:
        state = next_state(state)
        yield (state * count) >> STATE_BITS


def random_weights(seed: int, count: int, low: Rational, high: Rational) -> list[Fraction]:
    """`count` weights from `low` to `high`, of which none is zero and no two are equal.

    They have two decimals, or more if that would leave too few to choose from.
    """
    unit = 100
    while (high - low) * unit < max(MIN_CHOICES, count) or _choices(low, high, unit) < count:
        unit *= 10
    first = ceil(low * unit)
    series = draws(stream(seed, "weights"), _choices(low, high, unit))
    chosen: dict[int, None] = {}  # Unlike a set, it keeps the order in which they were drawn.
    while len(chosen) < count:
        value = first + next(series)
        if first <= 0 <= value:
            value += 1  # Step over zero.
        chosen[value] = None
    return [Fraction(value, unit) for value in chosen]


def _choices(low: Rational, high: Rational, unit: int) -> int:
    """How many multiples of 1/`unit` lie from `low` to `high`, not counting zero."""
    multiples = floor(high * unit) - ceil(low * unit) + 1
    return multiples - 1 if low <= 0 <= high else multiples
