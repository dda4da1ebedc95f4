"""Integers past 64 bits for the compiled loop, as arrays of digits in base 2**24, lowest first.

Data that was saved with every digit of a double needs about 75 bits. Only the last digit has a
sign. Digits are small enough that a whole net's products of them add up within 64 bits.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

BITS = 24
MASK = 2**BITS - 1
MOST = 8
"""Digits in an input, at most."""


def count(peak: int) -> int:
    return peak.bit_length() // BITS + 1


def packed(rows: Sequence[Sequence[int]], digits: int) -> Any:
    data = b"".join([v.to_bytes(3 * digits, "little", signed=True) for row in rows for v in row])
    octets = np.frombuffer(data, np.uint8).reshape(len(rows), -1, digits, 3).astype(np.int32)
    limbs = octets[..., 0] | octets[..., 1] << 8 | octets[..., 2] << 16
    limbs[..., -1] -= limbs[..., -1] >> (BITS - 1) << BITS
    return limbs


def unpacked(limbs: Sequence[int]) -> int:
    return sum(digit << (BITS * place) for place, digit in enumerate(limbs))


# These are compiled.


def as_double(limbs: Any) -> float:
    value = 0.0
    for place in range(len(limbs) - 1, -1, -1):
        value = value * (MASK + 1.0) + limbs[place]
    return value


def add(weights: Any, factor: Any, x: Any) -> None:
    last = weights.shape[1] - 1
    for i in range(len(x)):
        carry = 0
        for place in range(last + 1):
            carry += weights[i, place] + (factor * x[i, place] if place < x.shape[1] else 0)
            weights[i, place] = carry & MASK if place < last else carry
            carry >>= BITS


def sign_of_dot(weights: Any, x: Any) -> int:
    """With a threshold of 0, the net's sign is all that training needs."""
    rough = size = 0.0
    for i in range(len(x)):
        term = as_double(weights[i]) * as_double(x[i])
        rough, size = rough + term, size + abs(term)
    if abs(rough) > 1e-12 * size:
        return 1 if rough > 0 else -1
    carry, nonzero = 0, False
    for place in range(weights.shape[1] + x.shape[1] - 1):
        for a in range(max(0, place - x.shape[1] + 1), min(place + 1, weights.shape[1])):
            for i in range(len(x)):
                carry += weights[i, a] * x[i, place - a]
        nonzero = nonzero or carry & MASK != 0
        carry >>= BITS
    return -1 if carry < 0 else 1 if carry > 0 or nonzero else 0


def remainder(value: Any) -> int:
    """The number modulo 2**61 - 1, in which doubling is a rotation of 61 bits."""
    rest = 0
    for place in range(len(value) - 1, -1, -1):
        rest = (rest & (2 ** (61 - BITS) - 1)) << BITS | rest >> (61 - BITS)
        rest = (rest + value[place]) % (2**61 - 1)
    return rest
