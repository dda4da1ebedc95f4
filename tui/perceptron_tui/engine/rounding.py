"""Rounding as it is done by hand, and as doubles do it."""

from fractions import Fraction
from functools import partialmethod
from typing import Any

import numpy as np


def rounded(value: Any, places: int) -> Fraction:
    """Halves go away from zero, as they do by hand."""
    top, bottom = value.as_integer_ratio()
    whole = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    return Fraction(whole if top > 0 else -whole, 10**places)


def by_hand(value: Any, places: int) -> Any:
    """A number or an array, rounded in its own arithmetic."""
    if isinstance(value, int | Fraction):
        return rounded(value, places)
    if isinstance(value, np.ndarray) and value.dtype != float:
        return np.frompyfunc(by_hand, 2, 1)(value.astype(object), places)
    size = abs(value) * 10.0**places
    # A double that is a hair under a half stands for the half.
    whole = (size * (1 + 1e-15) + (0.5 + 1e-9)) // 1
    sign = 2 * (value > 0) - 1
    return whole * sign / 10.0**places + 0.0  # Adding 0 turns -0 into 0.


def rounding_error(size: Any, terms: int) -> Any:
    """The most that a sum of products in doubles can be off, when their sizes add up to `size`.

    Doubles stand in for exact numbers only where they settle a question by more than this.
    Each factor may itself have been rounded several times, and the sum may be in any order.
    """
    return size * ((terms + 16) * 2.0**-52)


class Doubles(np.ndarray[Any, Any]):
    """An array that a user's rule can treat as it would Python's own doubles."""

    def __getitem__(self, index: Any) -> Any:
        """One element is a plain `float`, so that `(a > 0) - (a < 0)` works."""
        part = super().__getitem__(index)
        return part.item() if isinstance(part, np.generic) else part

    def __iter__(self) -> Any:
        return map(self.__getitem__, range(len(self)))

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """A sum with a fraction is of doubles. A sum of all the elements is a plain number."""
        if array.dtype == object:
            array = array.astype(float)
        if return_scalar:
            return array.item()
        return array if isinstance(array, Doubles) else array.view(type(self))

    def _in_place(self, ufunc: np.ufunc, other: Any) -> Any:
        return ufunc(self, other, out=self, casting="unsafe")

    __iadd__ = partialmethod(_in_place, np.add)
    __isub__ = partialmethod(_in_place, np.subtract)
    __imul__ = partialmethod(_in_place, np.multiply)
    __itruediv__ = partialmethod(_in_place, np.divide)


class SummedInOrder(Doubles):
    """Doubles whose products are added up as students add them: the inputs from left to right, and
    the bias last. NumPy's own order depends on the machine, which changes a sum's last digit, and
    with it the side of the threshold that a net of 0 falls on."""

    def __matmul__(self, x: Any) -> Any:
        if not isinstance(x, np.ndarray):
            return NotImplemented
        w = np.asarray(self)
        if x.ndim == 2:  # There is a column for each pattern; or else it is a sum over neurons.
            total = 0.0
            for i in [*range(1, len(x)), 0] if w.ndim == 2 else range(len(x)):
                total = total + np.multiply.outer(w[..., i], np.asarray(x[i]))
            return total
        products = w * np.asarray(x)
        bias_last = np.concatenate((products[..., 1:], products[..., :1]), axis=-1)
        sums = np.add.accumulate(bias_last, axis=-1)[..., -1] + 0.0
        return sums if sums.ndim else float(sums)
