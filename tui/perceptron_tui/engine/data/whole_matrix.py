"""Exact weights as whole multiples of 1/unit, so that a million of them cost little."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import lcm
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from perceptron_tui.engine.data.patterns import Number, ratio

LARGEST_WHOLE = 2**53
"""Doubles hold every whole number up to this, and so add and multiply them without error."""
FORMS_KEPT = 2
"""Doubles and fractions take 8 bytes a weight, so only the latest matrices' are kept."""

_ratios = np.frompyfunc(ratio, 2, 1)
_integers = np.frompyfunc(int, 1, 1)


class WholeMatrix(Sequence[tuple[Number, ...]]):
    """It reads as any weights do, a row (0, w1, w2, …) for each neuron, and never changes.
    A row's true numbers are made only when it is asked for."""

    def __init__(self, multiples: NDArray[Any], unit: int) -> None:
        self.largest = int(max(multiples.max(), -multiples.min()))
        self.multiples = multiples.astype(np.min_scalar_type(-self.largest - 1))
        self.unit = unit
        self._rows: dict[int, tuple[Number, ...]] = {}

    @classmethod
    def of(cls, weights: Sequence[Sequence[Any]]) -> "WholeMatrix":
        if isinstance(weights, WholeMatrix):
            return weights
        unit = lcm(*{w.denominator for row in weights for w in row})
        multiples = [[w.numerator * (unit // w.denominator) for w in row[1:]] for row in weights]
        return cls(np.array(multiples, object), unit)

    def __len__(self) -> int:
        return len(self.multiples)

    def __getitem__(self, j: Any) -> Any:
        if isinstance(j, slice):
            return tuple(self[each] for each in range(len(self))[j])
        if j not in self._rows:
            self._rows[j] = (0, *self._true(self.multiples[j]).tolist())
        return self._rows[j]

    def _true(self, multiples: NDArray[Any]) -> NDArray[Any]:
        """Each different fraction is made once."""
        if self.unit == 1:
            return multiples.astype(object)
        different = np.unique(multiples)
        numbers: NDArray[Any] = _ratios(different.astype(object), self.unit)
        return numbers[different.searchsorted(multiples)]

    def __eq__(self, other: object) -> bool:
        if other is self:
            return True
        if isinstance(other, WholeMatrix) and other.unit == self.unit:
            return np.array_equal(self.multiples, other.multiples)
        if not isinstance(other, Sequence) or len(other) != len(self):
            return False
        return all(mine == theirs for mine, theirs in zip(self, other, strict=True))

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self[0])

    def in_unit(self, unit: int, dtype: Any) -> NDArray[Any]:
        """Whole multiples of a finer unit, as `float` or `object`. It cannot be written to."""
        return _in_unit(self, unit, np.dtype(dtype))

    def exact(self) -> "ExactArray":
        """The true numbers, without w0. It cannot be written to."""
        return _exact(self)


class ExactArray(np.ndarray[Any, Any]):
    """Fractions that know their whole multiples, with which a product is far quicker."""

    whole: WholeMatrix | None = None
    """A part or a copy has none."""

    def __matmul__(self, other: Any) -> Any:
        if self.whole is None or not all(isinstance(value, int) for value in other.flat):
            return np.asarray(self) @ other
        fits = self.whole.largest * abs(other).sum() < LARGEST_WHOLE
        dtype = float if fits else object
        products = self.whole.in_unit(self.whole.unit, dtype) @ other.astype(dtype)
        return _ratios(_integers(products), self.whole.unit)


@lru_cache(maxsize=FORMS_KEPT)
def _in_unit(matrix: WholeMatrix, unit: int, dtype: Any) -> NDArray[Any]:
    multiples: NDArray[Any] = matrix.multiples.astype(dtype)
    if unit != matrix.unit:
        multiples *= unit // matrix.unit
    multiples.flags.writeable = False
    return multiples


@lru_cache(maxsize=FORMS_KEPT)
def _exact(matrix: WholeMatrix) -> ExactArray:
    array = cast(ExactArray, matrix._true(matrix.multiples).view(ExactArray))
    array.whole = matrix
    array.flags.writeable = False
    return array


def whole_of(array: NDArray[Any]) -> WholeMatrix | None:
    """The matrix that an array was made from, if it still stands for it."""
    return array.whole if isinstance(array, ExactArray) else None
