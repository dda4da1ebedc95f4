"""Random draws that are the same on every machine and in every release.

Library generators may change between versions, and cannot jump to an epoch's shuffle. This is
Park and Miller's "minimal standard" generator, started from a hash of the seed. Changing
anything here changes every stored scenario's run.
"""

from collections.abc import Iterator
from fractions import Fraction
from hashlib import sha256
from math import ceil, floor
from typing import Any

Rational = int | Fraction
MODULUS = 2**31 - 1


def stream(seed: int, purpose: str) -> int:
    """The key of one of a seed's independent streams."""
    return int.from_bytes(sha256(f"{seed}:{purpose}".encode()).digest()[:4], "big")


def first_state(key: int, index: int) -> int:
    mixed = (key + index * 0x61C88647) & 0xFFFFFFFF
    for _ in range(3):
        mixed = ((mixed ^ (mixed >> 16)) * 0x45D9F3B) & 0xFFFFFFFF
    return (mixed ^ (mixed >> 16)) % (MODULUS - 1) + 1


def next_state(state: int) -> int:
    return state * 48271 % MODULUS


def shuffle(order: Any, key: int, index: int) -> None:
    """Fill `order` with the stream's permutation number `index` of 0, 1, 2, …"""
    state = first_state(key, index)
    for i in range(len(order)):
        state = next_state(state)
        j = (state * (i + 1)) >> 31
        order[i] = order[j]
        order[j] = i


def draws(key: int, count: int) -> Iterator[int]:
    """An endless series of numbers from 0 to `count` - 1."""
    state = first_state(key, 0)
    while True:
        state = next_state(state)
        yield (state * count) >> 31


def random_weights(seed: int, count: int, low: Rational, high: Rational) -> list[Fraction]:
    """None zero and no two equal, with two decimals, or more if that leaves too few to choose."""
    unit = 100
    while (high - low) * unit < max(100, count) or _choices(low, high, unit) < count:
        unit *= 10
    chosen: dict[int, None] = {}
    first, series = ceil(low * unit), draws(stream(seed, "weights"), _choices(low, high, unit))
    while len(chosen) < count:
        value = first + next(series)
        chosen[value + (first <= 0 <= value)] = None
    return [Fraction(value, unit) for value in chosen]


def _choices(low: Rational, high: Rational, unit: int) -> int:
    return floor(high * unit) - ceil(low * unit) + (not low <= 0 <= high)
