"""The decimals that an array of floats prints as, found without printing each one.

The float 0.1 is really 0.1000000000000000055…, but whoever typed it meant one tenth. `str` finds
that, one number at a time. These functions find the same for a whole column, many times faster.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.int64]

EXACT_POWERS = 23
"""A double holds 10**0 to 10**22 exactly."""
_POWERS = np.array([float(10**n) for n in range(EXACT_POWERS)])
_FIRST_FEW = 20
"""Trying a unit on so many cells rules out most wrong ones, without reading the whole column."""
_MOST_DROPPED = 3
_TOO_CLOSE = 1e-6
"""Of the last digit. A comparison that is as near as this could be swayed by rounding."""
_SPLITTER = 2**27 + 1
"""It cuts a double's 53 bits into two halves, whose products are exact."""


def short_decimals(cells: Floats) -> tuple[Integers, int] | None:
    """Whole multiples of 1/unit, and the unit: [0.5, 1.25] gives ([50, 125], 100).

    `None` if they take more digits than the type keeps. Up to that many, the decimal that gives
    a float is the one that it prints as.
    """
    doubles = cells.astype(float)
    most = 10 ** np.finfo(cells.dtype).precision
    peak = max(np.abs(doubles).max(), 1)

    def multiples(unit: int, count: int) -> Integers | None:
        """Of the first `count` cells, if dividing by the unit gives those very cells back."""
        whole = np.rint(doubles[:count] * unit)
        if ((whole / unit).astype(cells.dtype) != cells[:count]).any():
            return None
        return np.asarray(whole, np.int64)

    unit = 1
    while peak * unit < most:
        if multiples(unit, _FIRST_FEW) is not None:
            whole = multiples(unit, len(cells))
            if whole is not None:
                return whole, unit
        unit *= 10
    return None


def long_decimals(cells: Floats) -> tuple[Integers, Integers, NDArray[np.bool_]]:
    """Each cell as digits / 10**places, and whether that is sure.

    A float prints as the shortest decimal that is nearer to it than to its neighbours: for a
    double, itself rounded to 15, 16 or 17 digits. What is too close to call is not sure.
    """
    size = np.abs(cells).astype(float)
    leading_power = np.floor(np.log10(np.where(size, size, 1))).astype(int)
    # Three digits more than the type always keeps: 18 for a double.
    places = np.finfo(cells.dtype).precision + 2 - leading_power
    # The gaps on the two sides of a power of two are unequal, so those are left unsure.
    is_power_of_two = np.frexp(size)[0] == 0.5
    searching = (places >= _MOST_DROPPED) & (places < EXACT_POWERS) & ~is_power_of_two
    places = np.where(searching, places, 0)

    # size·10**places is whole + rest. A decimal within `reach` of it reads back as this float.
    product, error = _exact_product(size, _POWERS[places])
    whole = product.astype(np.int64)
    rest = product - np.floor(product) + error
    reach = np.spacing(np.abs(cells)).astype(float) / 2 * _POWERS[places]

    digits = np.zeros_like(whole)
    sure = size == 0
    for dropped in range(_MOST_DROPPED, -1, -1):  # The shortest decimal first.
        step = 10**dropped
        kept = whole // step
        remainder = whole - kept * step + rest
        carry = np.rint(remainder / step)
        gap = np.abs(remainder - carry * step)
        found = searching & (gap < np.minimum(reach, step / 2) - _TOO_CLOSE)
        digits = np.where(found, kept + carry.astype(np.int64), digits)
        places = np.where(found, places - dropped, places)
        sure |= found
        searching &= gap > reach + _TOO_CLOSE
    return np.where(cells < 0, -digits, digits), np.where(digits > 0, places, 0), sure


def _exact_product(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """The rounded product, and what rounding lost (Dekker, 1971)."""
    a_high, a_low = _halves(a)
    b_high, b_low = _halves(b)
    product = a * b
    lost = a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low
    return product, lost


def _halves(x: Floats) -> tuple[Floats, Floats]:
    spread = x * _SPLITTER
    high = spread - (spread - x)
    return high, x - high
