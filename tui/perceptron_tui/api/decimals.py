"""The decimals that an array of floats prints as, found without printing each one."""

from typing import Any

import numpy as np

_POWERS = np.array([float(10**n) for n in range(23)])
"""Those that a double holds exactly."""


def short_decimals(cells: Any) -> tuple[Any, int] | None:
    """Whole multiples of 1/unit, and the unit, if they take no more digits than the type keeps.

    Up to that many, the decimal that gives a float is the one that it prints as.
    """
    doubles, most = cells.astype(float), 10 ** np.finfo(cells.dtype).precision
    unit, peak = 1, max(np.abs(doubles).max(), 1)
    while peak * unit < most:
        for stop in (20, None):  # The first few rule out most units.
            whole = np.rint(doubles[:stop] * unit)
            if ((whole / unit).astype(cells.dtype) != cells[:stop]).any():
                break
        else:
            return whole.astype(np.int64), unit
        unit *= 10
    return None


def long_decimals(cells: Any) -> tuple[Any, Any, Any]:
    """Each cell as digits / 10**places, and whether that is sure.

    A float prints as the shortest decimal that is nearer to it than to its neighbours: for a
    double, itself rounded to 15, 16 or 17 digits. What is too close to call is not sure.
    """
    size, kept = np.abs(cells).astype(float), np.finfo(cells.dtype).precision
    places = kept + 2 - np.floor(np.log10(np.where(size, size, 1))).astype(int)
    # The gaps on the two sides of a power of two are unequal.
    open_ = (places >= 3) & (places < len(_POWERS)) & (np.frexp(size)[0] != 0.5)
    places = places * open_
    product, error = _exact_product(size, _POWERS[places])
    whole, rest = product.astype(np.int64), product - np.floor(product) + error
    reach = np.spacing(np.abs(cells)).astype(float) / 2 * _POWERS[places]
    digits, spare, sure = np.zeros_like(whole), np.zeros_like(places), size == 0
    for dropped in (3, 2, 1, 0):
        step = 10**dropped
        first = whole // step
        over = whole - first * step + rest
        move = np.rint(over / step)
        gap = np.abs(over - move * step)
        found = open_ & (gap < np.minimum(reach, step / 2) - 1e-6)
        digits += found * (first + move.astype(np.int64))
        spare += found * dropped
        sure |= found
        open_ &= gap > reach + 1e-6
    return np.where(cells < 0, -digits, digits), (places - spare) * (digits > 0), sure


def _exact_product(a: Any, b: Any) -> tuple[Any, Any]:
    """The rounded product, and what rounding lost (Dekker, 1971)."""

    def halves(x: Any) -> tuple[Any, Any]:
        spread = x * (2**27 + 1)
        high = spread - (spread - x)
        return high, x - high

    (a1, a2), (b1, b2), product = halves(a), halves(b), a * b
    return product, a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2
